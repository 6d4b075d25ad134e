// Facts about the binary format that the reader and the writer share.
#include "format.h"

static uint32_t opcode_named(const char *name) {
  int64_t opcode = 0;
  return weir_enum_find(&weir_spirv_opcode_attr_def, weir_str(name), &opcode) ? (uint32_t)opcode
                                                                              : NO_OPCODE;
}

recent_opcodes weir_spirv_recent_opcodes(void) {
  return (recent_opcodes){.untyped_pointer = opcode_named("TypeUntypedPointerKHR"),
                          .untyped_variable = opcode_named("UntypedVariableKHR"),
                          .member_decorate_id = opcode_named("MemberDecorateIdEXT")};
}

const char *weir_spirv_opcode_name(uint32_t opcode) {
  const char *name = weir_enum_name(&weir_spirv_opcode_attr_def, opcode);
  return name ? name : "unknown";
}

static bool is_among(uint32_t opcode, weir_ints opcodes) {
  for (size_t i = 0; i < opcodes.count; i++)
    if (opcodes.at[i] == opcode) return true;
  return false;
}

/// Those that compute, touch memory or steer control.
static bool belongs_in_function(uint32_t opcode) {
  if (opcode == OP(EXT_INST) || opcode == OP(CONSTANT_COMPOSITE) ||
      strcmp(weir_spirv_opcode_name(opcode), "PoisonKHR") == 0)
    return false;
  const weir_spirv_instruction *grammar = weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode);
  const weir_op_def *def = weir_spirv_instruction_op_def(grammar);
  return (def && (grammar->flags & WEIR_SPIRV_IS_REGULAR || def->traits & WEIR_TERMINATOR)) ||
         is_among(opcode, WEIR_INTS(OP(LABEL), OP(PHI), OP(FUNCTION_PARAMETER), OP(FUNCTION_END),
                                    OP(FUNCTION_CALL), OP(LOOP_MERGE), OP(SELECTION_MERGE)));
}

const char *weir_spirv_declaration_fault(uint32_t opcode) {
  const char *name = weir_spirv_opcode_name(opcode);
  if (belongs_in_function(opcode)) return "is outside any function";
  if (strstr(name, "ContinuedINTEL")) return "does not follow an instruction that it can continue";
  // Vendors' instructions whose place among the others matters, which a Declaration does not keep.
  if (strstr(name, "Conditional") || strstr(name, "Graph")) return "is not supported";
  bool has_own_form =
      strstr(name, "Decorat") ||
      is_among(opcode, WEIR_INTS(OP(CAPABILITY), OP(EXTENSION), OP(EXT_INST_IMPORT),
                                 OP(MEMORY_MODEL), OP(ENTRY_POINT), OP(EXECUTION_MODE),
                                 OP(EXECUTION_MODE_ID), OP(STRING), OP(NAME), OP(MEMBER_NAME),
                                 OP(LINE), OP(NO_LINE), OP(VARIABLE), OP(FUNCTION)));
  return has_own_form ? "has a form of its own" : NULL;
}

const char *weir_spirv_enumeration_name(const weir_attr_def *def) {
  return def->name + strlen("spirv.");
}

static const struct {
  weir_float_format format;
  uint32_t width;
  const char *encoding;
} float_types[] = {{WEIR_F32, 32, NULL},
                   {WEIR_F16, 16, NULL},
                   {WEIR_F64, 64, NULL},
                   {WEIR_BF16, 16, "BFloat16KHR"},
                   {WEIR_F8E4M3FN, 8, "Float8E4M3EXT"},
                   {WEIR_F8E5M2, 8, "Float8E5M2EXT"}};

static bool find_float_encoding(const char *name, uint32_t *encoding) {
  weir_spirv_slots slots = weir_spirv_instruction_slots(
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, OP(TYPE_FLOAT)));
  int64_t value = 0;
  if (slots.count < 2 || !weir_enum_find(weir_spirv_slot_enum(slots.at[1]), weir_str(name), &value))
    return false;
  *encoding = (uint32_t)value;
  return true;
}

bool weir_spirv_encode_float(float_encoding *type) {
  for (size_t i = 0; i < WEIR_COUNT_OF(float_types); i++) {
    if (float_types[i].format != type->format) continue;
    type->width = float_types[i].width;
    type->is_ieee = !float_types[i].encoding;
    return type->is_ieee || find_float_encoding(float_types[i].encoding, &type->encoding);
  }
  return false;
}

bool weir_spirv_decode_float(float_encoding *type) {
  for (size_t i = 0; i < WEIR_COUNT_OF(float_types); i++) {
    float_encoding known = {.format = float_types[i].format};
    if (!weir_spirv_encode_float(&known) || known.width != type->width ||
        known.is_ieee != type->is_ieee || known.encoding != type->encoding)
      continue;
    *type = known;
    return true;
  }
  return false;
}

const weir_type *weir_spirv_interface_struct(const weir_type *pointer) {
  const weir_type *type = weir_spirv_pointee(pointer);
  if (!type) return NULL;
  weir_spirv_storage_class storage_class = weir_spirv_pointer_storage_class(pointer);
  if (storage_class != WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER &&
      storage_class != WEIR_SPIRV_STORAGE_CLASS_UNIFORM &&
      storage_class != WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT)
    return NULL;
  while (weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def))
    type = weir_spirv_element_type(type, 0);
  return weir_type_is(type, &weir_spirv_struct_type_def) ? type : NULL;
}

bool weir_spirv_is_block(const weir_type *type) {
  weir_attrs decorations = weir_spirv_type_decorations(type);
  return weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_BLOCK) ||
         weir_spirv_find_decoration(decorations, WEIR_SPIRV_DECORATION_BUFFER_BLOCK);
}
