// Workgroup and private memory: how the lanes of a gang share a private allocation, and where each
// allocation lies in scratch memory, between margins that accesses may overhang into.
#include "vectorize/memory.h"
#include <weir/internal/simt_matrix.h>

// ---- Private memory. Where it is only accessed, and never used as an address, the lanes' elements
// alternate, so that a uniform index reaches one vector.

typedef struct interleaving {
  weir_value *lane;
  int64_t lanes, granule; // Each lane has `granule` bytes in turn.
  int64_t size;           // For one lane.
} interleaving;

static bool holds_tile(const weir_use *use) {
  return weir_use_index(use) < 2 * weir_tile_count(weir_use_op(use));
}

static weir_tile tile_at(const weir_use *use) {
  return weir_tile_of(weir_use_op(use), weir_use_index(use) / 2);
}

// The bytes in the widest access, or 0 if the lanes' memory cannot alternate.
static int64_t granule_of(weir_offsets *offsets, const weir_op *allocation) {
  int64_t granule = 1;
  weir_for_each_use (use, weir_op_result(allocation, 0)) {
    if (holds_tile(use)) {
      granule = WEIR_MAX(granule, weir_byte_size(tile_at(use).element));
      continue;
    }
    if (!weir_is_direct_access(use, allocation)) return 0;
    int64_t bytes = weir_byte_size(weir_accessed_type(weir_use_op(use)));
    if (weir_low_zeros_of(offsets, weir_memory_operands_of(weir_use_op(use)).offset) <
        weir_low_zeros_in(bytes))
      return 0;
    granule = WEIR_MAX(granule, bytes);
  }
  return granule;
}

static weir_status relocate(weir_offsets *offsets, const interleaving *l, weir_op *op) {
  weir_builder b = weir_builder_before(op);
  weir_memory_operands place = weir_memory_operands_of(op);
  weir_linear_form form = weir_linear_form_at(offsets, place.offset, op);
  weir_interval range = weir_interval_of(offsets, place.offset);
  int64_t bytes = weir_byte_size(weir_accessed_type(op));
  weir_value *offset = weir_llvm_add_imm(&b, form.terms[0].index, form.constant);
  if (range.low < 0 || range.high > l->size - bytes)
    offset = weir_llvm_umin_imm(&b, offset, l->size - bytes);

  weir_value *own = weir_llvm_mul_imm(&b, l->lane, l->granule);
  if (l->granule == bytes) {
    offset = weir_llvm_mul_imm(&b, offset, l->lanes);
  } else if (l->granule < l->size) {
    weir_value *within = weir_llvm_and_imm(&b, offset, l->granule - 1);
    own = weir_llvm_add(&b, own, within);
    offset = weir_llvm_mul_imm(&b, weir_llvm_sub(&b, offset, within), l->lanes);
  }
  place.offset = weir_llvm_sext(&b, weir_int_type(&b, 64), weir_llvm_add(&b, offset, own));
  weir_set_memory_operands(op, place);
  return b.status;
}

static weir_status relocate_tile(const interleaving *l, const weir_use *use) {
  weir_op *op = weir_use_op(use);
  weir_tile tile = tile_at(use);
  if (l->granule != weir_byte_size(tile.element))
    return weir_op_error(op, "needs tiles in memory that is only accessed as their elements");
  weir_builder b = weir_builder_before(op);
  weir_value *offset = weir_llvm_umin_imm(&b, tile.offset, l->size - weir_fragment_bytes(op, tile));
  weir_op_set_operand(op, weir_use_index(use) + 1, weir_llvm_mul_imm(&b, offset, l->lanes));
  return b.status;
}

static weir_status share_out(weir_widener *w, weir_op *allocation) {
  weir_value *memory = weir_op_result(allocation, 0);
  WEIR_VECTOR(weir_use *) escapes = {0}, tiles = {0};
  weir_op_vector accesses = {0};
  weir_for_each_use (use, memory) {
    if (weir_is_direct_access(use, allocation)) weir_push(w->arena, &accesses, weir_use_op(use));
    else if (holds_tile(use)) weir_push(w->arena, &tiles, use);
    else weir_push(w->arena, &escapes, use);
  }
  if (weir_check_scratch_size(allocation, weir_simt_allocate_size(allocation))) return WEIR_FAILED;
  interleaving l = {.lanes = w->gang.lanes, .granule = granule_of(w->offsets, allocation)};
  l.size = (int64_t)weir_align_up((uint64_t)WEIR_MAX(weir_simt_allocate_size(allocation), 1), 8);
  if (!l.granule) l.granule = l.size = (int64_t)weir_align_up((uint64_t)l.size, 64);
  weir_simt_allocate_set_size(allocation, l.size * l.lanes);

  weir_builder b = weir_builder_after(allocation);
  l.lane = weir_llvm_and_imm(&b, weir_simt_local_index(&b), l.lanes - 1);
  if (escapes.count) {
    const weir_type *i64 = weir_int_type(&b, 64);
    weir_value *start = weir_llvm_ptrtoint(&b, i64, memory);
    weir_value *own = weir_llvm_mul_imm(&b, weir_llvm_zext(&b, i64, l.lane), l.size);
    own = weir_llvm_inttoptr(&b, weir_value_type(memory), weir_llvm_add(&b, start, own));
    for (size_t i = 0; i < escapes.count; i++)
      weir_op_set_operand(weir_use_op(escapes.at[i]), weir_use_index(escapes.at[i]), own);
  }
  for (size_t i = 0; i < accesses.count; i++)
    if (relocate(w->offsets, &l, accesses.at[i])) return WEIR_FAILED;
  for (size_t i = 0; i < tiles.count; i++)
    if (relocate_tile(&l, tiles.at[i])) return WEIR_FAILED;
  return b.status;
}

static bool is_private(const weir_op *op) {
  return weir_op_is(op, &weir_simt_allocate_op) &&
         weir_simt_allocate_space(op) == WEIR_SIMT_PRIVATE;
}

weir_status weir_share_out_private_memory(weir_widener *w) {
  weir_for_each_op (op, weir_op_body(w->kernel))
    if (w->gang.lanes > 1 && is_private(op) && share_out(w, op)) return WEIR_FAILED;
  return WEIR_OK;
}

// ---- Margins

// How far beyond either end of its allocation an access can reach, if it is not clamped.
static int64_t overhang(const weir_widener *w, const weir_access *access) {
  weir_interval root = weir_interval_of(w->offsets, access->root);
  int64_t end = root.high + access->low + weir_extent_of(access);
  return WEIR_MAX(-(root.low + access->low), end - weir_simt_allocate_size(access->allocation));
}

bool weir_stays_in_margins(const weir_widener *w, const weir_access *access) {
  return overhang(w, access) <= LARGEST_MARGIN;
}

int64_t weir_row_span(const weir_widener *w, const weir_access *access) {
  weir_interval steps = weir_step_range(weir_shape_at(w->shapes, access->root, access->leader));
  return steps.high - steps.low + weir_extent_of(access);
}

static int64_t margin_of(const weir_widener *w, const weir_op *allocation) {
  int64_t margin = SMALLEST_MARGIN;
  weir_for_each_use (use, weir_op_result(allocation, 0)) {
    const weir_access *access = weir_access_of(w, weir_use_op(use));
    if (!access || access->allocation != allocation ||
        weir_shape_at(w->shapes, access->root, access->leader).kind == WEIR_VARYING)
      continue;
    // A row that is clamped reaches no further than its own span.
    int64_t needed =
        weir_stays_in_margins(w, access) ? overhang(w, access) : weir_row_span(w, access);
    if (needed <= LARGEST_MARGIN) margin = WEIR_MAX(margin, needed);
  }
  return (int64_t)weir_align_up((uint64_t)margin, 64);
}

// ---- Places in scratch memory

typedef struct placement {
  int64_t offset;
  int64_t gang_stride; // 0 if every gang uses the same memory.
} placement;

static void add_range(weir_widener *w, weir_int_vector *ranges, int64_t start, int64_t end) {
  if (ranges->count && ranges->at[ranges->count - 2] + ranges->at[ranges->count - 1] == start) {
    ranges->at[ranges->count - 1] += end - start;
    return;
  }
  weir_push(w->arena, ranges, start);
  weir_push(w->arena, ranges, end - start);
}

weir_status weir_place_allocations(weir_widener *w, weir_simt_layout *layout) {
  // LLVM spells out each small memset, so past this many ranges of margins one clears everything.
  enum { MOST_MARGINS = 16 };
  int64_t end = SCRATCH_RESERVED + w->facts.workspace;
  weir_int_vector group_memory = {0}, margins = {0};
  weir_for_each_op (op, weir_op_body(w->kernel)) {
    if (!weir_op_is(op, &weir_simt_allocate_op)) continue;
    if (weir_check_scratch_size(op, weir_simt_allocate_size(op))) return WEIR_FAILED;
    int64_t size = (int64_t)weir_align_up((uint64_t)weir_simt_allocate_size(op), 64);
    int64_t start = end, margin = margin_of(w, op);
    placement *place = WEIR_NEW(w->arena, placement, 1);
    place->offset = start + margin;
    if (is_private(op) && w->facts.has_barriers) place->gang_stride = size + margin;
    end = place->offset + place->gang_stride * (w->gang_count - 1) + size + margin;
    if (weir_check_scratch_size(op, end)) return WEIR_FAILED;
    weir_map_put(w->arena, &w->placements, weir_op_id(op), place);
    if (!is_private(op)) add_range(w, &group_memory, place->offset, place->offset + size);
    if (place->gang_stride) {
      add_range(w, &margins, start, end);
    } else {
      add_range(w, &margins, start, place->offset);
      add_range(w, &margins, place->offset + weir_simt_allocate_size(op), end);
    }
  }
  if (margins.count / 2 > MOST_MARGINS) {
    margins.count = 0;
    add_range(w, &margins, SCRATCH_RESERVED, end);
  }
  layout->scratch_size = end;
  layout->group_memory = WEIR_AS(weir_ints, group_memory);
  layout->margins = WEIR_AS(weir_ints, margins);
  return WEIR_OK;
}

void weir_widen_allocate(weir_widener *w, const weir_op *op) {
  const placement *place = weir_map_get(&w->placements, weir_op_id(op));
  weir_value *memory = weir_simt_scratch(w->b, place->offset);
  if (place->gang_stride && w->gang_count > 1) {
    weir_value *gang = weir_llvm_zext(w->b, weir_int_type(w->b, 64), weir_simt_gang_id(w->b));
    memory = weir_llvm_byte_offset(w->b, memory, weir_llvm_mul_imm(w->b, gang, place->gang_stride));
  }
  if (is_private(op)) weir_llvm_clear(w->b, memory, weir_simt_allocate_size(op));
  weir_define(w, weir_op_result(op, 0), weir_wide_uniform(memory));
}
