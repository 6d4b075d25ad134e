// The layout of what the public headers keep opaque.
#ifndef WEIR_IR_STORAGE_H
#define WEIR_IR_STORAGE_H

#include "support/memory.h"
#include <assert.h>
#include <weir/internal/ir.h>

// ---- Types and attributes

/// What types and attributes have in common. Their parameters follow in the same allocation.
typedef struct weir_uniqued {
  const void *def;
  weir_context *context;
  weir_params params;
  uint64_t hash;
  uint32_t id;
  uint16_t depth;
  bool may_hold_symbols;
} weir_uniqued;

struct weir_type {
  weir_uniqued base;
  const weir_params *body;
  unsigned bit_width;
};

/// What weir_bit_width() is to give, for a type that is new.
unsigned weir_find_bit_width(const weir_type *type);

struct weir_attr {
  weir_uniqued base;
};

typedef struct weir_uniquer {
  weir_uniqued **table;
  size_t count, capacity;
} weir_uniquer;

// ---- Op kinds

typedef enum weir_field_list {
  WEIR_NO_FIELD,
  WEIR_OPERANDS,
  WEIR_RESULTS,
  WEIR_ATTRS
} weir_field_list;

typedef struct weir_field_ref {
  uint16_t list, index;
} weir_field_ref;

/// What is not in an op's definition, yet the same for so many ops that they do not each keep it.
typedef struct weir_op_shape {
  uint32_t results, successors, regions, near_operands;
  const weir_attr *extra_attrs;
} weir_op_shape;

/// What a context has worked out about an op definition, once for each shape that its ops have.
typedef struct weir_op_kind {
  const weir_op_def *def;
  weir_context *context;
  const weir_dialect_def *dialect; ///< Found on first use.
  weir_traits traits;
  uint32_t id;
  uint32_t attr_slots;             ///< The declared attributes, then any operand segments.
  int symbol_field, value_field;   ///< Of "sym_name" and "value", or -1.
  bool fixed_operands;             ///< Every operand field takes exactly one.
  bool has_types_from_attrs;       ///< A `type_from`, or the operand segments, is an attribute.
  weir_field_ref *operand_sources; ///< Each field's `type_from`.
  weir_field_ref *result_sources;

  weir_op_shape shape;
  size_t results_at, attrs_at, edges_at, regions_at, end_at; ///< In bytes from the op.
  const struct weir_op_kind *latest;    ///< The last that was asked of this one with another shape.
  const struct weir_op_kind *same_hash; ///< The next in its chain in `shaped_kinds`.
} weir_op_kind;

/// The interfaces that the context has attached to ops of this kind.
weir_implementations weir_attached_interfaces(const weir_op_kind *kind);
/// It has no shape yet.
const weir_op_kind *weir_op_kind_of(weir_context *ctx, const weir_op_def *def);
const weir_op_kind *weir_op_kind_with_shape(const weir_op_kind *kind, weir_op_shape shape);

// ---- The context

typedef struct weir_source_file {
  weir_string name, text;
  uint32_t index;
  uint32_t quoted_line; ///< The line that a diagnostic showed last, and where it starts.
  size_t quoted_offset;
} weir_source_file;

/// The types of an op's results and then its operands, which have been found to suit its
/// definition.
typedef struct weir_checked_types {
  const weir_op_def *def;
  uint32_t results, operands;
  const weir_type *types[6];
} weir_checked_types;

typedef struct weir_dialect_entry weir_dialect_entry;
typedef struct weir_guard weir_guard;

struct weir_context {
  weir_heap heap;
  weir_context_options options;
  weir_arena *arena;
  weir_guard *guard;
  weir_diagnostic_handler handler;
  weir_lookup_fn *on_missing_attr;
  void *lookup_data;
  size_t error_count;
  bool ran_out_of_memory;

  WEIR_VECTOR(const weir_dialect_def *) dialects;
  weir_string_map dialect_entries, unregistered_ops;
  weir_map kinds, shaped_kinds, slots;
  weir_map attachments; ///< From an op definition to its weir_implementations, latest first.
  uint32_t kind_count;
  weir_checked_types checked_types[256]; ///< By hash, the latest of each.

  weir_uniquer types, attrs;
  weir_map held_symbols; ///< For a type or attribute, an array of the symbols within it.
  const weir_type *signless_types[65], *float_types[3]; ///< Asked for too often to hash.

  WEIR_VECTOR(weir_source_file *) files;
  weir_string_map files_by_name;
  weir_source_file *latest_file;
};

// ---- The IR

typedef enum weir_value_kind { WEIR_RESULT, WEIR_ARGUMENT, WEIR_FORWARD } weir_value_kind;

struct weir_value {
  const weir_type *type;
  _Alignas(8) weir_use *first_use;
  uint32_t id;
  uint32_t index : 30, kind : 2;
};

/// A value of any kind but WEIR_RESULT.
typedef struct weir_argument {
  weir_value value;
  weir_block *block;
  weir_location location;
} weir_argument;

/// One for each operand. Near uses lie right after their op; far ones are weir_far_use.
struct weir_use {
  _Alignas(8) weir_use *next;
  /// The address of what points to it. The low bits hold its index if it is near, or WEIR_FAR_USE.
  uintptr_t link;
};

enum { WEIR_FAR_USE = 7, WEIR_MAX_NEAR_OPERANDS = WEIR_FAR_USE };

typedef struct weir_far_use {
  weir_use use;
  weir_op *op;
} weir_far_use;

/// The operands of an op that has many, or whose number has grown. The values follow the uses.
typedef struct weir_far_operands {
  uint32_t count, capacity;
  weir_far_use uses[];
} weir_far_operands;

struct weir_edge {
  weir_edge *next, **link;
  weir_op *op;
  weir_block *block;
  uint32_t first_arg, arg_count;
};

struct weir_region {
  weir_block *first, *last;
  weir_op *parent;
  weir_module *module;
};

struct weir_block {
  weir_block *previous, *next;
  weir_region *region;
  weir_module *module;
  weir_op *first, *last;
  weir_edge *first_edge, *first_reference;
  weir_value_vector args;
  uint32_t id;
  uint32_t dominance_hint : 31; ///< Its node in the dominance that was computed last.
  uint32_t order_is_stale : 1;
};

enum { WEIR_OP_ID_BITS = 28 };

/// One allocation holds the results (last first), the op, its uses and operands (or in place of the
/// first use, where the far ones are), pointers to the results, attributes, successors and
/// references, and regions. Ops are most of a module's memory, so every word here counts.
struct weir_op {
  weir_op *previous, *next;
  weir_block *block;
  const weir_op_kind *kind;
  weir_location location;
  uint32_t order : WEIR_OP_ID_BITS + 1;
  uint32_t near_operand_count : 3;
  uint32_t id : WEIR_OP_ID_BITS;
  uint32_t has_far_operands : 1;
  uint32_t verified : 1; ///< Unchanged since it last passed the checks on the op alone.
  uint32_t doomed : 1;   ///< About to be erased.
  uint32_t placeholder : 1;
};

enum { WEIR_SIZE_CLASSES = 96, WEIR_MAX_FIELDS = 64, WEIR_MAX_REGIONS = (1 << 21) - 1 };

struct weir_module {
  weir_context *context;
  weir_arena *arena;
  weir_region top; ///< Its one block holds the module's op.
  weir_op *placeholder;
  weir_listener listener;
  uint64_t version;
  weir_id_limits limits;
  weir_map symbols, symbol_suffixes;
  void *free_lists[WEIR_SIZE_CLASSES]; ///< By size in words.
};

static inline size_t op_result_count(const weir_op *op) { return op->kind->shape.results; }
static inline size_t op_successor_count(const weir_op *op) { return op->kind->shape.successors; }
static inline size_t op_region_count(const weir_op *op) { return op->kind->shape.regions; }
static inline const weir_attr *op_extra_attrs(const weir_op *op) {
  return op->kind->shape.extra_attrs;
}
static inline size_t op_edge_count(const weir_op *op) {
  return op_successor_count(op) + op->kind->def->references.count;
}
static inline weir_value **op_results(const weir_op *op) {
  return (weir_value **)((char *)op + op->kind->results_at);
}
static inline const weir_attr **op_attrs(const weir_op *op) {
  return (const weir_attr **)((char *)op + op->kind->attrs_at);
}
static inline weir_edge *op_edges(const weir_op *op) {
  return (weir_edge *)((char *)op + op->kind->edges_at);
}
static inline weir_region *op_regions(const weir_op *op) {
  return (weir_region *)((char *)op + op->kind->regions_at);
}
static inline weir_use *op_near_uses(const weir_op *op) { return (weir_use *)(op + 1); }
/// NULL if its operands are near.
static inline weir_far_operands *op_far_operands(const weir_op *op) {
  return op->has_far_operands ? *(weir_far_operands *const *)(op + 1) : NULL;
}
/// Those that it passes to successors come last.
static inline size_t op_operand_count(const weir_op *op) {
  return op->has_far_operands ? op_far_operands(op)->count : op->near_operand_count;
}
static inline size_t op_declared_operand_count(const weir_op *op) {
  return op_successor_count(op) ? op_edges(op)->first_arg : op_operand_count(op);
}
static inline void set_operand_count(weir_op *op, size_t count) {
  if (op->has_far_operands) op_far_operands(op)->count = (uint32_t)count;
  else op->near_operand_count = (uint32_t)count;
}
static inline weir_value **op_operands(const weir_op *op) {
  weir_far_operands *far = op_far_operands(op);
  return far ? (weir_value **)(far->uses + far->capacity)
             : (weir_value **)(op_near_uses(op) + op->kind->shape.near_operands);
}
static inline weir_use *op_use(const weir_op *op, size_t index) {
  return op->has_far_operands ? &op_far_operands(op)->uses[index].use : &op_near_uses(op)[index];
}
static inline weir_op *use_op(const weir_use *use) {
  size_t tag = use->link & WEIR_FAR_USE;
  return tag == WEIR_FAR_USE ? ((const weir_far_use *)use)->op : (weir_op *)(use - tag) - 1;
}
static inline size_t use_index(const weir_use *use) {
  size_t tag = use->link & WEIR_FAR_USE;
  if (tag != WEIR_FAR_USE) return tag;
  return (size_t)((const weir_far_use *)use - op_far_operands(use_op(use))->uses);
}
static inline void set_use_link(weir_use *use, weir_use **link) {
  use->link = (uintptr_t)link | (use->link & WEIR_FAR_USE);
}
/// Ops mostly lie in memory in their order, so a walk asks early for what it will soon reach.
static inline void prefetch_after(const void *place) {
  enum { CACHE_LINE = 64, AHEAD = 16 * CACHE_LINE };
  for (int line = 0; line < 3; line++)
    __builtin_prefetch((const char *)place + AHEAD + (ptrdiff_t)line * CACHE_LINE);
}
static inline weir_op *op_next(const weir_op *op) {
  prefetch_after(op);
  return op->next;
}
static inline weir_op *result_op(const weir_value *result) {
  return (weir_op *)(result + result->index + 1);
}
static inline weir_block *value_block(const weir_value *value) {
  return value->kind == WEIR_RESULT ? result_op(value)->block : ((weir_argument *)value)->block;
}

static inline void link_use(weir_use *use, size_t tag, weir_value *value) {
  *use = (weir_use){value->first_use, (uintptr_t)&value->first_use | tag};
  if (use->next) set_use_link(use->next, &use->next);
  value->first_use = use;
}

/// Makes `value`, which may be NULL, an operand in a place that holds none.
static inline void attach_operand(weir_op *op, size_t index, weir_value *value) {
  op_operands(op)[index] = value;
  if (value) link_use(op_use(op, index), op->has_far_operands ? WEIR_FAR_USE : index, value);
}

/// Leaves the value in the list of operands.
static inline void unlink_use(weir_op *op, size_t index) {
  if (!op_operands(op)[index]) return;
  weir_use *use = op_use(op, index);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  weir_use **link = (weir_use **)(use->link & ~(uintptr_t)WEIR_FAR_USE);
  *link = use->next;
  if (use->next) set_use_link(use->next, link);
}

static inline void detach_operand(weir_op *op, size_t index) {
  unlink_use(op, index);
  op_operands(op)[index] = NULL;
}

static inline void note_change(weir_op *op) {
  weir_module *module = op->block->module;
  op->verified = false;
  module->version++;
  if (module->listener.changed) module->listener.changed(module->listener.data, op);
}

static inline void note_creation(weir_op *op) {
  weir_module *module = op->block->module;
  module->version++;
  if (module->listener.created) module->listener.created(module->listener.data, op);
}

/// Zeroed memory that weir_module_give_back() lets the module use again.
void *weir_module_take(weir_module *module, size_t size);
void weir_module_give_back(weir_module *module, void *memory, size_t size);

/// An op that knows its block but is not yet in it. Operands may be NULL.
weir_op *weir_op_allocate(const weir_op_kind *kind, const weir_op_spec *spec,
                          weir_location location, weir_block *block);
void weir_op_link(weir_op *op, weir_block *block, weir_op *before);
void weir_op_unlink(weir_op *op);
/// Lets go of the op's operands and blocks.
void weir_op_detach(weir_op *op);
void weir_op_free(weir_op *op);
/// Puts `values` in place of a range of operands. The caller updates the count that owns the range.
void weir_op_splice_operands(weir_op *op, weir_range range, weir_values values,
                             size_t first_moved_successor);
/// Without `segments`, spreads `operand_count` operands over the fields by the usual rule.
void weir_op_set_segments(weir_op *op, weir_ints segments, size_t operand_count);
void weir_edge_set_block(weir_edge *edge, weir_block *block);
/// Why `op`, or with NULL its whole block, cannot move to a region; NULL if it can.
const char *weir_move_fault(const weir_block *block, const weir_op *op, const weir_region *to);
void weir_block_unlink(weir_block *block);

/// Keep the symbol tables current. They ignore an op that has no name.
void weir_symbol_enter(weir_op *op);
void weir_symbol_leave(weir_op *op);
/// An op in the same block that had this one's name before it did, or NULL.
const weir_op *weir_symbol_predecessor(const weir_op *op);

/// What a failed builder returns.
weir_op *weir_module_placeholder(weir_module *module);

/// weir_build(), with a type or NULL for each result field in `types`, where the required ones are
/// then inferred. Without `types`, the results are those of `spec`.
weir_op *weir_build_inferring(weir_builder *b, const weir_op_spec *spec, const weir_type **types);

/// The checks that need only the op itself.
weir_status weir_verify_op_alone(weir_op *op);

/// The type of result field number `field`, or NULL. `known` has one for each result field.
const weir_type *weir_infer_result(const weir_op_kind *kind, const weir_op_spec *spec, size_t field,
                                   const weir_type *const *known);
weir_range weir_segment_range(weir_ints segments, size_t field);

#endif
