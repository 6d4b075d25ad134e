// The two ready-made rewrites, which build an op again with converted types: as another kind
// (`becomes`), or as the same kind (weir_convert_op_types).
#include "conversion/type_cache.h"

/// Room for the usual op, so that rebuilding it allocates nothing.
enum { FEW = 8 };

#define ROOM(m, few, type, count)                                                                  \
  ((count) <= FEW ? (few) : WEIR_NEW(weir_match_arena(m), type, count))

static bool has_open_field(weir_fields fields) {
  for (size_t i = 0; i < fields.count; i++)
    if (fields.at[i].arity == WEIR_VARIADIC) return true;
  return false;
}

static weir_types converted_types(const weir_match *m, const weir_value *value) {
  weir_types types;
  weir_convert_type_to_many(m, weir_value_type(value), &types);
  return types;
}

/// Sets `result_count` to the number of results that the new op has.
static weir_status check_shape(weir_builder *b, const weir_match *m, const weir_op_def *def,
                               size_t *result_count) {
  for (size_t i = 0; i < m->operands.count; i++)
    if (!m->operands.at[i] && !has_open_field(def->operands))
      return weir_no_match(b, "operand #%zu becomes %zu values, but '%s' takes one", i,
                           weir_converted_operand(m, i).count, def->name);
  weir_values results = weir_op_results(m->op);
  for (size_t i = 0; i < results.count; i++) {
    size_t count = converted_types(m, results.at[i]).count;
    *result_count += count;
    if (count != 1 && !has_open_field(def->results) &&
        !(count == 0 && def->results.count == 1 && def->results.at[0].arity == WEIR_OPTIONAL))
      return weir_no_match(b, "result #%zu becomes %zu values, but '%s' has one", i, count,
                           def->name);
  }
  for (size_t i = 0; i < weir_op_region_count(m->op); i++)
    if (!weir_can_convert_region(m, weir_op_region(m->op, i))) return WEIR_NO_MATCH;
  return WEIR_OK;
}

static weir_ints converted_segments(const weir_match *m, const weir_op_def *def) {
  if (!(def->traits & WEIR_OPERAND_SEGMENTS)) return (weir_ints){0};
  size_t count = WEIR_MIN(weir_op_def_of(m->op)->operands.count, def->operands.count), operand = 0;
  int64_t *sizes = WEIR_NEW(weir_match_arena(m), int64_t, def->operands.count);
  for (size_t field = 0; field < count; field++)
    for (size_t left = weir_op_operand_field(m->op, field).count; left > 0; left--)
      sizes[field] += (int64_t)weir_converted_operand(m, operand++).count;
  return (weir_ints){sizes, def->operands.count};
}

static weir_block *like_named_reference(const weir_op *op, const char *name) {
  int field = weir_field_index(weir_op_def_of(op)->references, name);
  return field < 0 ? NULL : weir_op_reference(op, (size_t)field);
}

/// Fills `attrs` with the op's attributes for the fields of `def`. False if one has no conversion.
static bool gather_attrs(const weir_match *m, const weir_op_def *def, const weir_attr **attrs) {
  weir_rewriter *rewriter = weir_rewriter_of(m);
  const weir_op_def *original = weir_op_def_of(m->op);
  for (size_t i = 0; i < def->attrs.count; i++) {
    int field = def == original ? (int)i : weir_field_index(original->attrs, def->attrs.at[i].name);
    attrs[i] = field < 0 ? weir_op_attr(m->op, def->attrs.at[i].name)
                         : weir_op_attr_field(m->op, (size_t)field);
    if (field < 0 || !attrs[i] || !weir_converts_parts(rewriter->types)) continue;
    attrs[i] = weir_converted_field(rewriter->types, m->op, (size_t)field, &rewriter->type_reason);
    if (!attrs[i]) return false;
  }
  return true;
}

static weir_op *build_again(weir_builder *b, const weir_match *m, const weir_op_def *def,
                            const weir_attr *const *attrs, weir_types results) {
  const weir_op *op = m->op;
  bool is_same_kind = def == weir_op_def_of(op);
  size_t successor_count = weir_op_successor_count(op);
  weir_successor few_successors[FEW];
  weir_successor *successors = ROOM(m, few_successors, weir_successor, successor_count);
  for (size_t i = 0; i < successor_count; i++) successors[i] = weir_converted_successor(m, i);
  weir_block *few_references[FEW];
  weir_block **references = ROOM(m, few_references, weir_block *, def->references.count);
  for (size_t i = 0; i < def->references.count; i++)
    references[i] = like_named_reference(op, def->references.at[i].name);

  return weir_build(b, &(weir_op_spec){.def = def,
                                       .operands = weir_converted_operands(m),
                                       .operand_segments = converted_segments(m, def),
                                       .results = results,
                                       .attrs = {attrs, def->attrs.count},
                                       .extra_attrs = is_same_kind ? weir_op_extra_attrs(op) : NULL,
                                       .successors = {successors, successor_count},
                                       .references = {references, def->references.count},
                                       .region_count = weir_op_region_count(op)});
}

static weir_status replace_by_parts(weir_builder *b, const weir_match *m, const weir_op *built) {
  weir_values results = weir_op_results(m->op), parts = weir_op_results(built);
  weir_values few[FEW], *replacements = ROOM(m, few, weir_values, results.count);
  for (size_t i = 0, first = 0; i < results.count; first += replacements[i++].count) {
    size_t count = results.count == 1 ? parts.count : converted_types(m, results.at[i]).count;
    replacements[i] = (weir_values){count ? parts.at + first : NULL, count};
  }
  return weir_replace_with_many(b, m->op, replacements);
}

static weir_status rebuild_as(weir_builder *b, const weir_match *m, const weir_op_def *def) {
  size_t result_count = 0;
  const weir_attr *few_attrs[FEW];
  const weir_attr **attrs = ROOM(m, few_attrs, const weir_attr *, def->attrs.count);
  if (check_shape(b, m, def, &result_count) != WEIR_OK || !gather_attrs(m, def, attrs))
    return WEIR_NO_MATCH;
  const weir_type *few[FEW], **types = ROOM(m, few, const weir_type *, result_count);
  weir_values results = weir_op_results(m->op);
  for (size_t i = 0, filled = 0; i < results.count; i++) {
    weir_types converted = converted_types(m, results.at[i]);
    for (size_t j = 0; j < converted.count; j++) types[filled++] = converted.at[j];
  }
  weir_op *built = build_again(b, m, def, attrs, (weir_types){types, result_count});
  if (b->status != WEIR_OK) return b->status;
  for (size_t i = 0, count = weir_op_region_count(m->op); i < count; i++) {
    if (i >= weir_op_region_count(built)) return weir_op_error(built, "has too few regions");
    weir_region_move_blocks(weir_op_region(m->op, i), weir_op_region(built, i), NULL);
    weir_convert_region(b, weir_op_region(built, i));
  }
  return replace_by_parts(b, m, built);
}

weir_status weir_rewrite_to_kind(weir_builder *b, const weir_match *m) {
  return rebuild_as(b, m, m->pattern->becomes);
}

// ---- Functions, which are changed in place

/// Gives each part of an argument or result the attributes of the whole.
static void spread_attrs(const weir_match *m, const char *name, weir_types originals) {
  weir_attrs whole = weir_attr_elements(weir_op_attr(m->op, name));
  if (!whole.count || whole.count != originals.count) return;
  weir_attr_vector spread = {0};
  for (size_t i = 0; i < originals.count; i++) {
    weir_types parts;
    weir_convert_type_to_many(m, originals.at[i], &parts);
    for (size_t j = 0; j < parts.count; j++) weir_push(weir_match_arena(m), &spread, whole.at[i]);
  }
  weir_op_set_attr(m->op, name,
                   weir_array_attr(weir_op_context(m->op), WEIR_AS(weir_attrs, spread)));
}

static weir_status convert_function(weir_builder *b, const weir_match *m) {
  const weir_type *original = weir_attr_type(weir_op_attr(m->op, "function_type"));
  bool is_builtin = weir_type_is(original, &weir_function_type_def);
  const weir_type *signature =
      is_builtin ? weir_convert_signature(m, original) : weir_convert_type(m, original);
  if (!is_builtin && signature == original)
    return weir_no_match(b, "no rule converts %s", weir_type_text(original));
  weir_region *body = weir_op_region(m->op, 0);
  if (!signature || !weir_can_convert_region(m, body)) return WEIR_NO_MATCH;
  if (is_builtin) {
    spread_attrs(m, "arg_attrs", weir_function_inputs(original));
    spread_attrs(m, "res_attrs", weir_function_results(original));
  }
  weir_drop_empty_signature_attrs(m->op);
  weir_op_set_attr(m->op, "function_type", weir_type_attr(signature));
  return weir_convert_region(b, body);
}

weir_status weir_convert_op_types(weir_builder *b, const weir_match *m) {
  if (weir_op_has_trait(m->op, WEIR_FUNCTION)) return convert_function(b, m);
  return rebuild_as(b, m, weir_op_def_of(m->op));
}
