// What the definitions name from syntax.c.
#ifndef WEIR_MEMREF_HOOKS_H
#define WEIR_MEMREF_HOOKS_H

#include <weir/dialect/memref_ops.h>

weir_status weir_memref_parse_global(weir_parser *p);
weir_status weir_memref_parse_window(weir_parser *p);
weir_status weir_memref_parse_expand_shape(weir_parser *p);
void weir_memref_print_global(weir_printer *p, const weir_op *op);
void weir_memref_print_window(weir_printer *p, const weir_op *op);
void weir_memref_print_expand_shape(weir_printer *p, const weir_op *op);

/// The tensor type of a global's initial value.
static inline const weir_type *weir_memref_content_type(const weir_type *memref) {
  return weir_tensor_type(weir_memref_spec_of(memref).element, weir_type_shape(memref));
}

#endif
