// Describes types as they lie in memory, by GLSL's names. A vector is a struct, so that `v.x`
// works.
#include "debugging.h"

// A struct may point to itself, and an attribute may not hold itself.
enum { MOST_POINTER_HOPS = 2 };

typedef struct describer {
  weir_lowering *lowering;
  weir_context *context;
  unsigned hops;
} describer;

static const weir_attr *describe(describer d, weir_spirv_view view);

static weir_debug_entry describe_scalar(describer d, const weir_type *type) {
  unsigned width = weir_bit_width(type);
  weir_debug_entry entry = {.size = WEIR_MAX(width / 8, 1)};
  const char *name;
  if (weir_is_bool(type)) {
    entry.tag = WEIR_TAG_BOOL;
    name = "bool";
  } else if (weir_is_float(type) && width > 8) {
    entry.tag = WEIR_TAG_FLOAT;
    // gdb knows bfloat16 by this name alone.
    name = weir_is_narrow_float(type) ? "__bf16"
           : width == 16              ? "float16_t"
           : width == 32              ? "float"
                                      : "double";
  } else {
    // OpenCL's integers have no sign, and most are ints.
    bool is_signed = weir_integer_signedness(type) == WEIR_SIGNED || d.lowering->opencl;
    entry.tag = is_signed ? WEIR_TAG_SIGNED : WEIR_TAG_UNSIGNED;
    name = is_signed ? "int" : "uint";
    if (width != 32) name = weir_arena_format(d.lowering->arena, "%s%u_t", name, width);
  }
  entry.name = weir_str(name);
  return entry;
}

static weir_string name_of_vector(describer d, const weir_type *type) {
  weir_debug_entry scalar = describe_scalar(d, weir_element_type(type));
  weir_arena *arena = d.lowering->arena;
  const char *prefix =
      weir_string_equal(scalar.name, weir_str("float")) ? ""
      : scalar.size == 4 || scalar.tag == WEIR_TAG_BOOL
          ? weir_arena_format(arena, "%c", scalar.name.at[0])
          : weir_arena_format(arena, "%c%d", scalar.name.at[strspn(scalar.name.at, "_")],
                              (int)scalar.size * 8);
  return weir_str(weir_arena_format(arena, "%svec%zu", prefix, weir_element_count(type)));
}

static const weir_attr *member(describer d, weir_string name, const weir_attr *type,
                               uint64_t offset) {
  return weir_debug_attr(d.context, (weir_debug_entry){.tag = WEIR_TAG_MEMBER,
                                                       .name = name,
                                                       .type = type,
                                                       .offset = (int64_t)offset});
}

static weir_debug_entry describe_members(describer d, weir_spirv_view view) {
  weir_arena *arena = d.lowering->arena;
  bool is_struct = weir_type_is(view.type, &weir_spirv_struct_type_def);
  size_t count = weir_spirv_element_count(view.type);
  weir_debug_entry entry = {.tag = WEIR_TAG_STRUCT,
                            .size = (int64_t)weir_spirv_layout_of(view).size};
  if (is_struct) entry.name = weir_spirv_struct_name(view.type);
  if (weir_is_vector(view.type)) entry.name = name_of_vector(d, view.type);
  weir_attr_vector members = {0};
  for (size_t i = 0; i < count; i++) {
    weir_string name = is_struct ? weir_spirv_struct_member(view.type, i).name : weir_str("");
    if (weir_is_vector(view.type) && count <= 4) name = (weir_string){&"xyzw"[i], 1};
    if (!name.count) name = weir_str(weir_arena_format(arena, "_%zu", i));
    const weir_attr *type = describe(d, weir_spirv_element_view(view, i));
    uint64_t offset = weir_spirv_element_offset(view, i);
    entry.size = WEIR_MAX(entry.size, (int64_t)offset + weir_debug_entry_of(type).size);
    weir_push(arena, &members, member(d, name, type, offset));
  }
  entry.members = weir_array_attr(d.context, WEIR_AS(weir_attrs, members));
  return entry;
}

/// DWARF's arrays have no stride here, so an element takes in the padding after it.
static weir_debug_entry array_of(describer d, const weir_attr *element, size_t count,
                                 uint64_t stride) {
  weir_debug_entry padded = weir_debug_entry_of(element);
  if (padded.size != (int64_t)stride && padded.tag != WEIR_TAG_STRUCT)
    padded =
        (weir_debug_entry){.tag = WEIR_TAG_STRUCT,
                           .members = weir_array_attr(
                               d.context, WEIR_ATTRS(member(d, weir_str("value"), element, 0)))};
  padded.size = (int64_t)stride;
  return (weir_debug_entry){.tag = WEIR_TAG_ARRAY,
                            .type = weir_debug_attr(d.context, padded),
                            .number = (int64_t)count,
                            .size = (int64_t)(count * stride)};
}

static weir_debug_entry pointer_to(describer d, const weir_type *pointee) {
  weir_debug_entry entry = {.tag = WEIR_TAG_POINTER, .size = sizeof(uint64_t)};
  if (pointee && d.hops++ < MOST_POINTER_HOPS)
    entry.type = describe(d, (weir_spirv_view){.type = pointee});
  return entry;
}

static weir_debug_entry describe_anew(describer d, weir_spirv_view view) {
  if (weir_is_integer(view.type) || weir_is_float(view.type)) return describe_scalar(d, view.type);
  if (weir_spirv_is_pointer(view.type)) return pointer_to(d, weir_spirv_pointee(view.type));
  bool is_matrix = weir_type_is(view.type, &weir_spirv_matrix_type_def);
  if (weir_is_spirv_array(view.type) || (is_matrix && !view.row_major))
    return array_of(d, describe(d, weir_spirv_element_view(view, 0)),
                    weir_spirv_element_count(view.type), weir_spirv_element_stride(view));
  return weir_spirv_is_composite(view.type) ? describe_members(d, view) : (weir_debug_entry){0};
}

static const weir_attr *describe(describer d, weir_spirv_view view) {
  weir_map *known = &d.lowering->debugging->types;
  uint64_t key = (uint64_t)weir_type_id(view.type) << 32 | d.hops;
  bool stands_alone = !view.matrix_stride && !view.row_major;
  const weir_attr *entry = stands_alone ? weir_map_get(known, key) : NULL;
  if (!entry) entry = weir_debug_attr(d.context, describe_anew(d, view));
  if (stands_alone) weir_map_put(d.lowering->arena, known, key, entry);
  return entry;
}

const weir_attr *weir_describe_type(weir_lowering *lowering, weir_spirv_view view) {
  return describe((describer){lowering, weir_op_context(lowering->kernel), 0}, view);
}

const weir_attr *weir_describe_table(weir_lowering *lowering, const weir_type *array) {
  describer d = {lowering, weir_op_context(lowering->kernel), 0};
  const weir_attr *data = weir_debug_attr(d.context, pointer_to(d, weir_without_arrays(array)));
  const weir_attr *size = describe(d, (weir_spirv_view){.type = weir_integer_type(d.context, 64)});
  weir_attrs members = WEIR_ATTRS(member(d, weir_str("data"), data, 0),
                                  member(d, weir_str("size"), size, sizeof(uint64_t)));
  weir_debug_entry memory = {.tag = WEIR_TAG_STRUCT,
                             .members = weir_array_attr(d.context, members)};
  return weir_debug_attr(d.context,
                         array_of(d, weir_debug_attr(d.context, memory),
                                  weir_spirv_element_count(array), WEIR_DESCRIPTOR_SIZE));
}
