// Workgroup and private memory: their places in scratch memory, and keeping accesses there.
#include "vectorize/memory.h"
#include <weir/internal/kernel_attrs.h>

// LLVM spells out each small memset, so past this many ranges of margins one clears everything.
enum { MOST_MARGINS = 16 };

typedef struct placement {
  int64_t margin, offset;
  int64_t gang_stride; // 0 if every gang uses the same memory.
} placement;

static placement *placement_of(const weir_widener *w, const weir_op *allocation) {
  return weir_map_get(&w->placements, weir_op_id(allocation));
}

// How far beyond either end of its allocation an access can reach, if it is not clamped.
static int64_t overhang(const weir_widener *w, const weir_access *access) {
  weir_interval root = weir_bounds_of(w->bounds, access->root);
  int64_t end = root.high + access->low + weir_extent_of(access);
  return WEIR_MAX(-(root.low + access->low), end - weir_simt_allocate_size(access->allocation));
}

static int64_t needed_margin(const weir_widener *w, const weir_access *access) {
  weir_shape root = weir_shape_at(w->shapes, access->root, access->leader);
  if (root.kind == WEIR_VARYING) return 0;
  if (overhang(w, access) <= LARGEST_MARGIN) return overhang(w, access);
  weir_step_range steps = weir_step_range_of(root);
  int64_t span = steps.high - steps.low + weir_extent_of(access);
  return span <= LARGEST_MARGIN ? span : 0;
}

static int64_t margin_of(const weir_widener *w, const weir_op *allocation) {
  int64_t margin = SMALLEST_MARGIN;
  weir_for_each_use (use, weir_op_result(allocation, 0)) {
    const weir_access *access = weir_id_map_get(&w->accesses, weir_op_id(weir_use_op(use)));
    if (access && access->allocation == allocation)
      margin = WEIR_MAX(margin, needed_margin(w, access));
  }
  return (int64_t)weir_align_up((uint64_t)margin, 64);
}

static void add_range(weir_widener *w, weir_int_vector *ranges, int64_t offset, int64_t size) {
  if (ranges->count && ranges->at[ranges->count - 2] + ranges->at[ranges->count - 1] == offset) {
    ranges->at[ranges->count - 1] += size;
    return;
  }
  weir_push(w->arena, ranges, offset);
  weir_push(w->arena, ranges, size);
}

weir_status weir_place_allocations(weir_widener *w) {
  int64_t end = SCRATCH_RESERVED;
  weir_int_vector group_memory = {0}, margins = {0};
  weir_for_each_op (op, weir_op_body(w->kernel)) {
    if (!weir_op_is(op, &weir_simt_allocate_op)) continue;
    int64_t size =
        (int64_t)weir_align_up((uint64_t)WEIR_MIN(weir_simt_allocate_size(op), MOST_SCRATCH), 64);
    bool is_private = weir_simt_allocate_space(op) == WEIR_SIMT_PRIVATE;
    placement *place = WEIR_NEW(w->arena, placement, 1);
    place->margin = margin_of(w, op);
    place->offset = end + place->margin;
    if (is_private && w->facts.has_barriers) place->gang_stride = size + place->margin;
    end = place->offset + place->gang_stride * (w->gang_count - 1) + size + place->margin;
    if (weir_check_scratch_size(op, end)) return WEIR_FAILED;
    weir_map_put(w->arena, &w->placements, weir_op_id(op), place);
    if (!is_private) add_range(w, &group_memory, place->offset, size);
    if (place->gang_stride) {
      add_range(w, &margins, place->offset - place->margin, end - place->offset + place->margin);
    } else {
      add_range(w, &margins, place->offset - place->margin, place->margin);
      add_range(w, &margins, place->offset + weir_simt_allocate_size(op),
                end - place->offset - weir_simt_allocate_size(op));
    }
  }
  if (margins.count / 2 > MOST_MARGINS) {
    margins.count = 0;
    add_range(w, &margins, SCRATCH_RESERVED, end - SCRATCH_RESERVED);
  }
  weir_kernel_set_number(w->kernel, WEIR_SCRATCH_SIZE_ATTR, end);
  weir_op_set_attr(w->kernel, WEIR_MARGINS_ATTR,
                   weir_int_array_attr(weir_int_type(w->b, 64), WEIR_AS(weir_ints, margins)));
  weir_op_set_attr(w->kernel, WEIR_GROUP_MEMORY_ATTR,
                   weir_int_array_attr(weir_int_type(w->b, 64), WEIR_AS(weir_ints, group_memory)));
  return WEIR_OK;
}

void weir_widen_allocate(weir_widener *w, const weir_op *op) {
  const placement *place = placement_of(w, op);
  weir_value *memory = weir_simt_scratch(w->b, place->offset);
  if (place->gang_stride && w->gang_count > 1) {
    weir_value *gang = weir_llvm_zext(w->b, weir_int_type(w->b, 64), weir_simt_gang_id(w->b));
    memory = weir_llvm_byte_offset(w->b, memory, weir_llvm_mul_imm(w->b, gang, place->gang_stride));
  }
  if (weir_simt_allocate_space(op) == WEIR_SIMT_PRIVATE)
    weir_llvm_clear(w->b, memory, weir_simt_allocate_size(op));
  weir_define(w, weir_op_result(op, 0), weir_wide_uniform(memory));
}

weir_value *weir_confined_address(const weir_transfer *t, unsigned row, int64_t low, int64_t high) {
  weir_builder *b = t->w->b;
  weir_value *offset = t->root.bases.at[row];
  if (overhang(t->w, t->access) <= LARGEST_MARGIN) {
    // The base need not be any lane's offset, but it is within a step of one, so it has not
    // wrapped.
    offset = weir_llvm_sext(b, weir_int_type(b, 64), offset);
  } else {
    // If this changes it, then every lane was out of range.
    int64_t size = weir_simt_allocate_size(t->access->allocation);
    offset = weir_llvm_umin_imm(b, weir_llvm_add_imm(b, offset, high), size + high - low);
    offset = weir_llvm_zext(b, weir_int_type(b, 64), offset);
    low -= high;
  }
  return weir_llvm_byte_offset_imm(b, weir_llvm_byte_offset(b, t->base.bases.at[0], offset), low);
}

weir_pieces weir_confined_offsets(const weir_transfer *t, weir_pieces mask, weir_value **origin) {
  weir_widener *w = t->w;
  *origin = weir_llvm_byte_offset_imm(w->b, t->base.bases.at[0], -WEIR_MAX_EXTENT);
  weir_pieces offsets = weir_spread(w, &t->root);
  for_each_slice (slice, w) {
    weir_value *offset =
        weir_llvm_add_imm(w->b, offsets.at[slice], t->access->low + WEIR_MAX_EXTENT);
    offset = weir_llvm_umin_imm(w->b, offset,
                                weir_simt_allocate_size(t->access->allocation) + WEIR_MAX_EXTENT);
    offsets.at[slice] = weir_llvm_both(w->b, offset, mask.at[slice]);
  }
  return offsets;
}

bool weir_can_confine(const weir_widener *w, const weir_access *access, int64_t span) {
  return span <= LARGEST_MARGIN || overhang(w, access) <= LARGEST_MARGIN;
}
