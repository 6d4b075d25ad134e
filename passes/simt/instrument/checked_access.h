// Loads, stores and atomics that have a size to stay within.
#ifndef WEIR_SIMT_INSTRUMENT_CHECKED_ACCESS_H
#define WEIR_SIMT_INSTRUMENT_CHECKED_ACCESS_H

#include <weir/dialect/simt.h>

typedef struct weir_checked_access {
  const char *what; ///< As a weir_simt_site has it.
  weir_value *base, *offset, *size;
  int64_t width; ///< In bytes.
} weir_checked_access;

bool weir_is_checked_access(const weir_op *op, weir_checked_access *access);
weir_value *weir_build_is_outside(weir_builder *b, weir_checked_access access);

#endif
