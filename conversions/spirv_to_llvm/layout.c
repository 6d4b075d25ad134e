// Where the parts of a type lie in memory.
//
// Offset, ArrayStride, MatrixStride and RowMajor hold where they are given. Elsewhere memory is
// what LLVM makes of the converted type on a 64-bit target, so a struct without offsets is packed.
// That is MLIR's choice, and why weir_spirv_layout_of() does not serve here.
#include "lowering.h"

enum { POINTER_SIZE = 8 };

static uint64_t bytes_for_bits(uint64_t bits) {
  uint64_t bytes = 1;
  while (8 * bytes < bits) bytes *= 2;
  return bytes;
}

static weir_memory_layout number_layout(const weir_type *type) {
  uint64_t width = weir_spirv_is_pointer(type) ? 8 * POINTER_SIZE : weir_element_width(type);
  uint64_t size = bytes_for_bits(width * weir_element_count(type));
  return (weir_memory_layout){.size = size,
                              .llvm_alignment = size,
                              .scalar_alignment = bytes_for_bits(width),
                              .is_native = true};
}

static bool is_row_major(weir_spirv_view view) { return view.row_major && view.matrix_stride; }

static uint64_t stride_of(weir_spirv_view view, const weir_memory_layout *element) {
  uint64_t given = weir_spirv_type_stride(view.type);
  if (weir_is_vector(view.type)) given = is_row_major(view) ? view.matrix_stride : 0;
  if (weir_type_is(view.type, &weir_spirv_matrix_type_def))
    given = is_row_major(view) ? element->scalar_alignment : view.matrix_stride;
  return given ? given : element->size;
}

static uint64_t times(uint64_t count, uint64_t size) {
  return size && count > TOO_LARGE / size ? TOO_LARGE : count * size;
}

static weir_memory_layout sequence_layout(weir_llvm_lowering *lowering, weir_spirv_view view) {
  weir_memory_layout layout = weir_memory_layout_of(lowering, weir_spirv_element_view(view, 0));
  uint64_t stride = stride_of(view, &layout), count = weir_spirv_element_count(view.type);
  layout.is_native &= stride == layout.size && !weir_is_vector(view.type);
  layout.is_tight |= !layout.is_native;
  layout.has_no_stride |= layout.has_no_end;
  layout.has_no_end = count == 0;
  layout.size = count ? WEIR_MIN(times(count - 1, stride) + layout.size, TOO_LARGE) : 0;
  layout.offsets = NULL;
  return layout;
}

static void add_member(weir_memory_layout *layout, const weir_memory_layout *member,
                       uint64_t offset) {
  layout->size = WEIR_MIN(WEIR_MAX(layout->size, offset + member->size), TOO_LARGE);
  layout->scalar_alignment = WEIR_MAX(layout->scalar_alignment, member->scalar_alignment);
  layout->is_native &= member->is_native;
  layout->is_tight |= member->is_tight || !layout->is_native;
  layout->has_no_end |= member->has_no_end;
  layout->has_no_stride |= member->has_no_stride;
}

static weir_memory_layout struct_layout(weir_llvm_lowering *lowering, weir_spirv_view view) {
  size_t count = weir_spirv_element_count(view.type);
  uint64_t *offsets = WEIR_NEW(lowering->arena, uint64_t, count);
  bool packed = !count || weir_spirv_struct_member(view.type, 0).offset == WEIR_SPIRV_NO_OFFSET;
  weir_memory_layout layout = {.llvm_alignment = 1,
                               .scalar_alignment = 1,
                               .is_native = true,
                               .is_tight = packed,
                               .offsets = offsets};
  for (size_t i = 0; i < count; i++) {
    weir_memory_layout member = weir_memory_layout_of(lowering, weir_spirv_element_view(view, i));
    uint64_t alignment = packed ? 1 : member.llvm_alignment;
    uint64_t in_llvm = weir_align_up(layout.size, alignment);
    int64_t given = weir_spirv_struct_member(view.type, i).offset;
    offsets[i] = given == WEIR_SPIRV_NO_OFFSET ? in_llvm : (uint64_t)given;
    layout.is_native &= offsets[i] == in_llvm;
    layout.llvm_alignment = WEIR_MAX(layout.llvm_alignment, alignment);
    add_member(&layout, &member, offsets[i]);
  }
  if (!packed)
    layout.size = weir_align_up(layout.size,
                                layout.is_native ? layout.llvm_alignment : layout.scalar_alignment);
  return layout;
}

weir_memory_layout weir_memory_layout_of(weir_llvm_lowering *lowering, weir_spirv_view view) {
  if (!weir_spirv_is_composite(view.type) || (weir_is_vector(view.type) && !is_row_major(view)))
    return number_layout(view.type);
  if (!weir_type_is(view.type, &weir_spirv_struct_type_def)) return sequence_layout(lowering, view);

  const weir_memory_layout *known = weir_map_get(&lowering->struct_layouts, WEIR_KEY(view.type));
  if (known) return *known;
  weir_memory_layout layout = struct_layout(lowering, view);
  weir_map_put(lowering->arena, &lowering->struct_layouts, WEIR_KEY(view.type),
               weir_arena_copy(lowering->arena, &layout, 1, sizeof layout));
  return layout;
}

uint64_t weir_memory_stride(weir_llvm_lowering *lowering, weir_spirv_view view) {
  weir_memory_layout element = weir_memory_layout_of(lowering, weir_spirv_element_view(view, 0));
  return stride_of(view, &element);
}

uint64_t weir_memory_offset(weir_llvm_lowering *lowering, weir_spirv_view view, size_t index) {
  if (weir_type_is(view.type, &weir_spirv_struct_type_def))
    return weir_memory_layout_of(lowering, view).offsets[index];
  return index * weir_memory_stride(lowering, view);
}
