// What a dialect tells the optimising passes about memory and about structured control flow. Both
// interfaces are offered by its WEIR_FUNCTION op.
#ifndef WEIR_INTERNAL_OPTIMIZER_H
#define WEIR_INTERNAL_OPTIMIZER_H

#include <weir/builder.h>
#include <weir/internal/containers.h>

// ---- Memory (gvn, adce)

typedef enum weir_access_kind {
  WEIR_ACCESS_NONE,
  WEIR_ACCESS_LOAD,    ///< Gives the same again until its memory is written.
  WEIR_ACCESS_OBSERVE, ///< Reads, and may go if unused, but is never merged.
  WEIR_ACCESS_STORE,   ///< Overwrites all that its address points to, and does nothing else.
  WEIR_ACCESS_OTHER,   ///< May read and write any memory, or have any other effect.
} weir_access_kind;

/// Accesses in different partitions never overlap. Nothing writes to the first.
enum { WEIR_CONSTANT_PARTITION, WEIR_PARTITION_COUNT = 8 };

typedef struct weir_access {
  weir_access_kind kind;
  unsigned partition;
  weir_value *address; ///< NULL for any place in the partition.
  weir_value *stored;  ///< What may stand for a load of the address afterwards, or NULL.
  /// The op that allocates the memory, if writing to that is the op's only effect.
  weir_op *written_slot;
} weir_access;

typedef struct weir_memory_model {
  weir_access (*access_of)(const weir_op *op);
  /// For two addresses in one partition.
  bool (*may_alias)(weir_value *written, weir_value *read);
} weir_memory_model;

WEIR_API const weir_interface weir_memory_model_interface;

// ---- Control flow (adce, if-convert)

/// The dialect also offers weir_branching.
///
/// A construct is headed by a terminator whose first reference is the block after it. Control
/// leaves it only for a block that it or a construct around it references, or leaves the function.
typedef struct weir_nesting {
  /// Maps the id of each block within a construct to the innermost one's header. A header's own
  /// block is outside. Returns false for a function whose control flow is free.
  bool (*find_headers)(weir_arena *arena, const weir_op *function, weir_id_map *headers);
  bool (*heads_loop)(const weir_op *terminator);
  /// Whether the branch has two ways, and may give way to selecting the arguments of `join`.
  bool (*may_flatten)(const weir_op *branch, const weir_block *join);
  /// `first` if the branch would have taken its first successor, and otherwise `second`.
  weir_value *(*build_select)(weir_builder *b, const weir_op *branch, weir_value *first,
                              weir_value *second);
} weir_nesting;

WEIR_API const weir_interface weir_nesting_interface;

#endif
