// Reading an op definition: which values belong to which field, and which types follow from others.
#include "ir/storage.h"

int weir_field_index(weir_fields fields, const char *name) {
  for (size_t i = 0; i < fields.count; i++)
    if (fields.at[i].name[0] == name[0] && strcmp(fields.at[i].name, name) == 0) return (int)i;
  return -1;
}

weir_range weir_field_range(weir_fields fields, size_t count, size_t field) {
  if (field >= fields.count) return (weir_range){0, 0};
  size_t required = 0;
  for (size_t i = 0; i < fields.count; i++) required += fields.at[i].arity == WEIR_ONE;
  size_t spare = count > required ? count - required : 0;
  weir_range range = {0, 0};
  for (size_t i = 0; i <= field; i++) {
    weir_arity arity = fields.at[i].arity;
    range.first += range.count;
    if (arity == WEIR_ONE) {
      range.count = range.first < count;
    } else {
      range.count = arity == WEIR_OPTIONAL ? spare > 0 : spare;
      spare -= range.count;
    }
  }
  return range;
}

weir_range weir_segment_range(weir_ints segments, size_t field) {
  weir_range range = {0, 0};
  for (size_t i = 0; i <= field; i++) {
    range.first += range.count;
    range.count = i < segments.count ? (size_t)segments.at[i] : 0;
  }
  return range;
}

static weir_field_ref find_field(const weir_op_def *def, const char *name) {
  const weir_fields lists[] = {
      [WEIR_OPERANDS] = def->operands, [WEIR_RESULTS] = def->results, [WEIR_ATTRS] = def->attrs};
  for (unsigned list = WEIR_OPERANDS; name && list <= WEIR_ATTRS; list++) {
    int index = weir_field_index(lists[list], name);
    if (index >= 0) return (weir_field_ref){(uint16_t)list, (uint16_t)index};
  }
  return (weir_field_ref){WEIR_NO_FIELD, 0};
}

static weir_field_ref *find_sources(weir_context *ctx, const weir_op_def *def, weir_fields fields) {
  weir_field_ref *sources = WEIR_NEW(ctx->arena, weir_field_ref, fields.count);
  for (size_t i = 0; i < fields.count; i++) sources[i] = find_field(def, fields.at[i].type_from);
  return sources;
}

static bool any_is_attr(const weir_field_ref *sources, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (sources[i].list == WEIR_ATTRS) return true;
  return false;
}

WEIR_OUT_OF_LINE static const weir_op_kind *add_kind(weir_context *ctx, const weir_op_def *def) {
  weir_op_kind *kind = WEIR_NEW(ctx->arena, weir_op_kind, 1);
  *kind = (weir_op_kind){
      .def = def,
      .context = ctx,
      .traits = def->traits,
      .id = ctx->kind_count++,
      .attr_slots = (uint32_t)def->attrs.count + ((def->traits & WEIR_OPERAND_SEGMENTS) != 0),
      .symbol_field = def->traits & WEIR_SYMBOL ? weir_field_index(def->attrs, "sym_name") : -1,
      .value_field = def->traits & WEIR_CONSTANT ? weir_field_index(def->attrs, "value") : -1,
      .fixed_operands = true,
      .operand_sources = find_sources(ctx, def, def->operands),
      .result_sources = find_sources(ctx, def, def->results),
  };
  for (size_t i = 0; i < def->operands.count; i++)
    if (def->operands.at[i].arity != WEIR_ONE) kind->fixed_operands = false;
  kind->has_types_from_attrs = def->traits & WEIR_OPERAND_SEGMENTS ||
                               any_is_attr(kind->operand_sources, def->operands.count) ||
                               any_is_attr(kind->result_sources, def->results.count);
  weir_map_put(ctx->arena, &ctx->kinds, WEIR_KEY(def), kind);
  return kind;
}

const weir_op_kind *weir_op_kind_of(weir_context *ctx, const weir_op_def *def) {
  const weir_op_kind *kind = weir_map_get(&ctx->kinds, WEIR_KEY(def));
  return kind ? kind : add_kind(ctx, def);
}

uint32_t weir_op_def_kind_id(weir_context *ctx, const weir_op_def *def) {
  return weir_op_kind_of(ctx, def)->id;
}

static bool shares_operand_type(const weir_op_def *def) {
  return def->traits & WEIR_SAME_OPERAND_AND_RESULT_TYPE && def->operands.count;
}

bool weir_result_is_inferred(const weir_op_def *def, size_t field) {
  const weir_field *result = &def->results.at[field];
  if (result->arity != WEIR_ONE) return false;
  for (size_t i = 0; i < def->results.count; i++)
    if (def->results.at[i].arity == WEIR_VARIADIC) return false;
  return result->type_from || (result->constraint && result->constraint->only_type) ||
         shares_operand_type(def) || (def->infer && def->results.count == 1);
}

static const weir_type *source_type(const weir_op_spec *spec, weir_field_ref source,
                                    const weir_type *const *results) {
  if (source.list == WEIR_RESULTS) return results[source.index];
  if (source.list == WEIR_ATTRS)
    return source.index < spec->attrs.count ? weir_attr_type(spec->attrs.at[source.index]) : NULL;
  weir_range range =
      spec->operand_segments.count
          ? weir_segment_range(spec->operand_segments, source.index)
          : weir_field_range(spec->def->operands, spec->operands.count, source.index);
  return range.count && range.first < spec->operands.count ? spec->operands.at[range.first]->type
                                                           : NULL;
}

const weir_type *weir_infer_result(const weir_op_kind *kind, const weir_op_spec *spec, size_t field,
                                   const weir_type *const *known) {
  const weir_op_def *def = kind->def;
  const weir_field *result = &def->results.at[field];
  if (kind->result_sources[field].list != WEIR_NO_FIELD) {
    const weir_type *source = source_type(spec, kind->result_sources[field], known);
    return source && result->derive ? result->derive(source) : source;
  }
  if (result->constraint && result->constraint->only_type)
    return result->constraint->only_type(kind->context);
  if (shares_operand_type(def)) return spec->operands.count ? spec->operands.at[0]->type : NULL;
  return def->infer && def->results.count == 1 ? def->infer(kind->context, spec) : NULL;
}

bool weir_infer_results(weir_context *ctx, const weir_op_spec *spec, const weir_type **types) {
  const weir_op_kind *kind = weir_op_kind_of(ctx, spec->def);
  size_t count = spec->def->results.count;
  for (size_t i = 0; i < count; i++) types[i] = NULL;
  for (size_t i = 0; i < count; i++) {
    types[i] = weir_infer_result(kind, spec, i, types);
    if (!types[i]) return false;
  }
  return true;
}
