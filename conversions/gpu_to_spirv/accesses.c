// Loads, stores, copies and atomics. An element is stored as its value, as its bits, or as a field
// of a word that it shares with its neighbours, which other invocations may be writing.
#include "lowering.h"

#define SEMANTICS(name) WEIR_SPIRV_MEMORY_SEMANTICS_##name

typedef struct place {
  weir_value *pointer;
  weir_value *shift; // Of a field; otherwise NULL.
  const weir_type *source, *type, *stored;
  unsigned width; // Of a field.
  weir_spirv_scope scope;
  weir_spirv_memory_semantics ordering;
  bool is_private;
} place;

static place place_of(weir_builder *b, const weir_match *m, size_t index) {
  weir_value *memory = weir_gpu_memory_of(m, index), *number = weir_gpu_element_number(b, m, index);
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(weir_value_type(memory));
  bool is_shared = storage == CLASS(WORKGROUP), is_explicit = weir_gpu_is_explicit(storage);
  place p = {.source = weir_memref_spec_of(weir_operand_type(m->op, index)).element,
             .stored = weir_spirv_pointee(weir_value_type(memory)),
             .scope = is_shared ? WEIR_SPIRV_SCOPE_WORKGROUP : WEIR_SPIRV_SCOPE_DEVICE,
             // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): its cases are bits.
             .ordering = SEMANTICS(ACQUIRE_RELEASE) |
                         (is_shared ? SEMANTICS(WORKGROUP_MEMORY) : SEMANTICS(UNIFORM_MEMORY)),
             .is_private = !is_shared && !is_explicit};
  p.type = weir_convert_type(m, p.source);
  p.width = weir_gpu_stored_width(m->data, p.source);
  weir_value *path[2];
  size_t length = 0;
  if (is_explicit) {
    path[length++] = weir_gpu_word(b, 0);
    p.stored = weir_spirv_element_type(p.stored, 0);
  }
  bool is_array = !weir_element_width(p.stored);
  if (is_array) p.stored = weir_spirv_element_type(p.stored, 0);
  if (is_explicit && p.width < weir_bit_width(p.stored)) {
    weir_value *per_word = weir_gpu_int_like(b, number, 32 / p.width);
    p.shift = weir_gpu_resized(b, weir_spirv_umod(b, number, per_word), 32, false);
    p.shift = weir_spirv_imul(b, p.shift, weir_gpu_word(b, p.width));
    number = weir_spirv_udiv(b, number, per_word);
  }
  if (is_array) path[length++] = number;
  p.pointer = weir_spirv_access_chain(b, memory, (weir_values){path, length});
  return p;
}

static weir_value *decode(weir_builder *b, const place *p, weir_value *stored) {
  if (p->shift) stored = weir_spirv_shift_right_logical(b, stored, p->shift);
  else if (p->stored == p->type) return stored;
  else if (weir_bit_width(p->stored) < 32) stored = weir_gpu_resized(b, stored, 32, false);
  return weir_gpu_from_bits(b, stored, p->source, p->type);
}

/// A field goes into `word`.
static weir_value *encode(weir_builder *b, const place *p, weir_value *value, weir_value *word) {
  if (!p->shift && p->stored == p->type) return value;
  weir_value *bits =
      weir_gpu_resized(b, weir_gpu_to_bits(b, value, p->source), weir_bit_width(p->stored), false);
  return p->shift ? weir_spirv_bit_field_insert(b, word, bits, p->shift, weir_gpu_word(b, p->width))
                  : bits;
}

static weir_status lower_load(weir_builder *b, const weir_match *m) {
  place p = place_of(b, m, 0);
  return weir_replace(b, m->op, decode(b, &p, weir_spirv_load(b, p.pointer)));
}

/// Into a field, it clears the zeros and then sets the ones.
static weir_status lower_store(weir_builder *b, const weir_match *m) {
  place p = place_of(b, m, 1);
  weir_value *value = m->operands.at[0];
  if (p.shift) {
    weir_spirv_atomic_and(b, p.pointer, encode(b, &p, value, weir_gpu_word(b, -1)), p.scope,
                          SEMANTICS(NONE));
    weir_spirv_atomic_or(b, p.pointer, encode(b, &p, value, weir_gpu_word(b, 0)), p.scope,
                         SEMANTICS(NONE));
  } else {
    weir_spirv_store(b, p.pointer, encode(b, &p, value, NULL));
  }
  return weir_erase(b, m->op);
}

// ---- Copies

/// One loop for each dimension from `done` on.
static void copy_elements(weir_builder *b, const weir_op *copy, weir_value **indices, size_t done) {
  weir_value *source = weir_memref_copy_source(copy), *target = weir_memref_copy_target(copy);
  weir_ints shape = weir_type_shape(weir_value_type(source));
  if (done == shape.count) {
    weir_memref_store(b, weir_memref_load(b, source, (weir_values){indices, done}), target,
                      (weir_values){indices, done});
    return;
  }
  weir_value *size =
      weir_memref_dim(b, shape.at[done] < 0 ? target : source, weir_arith_index(b, (int64_t)done));
  weir_value *zero = weir_arith_index(b, 0);
  weir_op *loop =
      weir_scf_for(b, WEIR_NO_TYPES, zero, size, weir_arith_index(b, 1), WEIR_NO_VALUES);
  weir_builder in = weir_scf_enter(b, loop, 0, WEIR_VALUES(zero));
  if (b->status != WEIR_OK) return;
  indices[done] = weir_block_arg(in.block, 0);
  copy_elements(&in, copy, indices, done + 1);
  weir_scf_leave(b, &in, WEIR_NO_VALUES);
}

static weir_status lower_copy(weir_builder *b, const weir_match *m) {
  size_t rank = weir_type_shape(weir_operand_type(m->op, 0)).count;
  copy_elements(b, m->op, WEIR_NEW(weir_match_arena(m), weir_value *, rank), 0);
  return weir_erase(b, m->op);
}

// ---- Atomics

static const weir_op_def *native_atomic(const weir_gpu_target *target, const weir_op *op) {
  static const weir_op_def *const on_integers[WEIR_MEMREF_XORI + 1] = {
      [WEIR_MEMREF_ADDI] = &weir_spirv_atomic_iadd_op,
      [WEIR_MEMREF_ANDI] = &weir_spirv_atomic_and_op,
      [WEIR_MEMREF_ASSIGN] = &weir_spirv_atomic_exchange_op,
      [WEIR_MEMREF_MAXS] = &weir_spirv_atomic_smax_op,
      [WEIR_MEMREF_MAXU] = &weir_spirv_atomic_umax_op,
      [WEIR_MEMREF_MINS] = &weir_spirv_atomic_smin_op,
      [WEIR_MEMREF_MINU] = &weir_spirv_atomic_umin_op,
      [WEIR_MEMREF_ORI] = &weir_spirv_atomic_or_op,
      [WEIR_MEMREF_XORI] = &weir_spirv_atomic_xor_op};
  const weir_type *type = weir_result_type(op);
  weir_memref_atomic_kind kind = weir_memref_atomic_rmw_kind(op);
  unsigned width = weir_bit_width(type);
  if (width != 32 && width != 64) return NULL;
  if (!weir_is_float(type)) return on_integers[kind];
  // An open target gets the loop, which runs everywhere.
  bool can_add =
      target->environment && weir_gpu_has(target, width == 32 ? CAPABILITY(ATOMIC_FLOAT32_ADD_EXT)
                                                              : CAPABILITY(ATOMIC_FLOAT64_ADD_EXT));
  return kind == WEIR_MEMREF_ADDF && can_add ? &weir_spirv_atomic_fadd_ext_op : NULL;
}

bool weir_gpu_is_atomic_loop(const weir_gpu_target *target, const weir_op *op) {
  return weir_op_is(op, &weir_memref_generic_atomic_rmw_op) ||
         (weir_op_is(op, &weir_memref_atomic_rmw_op) && !native_atomic(target, op));
}

static weir_status lower_native_atomic(weir_builder *b, const weir_match *m) {
  const weir_gpu_target *target = m->data;
  const weir_op_def *def = native_atomic(target, m->op);
  weir_spirv_storage_class storage =
      weir_spirv_pointer_storage_class(weir_value_type(weir_gpu_memory_of(m, 1)));
  const weir_type *type = weir_result_type(m->op);
  if (!def || storage == CLASS(FUNCTION) || storage == CLASS(PRIVATE) ||
      (weir_is_float(type) && weir_map_get(&target->kept_in_words, WEIR_KEY(type))))
    return weir_no_match(b, "no instruction does it");
  place p = place_of(b, m, 1);
  return weir_replace_with_op(b, m->op,
                              weir_build_from_fields(b, def, p.pointer, m->operands.at[0],
                                                     (int64_t)p.scope, (int64_t)p.ordering));
}

static weir_status generalize_atomic(weir_builder *b, const weir_match *m) {
  weir_value *value = weir_memref_atomic_rmw_value(m->op);
  weir_value *old = weir_memref_generic_atomic_rmw(b, weir_memref_atomic_rmw_memref(m->op),
                                                   weir_memref_atomic_rmw_indices(m->op));
  weir_builder in = weir_scf_enter(b, weir_value_op(old), 0, WEIR_VALUES(value));
  if (b->status != WEIR_OK) return b->status;
  const weir_op_def *combiner = weir_memref_atomic_combiner(weir_memref_atomic_rmw_kind(m->op));
  weir_memref_atomic_yield(
      &in, combiner ? weir_gpu_binary(&in, combiner, weir_block_arg(in.block, 0), value) : value);
  return in.status == WEIR_OK ? weir_replace(b, m->op, old) : in.status;
}

/// Moves the body to the builder, and returns the word that it makes of `word`.
static weir_value *build_update(weir_builder *b, const weir_op *atomic, const place *p,
                                weir_value *word) {
  weir_block *body = weir_op_body(atomic);
  weir_value *old = weir_gpu_cast(b, decode(b, p, word), p->source);
  weir_value *updated =
      weir_gpu_cast(b, weir_inline_block(b, body, WEIR_VALUES(old)).at[0], p->type);
  weir_erase(b, weir_block_last_op(body));
  return encode(b, p, updated, word);
}

static weir_status lower_atomic_loop(weir_builder *b, const weir_match *m) {
  if (weir_is_vector(weir_result_type(m->op)))
    return weir_no_match(b, "no atomic works on a vector");
  place p = place_of(b, m, 0);
  if (p.is_private) {
    weir_value *old = weir_spirv_load(b, p.pointer);
    weir_spirv_store(b, p.pointer, build_update(b, m->op, &p, old));
    return weir_replace(b, m->op, old);
  }
  weir_value *first = weir_spirv_atomic_load(b, p.pointer, p.scope, SEMANTICS(NONE));
  weir_op *loop = weir_scf_while(b, WEIR_TYPES(p.stored), WEIR_VALUES(first));
  weir_builder attempt = weir_scf_enter(b, loop, 0, WEIR_VALUES(first)),
               retry = weir_scf_enter(b, loop, 1, WEIR_VALUES(first));
  if (b->status != WEIR_OK) return b->status;
  weir_value *expected = weir_block_arg(attempt.block, 0),
             *updated = build_update(&attempt, m->op, &p, expected);
  weir_value *found = weir_spirv_atomic_compare_exchange(&attempt, p.pointer, updated, expected,
                                                         p.scope, p.ordering, SEMANTICS(NONE));
  weir_scf_condition(&attempt, weir_spirv_inot_equal(&attempt, found, expected),
                     WEIR_VALUES(found));
  weir_scf_leave(b, &retry, weir_block_args(retry.block));
  return attempt.status == WEIR_OK ? weir_replace(b, m->op, decode(b, &p, weir_op_result(loop, 0)))
                                   : attempt.status;
}

const weir_patterns weir_gpu_access_patterns =
    WEIR_PATTERNS({.root = &weir_memref_load_op, .rewrite = lower_load},
                  {.root = &weir_memref_store_op, .rewrite = lower_store},
                  {.root = &weir_memref_copy_op, .rewrite = lower_copy},
                  {.root = &weir_memref_atomic_rmw_op, .rewrite = lower_native_atomic},
                  {.root = &weir_memref_atomic_rmw_op, .rewrite = generalize_atomic},
                  {.root = &weir_memref_generic_atomic_rmw_op, .rewrite = lower_atomic_loop});
