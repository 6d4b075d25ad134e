// The functions that the definitions of ops and attributes name.
#ifndef WEIR_SPIRV_HOOKS_H
#define WEIR_SPIRV_HOOKS_H

#include <weir/dialect/spirv_abi.h>
#include <weir/internal/generic_form.h>
#include <weir/internal/spirv_grammar.h>

extern const weir_spirv_instruction weir_spirv_instructions[];

typedef weir_status weir_spirv_check_fn(const weir_op *op);
typedef const weir_type *weir_spirv_infer_fn(weir_context *ctx, const weir_op_spec *spec);
typedef weir_status weir_spirv_parse_fn(weir_parser *p);
typedef void weir_spirv_print_fn(weir_printer *p, const weir_op *op);

// verify/signature.c
weir_spirv_check_fn weir_spirv_verify_instruction;
weir_spirv_infer_fn weir_spirv_infer_instruction;

// verify/arithmetic.c
weir_spirv_check_fn weir_spirv_check_extended_arithmetic, weir_spirv_check_integer_dot,
    weir_spirv_check_matrix_times_scalar, weir_spirv_check_matrix_product,
    weir_spirv_check_transpose, weir_spirv_check_select, weir_spirv_check_resize,
    weir_spirv_check_bitcast, weir_spirv_check_upsample, weir_spirv_check_group_arithmetic,
    weir_spirv_check_matrix_multiply_add, weir_spirv_check_address_cast,
    weir_spirv_check_frexp_struct, weir_spirv_check_modf_struct, weir_spirv_check_determinant;

// verify/composites.c
weir_spirv_check_fn weir_spirv_check_composite_construct, weir_spirv_check_composite_replicate,
    weir_spirv_check_composite_extract, weir_spirv_check_composite_insert,
    weir_spirv_check_vector_shuffle, weir_spirv_check_masked_shuffle, weir_spirv_check_copy_logical;
weir_spirv_infer_fn weir_spirv_infer_composite_extract;
/// The part of `type` at `indices`, or NULL if there is none.
const weir_type *weir_spirv_indexed_type(const weir_type *type, const weir_attr *indices);

// verify/memory.c
weir_spirv_check_fn weir_spirv_check_variable, weir_spirv_check_copy_memory,
    weir_spirv_check_access_chain, weir_spirv_check_array_length, weir_spirv_check_atomic_flag,
    weir_spirv_check_cast_to_generic, weir_spirv_check_cast_from_generic,
    weir_spirv_check_float_output, weir_spirv_check_integer_output, weir_spirv_check_vector_load;
weir_spirv_infer_fn weir_spirv_infer_access_chain;

// verify/control_flow.c
weir_spirv_check_fn weir_spirv_check_func, weir_spirv_check_call, weir_spirv_check_return,
    weir_spirv_check_references, weir_spirv_check_branch, weir_spirv_check_branch_conditional,
    weir_spirv_check_switch, weir_spirv_check_selection, weir_spirv_check_loop,
    weir_spirv_check_merge, weir_spirv_check_spec_constant_operation, weir_spirv_check_yield;

// verify/constants.c
weir_spirv_check_fn weir_spirv_check_constant, weir_spirv_check_replicated_constant,
    weir_spirv_check_global_constant, weir_spirv_check_spec_constant,
    weir_spirv_check_spec_constant_composite, weir_spirv_check_spec_constant_replicate,
    weir_spirv_check_spec_constant_op;
/// What is wrong with `value` as a constant of `type`, or NULL.
const char *weir_spirv_constant_fault(const weir_attr *value, const weir_type *type);

// verify/symbols.c
weir_spirv_check_fn weir_spirv_check_module, weir_spirv_check_global_variable,
    weir_spirv_check_addressof, weir_spirv_check_referenceof, weir_spirv_check_entry_point,
    weir_spirv_check_execution_mode, weir_spirv_check_declaration, weir_spirv_check_operand;
/// Checks an operand attribute of `op`, and gives its type if it is a value, or else NULL.
weir_status weir_spirv_resolve_operand(const weir_op *op, const weir_attr *operand,
                                       const weir_type **type);

/// The same for all the operands of `instruction`, whose number and kinds it checks too.
weir_status weir_spirv_check_arguments(const weir_op *op, const weir_spirv_instruction *instruction,
                                       weir_attrs arguments);
/// Any number suits a composite whose length only specialization can tell.
weir_status weir_spirv_check_constituent_count(const weir_op *op, const weir_type *type,
                                               size_t given);

// syntax/template.c, syntax/instructions.c
weir_spirv_parse_fn weir_spirv_parse_instruction, weir_spirv_parse_composite_extract,
    weir_spirv_parse_variable, weir_spirv_parse_memory_access, weir_spirv_parse_call,
    weir_spirv_parse_constant, weir_spirv_parse_operand;
weir_spirv_print_fn weir_spirv_print_instruction, weir_spirv_print_composite_extract,
    weir_spirv_print_variable, weir_spirv_print_memory_access, weir_spirv_print_call,
    weir_spirv_print_constant, weir_spirv_print_operand;
void weir_spirv_name_constant(const weir_op *op, char *name, size_t size);
void weir_spirv_name_address(const weir_op *op, char *name, size_t size);

// syntax/control_flow.c
weir_spirv_parse_fn weir_spirv_parse_branch, weir_spirv_parse_branch_conditional,
    weir_spirv_parse_switch, weir_spirv_parse_construct, weir_spirv_parse_spec_constant_operation;
weir_spirv_print_fn weir_spirv_print_branch, weir_spirv_print_branch_conditional,
    weir_spirv_print_switch, weir_spirv_print_construct, weir_spirv_print_spec_constant_operation;

// syntax/declarations.c
weir_spirv_parse_fn weir_spirv_parse_module, weir_spirv_parse_func,
    weir_spirv_parse_global_variable, weir_spirv_parse_spec_constant,
    weir_spirv_parse_spec_constant_composite, weir_spirv_parse_global_constant,
    weir_spirv_parse_declaration, weir_spirv_parse_entry_point, weir_spirv_parse_execution_mode;
weir_spirv_print_fn weir_spirv_print_module, weir_spirv_print_func,
    weir_spirv_print_global_variable, weir_spirv_print_spec_constant,
    weir_spirv_print_spec_constant_composite, weir_spirv_print_global_constant,
    weir_spirv_print_declaration, weir_spirv_print_entry_point, weir_spirv_print_execution_mode;

// syntax/attributes.c
const weir_attr *weir_spirv_parse_scope(weir_parser *p);
const weir_attr *weir_spirv_parse_memory_semantics(weir_parser *p);
const weir_attr *weir_spirv_parse_cooperative_matrix_layout(weir_parser *p);
const weir_attr *weir_spirv_parse_decoration(weir_parser *p);
void weir_spirv_print_id_enum(weir_printer *p, const weir_attr *attr);
void weir_spirv_print_decoration(weir_printer *p, const weir_attr *attr);

// attributes.c
bool weir_spirv_accepts_words(const weir_attr *attr);
/// `list` and then `added`, in memory that lasts as long as the context.
weir_attrs weir_spirv_attrs_with(weir_attrs list, const weir_attr *added);
weir_attrs weir_spirv_attrs_joined(weir_attrs first, weir_attrs second);
weir_value *weir_spirv_materialize_constant(weir_builder *b, const weir_attr *value,
                                            const weir_type *type);

// syntax/parts.c
extern const weir_generic_form weir_spirv_constant_generic_form;

// syntax/target.c
extern const weir_attr_def weir_spirv_khr_matrix_properties_attr_def,
    weir_spirv_nv_matrix_properties_attr_def;

// grammar.c
/// The attribute name under which ops keep a decoration; NULL if the grammar lacks it.
const char *weir_spirv_decoration_key(weir_spirv_decoration kind);
bool weir_spirv_find_decoration_key(const char *key, weir_spirv_decoration *kind);

#endif
