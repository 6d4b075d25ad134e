// The generated tables of the grammar, and the lookups in them.
#include <stdlib.h>
#include <weir/define.h>

#include "hooks.h"

typedef struct availability_row {
  uint32_t first_version, last_version;
  uint16_t first_capability, capability_count, first_extension, extension_count;
} availability_row;

// For each opcode, one more than its place among the instructions.
typedef struct opcode_index {
  const uint16_t *at;
  size_t count;
} opcode_index;

typedef struct decoration_key {
  char name[64];
  uint32_t kind;
} decoration_key;

typedef struct enumerant_table {
  const weir_spirv_enumerant *at;
  size_t count;
} enumerant_table;

static const weir_interface has_enumerants = {.name = "SPIR-V enumerants"};
#define ENUMERANTS(table)                                                                          \
  {(const weir_implementation[]){                                                                  \
       {&has_enumerants, &(const enumerant_table){table, WEIR_COUNT_OF(table)}}},                  \
   1}

#include "grammar.inc"

static const char *const set_names[WEIR_SPIRV_SET_OTHER + 1] = {
    [WEIR_SPIRV_SET_GL] = "GLSL.std.450",
    [WEIR_SPIRV_SET_CL] = "OpenCL.std",
    [WEIR_SPIRV_SET_DEBUG_INFO] = "DebugInfo",
    [WEIR_SPIRV_SET_CL_DEBUG_INFO] = "OpenCL.DebugInfo.100",
};

const char *weir_spirv_set_name(weir_spirv_set set) { return set_names[set]; }

weir_spirv_set weir_spirv_set_find(weir_string name) {
  for (weir_spirv_set set = WEIR_SPIRV_SET_GL; set < WEIR_SPIRV_SET_OTHER; set++)
    if (weir_string_equal(name, weir_str(set_names[set]))) return set;
  return WEIR_SPIRV_SET_OTHER;
}

const weir_spirv_instruction *weir_spirv_instruction_find(weir_spirv_set set, uint32_t opcode) {
  if (set >= WEIR_SPIRV_SET_OTHER || opcode >= indices[set].count) return NULL;
  uint16_t number = indices[set].at[opcode];
  return number ? &weir_spirv_instructions[number - 1] : NULL;
}

const weir_spirv_instruction *weir_spirv_instruction_of(const weir_op_def *def) {
  uintptr_t offset = (uintptr_t)def->data - (uintptr_t)weir_spirv_instructions;
  return offset < sizeof weir_spirv_instructions ? def->data : NULL;
}

const weir_op_def *weir_spirv_instruction_op_def(const weir_spirv_instruction *instruction) {
  return instruction->op ? weir_spirv_dialect.ops.at[instruction->op - 1] : NULL;
}

weir_spirv_slots weir_spirv_instruction_slots(const weir_spirv_instruction *instruction) {
  return (weir_spirv_slots){slots + instruction->first_slot, instruction->slot_count};
}

const weir_attr_def *weir_spirv_slot_enum(weir_spirv_slot slot) {
  return enumerations[slot.enumeration];
}

static int compare_enumerant(const void *value, const void *enumerant) {
  uint32_t a = *(const uint32_t *)value, b = ((const weir_spirv_enumerant *)enumerant)->value;
  return (a > b) - (a < b);
}

const weir_spirv_enumerant *weir_spirv_enumerant_find(const weir_attr_def *def, uint32_t value) {
  if (!def->interfaces.count || def->interfaces.at[0].interface != &has_enumerants) return NULL;
  const enumerant_table *table = def->interfaces.at[0].methods;
  return bsearch(&value, table->at, table->count, sizeof *table->at, compare_enumerant);
}

weir_spirv_slots weir_spirv_enumerant_parameters(const weir_spirv_enumerant *enumerant) {
  return (weir_spirv_slots){slots + enumerant->first_slot, enumerant->slot_count};
}

static size_t own_parameter_count(const weir_attr_def *def, uint32_t value) {
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(def, value);
  return enumerant ? enumerant->slot_count : 0;
}

size_t weir_spirv_parameter_count(const weir_attr_def *def, uint32_t value) {
  if (!def->bit_separator) return own_parameter_count(def, value);
  size_t count = 0;
  for (uint32_t rest = value; rest; rest &= rest - 1)
    count += own_parameter_count(def, rest & -rest);
  return count;
}

static bool operand_fits(weir_spirv_slot slot, const weir_attr *operand) {
  bool is_string = weir_attr_is(operand, &weir_string_attr_def);
  switch ((weir_spirv_encoding)slot.encoding) {
  case WEIR_SPIRV_ENCODE_SPECIAL: return true;
  case WEIR_SPIRV_ENCODE_STRING: return is_string;
  case WEIR_SPIRV_ENCODE_VALUE:
  case WEIR_SPIRV_ENCODE_ID_ATTR:
  case WEIR_SPIRV_ENCODE_ID_ENUM: return !is_string && !weir_spirv_is_literal(operand);
  default: return weir_spirv_is_literal(operand);
  }
}

static bool take_operands(weir_spirv_slots wanted, weir_attrs *rest);

static bool take_case(const weir_attr_def *def, uint32_t value, weir_attrs *rest) {
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(def, value);
  if (!enumerant) return def == &weir_spirv_source_language_attr_def; // These change nothing.
  return take_operands(weir_spirv_enumerant_parameters(enumerant), rest);
}

static bool take_operand(weir_spirv_slot slot, weir_attrs *rest) {
  const weir_attr *operand = rest->at[0];
  *rest = (weir_attrs){rest->at + 1, rest->count - 1};
  if (!operand_fits(slot, operand)) return false;
  if (slot.encoding != WEIR_SPIRV_ENCODE_ENUM && slot.encoding != WEIR_SPIRV_ENCODE_MEMORY_ACCESS)
    return true;
  const weir_attr_def *def = weir_spirv_slot_enum(slot);
  uint32_t value = (uint32_t)weir_attr_int(operand);
  if (!def->bit_separator) return take_case(def, value, rest);
  for (uint32_t bits = value; bits; bits &= bits - 1)
    if (!take_case(def, bits & -bits, rest)) return false;
  return true;
}

static bool take_operands(weir_spirv_slots wanted, weir_attrs *rest) {
  for (size_t i = 0; i < wanted.count; i++) {
    if (!rest->count) return wanted.at[i].arity != WEIR_ONE;
    do {
      if (!take_operand(wanted.at[i], rest)) return false;
    } while (wanted.at[i].arity == WEIR_VARIADIC && rest->count);
  }
  return true;
}

bool weir_spirv_operands_fit(weir_spirv_slots wanted, weir_attrs operands) {
  return take_operands(wanted, &operands) && !operands.count;
}

bool weir_spirv_decoration_is_well_formed(const weir_attr *decoration) {
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(
      &weir_spirv_decoration_attr_def, weir_spirv_decoration_kind(decoration));
  return enumerant && weir_spirv_operands_fit(weir_spirv_enumerant_parameters(enumerant),
                                              weir_spirv_decoration_parameters(decoration));
}

weir_spirv_availability weir_spirv_availability_at(uint16_t availability) {
  const availability_row *row = &availabilities[availability];
  return (weir_spirv_availability){row->first_version,
                                   row->last_version,
                                   {capabilities + row->first_capability, row->capability_count},
                                   {extensions + row->first_extension, row->extension_count}};
}

#define CAPABILITY(NAME) WEIR_SPIRV_CAPABILITY_##NAME
#define ANY_OF(...) WEIR_SLICE(int64_t, __VA_ARGS__)
#define STORAGE_OF_16_BITS                                                                         \
  CAPABILITY(STORAGE_BUFFER16_BIT_ACCESS), CAPABILITY(STORAGE_PUSH_CONSTANT16),                    \
      CAPABILITY(STORAGE_INPUT_OUTPUT16),                                                          \
      CAPABILITY(WORKGROUP_MEMORY_EXPLICIT_LAYOUT16_BIT_ACCESS_KHR)

static const struct {
  bool is_float;
  unsigned width;
  weir_spirv_scalar_needs needs;
} scalar_needs[] = {
    {false,
     8,
     {.capabilities = ANY_OF(CAPABILITY(INT8), CAPABILITY(STORAGE_BUFFER8_BIT_ACCESS),
                             CAPABILITY(STORAGE_PUSH_CONSTANT8),
                             CAPABILITY(WORKGROUP_MEMORY_EXPLICIT_LAYOUT8_BIT_ACCESS_KHR))}},
    {false,
     16,
     {ANY_OF(CAPABILITY(INT16), STORAGE_OF_16_BITS),
      WEIR_NAMES("SPV_AMD_gpu_shader_int16", "SPV_AMD_gpu_shader_half_float_fetch")}},
    {false, 64, {.capabilities = ANY_OF(CAPABILITY(INT64))}},
    {true,
     16,
     {ANY_OF(CAPABILITY(FLOAT16), CAPABILITY(FLOAT16_BUFFER), STORAGE_OF_16_BITS),
      WEIR_NAMES("SPV_AMD_gpu_shader_half_float", "SPV_AMD_gpu_shader_half_float_fetch")}},
    {true, 64, {.capabilities = ANY_OF(CAPABILITY(FLOAT64))}},
};

weir_spirv_scalar_needs weir_spirv_scalar_needs_of(const weir_type *type) {
  bool is_float = weir_is_float(type) && weir_float_type_format(type) <= WEIR_F64;
  for (size_t i = 0; (is_float || weir_is_integer(type)) && i < WEIR_COUNT_OF(scalar_needs); i++)
    if (scalar_needs[i].is_float == is_float && scalar_needs[i].width == weir_bit_width(type))
      return scalar_needs[i].needs;
  return (weir_spirv_scalar_needs){0};
}

const char *weir_spirv_decoration_key(weir_spirv_decoration kind) {
  const weir_spirv_enumerant *enumerant =
      weir_spirv_enumerant_find(&weir_spirv_decoration_attr_def, kind);
  if (!enumerant || kind == WEIR_SPIRV_DECORATION_NAME) return NULL;
  return decoration_keys[decoration_key_places[enumerant - decoration_enumerants]].name;
}

static int compare_key(const void *name, const void *key) {
  return strcmp(name, ((const decoration_key *)key)->name);
}

bool weir_spirv_find_decoration_key(const char *key, weir_spirv_decoration *kind) {
  const decoration_key *found = bsearch(key, decoration_keys, WEIR_COUNT_OF(decoration_keys),
                                        sizeof *decoration_keys, compare_key);
  if (!found || found->kind == WEIR_SPIRV_DECORATION_NAME) return false;
  *kind = (weir_spirv_decoration)found->kind;
  return true;
}
