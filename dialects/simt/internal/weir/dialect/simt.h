// The simt dialect: what one invocation of a compute kernel does that LLVM has no op for.
#ifndef WEIR_DIALECT_SIMT_H
#define WEIR_DIALECT_SIMT_H

#include <weir/dialect/llvm.h>

WEIR_BEGIN_DECLS

/// The lanes in a subgroup, on every host.
enum { WEIR_SUBGROUP_SIZE = 8 };

typedef enum weir_simt_space { WEIR_SIMT_WORKGROUP, WEIR_SIMT_PRIVATE } weir_simt_space;

typedef enum weir_simt_combine {
  WEIR_SIMT_ADD,
  WEIR_SIMT_MUL,
  WEIR_SIMT_SMIN,
  WEIR_SIMT_SMAX,
  WEIR_SIMT_UMIN,
  WEIR_SIMT_UMAX,
  WEIR_SIMT_AND,
  WEIR_SIMT_OR,
  WEIR_SIMT_XOR,
  WEIR_SIMT_FADD,
  WEIR_SIMT_FMUL,
  WEIR_SIMT_FMIN,
  WEIR_SIMT_FMAX,
} weir_simt_combine;

typedef enum weir_simt_scan {
  WEIR_SIMT_NO_SCAN,
  WEIR_SIMT_INCLUSIVE,
  WEIR_SIMT_EXCLUSIVE,
} weir_simt_scan;

WEIR_API const weir_attr_def weir_simt_space_attr_def, weir_simt_combine_attr_def,
    weir_simt_scan_attr_def;

WEIR_END_DECLS

#ifndef WEIR_GENERATING_HEADER
#include <weir/dialect/simt_ops.h>
#endif

#endif
