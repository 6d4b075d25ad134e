// The types, attributes and enumerations of the llvm dialect. Integers (signless), floats and
// vectors are the builtin ones.
#ifndef WEIR_DIALECT_LLVM_TYPES_H
#define WEIR_DIALECT_LLVM_TYPES_H

#include <weir/builtin.h>

WEIR_BEGIN_DECLS

// ---- Types

WEIR_API const weir_type_def weir_llvm_ptr_type_def, weir_llvm_array_type_def,
    weir_llvm_struct_type_def;

WEIR_API const weir_type *weir_llvm_ptr_type(weir_context *ctx);
WEIR_API const weir_type *weir_llvm_ptr_type_in(weir_context *ctx, unsigned address_space);
WEIR_API const weir_type *weir_llvm_array_type(const weir_type *element, uint64_t length);
WEIR_API const weir_type *weir_llvm_struct_type(weir_context *ctx, weir_types members, bool packed);

WEIR_API bool weir_llvm_is_ptr(const weir_type *type);
/// An array or a struct.
WEIR_API bool weir_llvm_is_aggregate(const weir_type *type);
/// Whether a value of an llvm op may have this type.
WEIR_API bool weir_llvm_is_value_type(const weir_type *type);
WEIR_API unsigned weir_llvm_address_space(const weir_type *pointer);
WEIR_API bool weir_llvm_struct_is_packed(const weir_type *type);
WEIR_API weir_types weir_llvm_struct_members(const weir_type *type);
/// The number of members or elements of a struct, an array or a vector; 0 for other types.
WEIR_API uint64_t weir_llvm_member_count(const weir_type *type);
/// The type of one of them, or NULL if there is none. Arrays and vectors take any index.
WEIR_API const weir_type *weir_llvm_member_type(const weir_type *type, uint64_t index);

// ---- Enumerations

/// Of icmp. The numbers are MLIR's, which are not LLVM's.
typedef enum weir_llvm_predicate {
  WEIR_LLVM_EQ,
  WEIR_LLVM_NE,
  WEIR_LLVM_SLT,
  WEIR_LLVM_SLE,
  WEIR_LLVM_SGT,
  WEIR_LLVM_SGE,
  WEIR_LLVM_ULT,
  WEIR_LLVM_ULE,
  WEIR_LLVM_UGT,
  WEIR_LLVM_UGE,
} weir_llvm_predicate;

/// Of fcmp. The numbers are MLIR's, which are not LLVM's.
typedef enum weir_llvm_float_predicate {
  WEIR_LLVM_FCMP_FALSE,
  WEIR_LLVM_FCMP_OEQ,
  WEIR_LLVM_FCMP_OGT,
  WEIR_LLVM_FCMP_OGE,
  WEIR_LLVM_FCMP_OLT,
  WEIR_LLVM_FCMP_OLE,
  WEIR_LLVM_FCMP_ONE,
  WEIR_LLVM_FCMP_ORD,
  WEIR_LLVM_FCMP_UEQ,
  WEIR_LLVM_FCMP_UGT,
  WEIR_LLVM_FCMP_UGE,
  WEIR_LLVM_FCMP_ULT,
  WEIR_LLVM_FCMP_ULE,
  WEIR_LLVM_FCMP_UNE,
  WEIR_LLVM_FCMP_UNO,
  WEIR_LLVM_FCMP_TRUE,
} weir_llvm_float_predicate;

/// The bits of "overflowFlags".
enum { WEIR_LLVM_NSW = 1, WEIR_LLVM_NUW = 2 };
/// The bits of getelementptr's "noWrapFlags". Inbounds includes nusw.
enum { WEIR_LLVM_GEP_NUSW = 2, WEIR_LLVM_GEP_INBOUNDS = 3, WEIR_LLVM_GEP_NUW = 4 };
/// In getelementptr's "rawConstantIndices": the next dynamic index goes here.
enum { WEIR_LLVM_DYNAMIC_INDEX = INT32_MIN };

/// The bits of "fastmathFlags".
enum {
  WEIR_LLVM_NNAN = 1,
  WEIR_LLVM_NINF = 2,
  WEIR_LLVM_NSZ = 4,
  WEIR_LLVM_ARCP = 8,
  WEIR_LLVM_CONTRACT = 16,
  WEIR_LLVM_AFN = 32,
  WEIR_LLVM_REASSOC = 64,
  WEIR_LLVM_FAST = 127,
};

/// The numbers are LLVM's.
typedef enum weir_llvm_ordering {
  WEIR_LLVM_NOT_ATOMIC,
  WEIR_LLVM_UNORDERED,
  WEIR_LLVM_MONOTONIC,
  WEIR_LLVM_ACQUIRE = 4,
  WEIR_LLVM_RELEASE,
  WEIR_LLVM_ACQ_REL,
  WEIR_LLVM_SEQ_CST,
} weir_llvm_ordering;

/// Of atomicrmw. The numbers are LLVM's.
typedef enum weir_llvm_atomic_kind {
  WEIR_LLVM_ATOMIC_XCHG,
  WEIR_LLVM_ATOMIC_ADD,
  WEIR_LLVM_ATOMIC_SUB,
  WEIR_LLVM_ATOMIC_AND,
  WEIR_LLVM_ATOMIC_NAND,
  WEIR_LLVM_ATOMIC_OR,
  WEIR_LLVM_ATOMIC_XOR,
  WEIR_LLVM_ATOMIC_MAX,
  WEIR_LLVM_ATOMIC_MIN,
  WEIR_LLVM_ATOMIC_UMAX,
  WEIR_LLVM_ATOMIC_UMIN,
  WEIR_LLVM_ATOMIC_FADD,
  WEIR_LLVM_ATOMIC_FSUB,
  WEIR_LLVM_ATOMIC_FMAX,
  WEIR_LLVM_ATOMIC_FMIN,
} weir_llvm_atomic_kind;

typedef enum weir_llvm_linkage {
  WEIR_LLVM_EXTERNAL,
  WEIR_LLVM_PRIVATE,
  WEIR_LLVM_INTERNAL,
  WEIR_LLVM_LINKONCE,
  WEIR_LLVM_LINKONCE_ODR,
  WEIR_LLVM_WEAK,
  WEIR_LLVM_WEAK_ODR,
} weir_llvm_linkage;

/// The numbers are LLVM's.
typedef enum weir_llvm_cconv {
  WEIR_LLVM_CCC,
  WEIR_LLVM_FASTCC = 8,
  WEIR_LLVM_COLDCC = 9,
  WEIR_LLVM_PRESERVE_MOSTCC = 14,
  WEIR_LLVM_PRESERVE_ALLCC = 15,
  WEIR_LLVM_SPIR_FUNCCC = 75,
  WEIR_LLVM_SPIR_KERNELCC = 76,
} weir_llvm_cconv;

/// The numbers are LLVM's.
typedef enum weir_llvm_access {
  WEIR_LLVM_NO_ACCESS,
  WEIR_LLVM_READ,
  WEIR_LLVM_WRITE,
  WEIR_LLVM_READ_WRITE,
} weir_llvm_access;

// ---- Attributes

/// Ops hold these as attributes of the dialect.
WEIR_API const weir_attr_def weir_llvm_fastmath_attr_def, weir_llvm_linkage_attr_def,
    weir_llvm_cconv_attr_def, weir_llvm_memory_effects_attr_def;
/// Ops hold these as plain integers, as in MLIR. The definitions give their names.
WEIR_API const weir_attr_def weir_llvm_predicate_attr_def, weir_llvm_float_predicate_attr_def,
    weir_llvm_overflow_attr_def, weir_llvm_ordering_attr_def, weir_llvm_atomic_kind_attr_def,
    weir_llvm_access_attr_def;

/// What a function does to the memory that its arguments point to, and to all other memory.
/// Its integer parameters are a weir_llvm_access for each of: other, argument, inaccessible, errno
/// and two kinds of target memory.
WEIR_API const weir_attr *weir_llvm_memory_effects_attr(weir_context *ctx,
                                                        weir_llvm_access arguments,
                                                        weir_llvm_access other);

WEIR_END_DECLS
#endif
