// Unifying the variables of a binding, by byte offsets.
//
// First every pointer into a shared binding is traced, which changes nothing (trace.c). From what
// the accesses need, each binding gets a survivor, or a warning (survivor.c). The survivor is as a
// rule *linear*: one dense array of *elements*, which are scalars or vectors of one scalar type,
// the *unit*. Then a conversion rewrites each access through another view as accesses to units or
// whole elements (patterns.c). Pointers that meet in a parameter, a block argument or a select, a
// *merge*, travel as offsets.
#ifndef WEIR_UNIFY_ALIASED_RESOURCE_UNIFY_H
#define WEIR_UNIFY_ALIASED_RESOURCE_UNIFY_H

#include <weir/conversion.h>
#include <weir/dialect/spirv_chain.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>

typedef struct weir_alias_group weir_alias_group;

typedef struct weir_obstacle {
  const char *reason; ///< NULL if there is none.
  const weir_op *op;
} weir_obstacle;

typedef struct weir_alias {
  weir_op *op;
  weir_alias_group *binding;
  const weir_type *pointer_type;
  const weir_type *block;       ///< The struct of one buffer; NULL for any other resource.
  const weir_type *descriptors; ///< The array of those, if it is one.
  weir_obstacle escape;         ///< A use that cannot be rewritten.
  uint32_t smallest_access;     ///< In bytes; 0 if there is none.
  bool is_used, is_rewritten;
} weir_alias;

enum { WEIR_SCALAR_SIZES = 4 }; ///< 1, 2, 4 and 8 bytes.

typedef struct weir_scalar_needs {
  uint64_t offset_bits;
  bool is_accessed, is_stored, is_after_merge;
} weir_scalar_needs;

/// What the accesses to a binding need. A set of offsets is kept as their bits ORed together, whose
/// lowest is the largest power of two that divides them all.
typedef struct weir_needs {
  weir_scalar_needs scalars[WEIR_SCALAR_SIZES];
  uint64_t length_bits;  ///< Of the arrays whose length is taken.
  uint64_t merge_bits;   ///< Of the pointers that merge.
  uint32_t atomic_sizes; ///< ORed together.
  const weir_op *integer_atomic, *float_atomic, *any_atomic;
  uint32_t parameter_qualifiers;
  bool has_merges, has_wide_index, is_non_uniform;
} weir_needs;

struct weir_alias_group {
  int64_t set, number;
  WEIR_VECTOR(weir_alias *) aliases;
  weir_needs needs;
  weir_obstacle obstacle;
  const weir_alias *used; ///< Any one that is used; NULL if none is.
  bool uses_several_types, has_escapes;
  uint32_t promises; ///< The qualifiers that all its variables in use have.

  weir_alias *survivor; ///< NULL leaves the binding as it is.
  const weir_attr *symbol;
  const weir_type *pointer_type; ///< The survivor's, from now on.
  const weir_type *element;      ///< NULL if no access is rewritten.
  uint64_t element_size, unit_size;
  bool has_descriptors;
};

/// Where a traced pointer points: `constant` bytes into its buffer, plus a part that varies.
typedef struct weir_place {
  weir_value *value;
  weir_alias *alias;
  struct weir_place *parent; ///< NULL for a variable's address and for a merge.
  weir_spirv_view view;
  uint64_t constant;
  uint64_t stride_bits; ///< Of the varying part, but for what comes through a merge.
  weir_value *base, *descriptor;
  weir_value *zero; ///< A struct index 0 on the way here, to be used again.
  bool is_merge, is_after_merge, is_non_uniform;

  // Filled in on demand, ahead of the op that defines `value`.
  bool has_sum;
  weir_value *sum; ///< The varying part, in steps of its grain; NULL if there is none.
  weir_value *first_pointer;
} weir_place;

typedef WEIR_VECTOR(weir_place *) weir_place_vector;

typedef struct weir_unifier {
  weir_arena *arena;
  weir_op *module;
  WEIR_VECTOR(weir_alias_group *) bindings; ///< Those with several variables.
  weir_map aliases;                         ///< By symbol.
  size_t aliased_bindings;                  ///< How many, shared or not, are decorated Aliased.

  weir_place_vector places; ///< By value id.
  weir_place_vector merges, pending;
  weir_map calls; ///< By callee: a weir_op_vector.
  weir_op_vector
      symbol_users; ///< Ops in functions, other than addressof, that may name a variable.

  uint32_t first_new_op;
  bool computes_with[WEIR_SCALAR_SIZES][2]; ///< By size, then whether as a float.
} weir_unifier;

static inline uint64_t weir_lowest_bit(uint64_t bits) { return bits & -bits; }

static inline uint64_t weir_scalar_size(const weir_type *type) {
  return weir_bit_width(weir_element_type(type)) / 8;
}

/// Of a scalar or a vector, with no padding.
static inline uint64_t weir_data_size(const weir_type *type) {
  return weir_scalar_size(type) * weir_element_count(type);
}

static inline weir_place *weir_place_of(const weir_unifier *unifier, const weir_value *value) {
  uint32_t id = weir_value_id(value);
  return id < unifier->places.count ? unifier->places.at[id] : NULL;
}

static inline bool weir_is_struct(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_struct_type_def);
}

/// Nothing says which of the pointers that merge were non-uniform.
static inline bool weir_is_non_uniform(const weir_place *place) {
  return place->is_after_merge ? place->alias->binding->needs.is_non_uniform
                               : place->is_non_uniform;
}

/// Builds an op whose result has the type of `left`.
static inline weir_value *weir_binary(weir_builder *b, const weir_op_def *def, weir_value *left,
                                      weir_value *right) {
  weir_op_spec spec = {.def = def,
                       .operands = WEIR_VALUES(left, right),
                       .results = WEIR_TYPES(weir_value_type(left))};
  return weir_op_result(weir_build(b, &spec), 0);
}

static inline weir_value *weir_extract(weir_builder *b, weir_value *composite, size_t index) {
  return weir_spirv_composite_extract(b, composite,
                                      weir_spirv_words_attr(b->context, WEIR_INTS((int64_t)index)));
}

// ---- bindings.c

void weir_find_bindings(weir_unifier *unifier);
/// Erases all but the survivors, and makes whatever named the others name those.
weir_status weir_erase_aliases(weir_unifier *unifier);

// ---- trace.c

void weir_trace_pointers(weir_unifier *unifier);
void weir_set_place(weir_unifier *unifier, weir_value *value, weir_place *place);
void weir_escape(weir_alias *alias, const weir_op *op, const char *reason);
bool weir_is_access_chain(const weir_op *op);
bool weir_is_atomic(const weir_op *op);

/// One index of an access chain that is not a constant.
typedef void weir_term_fn(void *data, weir_value *index, uint64_t stride);
/// Moves `place`, a copy of its parent, along the chain. False if its layout is not known.
bool weir_follow_chain(weir_place *place, const weir_op *chain, weir_term_fn *term, void *data);

// ---- needs.c

void weir_note_access(const weir_place *place, const weir_op *op, bool stores);
void weir_note_atomic(const weir_place *place, const weir_op *op);
void weir_note_length(const weir_place *place, const weir_op *op);

// ---- merges.c

enum { WEIR_MAX_COPIED_OPS = 1000000 };

/// Copies functions whose callers pass pointers into different bindings. Returns whether it did.
bool weir_split_callees(weir_unifier *unifier, size_t *copied_ops);
/// Records as escapes the merges whose pointers do not all go to one binding.
void weir_check_merges(weir_unifier *unifier);
/// Gives the merges of the bindings that are rewritten the type of an offset.
weir_status weir_retype_merges(weir_unifier *unifier);

// ---- survivor.c, qualifiers.c

void weir_choose_survivor(weir_unifier *unifier, weir_alias_group *binding);
/// The decorations that say how memory may be used, as bits.
uint32_t weir_qualifiers_in(weir_attrs decorations);
uint32_t weir_shared_promises(const weir_alias_group *binding);
/// The survivor's member, without the promises that other variables do not share.
weir_spirv_member weir_shared_member(weir_arena *arena, const weir_alias_group *binding,
                                     weir_spirv_member member);
void weir_merge_qualifiers(weir_unifier *unifier, const weir_alias_group *binding);

// ---- addressing.c

/// What a pattern's helpers share.
typedef struct weir_emitter {
  weir_unifier *unifier;
  weir_builder *b;
  weir_arena *arena;
  weir_place *place;
  weir_spirv_memory_operands operands;
} weir_emitter;

/// Makes an addressof name the survivor.
void weir_retarget(const weir_alias_group *binding, weir_op *address);
/// The type in which a merge holds an offset, with the descriptor's index if there is one.
const weir_type *weir_merge_type(weir_context *ctx, const weir_alias_group *binding);
weir_value *weir_merge_offset(const weir_emitter *e);
/// A chain to the survivor's struct.
weir_spirv_chain weir_buffer_chain(const weir_emitter *e);
/// Whether `offset` bytes from the place is sure to be the start of an element.
bool weir_starts_element(const weir_place *place, uint64_t offset);
/// A pointer to the element or unit that holds the byte at `offset` from the place.
weir_value *weir_piece_pointer(const weir_emitter *e, uint64_t offset, bool is_element);
/// How many bits into its unit that byte lies, as a value of `type`.
weir_value *weir_bits_into_unit(const weir_emitter *e, uint64_t offset, const weir_type *type);

// ---- reshape.c

weir_value *weir_reinterpret(const weir_emitter *e, weir_value *value, const weir_type *type);
weir_value *weir_construct(const weir_emitter *e, const weir_type *type, weir_values parts);
weir_value *weir_part(const weir_emitter *e, weir_value *composite, size_t index);
/// A scalar or vector of `type` from the pieces that make up its bytes, which have one type.
weir_value *weir_join(const weir_emitter *e, const weir_type *type, weir_values pieces);
/// The inverse.
void weir_split(const weir_emitter *e, weir_value *value, const weir_type *piece,
                weir_value_vector *pieces);
void weir_require_capabilities(const weir_unifier *unifier);

// ---- access.c

/// Both are for the part that has `view`, `offset` bytes from the place.
weir_value *weir_load_view(const weir_emitter *e, weir_spirv_view view, uint64_t offset);
void weir_store_view(const weir_emitter *e, weir_spirv_view view, uint64_t offset,
                     weir_value *value);

// ---- patterns.c

weir_status weir_rewrite_accesses(weir_unifier *unifier);

#endif
