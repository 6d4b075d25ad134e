// The needs that SPIR-V's specification states in prose, and its grammar leaves out.
#include "needs.h"
#include <weir/internal/spirv_semantics.h>

/// For those that older headers lack.
static void need_capability_named(weir_needs *n, const char *name) {
  int64_t capability;
  if (weir_enum_find(&weir_spirv_capability_attr_def, weir_str(name), &capability))
    weir_need_capability(n, (weir_spirv_capability)capability);
}

// ---- Types

enum { SAMPLED_TYPE, DIM, DEPTH, ARRAYED, MULTISAMPLED, SAMPLED, FORMAT };

static int64_t image_parameter(const weir_type *image, size_t index) {
  weir_attrs operands = weir_spirv_type_operands(image);
  return index < operands.count ? weir_attr_int(operands.at[index]) : 0;
}

static void add_image_rules(weir_needs *n, const weir_type *image) {
  int64_t dim = image_parameter(image, DIM);
  bool is_storage = image_parameter(image, SAMPLED) == 2,
       is_arrayed = image_parameter(image, ARRAYED);
  if (weir_bit_width(weir_attr_type(weir_spirv_type_operands(image).at[SAMPLED_TYPE])) == 64)
    weir_need_capability(n, CAPABILITY(INT64_IMAGE_EXT));
  if (dim == WEIR_SPIRV_DIM_CUBE && is_arrayed)
    weir_need_capability(n, is_storage ? CAPABILITY(IMAGE_CUBE_ARRAY)
                                       : CAPABILITY(SAMPLED_CUBE_ARRAY));
  if (!is_storage || dim == WEIR_SPIRV_DIM_SUBPASS_DATA) return;
  if (dim == WEIR_SPIRV_DIM_DIM1D) weir_need_capability(n, CAPABILITY(IMAGE1D));
  if (dim == WEIR_SPIRV_DIM_RECT) weir_need_capability(n, CAPABILITY(IMAGE_RECT));
  if (dim == WEIR_SPIRV_DIM_BUFFER) weir_need_capability(n, CAPABILITY(IMAGE_BUFFER));
  if (!image_parameter(image, MULTISAMPLED)) return;
  weir_need_capability(n, CAPABILITY(STORAGE_IMAGE_MULTISAMPLE));
  if (is_arrayed) weir_need_capability(n, CAPABILITY(IMAGE_MS_ARRAY));
}

/// A type needs this even if no value has it, as when it is only pointed to.
static void add_scalar_rules(weir_needs *n, const weir_type *type) {
  weir_spirv_scalar_needs needs = weir_spirv_scalar_needs_of(type);
  for (size_t i = 0; i < needs.extensions.count; i++)
    if (weir_declares_extension(n, needs.extensions.at[i])) return;
  if (needs.capabilities.count && weir_first_sight(n, WEIR_KEY(needs.capabilities.at)))
    weir_need_options(n, weir_any_capability(needs.capabilities));
  if (!weir_is_float(type)) return;
  if (weir_float_type_format(type) == WEIR_BF16) need_capability_named(n, "BFloat16TypeKHR");
  if (weir_bit_width(type) == 8) need_capability_named(n, "Float8EXT");
}

static void add_other_vector_rules(weir_needs *n, const weir_type *vector) {
  if (weir_spirv_is_pointer(weir_spirv_element_type(vector, 0)))
    need_capability_named(n, "MaskedGatherScatterINTEL");
  else if (!weir_declares_capability(n, CAPABILITY(VECTOR_ANY_INTEL)))
    need_capability_named(n, "LongVectorEXT");
}

void weir_add_type_rules(weir_needs *n, const weir_type *type) {
  if (weir_bit_width(type)) add_scalar_rules(n, type);
  if (!weir_is_vector(type) && weir_spirv_type_opcode(type) == WEIR_SPIRV_OPCODE_TYPE_VECTOR)
    add_other_vector_rules(n, type);
  if (weir_is_vector(type) && (weir_element_count(type) == 8 || weir_element_count(type) == 16) &&
      !weir_declares_capability(n, CAPABILITY(VECTOR_ANY_INTEL)) &&
      !weir_declares_extension(n, "SPV_EXT_long_vector"))
    weir_need_capability(n, CAPABILITY(VECTOR16));
  if (weir_type_is(type, &weir_spirv_image_type_def)) add_image_rules(n, type);
  if (weir_spirv_points_into(type, STORAGE(PHYSICAL_STORAGE_BUFFER)))
    weir_add_object_rules(n, type);
}

// ---- Ops

static const weir_type *operand_type(const weir_op *op, size_t index) {
  return weir_value_type(weir_op_operand(op, index));
}

static const weir_type *result_type(const weir_op *op) {
  return weir_op_results(op).count ? weir_value_type(weir_op_result(op, 0)) : NULL;
}

/// For a pointer that is chosen, loaded, returned or offset at run time.
static void add_variable_pointer(weir_needs *n, const weir_type *type) {
  weir_spirv_addressing_model addressing = weir_spirv_module_addressing_model(n->module);
  if (!type || addressing == WEIR_SPIRV_ADDRESSING_MODEL_PHYSICAL32 ||
      addressing == WEIR_SPIRV_ADDRESSING_MODEL_PHYSICAL64)
    return;
  // The first is preferred, since the second does not allow a choice between two buffers.
  static const int64_t either[] = {CAPABILITY(VARIABLE_POINTERS),
                                   CAPABILITY(VARIABLE_POINTERS_STORAGE_BUFFER)};
  if (weir_spirv_points_into(type, STORAGE(STORAGE_BUFFER)) &&
      weir_first_sight(n, WEIR_KEY(either)))
    weir_need_options(n, weir_any_capability((weir_ints){either, WEIR_COUNT_OF(either)}));
  if (weir_spirv_points_into(type, STORAGE(WORKGROUP)))
    weir_need_capability(n, CAPABILITY(VARIABLE_POINTERS));
}

static void add_atomic_rules(weir_needs *n, const weir_op *op) {
  static const weir_spirv_capability for_floats[2][3] = {
      {CAPABILITY(ATOMIC_FLOAT16_MIN_MAX_EXT), CAPABILITY(ATOMIC_FLOAT32_MIN_MAX_EXT),
       CAPABILITY(ATOMIC_FLOAT64_MIN_MAX_EXT)},
      {CAPABILITY(ATOMIC_FLOAT16_ADD_EXT), CAPABILITY(ATOMIC_FLOAT32_ADD_EXT),
       CAPABILITY(ATOMIC_FLOAT64_ADD_EXT)}};
  const weir_type *type = weir_spirv_pointee(operand_type(op, 0));
  if (!type) return;
  if (weir_is_integer(type) && weir_bit_width(type) == 64)
    weir_need_capability(n, CAPABILITY(INT64_ATOMICS));
  bool adds = weir_op_is(op, &weir_spirv_atomic_fadd_ext_op);
  if (weir_is_float(type) && weir_bit_width(type) <= 64 &&
      (adds || weir_op_is(op, &weir_spirv_atomic_fmin_ext_op) ||
       weir_op_is(op, &weir_spirv_atomic_fmax_ext_op)))
    weir_need_capability(n, for_floats[adds][weir_bit_width(type) / 32]);
}

static void add_memory_scope(weir_needs *n, const weir_attr *scope) {
  if (scope && weir_attr_int(scope) == WEIR_SPIRV_SCOPE_DEVICE &&
      weir_spirv_module_memory_model(n->module) == WEIR_SPIRV_MEMORY_MODEL_VULKAN)
    weir_need_capability(n, CAPABILITY(VULKAN_MEMORY_MODEL_DEVICE_SCOPE));
}

static void add_memory_rules(weir_needs *n, const weir_op *op, weir_spirv_slots slots) {
  for (size_t i = 1, masks = 0; i < slots.count; i++) {
    if (slots.at[i].encoding == WEIR_SPIRV_ENCODE_MEMORY_ACCESS) {
      if (masks && weir_op_attr_field(op, slots.at[i].field)) weir_need_version(n, VERSION(4));
      weir_spirv_memory_operands operands = weir_spirv_memory_operands_of(op, masks++);
      add_memory_scope(n, operands.available_scope);
      add_memory_scope(n, operands.visible_scope);
    } else if (slots.at[i].encoding == WEIR_SPIRV_ENCODE_ID_ENUM &&
               weir_spirv_slot_enum(slots.at[i]) == &weir_spirv_memory_semantics_attr_def) {
      add_memory_scope(n, weir_op_attr_field(op, slots.at[i - 1].field));
      if (weir_op_operands(op).count) add_atomic_rules(n, op);
      return;
    }
  }
}

static void add_texel_rules(weir_needs *n, const weir_type *image,
                            weir_spirv_capability without_format) {
  if (weir_type_is(image, &weir_spirv_image_type_def) &&
      image_parameter(image, FORMAT) == WEIR_SPIRV_IMAGE_FORMAT_UNKNOWN &&
      image_parameter(image, DIM) != WEIR_SPIRV_DIM_SUBPASS_DATA &&
      weir_spirv_module_memory_model(n->module) != WEIR_SPIRV_MEMORY_MODEL_OPEN_CL)
    weir_need_capability(n, without_format);
}

static void add_dot_product_rules(weir_needs *n, const weir_type *input) {
  if (!weir_is_vector(input)) weir_need_capability(n, CAPABILITY(DOT_PRODUCT_INPUT4X8_BIT_PACKED));
  else if (!weir_declares_capability(n, CAPABILITY(DOT_PRODUCT_INPUT_ALL)))
    weir_need_capability(n, weir_element_count(input) == 4 &&
                                    weir_bit_width(weir_element_type(input)) == 8
                                ? CAPABILITY(DOT_PRODUCT_INPUT4X8_BIT)
                                : CAPABILITY(DOT_PRODUCT_INPUT_ALL));
}

static void add_select_rules(weir_needs *n, const weir_op *op) {
  add_variable_pointer(n, result_type(op));
  if (weir_spirv_is_composite(result_type(op)) && !weir_is_vector(operand_type(op, 0)))
    weir_need_version(n, VERSION(4));
}

static void add_instruction_rules(weir_needs *n, const weir_op *op, uint32_t opcode) {
  switch (opcode) {
  case WEIR_SPIRV_OPCODE_SELECT: add_select_rules(n, op); break;
  case WEIR_SPIRV_OPCODE_LOAD:
  case WEIR_SPIRV_OPCODE_PTR_ACCESS_CHAIN: add_variable_pointer(n, result_type(op)); break;
  case WEIR_SPIRV_OPCODE_PTR_EQUAL:
  case WEIR_SPIRV_OPCODE_PTR_NOT_EQUAL:
  case WEIR_SPIRV_OPCODE_PTR_DIFF:
  case WEIR_SPIRV_OPCODE_RETURN_VALUE: add_variable_pointer(n, operand_type(op, 0)); break;
  case WEIR_SPIRV_OPCODE_IMAGE_READ:
  case WEIR_SPIRV_OPCODE_IMAGE_SPARSE_READ:
    add_texel_rules(n, operand_type(op, 0), CAPABILITY(STORAGE_IMAGE_READ_WITHOUT_FORMAT));
    break;
  case WEIR_SPIRV_OPCODE_IMAGE_WRITE:
    add_texel_rules(n, operand_type(op, 0), CAPABILITY(STORAGE_IMAGE_WRITE_WITHOUT_FORMAT));
    break;
  case WEIR_SPIRV_OPCODE_GROUP_NON_UNIFORM_BROADCAST:
  case WEIR_SPIRV_OPCODE_GROUP_NON_UNIFORM_QUAD_BROADCAST:
    if (!weir_value_constant(weir_op_operand(op, 1)) &&
        !weir_op_is(weir_value_op(weir_op_operand(op, 1)), &weir_spirv_referenceof_op))
      weir_need_version(n, VERSION(5));
    break;
  default:
    if (opcode >= WEIR_SPIRV_OPCODE_SDOT && opcode <= WEIR_SPIRV_OPCODE_SU_DOT_ACC_SAT)
      add_dot_product_rules(n, operand_type(op, 0));
  }
}

// ---- Declarations

static void add_instruction_set(weir_needs *n, const weir_attr *set) {
  static const char *const non_semantic = "SPV_KHR_non_semantic_info";
  if (!weir_attr_is(set, &weir_string_attr_def)) return;
  const char *name = weir_attr_string(set).at;
  if (strncmp(name, "NonSemantic.", 12) == 0) weir_need_extension(n, &non_semantic, VERSION(6));
  if (strncmp(name, "SPV_", 4) != 0) return;
  const char **kept = WEIR_NEW(n->arena, const char *, 1);
  *kept = name;
  weir_need_extension(n, kept, WEIR_SPIRV_NO_VERSION);
}

static void add_variable_rules(weir_needs *n, const weir_op *op, const weir_type *pointer) {
  weir_add_object_rules(n, pointer);
  if (weir_type_is(weir_spirv_pointee(pointer), &weir_spirv_runtime_array_type_def))
    weir_need_capability(n, CAPABILITY(RUNTIME_DESCRIPTOR_ARRAY));
  if ((weir_spirv_points_into(pointer, STORAGE(FUNCTION)) ||
       weir_spirv_points_into(pointer, STORAGE(PRIVATE))) &&
      weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_NON_WRITABLE))
    weir_need_version(n, VERSION(4));
}

static void add_function_rules(weir_needs *n, const weir_op *function) {
  if (!weir_op_body(function)) return;
  weir_values parameters = weir_block_args(weir_op_body(function));
  weir_add_value_rules(n, parameters);
  for (size_t i = 0; i < parameters.count; i++) {
    const weir_type *type = weir_value_type(parameters.at[i]);
    if (!n->declared.version || !weir_spirv_points_into(type, STORAGE(UNIFORM)))
      weir_add_object_rules(n, type);
  }
}

static void add_interface_rules(weir_needs *n, const weir_op *entry) {
  weir_attrs variables = weir_attr_elements(weir_spirv_entry_point_interface(entry));
  for (size_t i = 0; i < variables.count; i++) {
    const weir_type *type = weir_spirv_symbol_type(weir_symbol_lookup(entry, variables.at[i]));
    if (type && !weir_spirv_points_into(type, STORAGE(INPUT)) &&
        !weir_spirv_points_into(type, STORAGE(OUTPUT)))
      weir_need_version(n, VERSION(4));
  }
}

static void add_declaration_rules(weir_needs *n, const weir_op *op) {
  const weir_type *type = weir_symbol_name(op) ? weir_spirv_symbol_type(op) : NULL;
  weir_attrs arguments = weir_attr_elements(weir_op_attr(op, "arguments"));
  weir_add_constant_rules(n, type);
  if (type && weir_bit_width(type)) weir_add_type_rules(n, type);
  if (weir_op_is(op, &weir_spirv_global_variable_op)) add_variable_rules(n, op, type);
  else if (weir_op_is(op, &weir_spirv_func_op)) add_function_rules(n, op);
  else if (weir_op_is(op, &weir_spirv_entry_point_op)) add_interface_rules(n, op);
  else if (weir_op_is(op, &weir_spirv_declaration_op) && arguments.count &&
           weir_attr_int(weir_op_attr(op, "opcode")) == WEIR_SPIRV_OPCODE_EXT_INST)
    add_instruction_set(n, arguments.at[0]);
  else if (weir_op_is(op, &weir_spirv_spec_constant_op_op) && !n->declared.version &&
           weir_attr_int(weir_op_attr(op, "opcode")) == WEIR_SPIRV_OPCODE_UCONVERT)
    weir_need_version(n, VERSION(4));
}

void weir_add_op_rules(weir_needs *n, const weir_op *op) {
  if (op == n->module) return;
  if (weir_op_parent(op) == n->module) {
    add_declaration_rules(n, op);
    return;
  }
  weir_add_value_rules(n, weir_op_results(op));
  weir_add_value_rules(n, weir_op_all_operands(op));
  if (weir_op_has_trait(op, WEIR_TERMINATOR) || weir_op_is(op, &weir_spirv_function_call_op))
    for (size_t i = 0; i < weir_op_all_operands(op).count; i++)
      add_variable_pointer(n, operand_type(op, i));
  if (weir_op_is(op, &weir_spirv_variable_op)) add_variable_rules(n, op, result_type(op));
  if (weir_op_is(op, &weir_spirv_ext_inst_op)) add_instruction_set(n, weir_op_attr(op, "set"));
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  if (!instruction || instruction->set != WEIR_SPIRV_SET_CORE) return;
  add_instruction_rules(n, op, instruction->opcode);
  if (instruction->flags & WEIR_SPIRV_IS_REGULAR)
    add_memory_rules(n, op, weir_spirv_instruction_slots(instruction));
}
