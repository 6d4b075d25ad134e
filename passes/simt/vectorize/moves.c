// Moves one vector of each of an access's members between registers and memory, in as few
// instructions as the lanes' addresses allow: whole vectors and shuffles where they lie near each
// other, and otherwise as much of one lane's members as one instruction can take.
#include "vectorize/memory.h"

enum {
  QUAD = 4, // The 32-bit elements in the 128 bits that every shuffle is quick within.
  QUAD_BYTES = 16,
  // A vector picks from a stretch of memory of at most this many registers.
  LARGEST_WINDOW = 8,
  MOST_ELEMENTS = WEIR_MAX_MEMBERS * WEIR_MAX_PART_LANES,
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `lane`.
#define for_each_lane(lane, t) for (unsigned lane = 0; lane < (t)->lanes; lane++)

weir_transfer weir_begin_transfer(weir_widener *w, const weir_op *op) {
  const weir_access *access = weir_access_of(w, op);
  weir_transfer t = {
      .w = w, .access = access, .element = weir_byte_size(access->type), .lanes = w->part_lanes};
  t.base = weir_wide_of(w, access->base);
  t.root = weir_wide_of(w, access->root);
  t.size = access->size ? weir_wide_of(w, access->size) : (weir_wide){.shape = WEIR_UNIFORM_SHAPE};
  return t;
}

weir_value *weir_transfer_load(const weir_transfer *t, const weir_type *type, weir_value *address) {
  weir_value *value = weir_llvm_load_unaligned(t->w->b, type, address);
  const weir_access *access = t->access;
  bool is_invariant = !access->is_store && !access->is_volatile && !t->may_be_staged &&
                      weir_simt_load_invariant(access->leader);
  weir_llvm_load_set_invariant(weir_value_op(value), is_invariant && !weir_is_vector(type));
  weir_op_set_attr(weir_value_op(value), "volatile_",
                   access->is_volatile ? weir_unit_attr(t->w->b->context) : NULL);
  return value;
}

void weir_transfer_store(const weir_transfer *t, weir_value *value, weir_value *address) {
  weir_op *store = weir_llvm_store_unaligned(t->w->b, value, address);
  weir_op_set_attr(store, "volatile_",
                   t->access->is_volatile ? weir_unit_attr(t->w->b->context) : NULL);
}

static int64_t member_offset(const weir_transfer *t, size_t member) {
  return t->access->deltas[member] - t->access->low;
}

static weir_value *concatenate_members(const weir_transfer *t, unsigned vector) {
  weir_value *vectors[WEIR_MAX_MEMBERS];
  for (size_t i = 0; i < t->access->count; i++) vectors[i] = t->members[i].at[vector];
  return weir_concatenate(t->w->b, (weir_values){vectors, t->access->count});
}

// ---- Narrow members that fill whole words, which are quicker to shuffle

static bool fills_words(const weir_transfer *t) {
  const weir_access *access = t->access;
  return !access->is_store && t->element < 4 && weir_is_integer(access->type) &&
         weir_is_dense(access) && (access->high - access->low) % 4 == 0;
}

static weir_value *cut_from_words(const weir_transfer *t, size_t member, weir_value *words) {
  weir_builder *b = t->w->b;
  words = weir_llvm_lshr_imm(b, words, member_offset(t, member) % 4 * 8);
  return weir_llvm_to_width(b, 8 * (unsigned)t->element, words);
}

void weir_pack_members(weir_transfer *t) {
  weir_builder *b = t->w->b;
  for (unsigned part = 0; fills_words(t) && part < t->w->part_count; part++) {
    weir_value *words[WEIR_MAX_MEMBERS] = {0};
    for (size_t i = 0; i < t->access->count; i++) {
      weir_value *bits = weir_llvm_to_width(b, 32, t->members[i].at[part]);
      weir_value **word = &words[member_offset(t, i) / 4];
      bits = weir_llvm_shl_imm(b, bits, member_offset(t, i) % 4 * 8);
      *word = *word ? weir_llvm_or(b, *word, bits) : bits;
    }
    for (size_t i = 0; i < t->access->count; i++)
      t->members[i].at[part] = words[member_offset(t, i) / 4];
  }
}

void weir_unpack_members(weir_transfer *t) {
  for (size_t i = 0; fills_words(t) && i < t->access->count; i++)
    for_each_part(part, t->w) t->members[i].at[part] = cut_from_words(t, i, t->members[i].at[part]);
}

// ---- Four elements from each lane at once, to be transposed

static bool reads_quads(const weir_access *access) {
  int64_t extent = access->high - access->low, quads = (extent + QUAD_BYTES - 1) / QUAD_BYTES;
  return !access->is_store && weir_byte_size(access->type) == 4 &&
         (int64_t)access->count >= 3 * quads && (extent % QUAD_BYTES == 0 || !weir_is_raw(access));
}

int64_t weir_extent_of(const weir_access *access) {
  return (int64_t)weir_align_up((uint64_t)(access->high - access->low),
                                reads_quads(access) ? QUAD_BYTES : 1);
}

// Alternates runs of one or two elements from the low or the high half of each quad.
static weir_value *interleave(const weir_transfer *t, weir_value *x, weir_value *y, bool high,
                              unsigned run) {
  int64_t picks[WEIR_MAX_PART_LANES];
  for_each_lane (lane, t) {
    unsigned place = lane % QUAD, source = place / run % 2;
    picks[lane] =
        source * t->lanes + lane - place + (high ? 2 : 0) + (run == 1 ? place / 2 : place % 2);
  }
  return weir_llvm_shuffle(t->w->b, x, y, (weir_ints){picks, t->lanes});
}

// A 4x4 transposition in each quad of the vectors.
static void transpose(const weir_transfer *t, weir_value *const *rows, weir_value **columns) {
  weir_value *mixed[QUAD];
  for (size_t i = 0; i < QUAD; i++)
    mixed[i] = interleave(t, rows[i / 2 * 2], rows[i / 2 * 2 + 1], i % 2, 1);
  for (size_t i = 0; i < QUAD; i++)
    columns[i] = interleave(t, mixed[i / 2], mixed[i / 2 + 2], i % 2, 2);
}

static void load_quads(const weir_transfer *t, weir_value *const *addresses, int64_t offset,
                       weir_value **columns) {
  weir_builder *b = t->w->b;
  weir_value *quads[QUAD][WEIR_MAX_PART_LANES / QUAD], *rows[QUAD];
  for_each_lane (lane, t)
    quads[lane % QUAD][lane / QUAD] =
        weir_transfer_load(t, weir_vector_type(t->access->type, QUAD),
                           weir_llvm_byte_offset_imm(b, addresses[lane], offset));
  for (size_t i = 0; i < QUAD; i++)
    rows[i] = weir_concatenate(b, (weir_values){quads[i], t->lanes / QUAD});
  transpose(t, rows, columns);
}

static void load_transposed(weir_transfer *t, unsigned vector, weir_value *const *addresses) {
  weir_value *columns[WEIR_MAX_EXTENT / 4];
  for (int64_t offset = 0; offset < weir_extent_of(t->access); offset += QUAD_BYTES)
    load_quads(t, addresses, offset, &columns[offset / 4]);
  for (size_t i = 0; i < t->access->count; i++)
    t->members[i].at[vector] = columns[member_offset(t, i) / 4];
}

static bool writes_quads(const weir_access *access) {
  return access->is_store && weir_byte_size(access->type) == 4 && weir_is_dense(access) &&
         access->count % QUAD == 0;
}

// Lane by lane, so that where two lanes overlap the later one wins throughout.
static void store_transposed(const weir_transfer *t, unsigned vector,
                             weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  weir_value *columns[WEIR_MAX_EXTENT / 4], *rows[WEIR_MAX_EXTENT / 4];
  for (size_t i = 0; i < t->access->count; i++)
    columns[member_offset(t, i) / 4] = t->members[i].at[vector];
  for (size_t first = 0; first < t->access->count; first += QUAD)
    transpose(t, &columns[first], &rows[first]);
  for_each_lane (lane, t) {
    int64_t start = lane - lane % QUAD;
    weir_ints quad = WEIR_INTS(start, start + 1, start + 2, start + 3);
    for (size_t first = 0; first < t->access->count; first += QUAD)
      weir_transfer_store(t, weir_llvm_shuffle(b, rows[first + lane % QUAD], NULL, quad),
                          weir_llvm_byte_offset_imm(b, addresses[lane], 4 * (int64_t)first));
  }
}

// ---- All members of a lane as one record: an integer, or a short vector

static bool moves_records(const weir_access *access) {
  int64_t bytes = access->high - access->low;
  return access->count > 1 && weir_is_dense(access) && weir_is_power_of_two((uint64_t)bytes) &&
         bytes <= (access->is_store ? QUAD_BYTES : 8) && !weir_llvm_is_ptr(access->type);
}

static const weir_type *record_type(const weir_transfer *t) {
  return weir_int_type(t->w->b, 8 * (unsigned)(t->access->high - t->access->low));
}

// Where a lane's member lies when the records are laid end to end.
static int64_t place_in_records(const weir_transfer *t, size_t member, size_t lane) {
  return (int64_t)(lane * t->access->count) + member_offset(t, member) / t->element;
}

// Records of two words fill two registers. In this order, each word is one shuffle within quads.
static unsigned record_position(const weir_transfer *t, unsigned lane) {
  if (weir_byte_size(record_type(t)) != 8) return lane;
  return lane % QUAD / 2 * (t->lanes / 2) + lane / QUAD * 2 + lane % 2;
}

static void load_records(weir_transfer *t, unsigned vector, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  weir_value *records[WEIR_MAX_PART_LANES];
  for_each_lane (lane, t)
    records[record_position(t, lane)] = weir_transfer_load(t, record_type(t), addresses[lane]);
  weir_value *all = weir_llvm_compose(b, weir_vector_type(record_type(t), t->lanes),
                                      (weir_values){records, t->lanes});
  all = weir_llvm_bitcast(b, weir_vector_type(t->access->type, t->lanes * t->access->count), all);
  for (size_t i = 0; i < t->access->count; i++) {
    int64_t picks[WEIR_MAX_PART_LANES];
    for_each_lane (lane, t) picks[lane] = place_in_records(t, i, record_position(t, lane));
    t->members[i].at[vector] = weir_llvm_shuffle(b, all, NULL, (weir_ints){picks, t->lanes});
  }
}

static void store_records(const weir_transfer *t, unsigned vector, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  size_t count = t->access->count;
  int64_t picks[MOST_ELEMENTS];
  for (size_t i = 0; i < count * t->lanes; i++)
    picks[place_in_records(t, i / t->lanes, i % t->lanes)] = (int64_t)i;
  weir_value *all = weir_llvm_shuffle(b, concatenate_members(t, vector), NULL,
                                      (weir_ints){picks, count * t->lanes});
  bool fits_integer = weir_bit_width(record_type(t)) <= 64;
  if (fits_integer) all = weir_llvm_bitcast(b, weir_vector_type(record_type(t), t->lanes), all);
  for_each_lane (lane, t) {
    for (size_t i = 0; i < count; i++) picks[i] = (int64_t)(lane * count + i);
    weir_value *value = fits_integer ? weir_llvm_extract(b, all, lane)
                                     : weir_llvm_shuffle(b, all, NULL, (weir_ints){picks, count});
    weir_transfer_store(t, value, addresses[lane]);
  }
}

// ---- Lanes that lie apart

static void move_elements(weir_transfer *t, unsigned vector, weir_value *const *addresses) {
  weir_builder *b = t->w->b;
  const weir_access *access = t->access;
  weir_value *loaded[WEIR_MAX_MEMBERS][WEIR_MAX_PART_LANES];
  for_each_lane (lane, t) {
    for (size_t i = 0; i < access->count; i++) {
      weir_value *address = weir_llvm_byte_offset_imm(b, addresses[lane], member_offset(t, i));
      if (access->is_store)
        weir_transfer_store(t, weir_llvm_extract(b, t->members[i].at[vector], lane), address);
      else if (lane && addresses[lane] == addresses[lane - 1])
        loaded[i][lane] = loaded[i][lane - 1];
      else loaded[i][lane] = weir_transfer_load(t, access->type, address);
    }
  }
  for (size_t i = 0; !access->is_store && i < access->count; i++)
    t->members[i].at[vector] = weir_llvm_compose(b, weir_vector_type(access->type, t->lanes),
                                                 (weir_values){loaded[i], t->lanes});
}

static void move_each_lane(weir_transfer *t, unsigned vector, weir_value *const *addresses) {
  if (reads_quads(t->access)) load_transposed(t, vector, addresses);
  else if (writes_quads(t->access)) store_transposed(t, vector, addresses);
  else if (!moves_records(t->access)) move_elements(t, vector, addresses);
  else if (t->access->is_store) store_records(t, vector, addresses);
  else load_records(t, vector, addresses);
}

// Elsewhere LLVM mostly takes a gather apart, and needs 64-bit addresses for that.
static bool has_quick_gathers(const weir_transfer *t) { return t->w->facts.target.masks; }

// No CPU gathers anything narrower. What else is in the word must be there to be read.
static bool gathers_words(const weir_transfer *t) {
  const weir_access *access = t->access;
  return has_quick_gathers(t) && !access->is_store && !access->is_volatile &&
         !weir_is_raw(access) && weir_byte_size(access->type) < 4 &&
         access->high - access->low <= 4;
}

int64_t weir_extent_apart(const weir_transfer *t) {
  return gathers_words(t) ? 4 : weir_extent_of(t->access);
}

static void gather_words(weir_transfer *t, unsigned vector, weir_value *origin,
                         weir_value *offsets) {
  weir_builder *b = t->w->b;
  const weir_type *type = weir_vector_type(weir_int_type(b, 32), t->lanes);
  weir_value *words = weir_llvm_masked_gather(
      b, weir_llvm_address(b, origin, offsets),
      weir_llvm_constant_int(b, weir_integers_like(type, 1), -1), weir_llvm_zero_bits(b, type), 1);
  for (size_t i = 0; i < t->access->count; i++)
    t->members[i].at[vector] = weir_llvm_bitcast(b, weir_vector_type(t->access->type, t->lanes),
                                                 cut_from_words(t, i, words));
}

bool weir_is_gathered(const weir_access *access) {
  return !access->is_store && weir_byte_size(access->type) >= 4 && !access->is_volatile &&
         !reads_quads(access) && !moves_records(access);
}

static void gather(weir_transfer *t, unsigned vector, weir_value *origin, weir_value *offsets,
                   weir_value *mask) {
  weir_builder *b = t->w->b;
  const weir_type *type = weir_vector_type(t->access->type, t->lanes);
  weir_value *on = mask ? weir_bools_from_mask(b, mask)
                        : weir_llvm_constant_int(b, weir_integers_like(type, 1), -1);
  weir_value *zero = weir_llvm_zero_bits(b, type);
  bool is_absolute = weir_op_is(weir_value_op(origin), &weir_llvm_zero_op);
  for (size_t i = 0; i < t->access->count; i++) {
    weir_value *base = weir_llvm_byte_offset_imm(b, origin, is_absolute ? 0 : member_offset(t, i));
    weir_value *moved = weir_llvm_add_imm(b, offsets, is_absolute ? member_offset(t, i) : 0);
    t->members[i].at[vector] =
        weir_llvm_masked_gather(b, weir_llvm_address(b, base, moved), on, zero, 1);
  }
}

void weir_move_apart(weir_transfer *t, unsigned vector, weir_value *origin, weir_value *offsets,
                     weir_value *mask) {
  weir_builder *b = t->w->b;
  if (gathers_words(t)) {
    gather_words(t, vector, origin, offsets);
    return;
  }
  if (weir_is_gathered(t->access) && (mask || has_quick_gathers(t))) {
    gather(t, vector, origin, offsets, mask);
    return;
  }
  weir_value *addresses[WEIR_MAX_PART_LANES];
  for_each_lane (lane, t) {
    weir_value *offset = weir_llvm_extract(b, offsets, lane);
    addresses[lane] =
        weir_llvm_address(b, origin, weir_llvm_resize(b, weir_int_type(b, 64), offset, false));
  }
  move_each_lane(t, vector, addresses);
}

// ---- Lanes that lie near each other

static weir_value *load_window(const weir_transfer *t, weir_value *address, int64_t bytes) {
  return weir_transfer_load(t, weir_vector_type(t->access->type, (size_t)(bytes / t->element)),
                            address);
}

static weir_value *pick_from_window(const weir_transfer *t, weir_value *window,
                                    const weir_footprint *footprint, int64_t offset) {
  int64_t picks[WEIR_MAX_PART_LANES];
  for_each_lane (lane, t) picks[lane] = (footprint->distances[lane] + offset) / t->element;
  return weir_llvm_shuffle(t->w->b, window, NULL, (weir_ints){picks, t->lanes});
}

// The lanes in each of the equal runs whose records lie end to end.
static unsigned run_length(const weir_transfer *t, const weir_footprint *footprint) {
  unsigned length = t->lanes;
  for (unsigned lane = 1; lane < t->lanes; lane++)
    if (footprint->distances[lane] - footprint->distances[lane - 1] !=
        t->access->high - t->access->low)
      length = WEIR_MIN(length, lane & -lane);
  return length;
}

// Returns false, having built nothing, if the lanes lie in no runs or in only one of whole members.
static bool load_by_runs(weir_transfer *t, unsigned vector, const weir_footprint *footprint,
                         weir_value *address) {
  weir_builder *b = t->w->b;
  const weir_access *access = t->access;
  int64_t extent = access->high - access->low;
  bool packs = fills_words(t);
  unsigned length = run_length(t, footprint);
  if (length == 1 || (length == t->lanes && !packs) || !weir_is_dense(access) ||
      reads_quads(access) || extent > QUAD_BYTES)
    return false;
  const weir_type *unit = packs ? weir_int_type(b, 32) : access->type;
  int64_t bytes = weir_byte_size(unit), units = extent / bytes;
  weir_value *runs[WEIR_MAX_PART_LANES];
  for (unsigned i = 0; i < t->lanes / length; i++)
    runs[i] = weir_transfer_load(
        t, weir_vector_type(unit, (size_t)units * length),
        weir_llvm_byte_offset_imm(b, address, footprint->distances[(size_t)i * length]));
  weir_value *all = weir_concatenate(b, (weir_values){runs, t->lanes / length});
  for (size_t i = 0; i < access->count; i++) {
    int64_t picks[WEIR_MAX_PART_LANES];
    for_each_lane (lane, t) picks[lane] = lane * units + member_offset(t, i) / bytes;
    weir_value *member = weir_llvm_shuffle(b, all, NULL, (weir_ints){picks, t->lanes});
    t->members[i].at[vector] = packs ? cut_from_words(t, i, member) : member;
  }
  return true;
}

// Returns false, having built nothing, if too little of what it would load is wanted.
static bool load_by_windows(weir_transfer *t, unsigned vector, const weir_footprint *footprint,
                            weir_value *address) {
  const weir_access *access = t->access;
  int64_t reach = 0, distinct = 0, wanted = t->lanes * t->element;
  for_each_lane (lane, t) {
    int64_t distance = footprint->distances[lane];
    if (distance % t->element) return false;
    unsigned first = 0;
    while (footprint->distances[first] != distance) first++;
    distinct += first == lane;
    reach = WEIR_MAX(reach, distance);
  }
  if (reach < wanted) {
    for (size_t i = 0; i < access->count; i++) {
      weir_value *start = weir_llvm_byte_offset_imm(t->w->b, address, member_offset(t, i));
      t->members[i].at[vector] =
          pick_from_window(t, load_window(t, start, reach + t->element), footprint, 0);
    }
    return true;
  }
  int64_t whole = reach + access->high - access->low;
  if (distinct <= 2 || reads_quads(access) || whole > 4 * wanted * (int64_t)access->count ||
      whole > (int64_t)LARGEST_WINDOW * 4 * t->lanes)
    return false;
  weir_value *window = load_window(t, address, whole);
  for (size_t i = 0; i < access->count; i++)
    t->members[i].at[vector] = pick_from_window(t, window, footprint, member_offset(t, i));
  return true;
}

// For each element of the stretch that a store writes, its place among the members' lanes.
static bool find_sources(const weir_transfer *t, const weir_footprint *footprint,
                         int64_t *sources) {
  size_t count = t->access->count * t->lanes;
  bool taken[MOST_ELEMENTS] = {0};
  for (size_t source = 0; source < count; source++) {
    int64_t offset = footprint->distances[source % t->lanes] + member_offset(t, source / t->lanes);
    size_t place = (size_t)(offset / t->element);
    if (offset % t->element || place >= count || taken[place]) return false;
    taken[place] = true;
    sources[place] = (int64_t)source;
  }
  return true;
}

bool weir_is_contiguous(const weir_transfer *t, const weir_footprint *footprint) {
  int64_t sources[MOST_ELEMENTS];
  return find_sources(t, footprint, sources);
}

// Returns false, having built nothing, if the store is not contiguous or is better transposed.
static bool store_whole(weir_transfer *t, unsigned vector, const weir_footprint *footprint,
                        weir_value *address, weir_value *mask) {
  weir_builder *b = t->w->b;
  int64_t sources[MOST_ELEMENTS];
  weir_ints picks = {sources, t->access->count * t->lanes};
  // Mask registers come with a shuffle that picks freely from two vectors.
  if (!mask && writes_quads(t->access) && !t->w->facts.target.masks) return false;
  if (!find_sources(t, footprint, sources)) return false;
  weir_value *value = weir_llvm_shuffle(b, concatenate_members(t, vector), NULL, picks);
  if (!mask) {
    weir_transfer_store(t, value, address);
    return true;
  }
  for (size_t i = 0; i < picks.count; i++) sources[i] %= t->lanes;
  mask = weir_llvm_shuffle(b, mask, NULL, picks);
  if (t->access->allocation) {
    weir_value *old = weir_llvm_load_unaligned(b, weir_value_type(value), address);
    // Unless it is volatile LLVM makes it a masked store, which some CPUs take 20 cycles for.
    weir_op *store = weir_llvm_store_unaligned(b, weir_blend(b, mask, value, old), address);
    if (!t->w->facts.target.masks) weir_op_set_attr(store, "volatile_", weir_unit_attr(b->context));
  } else {
    weir_llvm_masked_store(b, value, address, weir_bools_from_mask(b, mask), 1);
  }
  return true;
}

void weir_move_nearby(weir_transfer *t, unsigned vector, const weir_footprint *footprint,
                      weir_value *address, weir_value *mask) {
  if (t->access->is_store ? store_whole(t, vector, footprint, address, mask)
                          : load_by_runs(t, vector, footprint, address) ||
                                load_by_windows(t, vector, footprint, address))
    return;
  const int64_t *distances = footprint->distances;
  weir_value *addresses[WEIR_MAX_PART_LANES];
  for_each_lane (lane, t)
    addresses[lane] = lane && distances[lane] == distances[lane - 1]
                          ? addresses[lane - 1]
                          : weir_llvm_byte_offset_imm(t->w->b, address, distances[lane]);
  move_each_lane(t, vector, addresses);
}
