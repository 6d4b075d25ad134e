// What a dialect offers so that the generic passes can work on its ops.
//
// An op or a whole dialect lists {&weir_NAME_interface, &methods} among its interfaces. Hooks run
// inside weir_protect(), and report a failure through the builder that they are given.
#ifndef WEIR_INTERFACES_H
#define WEIR_INTERFACES_H

#include <weir/builder.h>

WEIR_BEGIN_DECLS

// ---- Traits, which have no methods

/// The blocks in the op's regions have roles by position, so none is added, erased or merged.
WEIR_API const weir_interface weir_fixed_blocks_trait;
/// The op's results may be used only in its own block.
WEIR_API const weir_interface weir_block_local_trait;

// ---- Reads (cse)

typedef enum weir_read_kind {
  WEIR_READ_VOLATILE,  ///< Counts as an effect.
  WEIR_READ_SHARED,    ///< May give another value each time, since others write that memory.
  WEIR_READ_PLAIN,     ///< Gives the same value until some op has an effect.
  WEIR_READ_INVARIANT, ///< Always gives the same value.
} weir_read_kind;

/// Offered by an op that reads memory and does nothing else.
typedef struct weir_memory_read {
  weir_read_kind (*kind)(const weir_op *op);
  WEIR_RESERVED(2);
} weir_memory_read;

WEIR_API const weir_interface weir_memory_read_interface;

// ---- Inlining (inline)

typedef struct weir_call_site {
  weir_op *call;
  weir_op *callee;
  const void *facts;   ///< What `prepare_callee` found.
  bool is_required;    ///< Hints against inlining do not count.
  const char *refusal; ///< Why the call must stay, completing "cannot be inlined: ...".
} weir_call_site;

/// Offered by a WEIR_FUNCTION op whose calls may be inlined. Only `build_branch` is required.
typedef struct weir_inlining {
  void (*build_branch)(weir_builder *b, weir_successor target);
  /// Runs once before the function is first copied, and may reshape it into an equivalent one.
  /// `*facts` may live in `arena`.
  weir_status (*prepare_callee)(weir_op *callee, weir_arena *arena, const void **facts);
  /// Sets the refusals, and readies the blocks of the other calls for being split at the call.
  weir_status (*prepare_caller)(weir_op *caller, weir_arena *arena, weir_call_site *sites,
                                size_t count);
  /// Runs once after all the copies have been made.
  weir_status (*finish_caller)(weir_op *caller, weir_arena *arena);
  /// Adds to a function's facts those of a callee that will be inlined into it. With this hook, a
  /// function is copied with its calls, and those are inlined in the copy. Without it, they are
  /// inlined ahead of `prepare_callee`, which takes quadratic time for a chain of calls.
  void (*inherit_facts)(void *facts, const void *callee_facts);
  /// Sees each op that was copied for `call`. It may build ops ahead of it.
  void (*adapt_copy)(weir_op *copy, const weir_op *call);
  WEIR_RESERVED(2);
} weir_inlining;

WEIR_API const weir_interface weir_inlining_interface;

// ---- Memory slots (mem2reg)

/// Offered by an op whose one result points to memory of its own, fresh each time it runs.
typedef struct weir_memory_slot {
  /// Sees to it that every user loads or stores the whole slot, and returns the content's type. If
  /// the slot has to stay in memory, changes nothing and returns NULL. `b` is after the op.
  const weir_type *(*prepare)(weir_builder *b, weir_op *slot);
  /// What a user stores, or NULL if it loads its one result.
  weir_value *(*stored_value)(const weir_op *user);
  /// What a load gives before any store.
  weir_value *(*build_unwritten)(weir_builder *b, const weir_type *type);
  /// Whether the content may become a block argument. NULL allows it.
  bool (*may_merge)(const weir_op *slot);
  WEIR_RESERVED(4);
} weir_memory_slot;

WEIR_API const weir_interface weir_memory_slot_interface;

// ---- Aggregates (sroa)

/// What a use of a slot touches, when that is not one part.
enum { WEIR_PARTS_UNKNOWN = -1, WEIR_PARTS_ALL_READ = -2, WEIR_PARTS_ALL_WRITTEN = -3 };

typedef struct weir_slot_part {
  size_t index;
  weir_value *slot;
} weir_slot_part;

// clang-format off
typedef struct weir_slot_parts { const weir_slot_part *at; size_t count; } weir_slot_parts;
// clang-format on

/// Offered by the same kind of op, if its memory can be split into a slot for each part.
typedef struct weir_splitting {
  /// 0 if the slot stays whole.
  size_t (*part_count)(const weir_op *slot);
  /// The index of the only part that is reached through `use`, or one of WEIR_PARTS_*.
  int64_t (*part_used)(const weir_use *use);
  weir_value *(*build_part)(weir_builder *b, const weir_op *slot, size_t index);
  /// Replaces the user by ops on `parts`, or by simpler uses of the slot. `parts` is the one that
  /// it reaches, or else all that are ever read, in order. `b` is ahead of the user.
  weir_status (*rewire)(weir_builder *b, weir_use *use, weir_slot_parts parts);
  WEIR_RESERVED(4);
} weir_splitting;

WEIR_API const weir_interface weir_splitting_interface;

// ---- Symbol roots (symbol-dce, inline)

/// Offered by a WEIR_SYMBOL_TABLE op. Without it, the symbols that may go when unused are those
/// with sym_visibility = "private".
typedef struct weir_symbol_roots {
  /// Whether `is_root` decides for this table, as for a whole program. NULL means that it does.
  bool (*is_closed)(const weir_op *table);
  /// Whether the symbol must stay although nothing refers to it.
  bool (*is_root)(const weir_op *symbol);
  WEIR_RESERVED(2);
} weir_symbol_roots;

WEIR_API const weir_interface weir_symbol_roots_interface;

WEIR_END_DECLS
#endif
