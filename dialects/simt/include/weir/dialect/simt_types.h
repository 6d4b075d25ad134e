// The limits and enumerations of the simt dialect.
#ifndef WEIR_DIALECT_SIMT_TYPES_H
#define WEIR_DIALECT_SIMT_TYPES_H

#include <weir/dialect/llvm.h>

WEIR_BEGIN_DECLS

enum {
  WEIR_DEFAULT_SUBGROUP_SIZE = 8, ///< On every host.
  WEIR_MAX_LANES = 64,            ///< In a subgroup, and in a gang.
  WEIR_MAX_INVOCATIONS = 1 << 14, ///< In a workgroup.
};

/// For whom accesses are ordered.
typedef enum weir_simt_scope {
  WEIR_SIMT_FOR_DISPATCH,
  WEIR_SIMT_FOR_WORKGROUP,
  WEIR_SIMT_FOR_SUBGROUP,
} weir_simt_scope;

/// Which accesses are ordered, and in which direction.
typedef enum weir_simt_semantics {
  WEIR_SIMT_ACQUIRE = 1 << 0,
  WEIR_SIMT_RELEASE = 1 << 1,
  WEIR_SIMT_BUFFERS = 1 << 2,
  WEIR_SIMT_SHARED = 1 << 3,
  WEIR_SIMT_IMAGES = 1 << 4,
  WEIR_SIMT_ALL_MEMORY = WEIR_SIMT_BUFFERS | WEIR_SIMT_SHARED | WEIR_SIMT_IMAGES,
} weir_simt_semantics;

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
    weir_simt_scan_attr_def, weir_simt_scope_attr_def, weir_simt_semantics_attr_def;

WEIR_END_DECLS

#endif
