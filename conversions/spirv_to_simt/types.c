// The types of lowered values. Layout belongs to pointers, so arrays and structs drop theirs.
#include "lowering.h"
#include <weir/internal/spirv_semantics.h>

bool weir_is_spirv_array(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def);
}

const weir_type *weir_without_arrays(const weir_type *type) {
  while (weir_is_spirv_array(type)) type = weir_spirv_element_type(type, 0);
  return type;
}

bool weir_is_block(const weir_type *type) {
  if (!weir_type_is(type, &weir_spirv_struct_type_def)) return false;
  weir_attrs decorations = weir_spirv_type_decorations(type);
  return weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_BLOCK) ||
         weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_BUFFER_BLOCK);
}

bool weir_has_coherence(weir_attrs decorations) {
  return weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_COHERENT) ||
         weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_VOLATILE);
}

bool weir_is_raw_pointer(const weir_type *type) {
  return weir_spirv_points_into(type, WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER);
}

bool weir_is_table_pointer(const weir_type *type) {
  bool is_constant = weir_spirv_points_into(type, WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT);
  if (!is_constant && !weir_spirv_points_into(type, WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER) &&
      !weir_spirv_points_into(type, WEIR_SPIRV_STORAGE_CLASS_UNIFORM))
    return false;
  const weir_type *pointee = weir_spirv_pointee(type);
  return pointee && weir_is_spirv_array(pointee) &&
         (is_constant ? weir_is_descriptor : weir_is_block)(weir_without_arrays(pointee));
}

weir_type_facts weir_facts_of(weir_lowering *lowering, const weir_type *type) {
  if (!weir_spirv_is_composite(type))
    return (weir_type_facts){.parts = 1,
                             .has_table_pointer = weir_is_table_pointer(type),
                             .has_logical_pointer = weir_spirv_is_pointer(type) &&
                                                    !weir_is_raw_pointer(type) &&
                                                    !lowering->opencl};
  weir_type_facts *facts = weir_map_get(&lowering->facts_of, WEIR_KEY(type));
  if (facts) return *facts;
  facts = WEIR_NEW(lowering->arena, weir_type_facts, 1);
  weir_map_put(lowering->arena, &lowering->facts_of, WEIR_KEY(type), facts);

  facts->has_cooperative_matrix = weir_type_is(type, &weir_spirv_cooperative_matrix_type_def);
  bool is_struct = weir_type_is(type, &weir_spirv_struct_type_def);
  uint64_t count = weir_spirv_element_count(type);
  for (size_t i = 0; i < (is_struct ? count : 1); i++) {
    weir_type_facts member = weir_facts_of(lowering, weir_spirv_element_type(type, i));
    facts->parts += member.parts * (is_struct ? 1 : WEIR_MIN(count, UINT32_MAX));
    facts->has_logical_pointer |= member.has_logical_pointer;
    facts->has_table_pointer |= member.has_table_pointer;
    facts->has_cooperative_matrix |= member.has_cooperative_matrix;
    facts->has_coherent_member |=
        member.has_coherent_member ||
        (is_struct && weir_has_coherence(weir_spirv_struct_member(type, i).decorations));
  }
  facts->parts = WEIR_MAX(1, WEIR_MIN(facts->parts, UINT32_MAX));
  return *facts;
}

static const weir_type *without_layout(weir_lowering *lowering, const weir_type *type) {
  bool is_struct = weir_type_is(type, &weir_spirv_struct_type_def);
  size_t count = weir_spirv_element_count(type);
  if (!count || (!is_struct && !weir_is_spirv_array(type))) return type;
  const weir_type *natural = weir_map_get(&lowering->natural_types, WEIR_KEY(type));
  if (natural) return natural;
  const weir_type **members = WEIR_NEW(lowering->arena, const weir_type *, is_struct ? count : 1);
  for (size_t i = 0; i < (is_struct ? count : 1); i++)
    members[i] = without_layout(lowering, weir_spirv_element_type(type, i));
  natural = is_struct ? weir_spirv_plain_struct_type(weir_type_context(type),
                                                     (weir_types){members, count})
                      : weir_spirv_array_type(members[0], (uint32_t)count, 0);
  weir_map_put(lowering->arena, &lowering->natural_types, WEIR_KEY(type), natural);
  return natural;
}

/// A shader's workgroup memory has no explicit layout unless it asks for that, although the types
/// that it shares with buffers may.
const weir_type *weir_as_laid_out(weir_lowering *lowering, const weir_type *type) {
  if (lowering->opencl || lowering->has_explicit_layout || !weir_spirv_pointee(type) ||
      !weir_spirv_points_into(type, WEIR_SPIRV_STORAGE_CLASS_WORKGROUP))
    return type;
  return weir_spirv_pointer_type(without_layout(lowering, weir_spirv_pointee(type)),
                                 WEIR_SPIRV_STORAGE_CLASS_WORKGROUP);
}

// ---- Several values as one

static const weir_type *pack_types(weir_context *ctx, weir_types parts) {
  return parts.count == 1 ? parts.at[0] : weir_llvm_struct_type(ctx, parts, false);
}

const weir_type *weir_packed_type(const weir_match *m, const weir_type *type) {
  weir_types parts;
  if (!weir_convert_type_to_many(m, type, &parts)) return NULL;
  return pack_types(weir_type_context(type), parts);
}

weir_value *weir_pack(weir_builder *b, const weir_type *packed_type, weir_values parts) {
  return parts.count == 1 ? parts.at[0] : weir_llvm_compose(b, packed_type, parts);
}

weir_values weir_unpack(weir_builder *b, const weir_match *m, const weir_type *type,
                        weir_value *packed) {
  weir_types types = WEIR_NO_TYPES;
  weir_convert_type_to_many(m, type, &types);
  weir_value **parts = WEIR_NEW(weir_match_arena(m), weir_value *, types.count);
  for (size_t i = 0; i < types.count; i++)
    parts[i] = types.count == 1 ? packed : weir_llvm_extract(b, packed, i);
  return (weir_values){parts, types.count};
}

// ---- Rules

static const weir_type *convert_member(weir_type_query *query, const weir_type *type) {
  weir_types parts;
  if (weir_type_query_nested(query, type, &parts)) return NULL;
  return pack_types(weir_type_context(type), parts);
}

static weir_status convert_pointer(weir_type_query *query, const weir_type *type) {
  if (!weir_spirv_is_pointer(type)) return WEIR_NO_MATCH;
  weir_context *ctx = weir_type_context(type);
  weir_type_becomes(query, weir_llvm_ptr_type(ctx));
  if (!weir_is_raw_pointer(type)) weir_type_becomes(query, weir_integer_type(ctx, 64));
  return weir_type_becomes(query, weir_integer_type(ctx, 64));
}

static weir_status convert_narrow_float(weir_type_query *query, const weir_type *type) {
  if (!weir_element_width(type) || !weir_is_narrow_float(type)) return WEIR_NO_MATCH;
  return weir_type_becomes(query, weir_integers_like(type, weir_element_width(type)));
}

/// Copies finish at once, so their events mean nothing.
static weir_status convert_event(weir_type_query *query, const weir_type *type) {
  if (weir_spirv_type_opcode(type) != WEIR_SPIRV_OPCODE_TYPE_EVENT) return WEIR_NO_MATCH;
  return weir_type_becomes(query, weir_integer_type(weir_type_context(type), 64));
}

static weir_status convert_array(weir_type_query *query, const weir_type *type) {
  size_t length = weir_spirv_element_count(type);
  if (!length)
    return weir_type_refuse(query, "the length of %s is not known", weir_type_text(type));
  const weir_type *element = convert_member(query, weir_spirv_element_type(type, 0));
  return element ? weir_type_becomes(query, weir_llvm_array_type(element, length)) : WEIR_FAILED;
}

static weir_status convert_struct(weir_type_query *query, const weir_type *type) {
  weir_types members = weir_spirv_struct_member_types(type);
  const weir_type **converted =
      WEIR_NEW(weir_type_query_arena(query), const weir_type *, members.count);
  for (size_t i = 0; i < members.count; i++) {
    converted[i] = convert_member(query, members.at[i]);
    if (!converted[i]) return WEIR_FAILED;
  }
  weir_types all = {converted, members.count};
  return weir_type_becomes(query, weir_llvm_struct_type(weir_type_context(type), all, false));
}

const weir_type_converter weir_simt_type_converter = {
    .rules = WEIR_TYPE_RULES({.root = &weir_spirv_array_type_def, .convert = convert_array},
                             {.root = &weir_spirv_runtime_array_type_def, .convert = convert_array},
                             {.root = &weir_spirv_struct_type_def, .convert = convert_struct},
                             {.root = &weir_spirv_instruction_type_def, .convert = convert_event},
                             {.convert = weir_convert_descriptor_type},
                             {.convert = convert_pointer}, {.convert = convert_narrow_float}),
    .fallback = &weir_spirv_to_llvm_type_converter,
};
