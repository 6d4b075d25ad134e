// The custom forms of getelementptr, loads, stores and atomics.
#include "hooks.h"

// ---- `inbounds|nuw %base[%index, 1] : (types) -> type, element type`

static const weir_attr_def no_wrap_flags = {
    .cases = WEIR_SLICE(weir_enum_case, {"inbounds", WEIR_LLVM_GEP_INBOUNDS},
                        {"nusw", WEIR_LLVM_GEP_NUSW}, {"nuw", WEIR_LLVM_GEP_NUW}),
};

static void accept_no_wrap_flags(weir_parser *p) {
  int64_t flags = 0, flag;
  while (weir_llvm_accept_enum(p, &no_wrap_flags, &flag)) {
    flags |= flag;
    if (!weir_accept(p, "|")) break;
  }
  if (flags) weir_llvm_set_int(p, "noWrapFlags", 32, flags);
}

static void print_no_wrap_flags(weir_printer *p, int64_t flags) {
  const char *separator = " ";
  for (size_t i = 0; i < no_wrap_flags.cases.count; i++) {
    weir_enum_case flag = no_wrap_flags.cases.at[i];
    if ((flags & flag.value) != flag.value) continue;
    weir_print_text(p, separator);
    weir_print_text(p, flag.name);
    flags &= ~flag.value;
    separator = "|";
  }
}

weir_status weir_llvm_parse_getelementptr(weir_parser *p) {
  weir_arena *arena = weir_parser_arena(p);
  WEIR_VECTOR(weir_operand_name) operands = {0};
  weir_int_vector indices = {0};
  accept_no_wrap_flags(p);
  weir_push(arena, &operands, weir_expect_operand(p));
  weir_expect(p, "[");
  do {
    int64_t index = WEIR_LLVM_DYNAMIC_INDEX;
    if (!weir_accept_int(p, &index)) weir_push(arena, &operands, weir_expect_operand(p));
    else if (index <= INT32_MIN || index > INT32_MAX)
      weir_parser_error(p, "a constant index must fit in 32 bits");
    weir_push(arena, &indices, index);
  } while (weir_accept(p, ","));
  weir_expect(p, "]");

  const weir_type *i32 = weir_integer_type(weir_parser_context(p), 32);
  weir_parser_set_attr(p, "rawConstantIndices",
                       weir_int_array_attr(i32, WEIR_AS(weir_ints, indices)));
  weir_llvm_expect_functional_type(p, WEIR_AS(weir_operand_names, operands));
  weir_expect(p, ",");
  weir_parser_set_attr(p, "elem_type", weir_type_attr(weir_expect_type(p)));
  return weir_parser_status(p);
}

void weir_llvm_print_getelementptr(weir_printer *p, const weir_op *op) {
  print_no_wrap_flags(p, int_attr(op, "noWrapFlags"));
  weir_print_text(p, " ");
  weir_print_value(p, weir_op_operand(op, 0));
  weir_ints indices = weir_attr_ints(weir_op_attr(op, "rawConstantIndices"));
  for (size_t i = 0, next = 1; i < indices.count; i++) {
    weir_print_text(p, i ? ", " : "[");
    if (indices.at[i] == WEIR_LLVM_DYNAMIC_INDEX) weir_print_value(p, weir_op_operand(op, next++));
    else weir_print_int(p, indices.at[i]);
  }
  weir_print_text(p, "]");
  weir_llvm_print_attrs_and_type(p, op, "rawConstantIndices elem_type noWrapFlags", NULL);
  weir_print_text(p, ", ");
  weir_print_type(p, weir_attr_type(weir_op_attr(op, "elem_type")));
}

// ---- `syncscope("name") ordering`

static void expect_ordering(weir_parser *p, const char *name) {
  weir_llvm_set_int(p, name, 64, weir_expect_enum(p, &weir_llvm_ordering_attr_def));
}

static void print_ordering(weir_printer *p, const weir_op *op, const char *name) {
  weir_print_text(p, " ");
  weir_print_enum(p, &weir_llvm_ordering_attr_def, int_attr(op, name));
}

static void expect_scope_and_ordering(weir_parser *p, const char *name) {
  if (weir_accept(p, "syncscope")) {
    weir_expect(p, "(");
    weir_string scope = weir_expect_string(p);
    weir_parser_set_attr(p, "syncscope", weir_string_attr(weir_parser_context(p), scope));
    weir_expect(p, ")");
  }
  expect_ordering(p, name);
}

static void print_scope_and_ordering(weir_printer *p, const weir_op *op, const char *name) {
  const weir_attr *scope = weir_op_attr(op, "syncscope");
  if (scope) {
    weir_print_text(p, " syncscope(");
    weir_print_attr(p, scope);
    weir_print_text(p, ")");
  }
  print_ordering(p, op, name);
}

weir_status weir_llvm_parse_fence(weir_parser *p) {
  expect_scope_and_ordering(p, "ordering");
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_llvm_print_fence(weir_printer *p, const weir_op *op) {
  print_scope_and_ordering(p, op, "ordering");
  weir_print_attr_dict(p, op, NULL, "ordering syncscope");
}

// ---- `volatile operands atomic ordering`

static weir_operand_names parse_access(weir_parser *p) {
  weir_llvm_accept_flag(p, "volatile", "volatile_");
  weir_operand_names operands = weir_accept_operands(p);
  if (weir_accept(p, "atomic")) expect_scope_and_ordering(p, "ordering");
  return operands;
}

static void print_access(weir_printer *p, const weir_op *op) {
  weir_llvm_print_flag(p, op, "volatile", "volatile_");
  weir_print_text(p, " ");
  weir_print_values(p, weir_op_operands(op));
  if (int_attr(op, "ordering") == WEIR_LLVM_NOT_ATOMIC) return;
  weir_print_text(p, " atomic");
  print_scope_and_ordering(p, op, "ordering");
}

weir_status weir_llvm_parse_load(weir_parser *p) {
  weir_operand_names operands = parse_access(p);
  weir_llvm_accept_flag(p, "invariant", "invariant");
  const weir_type *pointer = weir_llvm_expect_attrs_and_type(p);
  weir_parser_add_operands(p, operands, WEIR_TYPES(pointer));
  weir_expect(p, "->");
  weir_parser_add_result(p, weir_expect_type(p));
  return weir_parser_status(p);
}

void weir_llvm_print_load(weir_printer *p, const weir_op *op) {
  print_access(p, op);
  weir_llvm_print_flag(p, op, "invariant", "invariant");
  weir_llvm_print_attrs_and_type(p, op, "volatile_ ordering syncscope invariant",
                                 operand_type(op, 0));
  weir_print_text(p, " -> ");
  weir_print_type(p, result_type(op));
}

/// `{attributes} : first, second`. Operands past the second have its type.
static void expect_two_types(weir_parser *p, weir_operand_names operands) {
  const weir_type *first = weir_llvm_expect_attrs_and_type(p);
  weir_expect(p, ",");
  const weir_type *second = weir_expect_type(p);
  for (size_t i = 0; i < operands.count; i++)
    weir_parser_add_operand(p, operands.at[i], i ? second : first);
}

static void print_two_types(weir_printer *p, const weir_op *op, const char *omit) {
  weir_llvm_print_attrs_and_type(p, op, omit, operand_type(op, 0));
  weir_print_text(p, ", ");
  weir_print_type(p, operand_type(op, 1));
}

weir_status weir_llvm_parse_store(weir_parser *p) {
  expect_two_types(p, parse_access(p));
  return weir_parser_status(p);
}

void weir_llvm_print_store(weir_printer *p, const weir_op *op) {
  print_access(p, op);
  print_two_types(p, op, "volatile_ ordering syncscope");
}

// ---- atomicrmw `volatile kind operands ordering`, cmpxchg `weak volatile operands two orderings`

weir_status weir_llvm_parse_atomic(weir_parser *p) {
  bool compares = weir_parser_op_def(p) == &weir_llvm_cmpxchg_op;
  if (compares) weir_llvm_accept_flag(p, "weak", "weak");
  weir_llvm_accept_flag(p, "volatile", "volatile_");
  if (!compares)
    weir_llvm_set_int(p, "bin_op", 64, weir_expect_enum(p, &weir_llvm_atomic_kind_attr_def));
  weir_operand_names operands = weir_accept_operands(p);
  expect_scope_and_ordering(p, compares ? "success_ordering" : "ordering");
  if (compares) expect_ordering(p, "failure_ordering");
  expect_two_types(p, operands);
  return weir_parser_status(p);
}

void weir_llvm_print_atomic(weir_printer *p, const weir_op *op) {
  bool compares = weir_op_is(op, &weir_llvm_cmpxchg_op);
  if (compares) weir_llvm_print_flag(p, op, "weak", "weak");
  weir_llvm_print_flag(p, op, "volatile", "volatile_");
  weir_print_text(p, " ");
  if (!compares) {
    weir_print_enum(p, &weir_llvm_atomic_kind_attr_def, int_attr(op, "bin_op"));
    weir_print_text(p, " ");
  }
  weir_print_values(p, weir_op_operands(op));
  print_scope_and_ordering(p, op, compares ? "success_ordering" : "ordering");
  if (compares) print_ordering(p, op, "failure_ordering");
  print_two_types(p, op,
                  compares ? "weak volatile_ syncscope success_ordering failure_ordering"
                           : "volatile_ bin_op syncscope ordering");
}
