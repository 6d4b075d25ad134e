// Makes and takes apart every type but structs.
//
// Each has its decorations as attribute 0. Pointers, arrays and matrices have the parameters below.
// The others have their opcode as integer 0, and their operands in an array as attribute 1.
#include "types.h"

#include <stdlib.h>
#include <weir/internal/spirv_grammar.h>

#include "type_classes.h"

enum { STRIDE, DISTINCT, STORAGE_CLASS };
enum { DECORATIONS, LENGTH, OPERANDS = LENGTH };

static int compare_keys(const void *a, const void *b) {
  uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
  return (left > right) - (left < right);
}

const weir_attr *weir_spirv_sorted_decorations(weir_context *ctx, weir_attrs decorations) {
  if (decorations.count < 2) return decorations.count ? weir_array_attr(ctx, decorations) : NULL;
  weir_arena *arena = weir_arena_create(ctx);
  uint64_t *keys = WEIR_NEW(arena, uint64_t, decorations.count);
  const weir_attr **sorted = WEIR_NEW(arena, const weir_attr *, decorations.count);
  for (size_t i = 0; i < decorations.count; i++)
    keys[i] = (uint64_t)weir_spirv_decoration_kind(decorations.at[i]) << 32 | i;
  qsort(keys, decorations.count, sizeof *keys, compare_keys);
  for (size_t i = 0; i < decorations.count; i++) sorted[i] = decorations.at[(uint32_t)keys[i]];
  const weir_attr *list = weir_array_attr(ctx, (weir_attrs){sorted, decorations.count});
  weir_arena_destroy(arena);
  return list;
}

// ---- Pointers, arrays and matrices

const weir_type *weir_spirv_type_from_spec(const weir_spirv_type_spec *spec) {
  weir_context *ctx = weir_type_context(spec->element);
  const weir_attr *decorations = weir_spirv_sorted_decorations(ctx, spec->decorations);
  return weir_type_get(
      ctx, spec->def,
      &(weir_params){.ints = WEIR_INTS(spec->stride, spec->distinct, spec->storage_class),
                     .types = WEIR_TYPES(spec->element),
                     .attrs = WEIR_ATTRS(decorations, spec->length)});
}

static bool is_array_like(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def) ||
         weir_type_is(type, &weir_spirv_matrix_type_def);
}

static bool has_spec(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_pointer_type_def) || is_array_like(type);
}

weir_spirv_type_spec weir_spirv_type_spec_of(const weir_type *type) {
  if (!has_spec(type)) return (weir_spirv_type_spec){0};
  const weir_params *params = weir_type_params(type);
  return (weir_spirv_type_spec){.def = weir_type_def_of(type),
                                .element = params->types.at[0],
                                .length = params->attrs.at[LENGTH],
                                .storage_class =
                                    (weir_spirv_storage_class)params->ints.at[STORAGE_CLASS],
                                .stride = (uint32_t)params->ints.at[STRIDE],
                                .distinct = (uint32_t)params->ints.at[DISTINCT],
                                .decorations = weir_attr_elements(params->attrs.at[DECORATIONS])};
}

const weir_type *weir_spirv_pointer_type(const weir_type *pointee,
                                         weir_spirv_storage_class storage_class) {
  return weir_spirv_type_from_spec(&(weir_spirv_type_spec){
      .def = &weir_spirv_pointer_type_def, .element = pointee, .storage_class = storage_class});
}

static const weir_type *counted_type(const weir_type_def *def, const weir_type *element,
                                     uint32_t count, uint32_t stride) {
  const weir_attr *length =
      weir_integer_attr(weir_spirv_word_type(weir_type_context(element)), count);
  return weir_spirv_type_from_spec(
      &(weir_spirv_type_spec){.def = def, .element = element, .length = length, .stride = stride});
}

const weir_type *weir_spirv_array_type(const weir_type *element, uint32_t length, uint32_t stride) {
  return counted_type(&weir_spirv_array_type_def, element, length, stride);
}

const weir_type *weir_spirv_matrix_type(const weir_type *column, uint32_t column_count) {
  return counted_type(&weir_spirv_matrix_type_def, column, column_count, 0);
}

const weir_type *weir_spirv_runtime_array_type(const weir_type *element, uint32_t stride) {
  return weir_spirv_type_from_spec(&(weir_spirv_type_spec){
      .def = &weir_spirv_runtime_array_type_def, .element = element, .stride = stride});
}

uint32_t weir_spirv_type_stride(const weir_type *type) {
  if (has_spec(type)) return (uint32_t)weir_type_int_param(type, STRIDE);
  const weir_attr *stride = weir_spirv_find_decoration(weir_spirv_type_decorations(type),
                                                       WEIR_SPIRV_DECORATION_ARRAY_STRIDE);
  return (uint32_t)weir_spirv_decoration_word(stride, 0);
}

// ---- Types by their instruction

// Malformed operands get the plain definition, so that the others can count on theirs.
static const weir_type_def *def_for(weir_spirv_opcode opcode, weir_attrs operands) {
  const weir_type_def *plain = &weir_spirv_instruction_type_def, *def = plain;
  if (opcode == WEIR_SPIRV_OPCODE_TYPE_IMAGE) def = &weir_spirv_image_type_def;
  if (opcode == WEIR_SPIRV_OPCODE_TYPE_SAMPLED_IMAGE) def = &weir_spirv_sampled_image_type_def;
  if (opcode == WEIR_SPIRV_OPCODE_TYPE_COOPERATIVE_MATRIX_KHR)
    def = &weir_spirv_cooperative_matrix_type_def;
  if (def == plain) return plain;
  weir_spirv_slots slots =
      weir_spirv_instruction_slots(weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode));
  bool fits = weir_spirv_operands_fit(slots, operands);
  return fits && weir_attr_is(operands.at[0], &weir_type_attr_def) ? def : plain;
}

const weir_type *weir_spirv_instruction_type(weir_context *ctx, weir_spirv_opcode opcode,
                                             weir_attrs operands, weir_attrs decorations) {
  // Enumerants are kept as plain literals, so that either spelling gives one type.
  weir_arena *arena = weir_arena_create(ctx);
  const weir_attr **plain = WEIR_NEW(arena, const weir_attr *, operands.count + 1);
  for (size_t i = 0; i < operands.count; i++)
    plain[i] = weir_spirv_is_literal(operands.at[i])
                   ? weir_spirv_literal_attr(ctx, (uint32_t)weir_attr_int(operands.at[i]))
                   : operands.at[i];
  const weir_attr *list = weir_array_attr(ctx, (weir_attrs){plain, operands.count});
  weir_arena_destroy(arena);
  const weir_attr *sorted = weir_spirv_sorted_decorations(ctx, decorations);
  return weir_type_get(
      ctx, def_for(opcode, operands),
      &(weir_params){.ints = WEIR_INTS(opcode), .attrs = WEIR_ATTRS(sorted, list)});
}

static bool has_operands(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_instruction_type_def) ||
         weir_type_is(type, &weir_spirv_image_type_def) ||
         weir_type_is(type, &weir_spirv_sampled_image_type_def) ||
         weir_type_is(type, &weir_spirv_cooperative_matrix_type_def);
}

weir_attrs weir_spirv_type_operands(const weir_type *type) {
  return weir_attr_elements(has_operands(type) ? weir_type_attr_param(type, OPERANDS) : NULL);
}

// Old grammars lack some of the types that other code must recognise, so it goes by name.
// Both of them have one operand.
static bool is_declared_by(const weir_type *type, const char *name) {
  if (weir_spirv_type_operands(type).count != 1) return false;
  const char *own = weir_enum_name(&weir_spirv_opcode_attr_def, weir_type_int_param(type, 0));
  return own && strcmp(own, name) == 0;
}

const weir_type *weir_spirv_foreign_component(const weir_type *type) {
  weir_attrs operands = weir_spirv_type_operands(type);
  if (!operands.count || !weir_attr_is(operands.at[0], &weir_type_attr_def) ||
      weir_type_is(type, &weir_spirv_image_type_def))
    return NULL;
  const weir_type *component = weir_attr_type(operands.at[0]);
  return weir_bit_width(component) ? component : NULL;
}

// ---- Any type

weir_spirv_opcode weir_spirv_type_opcode(const weir_type *type) {
  static const struct {
    const weir_type_def *def;
    weir_spirv_opcode opcode;
  } opcodes[] = {
      {&weir_integer_type_def, WEIR_SPIRV_OPCODE_TYPE_INT},
      {&weir_float_type_def, WEIR_SPIRV_OPCODE_TYPE_FLOAT},
      {&weir_spirv_pointer_type_def, WEIR_SPIRV_OPCODE_TYPE_POINTER},
      {&weir_vector_type_def, WEIR_SPIRV_OPCODE_TYPE_VECTOR},
      {&weir_spirv_struct_type_def, WEIR_SPIRV_OPCODE_TYPE_STRUCT},
      {&weir_spirv_array_type_def, WEIR_SPIRV_OPCODE_TYPE_ARRAY},
      {&weir_spirv_runtime_array_type_def, WEIR_SPIRV_OPCODE_TYPE_RUNTIME_ARRAY},
      {&weir_spirv_matrix_type_def, WEIR_SPIRV_OPCODE_TYPE_MATRIX},
      {&weir_none_type_def, WEIR_SPIRV_OPCODE_TYPE_VOID},
      {&weir_function_type_def, WEIR_SPIRV_OPCODE_TYPE_FUNCTION},
  };
  if (weir_is_bool(type)) return WEIR_SPIRV_OPCODE_TYPE_BOOL;
  const weir_type_def *def = weir_type_def_of(type);
  for (size_t i = 0; i < WEIR_COUNT_OF(opcodes); i++)
    if (opcodes[i].def == def) return opcodes[i].opcode;
  return has_operands(type) ? (weir_spirv_opcode)weir_type_int_param(type, 0)
                            : WEIR_SPIRV_OPCODE_NOP;
}

weir_attrs weir_spirv_type_decorations(const weir_type *type) {
  if (weir_type_is(type, &weir_spirv_struct_type_def)) return weir_spirv_struct_decorations(type);
  bool is_ours = has_spec(type) || has_operands(type);
  return weir_attr_elements(is_ours ? weir_type_attr_param(type, DECORATIONS) : NULL);
}

bool weir_spirv_is_pointer(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_pointer_type_def) ||
         is_declared_by(type, "TypeUntypedPointerKHR");
}

const weir_type *weir_spirv_pointee(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_pointer_type_def) ? weir_type_type_param(type, 0) : NULL;
}

weir_spirv_storage_class weir_spirv_pointer_storage_class(const weir_type *type) {
  weir_attrs untyped = weir_spirv_type_operands(type);
  return (weir_spirv_storage_class)(untyped.count ? weir_attr_int(untyped.at[0])
                                                  : weir_type_int_param(type, STORAGE_CLASS));
}

bool weir_spirv_is_composite(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_struct_type_def) || weir_spirv_element_type(type, 0);
}

size_t weir_spirv_element_count(const weir_type *type) {
  if (weir_is_vector(type)) return weir_element_count(type);
  if (!is_array_like(type)) return weir_spirv_struct_member_types(type).count;
  const weir_attr *length = weir_type_attr_param(type, LENGTH);
  if (!weir_attr_is(length, &weir_integer_attr_def)) return 0;
  unsigned width = weir_bit_width(weir_attr_type(length));
  return (size_t)((uint64_t)weir_attr_int(length) & (UINT64_MAX >> (width < 64 ? 64 - width : 0)));
}

const weir_type *weir_spirv_element_type(const weir_type *type, size_t index) {
  if (weir_is_vector(type)) return weir_element_type(type);
  if (is_array_like(type)) return weir_type_type_param(type, 0);
  bool is_other_vector = weir_spirv_type_operands(type).count &&
                         weir_type_int_param(type, 0) == WEIR_SPIRV_OPCODE_TYPE_VECTOR;
  if (is_other_vector || is_declared_by(type, "TypeNodePayloadArrayAMDX"))
    return weir_attr_type(weir_spirv_type_operands(type).at[0]);
  weir_types members = weir_spirv_struct_member_types(type);
  return index < members.count ? members.at[index] : weir_spirv_foreign_component(type);
}
