// What a type converter must respect when it builds an aggregate again from converted parts.
#include "types.h"
#include <weir/conversion.h>

static weir_spirv_view part_of(const weir_type *type, size_t index) {
  if (weir_spirv_pointee(type)) return (weir_spirv_view){.type = weir_spirv_pointee(type)};
  return weir_spirv_element_view((weir_spirv_view){.type = type}, index);
}

static const char *layout_refusal(const weir_type *original, const weir_type *rebuilt) {
  bool is_struct = weir_type_is(original, &weir_spirv_struct_type_def);
  size_t count = is_struct ? weir_spirv_struct_member_types(original).count : 1;
  for (size_t i = 0; i < count; i++) {
    bool is_placed = is_struct
                         ? weir_spirv_struct_member(original, i).offset != WEIR_SPIRV_NO_OFFSET
                         : weir_spirv_type_stride(original) != 0;
    if (!is_placed) continue;
    weir_spirv_view before = part_of(original, i), after = part_of(rebuilt, i);
    if (weir_spirv_layout_of(before).extent != weir_spirv_layout_of(after).extent)
      return "its explicit layout would no longer fit";
  }
  return NULL;
}

static const weir_type *fresh_identity(const weir_type *type) {
  for (uint32_t distinct = weir_spirv_struct_distinct(type); weir_type_body(type);)
    type = weir_spirv_identified_struct_type(weir_type_context(type), weir_spirv_struct_name(type),
                                             ++distinct);
  return type;
}

static const weir_type_parts methods = {.refusal = layout_refusal,
                                        .fresh_identity = fresh_identity};
const weir_implementation weir_spirv_aggregate_parts = {&weir_type_parts_interface, &methods};
