// Uniques op kinds by shape, and works out where each part of such an op lies.
#include "ir/storage.h"

static bool has_shape(const weir_op_kind *kind, weir_op_shape shape) {
  return kind->shape.results == shape.results && kind->shape.successors == shape.successors &&
         kind->shape.regions == shape.regions && kind->shape.near_operands == shape.near_operands &&
         kind->shape.extra_attrs == shape.extra_attrs;
}

static uint64_t hash_of(const weir_op_kind *kind, weir_op_shape shape) {
  uint64_t hash = weir_hash_mix(kind->id, (uint64_t)shape.results << 32 | shape.successors);
  hash = weir_hash_mix(hash, (uint64_t)shape.regions << 32 | shape.near_operands);
  return weir_hash_mix(hash, WEIR_KEY(shape.extra_attrs)) >> 1;
}

static void lay_out(weir_op_kind *kind) {
  weir_op_shape shape = kind->shape;
  size_t operand_bytes = shape.near_operands * (sizeof(weir_use) + sizeof(weir_value *));
  size_t edges = shape.successors + kind->def->references.count;
  bool may_gain_operands = kind->def->operands.count || shape.successors;
  if (!operand_bytes && may_gain_operands) operand_bytes = sizeof(weir_far_operands *);
  kind->results_at = sizeof(weir_op) + operand_bytes;
  kind->attrs_at = kind->results_at + shape.results * sizeof(weir_value *);
  kind->edges_at = kind->attrs_at + kind->attr_slots * sizeof(weir_attr *);
  kind->regions_at = kind->edges_at + edges * sizeof(weir_edge);
  kind->end_at = kind->regions_at + shape.regions * sizeof(weir_region);
}

WEIR_OUT_OF_LINE static const weir_op_kind *find_or_add(const weir_op_kind *kind,
                                                        weir_op_shape shape) {
  weir_context *ctx = kind->context;
  void **chain = weir_map_slot(ctx->arena, &ctx->shaped_kinds, hash_of(kind, shape));
  for (const weir_op_kind *known = *chain; known; known = known->same_hash)
    if (known->def == kind->def && has_shape(known, shape)) return known;
  weir_op_kind *added = weir_arena_copy(ctx->arena, kind, 1, sizeof *kind);
  added->shape = shape;
  added->same_hash = *chain;
  lay_out(added);
  return *chain = added;
}

const weir_op_kind *weir_op_kind_with_shape(const weir_op_kind *kind, weir_op_shape shape) {
  if (!kind->latest || !has_shape(kind->latest, shape))
    ((weir_op_kind *)kind)->latest = find_or_add(kind, shape);
  return kind->latest;
}
