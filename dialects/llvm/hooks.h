// The functions that llvm_ops.def names, and what they share.
#ifndef WEIR_LLVM_HOOKS_H
#define WEIR_LLVM_HOOKS_H

#include <weir/control_flow.h>
#include <weir/dataflow.h>
#include <weir/dialect/llvm.h>
#include <weir/interfaces.h>
#include <weir/internal/containers.h>
#include <weir/internal/generic_form.h>
#include <weir/internal/ir.h>
#include <weir/rules.h>
#include <weir/syntax.h>

typedef const weir_type *weir_llvm_type_parser(weir_parser *p);
typedef void weir_llvm_type_printer(weir_printer *p, const weir_type *type);
typedef weir_status weir_llvm_op_parser(weir_parser *p);
typedef void weir_llvm_op_printer(weir_printer *p, const weir_op *op);
typedef const weir_type *weir_llvm_inferrer(weir_context *ctx, const weir_op_spec *spec);
typedef weir_status weir_llvm_verifier(const weir_op *op);
typedef weir_folded weir_llvm_folder(const weir_op *op, weir_attrs constants);

weir_llvm_type_parser weir_llvm_parse_ptr_type, weir_llvm_parse_array_type,
    weir_llvm_parse_struct_type, weir_llvm_parse_func_type;
weir_llvm_type_printer weir_llvm_print_ptr_type, weir_llvm_print_array_type,
    weir_llvm_print_struct_type, weir_llvm_print_func_type;
const weir_attr *weir_llvm_parse_memory_effects(weir_parser *p);
void weir_llvm_print_memory_effects(weir_printer *p, const weir_attr *attr);

weir_llvm_op_parser weir_llvm_parse_arithmetic, weir_llvm_parse_cast, weir_llvm_parse_comparison,
    weir_llvm_parse_constant, weir_llvm_parse_shufflevector, weir_llvm_parse_member_access,
    weir_llvm_parse_func, weir_llvm_parse_call, weir_llvm_parse_branch, weir_llvm_parse_global,
    weir_llvm_parse_getelementptr, weir_llvm_parse_load, weir_llvm_parse_store,
    weir_llvm_parse_atomic, weir_llvm_parse_fence;
weir_llvm_op_printer weir_llvm_print_arithmetic, weir_llvm_print_cast, weir_llvm_print_comparison,
    weir_llvm_print_constant, weir_llvm_print_shufflevector, weir_llvm_print_member_access,
    weir_llvm_print_func, weir_llvm_print_call, weir_llvm_print_branch, weir_llvm_print_global,
    weir_llvm_print_getelementptr, weir_llvm_print_load, weir_llvm_print_store,
    weir_llvm_print_atomic, weir_llvm_print_fence;

weir_llvm_inferrer weir_llvm_infer_shufflevector, weir_llvm_infer_extractvalue,
    weir_llvm_infer_getelementptr;

weir_llvm_verifier weir_llvm_verify_same_shape, weir_llvm_verify_narrowing,
    weir_llvm_verify_widening, weir_llvm_verify_bitcast, weir_llvm_verify_bswap,
    weir_llvm_verify_select, weir_llvm_verify_constant, weir_llvm_verify_shufflevector,
    weir_llvm_verify_member_access, weir_llvm_verify_func, weir_llvm_verify_call,
    weir_llvm_verify_return, weir_llvm_verify_weights, weir_llvm_verify_switch,
    weir_llvm_verify_global, weir_llvm_verify_initializer, weir_llvm_verify_addressof,
    weir_llvm_verify_alloca, weir_llvm_verify_getelementptr, weir_llvm_verify_access,
    weir_llvm_verify_atomicrmw, weir_llvm_verify_cmpxchg, weir_llvm_verify_fence;

weir_llvm_folder weir_llvm_fold_integer, weir_llvm_fold_icmp, weir_llvm_fold_float,
    weir_llvm_fold_fcmp, weir_llvm_fold_cast, weir_llvm_fold_bitcast, weir_llvm_fold_select,
    weir_llvm_fold_freeze, weir_llvm_fold_extractelement, weir_llvm_fold_insertelement,
    weir_llvm_fold_shufflevector, weir_llvm_fold_extractvalue, weir_llvm_fold_getelementptr;

// These three serve the generic form alone.
extern const weir_type_def weir_llvm_func_type_def;
extern const weir_attr_def weir_llvm_tail_attr_def;
extern const weir_generic_form weir_llvm_generic_form;

extern const weir_patterns weir_llvm_canonical_patterns;
extern const weir_rule_semantics weir_llvm_rule_semantics;
extern const weir_branching weir_llvm_branching;
extern const weir_conditional weir_llvm_conditional;
extern const weir_integer_semantics weir_llvm_integer_semantics;
extern const weir_memory_read weir_llvm_load_read;
extern const weir_memory_slot weir_llvm_alloca_slot;
extern const weir_inlining weir_llvm_func_inlining;

// ---- Shared by the hooks

static inline const weir_type *operand_type(const weir_op *op, size_t index) {
  return weir_value_type(weir_op_operand(op, index));
}
static inline const weir_type *result_type(const weir_op *op) {
  return weir_value_type(weir_op_result(op, 0));
}
/// An integer or enumeration attribute; 0 if it is absent.
static inline int64_t int_attr(const weir_op *op, const char *name) {
  return weir_attr_int(weir_op_attr(op, name));
}

/// For a load or a store: neither volatile nor atomic.
static inline bool is_plain_access(const weir_op *op) {
  return !weir_op_attr(op, "volatile_") && int_attr(op, "ordering") == WEIR_LLVM_NOT_ATOMIC;
}

/// The type at `position` in nested arrays and structs, or NULL.
const weir_type *weir_llvm_type_at(const weir_type *type, weir_ints position);
/// Whether `value` is a constant of `type`.
bool weir_llvm_constant_has_type(const weir_attr *value, const weir_type *type);
/// The "case_values" of a switch on `type`; NULL if there are none.
const weir_attr *weir_llvm_case_values_attr(const weir_type *type, weir_ints values);

// ---- Shared by the parsers and printers

/// Reads the case of `def` that comes next, if one does.
bool weir_llvm_accept_enum(weir_parser *p, const weir_attr_def *def, int64_t *value);
/// Sets the flag `name` if `keyword` comes next.
void weir_llvm_accept_flag(weir_parser *p, const char *keyword, const char *name);
void weir_llvm_print_flag(weir_printer *p, const weir_op *op, const char *keyword,
                          const char *name);
void weir_llvm_set_int(weir_parser *p, const char *name, unsigned width, int64_t value);
/// `[1, 2]`, as the array attribute `name` of integers of `width` bits.
weir_ints weir_llvm_expect_ints(weir_parser *p, const char *name, unsigned width);
void weir_llvm_print_ints(weir_printer *p, weir_ints values);
/// `{attributes} : type`. A NULL `type` prints the types of the operands and results.
const weir_type *weir_llvm_expect_attrs_and_type(weir_parser *p);
void weir_llvm_print_attrs_and_type(weir_printer *p, const weir_op *op, const char *omit,
                                    const weir_type *type);
/// `{attributes} : (operand types) -> result types`, which gives `operands` their types.
void weir_llvm_expect_functional_type(weir_parser *p, weir_operand_names operands);

#endif
