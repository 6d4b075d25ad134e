// The parts of spirv-resolve-input-refs.
#ifndef WEIR_PASSES_RESOLVE_H
#define WEIR_PASSES_RESOLVE_H

#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_calls.h>
#include <weir/internal/spirv_semantics.h>

typedef struct weir_resolver {
  weir_arena *arena;
  weir_op *module;
  weir_spirv_calls calls;
  weir_string_map paths, traced;
  weir_map addresses; ///< From a variable's symbol to its spirv.mlir.addressof ops.
  weir_map writes, dominance;
  weir_op_vector indirect_writes; ///< Calls, and writes through pointers of no known variable.
  unsigned trace_count;
} weir_resolver;

// ---- Paths

/// The indices that lead to a part of an object. NULL is the whole, and equal paths are `==`.
typedef struct weir_path {
  weir_value *index; ///< NULL if `literal` says it.
  uint64_t literal;
  const weir_attr *swizzle; ///< The components that a run-time index chooses among, or NULL.
  const struct weir_path *rest;
} weir_path;

const weir_path *weir_intern_path(weir_resolver *r, weir_path path);
const weir_path *weir_prepend_index(weir_resolver *r, weir_value *index, const weir_path *rest);
const weir_path *weir_prepend_literals(weir_resolver *r, const weir_attr *words,
                                       const weir_path *rest);

typedef enum weir_overlap { WEIR_APART, WEIR_CONTAINS, WEIR_MAY_OVERLAP } weir_overlap;

/// If `outer` contains `*inner`, that becomes the path from there on. A run-time index equals
/// itself only if `indices_are_current`: in a loop, one value may stand for several numbers.
weir_overlap weir_compare_paths(const weir_path *outer, const weir_path **inner,
                                bool indices_are_current);

typedef struct weir_place {
  weir_value *base;
  const weir_path *path;
} weir_place;

/// Takes access chains and copies off the pointer.
weir_place weir_split_pointer(weir_resolver *r, weir_value *pointer, const weir_path *rest);
bool weir_points_into(const weir_value *value, weir_spirv_storage_class storage);
bool weir_is_interpolation(const weir_op *op);

// ---- Writes

typedef struct weir_write {
  weir_op *op;
  const weir_path *path;
  bool is_exact; ///< A Store, CopyMemory or Variable that certainly sets that part.
} weir_write;

typedef WEIR_VECTOR(weir_write) weir_write_vector;

void weir_index_module(weir_resolver *r);
/// The ops of `block` ahead of `before` (NULL for all) that may write to the Function or Private
/// `variable`, in order. An op counts if one inside it does.
weir_write_vector weir_writes_before(weir_resolver *r, weir_op *variable, const weir_block *block,
                                     const weir_op *before);

// ---- Tracing

typedef struct weir_trace {
  weir_place input; ///< Its base is NULL after a failure.
  const weir_op *obstacle;
  const char *reason;
} weir_trace;

/// Finds the input that the part `path` of the consumer's operand is a copy of.
weir_trace weir_trace_operand(weir_resolver *r, weir_op *consumer, const weir_path *path);
bool weir_is_same_input(weir_place first, weir_place second);

#endif
