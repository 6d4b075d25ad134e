// The path that serves any load or store: a routine that copies each lane's members between memory
// and scratch memory, and keeps the bounds of every scalar.
//
// Nearly every access has one, and few ever run it. So the routine does all that it can, and the
// call is short: LLVM takes as long over rare code as over any other.
#include "vectorize/memory.h"
#include <inttypes.h>
#include <weir/control_flow.h>

// A member of a lane in LANES is at BASE + offset, if that is below ROOM. The offset is START + the
// lane's index * scale + the member's delta.
enum { BASE, START, ROOM, LANES, LAYOUT, SCRATCH, ARGUMENT_COUNT };

// What is constant in one call. A member is staged at its place + the lane's number * stride.
typedef struct layout {
  int32_t scale, stride, count;
  struct member {
    int32_t delta, place;
  } members[WEIR_MAX_MEMBERS];
} layout;

// ---- The routine

typedef struct routine_kind {
  bool is_store;
  unsigned element_bits, index_bits;
} routine_kind;

static weir_value *load_field(weir_builder *b, weir_value *record, size_t offset) {
  weir_value *address = weir_llvm_byte_offset_imm(b, record, (int64_t)offset);
  return weir_llvm_sext(b, weir_int_type(b, 64),
                        weir_llvm_load_unaligned(b, weir_int_type(b, 32), address));
}

static void copy_scalar(weir_builder *b, const routine_kind *kind, weir_value *const *args,
                        weir_value *offset, weir_value *staged) {
  const weir_type *element = weir_int_type(b, kind->element_bits);
  if (!kind->is_store) weir_llvm_store_unaligned(b, weir_llvm_zero_bits(b, element), staged);
  weir_block *join = weir_open_check(b, weir_llvm_icmp(b, WEIR_LLVM_ULT, offset, args[ROOM]), NULL);
  weir_value *base = weir_llvm_ptrtoint(b, weir_value_type(offset), args[BASE]);
  weir_value *memory =
      weir_llvm_inttoptr(b, weir_llvm_ptr_type(b->context), weir_llvm_add(b, base, offset));
  weir_value *value = weir_llvm_load_unaligned(b, element, kind->is_store ? staged : memory);
  weir_op *store = weir_llvm_store_unaligned(b, value, kind->is_store ? memory : staged);
  weir_op_set_attr(kind->is_store ? store : weir_value_op(value), "volatile_",
                   weir_unit_attr(b->context));
  weir_close_check(b, join, NULL);
}

static void build_routine(weir_builder *b, weir_value *const *args, const void *data) {
  const routine_kind *kind = data;
  const weir_type *index_type = weir_int_type(b, kind->index_bits);
  weir_value *scale = load_field(b, args[LAYOUT], offsetof(layout, scale));
  weir_value *stride = load_field(b, args[LAYOUT], offsetof(layout, stride));
  weir_value *count = load_field(b, args[LAYOUT], offsetof(layout, count));
  weir_loop_bounds bounds = {.upper = count};
  bounds.lower = weir_llvm_i64(b, 0);
  bounds.step = weir_llvm_i64(b, 1);
  weir_structure members = weir_for_begin(b, &weir_llvm_dialect, bounds, WEIR_NO_VALUES);
  weir_value *member = weir_llvm_byte_offset(
      b, args[LAYOUT], weir_llvm_mul_imm(b, members.counter, sizeof(struct member)));
  weir_value *start =
      weir_llvm_add(b, args[START], load_field(b, member, offsetof(layout, members[0].delta)));
  weir_value *place = weir_llvm_byte_offset(
      b, args[SCRATCH], load_field(b, member, offsetof(layout, members[0].place)));

  weir_lane_loop loop = weir_open_lane_loop(b, args[LANES]);
  weir_value *index = weir_llvm_load_unaligned(
      b, index_type, weir_staged_element(b, args[SCRATCH], SCRATCH_OFFSETS, index_type, loop.lane));
  index = weir_llvm_resize(b, weir_int_type(b, 64), index, true);
  copy_scalar(b, kind, args, weir_llvm_add(b, start, weir_llvm_mul(b, index, scale)),
              weir_llvm_byte_offset(b, place, weir_llvm_mul(b, loop.lane, stride)));
  weir_close_lane_loop(b, &loop);
  weir_loop_end(b, &members, WEIR_NO_VALUES);
}

// ---- Calling it

static weir_value *constant_layout(weir_widener *w, const layout *given) {
  const char *name =
      weir_arena_format(w->arena, "weir.layout.%" PRId32 ".%" PRId32, given->scale, given->stride);
  for (const struct member *each = given->members; each < given->members + given->count; each++)
    name = weir_arena_format(w->arena, "%s.%" PRId32 "_%" PRId32, name, each->delta, each->place);
  size_t size = offsetof(layout, members) + (size_t)given->count * sizeof(struct member);
  return weir_simt_constant_bytes(w->b, w->kernel, name, (weir_string){(const char *)given, size});
}

static void call_routine(const weir_transfer *t, weir_parts indices, const layout *given,
                         weir_value **args) {
  weir_widener *w = t->w;
  routine_kind kind = {t->access->is_store, 8 * (unsigned)t->element,
                       weir_element_width(weir_value_type(indices.at[0]))};
  weir_stage(w, SCRATCH_OFFSETS, indices);
  args[LAYOUT] = constant_layout(w, given);
  args[SCRATCH] = weir_simt_scratch(w->b, 0);
  const char *name =
      weir_arena_format(w->arena, "weir.%s.i%u.i%u", kind.is_store ? "store" : "load",
                        kind.element_bits, kind.index_bits);
  weir_call_routine(w, &(weir_routine){name, build_routine, &kind, .is_rare = true},
                    (weir_values){args, ARGUMENT_COUNT});
}

// Where a member's lanes lie side by side.
static int32_t place_of(const weir_transfer *t, size_t member) {
  return SCRATCH_DATA + (int32_t)((int64_t)member * t->w->gang.lanes * t->element);
}

// The indices are whole addresses, or -1, which no room reaches.
static void copy_in_many_memories(const weir_transfer *t) {
  weir_widener *w = t->w;
  for (size_t i = 0; i < t->access->count; i++) {
    weir_parts valid, addresses = weir_lane_addresses(t, t->access->deltas[i], &valid);
    for_each_part(part, w) addresses.at[part] = weir_blend(
        w->b, valid.at[part], addresses.at[part], weir_llvm_int_like(w->b, addresses.at[part], -1));
    weir_value *args[ARGUMENT_COUNT];
    args[BASE] = weir_llvm_zero_bits(w->b, t->base.type);
    args[START] = weir_llvm_i64(w->b, 0);
    args[ROOM] = weir_llvm_i64(w->b, -1);
    args[LANES] = weir_lane_bits(w, WEIR_ALL_LANES);
    layout single = {.scale = 1, .stride = (int32_t)t->element, .count = 1};
    single.members[0].place = place_of(t, i);
    call_routine(t, addresses, &single, args);
  }
}

// With a `stride`, each lane's members lie in scratch memory as they do in memory.
static void copy_in_one_memory(const weir_transfer *t, int64_t stride) {
  weir_widener *w = t->w;
  weir_builder *b = w->b;
  const weir_access *access = t->access;
  weir_lane_indices lanes = weir_index_lanes(t);
  layout given = {.scale = (int32_t)lanes.scale,
                  .stride = (int32_t)(stride ? stride : t->element),
                  .count = (int32_t)access->count};
  for (size_t i = 0; i < access->count; i++) {
    int32_t delta = (int32_t)(access->deltas[i] - access->low);
    given.members[i] = (struct member){delta, stride ? SCRATCH_DATA + delta : place_of(t, i)};
  }

  weir_value *size = access->allocation
                         ? weir_llvm_i64(b, weir_simt_allocate_size(access->allocation))
                         : t->size.bases.at[0];
  weir_value *args[ARGUMENT_COUNT] = {[BASE] = t->base.bases.at[0], [START] = lanes.start};
  // A load that is tested does no harm in lanes that are off.
  args[LANES] = weir_lane_bits(w, size && !access->is_store ? WEIR_ALL_LANES : w->mask);
  args[ROOM] = size ? weir_room_for(b, size, t->element) : weir_llvm_i64(b, -1);
  if (!size) { // A raw offset may be negative, so there the test is on the whole address.
    args[START] =
        weir_llvm_add(b, weir_llvm_ptrtoint(b, weir_int_type(b, 64), args[BASE]), lanes.start);
    args[BASE] = weir_llvm_zero_bits(b, t->base.type);
  }
  call_routine(t, lanes.indices, &given, args);
}

void weir_transfer_by_lanes(weir_transfer *t) {
  const weir_access *access = t->access;
  for (size_t i = 0; access->is_store && i < access->count; i++)
    weir_stage(t->w, place_of(t, i), t->members[i]);
  if (weir_is_one_memory(t)) copy_in_one_memory(t, 0);
  else copy_in_many_memories(t);
  for (size_t i = 0; !access->is_store && i < access->count; i++)
    t->members[i] = weir_unstage(t->w, place_of(t, i), access->type);
}

void weir_stage_records(const weir_transfer *t, int64_t stride) { copy_in_one_memory(t, stride); }
