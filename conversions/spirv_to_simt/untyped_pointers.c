// Untyped pointers. An op that takes one says what it points to, so it becomes the typed op, behind
// a cast that changes neither bounds nor offset.
#include "lowering.h"
#include <weir/internal/spirv_grammar.h>

/// The opcodes, which older grammars lack.
enum {
  UNTYPED_VARIABLE = 4418,
  UNTYPED_ACCESS_CHAIN,
  UNTYPED_IN_BOUNDS_ACCESS_CHAIN,
  UNTYPED_PTR_ACCESS_CHAIN = 4423,
  UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN,
  UNTYPED_ARRAY_LENGTH,
  UNTYPED_PREFETCH,
};

static unsigned opcode_of(const weir_op *op) {
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  return instruction && instruction->set == WEIR_SPIRV_SET_CORE ? instruction->opcode : 0;
}

static bool is_untyped(const weir_type *type) {
  return weir_spirv_is_pointer(type) && !weir_spirv_pointee(type);
}

/// With the storage class and the ArrayStride of `pointer`.
static const weir_type *pointer_to(const weir_type *pointee, const weir_type *pointer) {
  return weir_spirv_type_from_spec(
      &(weir_spirv_type_spec){.def = &weir_spirv_pointer_type_def,
                              .element = pointee,
                              .storage_class = weir_spirv_pointer_storage_class(pointer),
                              .stride = weir_spirv_type_stride(pointer)});
}

void weir_type_variables(weir_op *module) {
  weir_for_each_op (op, weir_op_body(module)) {
    const weir_type *type = weir_spirv_symbol_type(op);
    if (!weir_op_is(op, &weir_spirv_global_variable_op) || !is_untyped(type)) continue;
    const weir_type *data = weir_attr_type(weir_op_attr(op, "data_type"));
    if (!data) data = weir_spirv_runtime_array_type(weir_integer_type(weir_op_context(op), 8), 1);
    weir_op_set_attr(op, "type", weir_type_attr(pointer_to(data, type)));
  }
}

/// The type that a spirv.mlir.operand stands for, or NULL.
static const weir_type *named_type(const weir_value *value) {
  const weir_op *op = weir_value_op(value);
  const weir_attr *named =
      weir_op_is(op, &weir_spirv_operand_op) ? weir_op_attr(op, "value") : NULL;
  return weir_attr_is(named, &weir_type_attr_def) ? weir_attr_type(named) : NULL;
}

static weir_value *cast(weir_op *before, weir_value *pointer, const weir_type *type) {
  if (weir_value_type(pointer) == type) return pointer;
  return weir_op_result(
      weir_create_before(before, &weir_spirv_bitcast_op, WEIR_VALUES(pointer), type), 0);
}

static void replace(weir_op *op, weir_value *value) {
  weir_value_replace_uses(weir_op_result(op, 0), value);
  weir_op_erase(op);
}

// ---- Variables

/// An array of descriptors is not memory that a cast may reach, so its address gets the type in
/// which it is indexed.
static weir_status type_address(const weir_lowering *lowering, weir_op *op) {
  const weir_type *typed =
      weir_spirv_symbol_type(weir_symbol_lookup(lowering->module, weir_op_attr(op, "variable")));
  if (!typed || !weir_spirv_pointee(typed)) return WEIR_OK;
  weir_builder b = weir_builder_before(op);
  if (!weir_is_table_pointer(typed)) {
    replace(op, cast(op, weir_spirv_addressof(&b, typed, weir_op_attr(op, "variable")),
                     weir_result_type(op)));
    return b.status;
  }
  while (weir_value_first_use(weir_op_result(op, 0))) {
    const weir_use *use = weir_value_first_use(weir_op_result(op, 0));
    weir_op *user = weir_use_op(use);
    bool is_chain = opcode_of(user) == UNTYPED_ACCESS_CHAIN ||
                    opcode_of(user) == UNTYPED_IN_BOUNDS_ACCESS_CHAIN;
    const weir_type *indexed = is_chain ? named_type(weir_op_operand(user, 0)) : NULL;
    if (!indexed || weir_use_index(use) != 1 || !weir_is_table_pointer(pointer_to(indexed, typed)))
      return weir_op_error(user, "may only index an array of descriptors, as an array of blocks");
    weir_op_set_operand(
        user, 1,
        weir_spirv_addressof(&b, pointer_to(indexed, typed), weir_op_attr(op, "variable")));
    if (b.status) return b.status;
  }
  return weir_op_erase(op);
}

// ---- Ops whose first operand names a type

static weir_status type_named(const weir_lowering *lowering, weir_op *op, const weir_op_def *def) {
  weir_values given = weir_op_operands(op);
  const weir_type *named = given.count ? named_type(given.at[0]) : NULL,
                  *result = weir_result_type(op);
  bool is_variable = def == &weir_spirv_variable_op;
  const weir_type *pointer = is_variable ? result : weir_operand_type(op, 1);
  if (!named || !weir_spirv_is_pointer(pointer))
    return weir_op_error(op, "needs a type and a pointer");
  weir_value **operands = (weir_value **)weir_arena_copy(
      lowering->arena, (const void *)(given.at + 1), given.count - 1, sizeof(weir_value *));
  if (!is_variable) operands[0] = cast(op, operands[0], pointer_to(named, pointer));
  weir_op *typed = weir_create_before(op, def, (weir_values){operands, given.count - 1},
                                      is_variable ? pointer_to(named, pointer) : result);
  weir_op_set_extra_attrs(typed, weir_op_extra_attrs(op));
  if (def == &weir_spirv_array_length_op)
    weir_op_set_attr(typed, "array_member", weir_op_attr(op, "array_member"));
  weir_op *name = weir_value_op(given.at[0]);
  replace(op, cast(op, weir_op_result(typed, 0), result));
  return weir_op_is_dead(name) ? weir_op_erase(name) : WEIR_OK;
}

// ---- Accesses

/// For an instruction of GLSL.std.450 or OpenCL.std: its second result, or what it loads or stores.
static const weir_type *extended_access(const weir_op *op,
                                        const weir_spirv_instruction *instruction) {
  enum { VLOADN = 171, VSTOREN, FIRST_OF_HALVES, LAST_OF_HALVES = 181 }; // In OpenCL.std.
  const weir_type *data =
      weir_op_results(op).count ? weir_result_type(op) : weir_operand_type(op, 0);
  unsigned number = instruction->set == WEIR_SPIRV_SET_CL ? instruction->opcode : 0;
  if (number == VLOADN || number == VSTOREN) return weir_element_type(data);
  if (number >= FIRST_OF_HALVES && number <= LAST_OF_HALVES)
    return weir_float_type(weir_op_context(op), WEIR_F16);
  bool gives_integers =
      weir_op_is(op, &weir_spirv_gl_frexp_op) || weir_op_is(op, &weir_spirv_cl_frexp_op) ||
      weir_op_is(op, &weir_spirv_cl_lgamma_r_op) || weir_op_is(op, &weir_spirv_cl_remquo_op);
  return gives_integers ? weir_integers_like(data, 32) : data;
}

/// What `op` reads or writes through operand `index`, or NULL if it only passes the pointer on.
static const weir_type *accessed_type(const weir_op *op, size_t index) {
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  if (instruction && instruction->set != WEIR_SPIRV_SET_CORE)
    return extended_access(op, instruction);
  unsigned opcode = opcode_of(op);
  switch (opcode) {
  case WEIR_SPIRV_OPCODE_STORE:
  case WEIR_SPIRV_OPCODE_ATOMIC_STORE: return index ? NULL : weir_operand_type(op, 1);
  case WEIR_SPIRV_OPCODE_COPY_MEMORY: return weir_spirv_pointee(weir_operand_type(op, 1 - index));
  case WEIR_SPIRV_OPCODE_COOPERATIVE_MATRIX_LOAD_KHR: // Its stride is then in bytes.
  case WEIR_SPIRV_OPCODE_COOPERATIVE_MATRIX_STORE_KHR:
  case WEIR_SPIRV_OPCODE_COPY_MEMORY_SIZED: return weir_integer_type(weir_op_context(op), 8);
  case WEIR_SPIRV_OPCODE_ATOMIC_FLAG_CLEAR:
  case WEIR_SPIRV_OPCODE_ATOMIC_FLAG_TEST_AND_SET:
    return weir_integer_type(weir_op_context(op), 32);
  case WEIR_SPIRV_OPCODE_LOAD:
  case WEIR_SPIRV_OPCODE_ATOMIC_FADD_EXT:
  case WEIR_SPIRV_OPCODE_ATOMIC_FMIN_EXT:
  case WEIR_SPIRV_OPCODE_ATOMIC_FMAX_EXT: return weir_result_type(op);
  default:
    return opcode >= WEIR_SPIRV_OPCODE_ATOMIC_LOAD && opcode <= WEIR_SPIRV_OPCODE_ATOMIC_XOR
               ? weir_result_type(op)
               : NULL;
  }
}

static void type_accesses(weir_op *op) {
  for (size_t i = 0; i < weir_op_operands(op).count; i++) {
    const weir_type *type = weir_operand_type(op, i);
    const weir_type *accessed = is_untyped(type) ? accessed_type(op, i) : NULL;
    if (accessed)
      weir_op_set_operand(op, i, cast(op, weir_op_operand(op, i), pointer_to(accessed, type)));
  }
}

static weir_status type_op(const weir_lowering *lowering, weir_op *op) {
  switch (opcode_of(op)) {
  case UNTYPED_VARIABLE: return type_named(lowering, op, &weir_spirv_variable_op);
  case UNTYPED_ACCESS_CHAIN:
  case UNTYPED_IN_BOUNDS_ACCESS_CHAIN: return type_named(lowering, op, &weir_spirv_access_chain_op);
  case UNTYPED_PTR_ACCESS_CHAIN:
  case UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN:
    return type_named(lowering, op, &weir_spirv_ptr_access_chain_op);
  case UNTYPED_ARRAY_LENGTH: return type_named(lowering, op, &weir_spirv_array_length_op);
  case UNTYPED_PREFETCH: return weir_op_erase(op);
  default: type_accesses(op); return WEIR_OK;
  }
}

weir_status weir_type_pointers(const weir_lowering *lowering) {
  weir_op_vector users = {0};
  weir_for_each_op_within (op, lowering->kernel) {
    bool is_user = opcode_of(op) >= UNTYPED_VARIABLE && opcode_of(op) <= UNTYPED_PREFETCH;
    for (size_t i = 0; i < weir_op_operands(op).count; i++)
      is_user |= is_untyped(weir_operand_type(op, i));
    if (is_user) weir_push(lowering->arena, &users, op);
    if (weir_op_is(op, &weir_spirv_addressof_op) && is_untyped(weir_result_type(op)) &&
        type_address(lowering, op))
      return WEIR_FAILED;
  }
  for (size_t i = 0; i < users.count; i++)
    if (type_op(lowering, users.at[i])) return WEIR_FAILED;
  return WEIR_OK;
}
