// The llvm dialect: LLVM's instructions and intrinsics as ops, in MLIR's syntax.
//
// llvm_ops.h has a builder and accessors for each op: weir_llvm_add(b, lhs, rhs),
// weir_llvm_sext(b, type, value), weir_llvm_smax(b, lhs, rhs). This header adds the builders that
// take more than an op's fields.
#ifndef WEIR_DIALECT_LLVM_H
#define WEIR_DIALECT_LLVM_H

#include <weir/conversion.h>
#include <weir/dialect/llvm_ops.h>

WEIR_BEGIN_DECLS

/// Makes integers signless and index an i64. Types of other dialects stay as they are.
WEIR_API const weir_type_converter weir_llvm_type_converter;

/// For a vector type, both repeat `value` in each element.
WEIR_API weir_value *weir_llvm_constant_int(weir_builder *b, const weir_type *type, int64_t value);
WEIR_API weir_value *weir_llvm_constant_float(weir_builder *b, const weir_type *type, double value);

WEIR_API weir_value *weir_llvm_icmp(weir_builder *b, weir_llvm_predicate predicate, weir_value *lhs,
                                    weir_value *rhs);
WEIR_API weir_value *weir_llvm_fcmp(weir_builder *b, weir_llvm_float_predicate predicate,
                                    weir_value *lhs, weir_value *rhs);
WEIR_API weir_llvm_predicate weir_llvm_icmp_predicate(const weir_op *op);
WEIR_API weir_llvm_float_predicate weir_llvm_fcmp_predicate(const weir_op *op);

/// Flips every bit.
WEIR_API weir_value *weir_llvm_not(weir_builder *b, weir_value *value);
/// Truncates or extends an integer to `type`, or gives `value` itself if it has that type.
WEIR_API weir_value *weir_llvm_resize(weir_builder *b, const weir_type *type, weir_value *value,
                                      bool is_signed);
/// A vector of `length` copies of `scalar`.
WEIR_API weir_value *weir_llvm_splat(weir_builder *b, weir_value *scalar, size_t length);
/// One member or element of a struct, an array or a vector.
WEIR_API weir_value *weir_llvm_extract(weir_builder *b, weir_value *composite, size_t index);
WEIR_API weir_value *weir_llvm_insert(weir_builder *b, weir_value *composite, weir_value *member,
                                      size_t index);
/// A struct, an array or a vector from all its members.
WEIR_API weir_value *weir_llvm_compose(weir_builder *b, const weir_type *type, weir_values members);
/// `base` plus `offset` bytes. Either may be a vector.
WEIR_API weir_value *weir_llvm_byte_offset(weir_builder *b, weir_value *base, weir_value *offset);

/// An llvm.func of the builtin function type `type`, with an entry block that has its arguments.
WEIR_API weir_op *weir_llvm_define_function(weir_builder *b, weir_string name,
                                            const weir_type *type);

/// `cases` has one successor for each of `values`. In the op, successor 0 is `otherwise`.
WEIR_API weir_op *weir_llvm_switch(weir_builder *b, weir_value *value, weir_successor otherwise,
                                   weir_ints values, weir_successors cases);
/// The value that leads to successor `index` + 1.
WEIR_API int64_t weir_llvm_switch_case(const weir_op *op, size_t index);

/// The reference fields of llvm.br, llvm.cond_br and llvm.switch, for weir_op_reference().
enum { WEIR_LLVM_MERGE, WEIR_LLVM_CONTINUE };

/// The fastmath flags of any op; 0 if it has none.
WEIR_API int64_t weir_llvm_fastmath(const weir_op *op);

WEIR_END_DECLS
#endif
