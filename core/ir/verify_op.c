// Checks one op against its definition, without looking at its surroundings.
#include "ir/storage.h"

static bool type_fits(const weir_constraint *constraint, const weir_type *type) {
  return (!constraint->type || type->base.def == constraint->type) &&
         (!constraint->only_type || type == constraint->only_type(type->base.context)) &&
         (!constraint->accepts_type || constraint->accepts_type(type));
}

static bool holds_integers(const weir_attr *attr, const weir_attr_def *def, unsigned width) {
  return attr->base.def == def &&
         attr->base.params.types.at[0] == weir_integer_type(attr->base.context, width);
}

static bool has_form(const weir_attr *attr, weir_attr_form form) {
  switch (form) {
  case WEIR_FORM_I32: return holds_integers(attr, &weir_integer_attr_def, 32);
  case WEIR_FORM_I64: return holds_integers(attr, &weir_integer_attr_def, 64);
  case WEIR_FORM_BOOL: return holds_integers(attr, &weir_integer_attr_def, 1);
  case WEIR_FORM_I32_ARRAY: return holds_integers(attr, &weir_int_array_attr_def, 32);
  case WEIR_FORM_I64_ARRAY: return holds_integers(attr, &weir_int_array_attr_def, 64);
  case WEIR_FORM_FLAG: return attr->base.def == &weir_unit_attr_def;
  case WEIR_FORM_STRING: return attr->base.def == &weir_string_attr_def;
  case WEIR_FORM_SYMBOL: return attr->base.def == &weir_symbol_attr_def;
  case WEIR_FORM_TYPE: return attr->base.def == &weir_type_attr_def;
  default: return true;
  }
}

static bool attr_fits(const weir_constraint *constraint, const weir_attr *attr) {
  if (!has_form(attr, constraint->form)) return false;
  if (constraint->form == WEIR_FORM_TYPE && !type_fits(constraint, weir_attr_type(attr)))
    return false;
  bool is_numbered = constraint->attr && constraint->attr->cases.count &&
                     (constraint->form == WEIR_FORM_I32 || constraint->form == WEIR_FORM_I64);
  if (is_numbered) return weir_enum_name(constraint->attr, weir_attr_int(attr));
  return (!constraint->attr || attr->base.def == constraint->attr) &&
         (!constraint->accepts_attr || constraint->accepts_attr(attr));
}

static const char *description(const weir_constraint *constraint) {
  if (constraint->description) return constraint->description;
  return constraint->attr ? constraint->attr->name : "something else";
}

static weir_status check_count(const weir_op *op, weir_fields fields, size_t count,
                               const char *noun) {
  size_t least = 0, most = 0;
  for (size_t i = 0; i < fields.count; i++) {
    least += fields.at[i].arity == WEIR_ONE;
    most = fields.at[i].arity == WEIR_VARIADIC || most == SIZE_MAX ? SIZE_MAX : most + 1;
  }
  if (count >= least && count <= most) return WEIR_OK;
  size_t limit = count < least ? least : most;
  const char *bound = least == most ? "" : count < least ? "at least " : "at most ";
  return weir_op_error(op, "expects %s%zu %s%s, but has %zu", bound, limit, noun,
                       limit == 1 ? "" : "s", count);
}

static weir_status check_segments(const weir_op *op) {
  weir_fields fields = op->kind->def->operands;
  weir_ints segments = weir_op_operand_segments(op);
  bool fits = segments.count == fields.count;
  int64_t total = 0;
  for (size_t i = 0; fits && i < fields.count; i++) {
    int64_t size = segments.at[i];
    fits = size >= (fields.at[i].arity == WEIR_ONE) &&
           (size <= 1 || fields.at[i].arity == WEIR_VARIADIC);
    total += size;
  }
  if (fits && (size_t)total == op_declared_operand_count(op)) return WEIR_OK;
  return weir_op_error(op, "has operand segment sizes that do not fit its operands");
}

static weir_status check_counts(const weir_op *op) {
  const weir_op_def *def = op->kind->def;
  if (check_count(op, def->operands, op_declared_operand_count(op), "operand") ||
      check_count(op, def->results, op_result_count(op), "result") ||
      check_count(op, def->successors, op_successor_count(op), "successor") ||
      check_count(op, def->regions, op_region_count(op), "region"))
    return WEIR_FAILED;
  for (size_t i = 0; i < op_operand_count(op); i++)
    if (!op_operands(op)[i]) return weir_op_error(op, "operand #%zu is NULL", i);
  for (size_t i = 0; i < op_result_count(op); i++)
    if (!op_results(op)[i]->type) return weir_op_error(op, "result #%zu has no type", i);
  for (size_t i = 0; i < op_successor_count(op); i++)
    if (!op_edges(op)[i].block) return weir_op_error(op, "successor #%zu is NULL", i);
  return def->traits & WEIR_OPERAND_SEGMENTS ? check_segments(op) : WEIR_OK;
}

static weir_status check_attrs(const weir_op *op) {
  weir_fields fields = op->kind->def->attrs;
  for (size_t i = 0; i < fields.count; i++) {
    const weir_field *field = &fields.at[i];
    const weir_constraint *constraint = field->constraint;
    const weir_attr *attr = op_attrs(op)[i];
    bool is_flag = constraint && constraint->form == WEIR_FORM_FLAG;
    if (!attr && field->arity == WEIR_ONE && !is_flag)
      return weir_op_error(op, "requires attribute '%s'", field->name);
    if (attr && constraint && !attr_fits(constraint, attr))
      return weir_op_error(op, "attribute '%s' must be %s, but got %s", field->name,
                           description(constraint), weir_attr_text(attr));
    size_t given = attr && attr->base.def == &weir_dense_attr_def ? weir_attr_ints(attr).count : 1;
    if (given != 1 && weir_element_width(weir_attr_type(attr)) <= 64 &&
        given != weir_element_count(weir_attr_type(attr)))
      return weir_op_error(op, "attribute '%s' has %zu elements, but the type %s", field->name,
                           given, weir_type_text(weir_attr_type(attr)));
  }
  return WEIR_OK;
}

static inline weir_values values_of(const weir_op *op, weir_field_list list, size_t field) {
  // The counts are known to hold, so the usual cases need no search.
  if (list == WEIR_OPERANDS && op->kind->fixed_operands)
    return (weir_values){op_operands(op) + field, 1};
  if (list == WEIR_RESULTS && op->kind->def->results.count == 1)
    return (weir_values){op_results(op), op_result_count(op)};
  return list == WEIR_OPERANDS ? weir_op_operand_field(op, field) : weir_op_result_field(op, field);
}

static const char *noun_of(weir_field_list list) {
  return list == WEIR_OPERANDS ? "operand" : "result";
}

static weir_status check_constraints(const weir_op *op, weir_field_list list, weir_fields fields) {
  size_t index = 0;
  for (size_t i = 0; i < fields.count; i++) {
    const weir_constraint *constraint = fields.at[i].constraint;
    weir_values values = values_of(op, list, i);
    for (size_t j = 0; constraint && j < values.count; j++)
      if (!type_fits(constraint, values.at[j]->type))
        return weir_op_error(op, "%s #%zu must be %s, but got %s", noun_of(list), index + j,
                             description(constraint), weir_type_text(values.at[j]->type));
    index += values.count;
  }
  return WEIR_OK;
}

static const weir_type *source_type(const weir_op *op, weir_field_ref source) {
  if (source.list == WEIR_ATTRS) return weir_attr_type(op_attrs(op)[source.index]);
  weir_values values = values_of(op, (weir_field_list)source.list, source.index);
  return values.count ? values.at[0]->type : NULL;
}

static weir_status check_all_are(const weir_op *op, weir_values values, const weir_type *type) {
  for (size_t i = 0; i < values.count; i++)
    if (values.at[i]->type != type)
      return weir_op_error(op, "mixes %s and %s", weir_type_text(type),
                           weir_type_text(values.at[i]->type));
  return WEIR_OK;
}

static weir_status check_derived_types(const weir_op *op, weir_field_list list, weir_fields fields,
                                       const weir_field_ref *sources) {
  for (size_t i = 0; i < fields.count; i++) {
    const weir_field *field = &fields.at[i];
    if (!field->type_from) continue;
    if (sources[i].list == WEIR_NO_FIELD)
      return weir_op_error(op, "is defined with no field named '%s'", field->type_from);
    const weir_type *source = source_type(op, sources[i]);
    const weir_type *expected = source && field->derive ? field->derive(source) : source;
    weir_values values = values_of(op, list, i);
    if (source && values.count && sources[i].list != WEIR_ATTRS &&
        check_all_are(op, values_of(op, (weir_field_list)sources[i].list, sources[i].index),
                      source))
      return WEIR_FAILED;
    for (size_t j = 0; source && j < values.count; j++) {
      if (!expected)
        return weir_op_error(op, "'%s' cannot be %s", field->type_from, weir_type_text(source));
      if (values.at[j]->type != expected)
        return weir_op_error(op, "%s '%s' must be %s to match '%s', but got %s", noun_of(list),
                             field->name, weir_type_text(expected), field->type_from,
                             weir_type_text(values.at[j]->type));
    }
  }
  return WEIR_OK;
}

static weir_status check_same_types(const weir_op *op) {
  weir_traits traits = op->kind->traits;
  if (!(traits & (WEIR_SAME_OPERAND_TYPES | WEIR_SAME_OPERAND_AND_RESULT_TYPE)) ||
      !op_declared_operand_count(op))
    return WEIR_OK;
  const weir_type *type = op_operands(op)[0]->type;
  if (check_all_are(op, weir_op_operands(op), type)) return WEIR_FAILED;
  if (!(traits & WEIR_SAME_OPERAND_AND_RESULT_TYPE)) return WEIR_OK;
  return check_all_are(op, weir_op_results(op), type);
}

WEIR_OUT_OF_LINE static weir_status check_fields(const weir_op *op) {
  const weir_op_kind *kind = op->kind;
  const weir_op_def *def = kind->def;
  if (check_counts(op) || check_attrs(op) || check_same_types(op) ||
      check_constraints(op, WEIR_OPERANDS, def->operands) ||
      check_constraints(op, WEIR_RESULTS, def->results) ||
      check_derived_types(op, WEIR_OPERANDS, def->operands, kind->operand_sources))
    return WEIR_FAILED;
  return check_derived_types(op, WEIR_RESULTS, def->results, kind->result_sources);
}

/// Most ops have the types of an earlier one, and then only their attributes can be wrong.
static weir_status check_fields_once(const weir_op *op) {
  const weir_op_kind *kind = op->kind;
  size_t results = op_result_count(op), count = results + op_operand_count(op);
  const weir_type *types[WEIR_COUNT_OF(kind->context->checked_types->types)];
  if (count > WEIR_COUNT_OF(types) || op_successor_count(op) || op_region_count(op) ||
      kind->has_types_from_attrs)
    return check_fields(op);
  weir_value *const *operands = op_operands(op);
  uint64_t hash = kind->id;
  for (size_t i = 0; i < count; i++) {
    const weir_value *value = i < results ? op_results(op)[i] : operands[i - results];
    if (!value) return check_fields(op);
    types[i] = value->type;
    hash = hash * 33 + WEIR_KEY(types[i]);
  }
  weir_checked_types *all = kind->context->checked_types;
  weir_checked_types *known =
      &all[weir_hash_mix(0, hash) % WEIR_COUNT_OF(kind->context->checked_types)];
  bool is_known =
      known->def == kind->def && known->results == results && known->operands == count - results;
  for (size_t i = 0; i < count && is_known; i++) is_known = known->types[i] == types[i];
  if (is_known) return check_attrs(op);

  if (check_fields(op)) return WEIR_FAILED;
  *known = (weir_checked_types){kind->def, (uint32_t)results, (uint32_t)(count - results), {0}};
  for (size_t i = 0; i < count; i++) known->types[i] = types[i];
  return WEIR_OK;
}

weir_status weir_verify_op_alone(weir_op *op) {
  const weir_op_def *def = op->kind->def;
  if (check_fields_once(op) || (def->verify && def->verify(op))) return WEIR_FAILED;
  op->verified = true;
  return WEIR_OK;
}
