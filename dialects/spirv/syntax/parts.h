// Pieces of syntax that several ops, types and attributes have.
#ifndef WEIR_SPIRV_SYNTAX_PARTS_H
#define WEIR_SPIRV_SYNTAX_PARTS_H

#include <weir/internal/containers.h>
#include <weir/internal/generic_form.h>
#include <weir/syntax.h>

#include "hooks.h"

/// Reports an error unless `number` fits a scalar type's bits, as signed or as unsigned.
void weir_spirv_check_fit(weir_parser *p, int64_t number, const weir_type *type);
/// A number from 0 to 2^32 - 1, or a negative one with the same 32 bits.
uint32_t weir_spirv_expect_word(weir_parser *p);
const weir_attr *weir_spirv_expect_word_attr(weir_parser *p);
/// Reads an enumerant into the attribute `name` of the op.
int64_t weir_spirv_expect_enum_attr(weir_parser *p, const char *name, const weir_attr_def *def);
void weir_spirv_print_quoted_enum(weir_printer *p, const weir_attr_def *def, int64_t value);

const weir_attr *weir_spirv_expect_operand_attr(weir_parser *p);
void weir_spirv_print_operand_attr(weir_printer *p, const weir_attr *operand);
/// `(a, b)`
weir_attrs weir_spirv_expect_operand_attrs(weir_parser *p);
void weir_spirv_print_operand_attrs(weir_printer *p, weir_attrs operands);

/// A constant's value, and then `: type` unless the value has said it.
const weir_attr *weir_spirv_expect_constant(weir_parser *p, const weir_type **type);
void weir_spirv_print_constant_value(weir_printer *p, const weir_attr *value,
                                     const weir_type *type);

/// `Device`, `Device : si32` or `@symbol`
const weir_attr *weir_spirv_expect_id_enum(weir_parser *p, const weir_attr_def *def);
void weir_spirv_print_bare_id_enum(weir_printer *p, const weir_attr *enumerant);

/// `Block`, `MatrixStride=16` or `MergeINTEL=("a", "b")`
const weir_attr *weir_spirv_expect_decoration(weir_parser *p);
/// Each after a comma, but for the first if `first` is another separator.
void weir_spirv_print_decorations(weir_printer *p, const char *first, weir_attrs decorations);

/// `bind(0, 1)` or `built_in("Position")`, and the other attributes but those in `omit`.
void weir_spirv_accept_variable_attrs(weir_parser *p);
void weir_spirv_print_variable_attrs(weir_printer *p, const weir_op *op, const char *omit);

/// `(operand types) -> result types`, which give the op its operands and results.
void weir_spirv_expect_functional_type(weir_parser *p, weir_operand_names operands);

/// What is wrong with `type` as part of another, or NULL.
const char *weir_spirv_element_fault(const weir_type *type);

#endif
