// Reads an op by its declarative format. Names and types are collected by field, the missing types
// are inferred, and only then are the operands looked up.
#include "parser.h"

/// What the text gave for an operand or result field, or for `operands` or `results` as a whole.
typedef struct slot {
  weir_operand_names names;
  weir_types types;
  bool has_names, has_types;
  weir_operand_name only_name;
  const weir_type *only_type; ///< Or the inferred type of all its values.
} slot;

typedef struct reader {
  weir_parser *p;
  const weir_op_def *def;
  slot *slots;
  slot all_operands, all_results;
} reader;

static slot *slot_of(reader *r, const weir_element *values) {
  bool is_operand = values->kind == WEIR_ELEMENT_OPERANDS;
  if (!values->field) return is_operand ? &r->all_operands : &r->all_results;
  return &r->slots[(size_t)values->index + (is_operand ? 0 : r->def->operands.count)];
}

static weir_arity arity_of(const weir_element *element) {
  return element->field ? element->field->arity : WEIR_VARIADIC;
}

// ---- Elements

static void read_operands(reader *r, const weir_element *element) {
  slot *s = slot_of(r, element);
  weir_arity arity = arity_of(element);
  s->has_names = true;
  if (arity == WEIR_VARIADIC) {
    s->names = weir_accept_operands(r->p);
  } else if (arity == WEIR_ONE || weir_at_operand(r->p)) {
    s->only_name = weir_expect_operand(r->p);
    s->names = (weir_operand_names){&s->only_name, 1};
  }
}

static void set_types(slot *s, weir_types types) {
  s->types = types;
  s->has_types = true;
}

static void read_types(reader *r, const weir_element *values) {
  slot *s = slot_of(r, values);
  weir_arity arity = arity_of(values);
  s->has_types = true;
  if (arity != WEIR_ONE && (!weir_at_type(r->p) || (s->has_names && s->names.count == 0))) return;
  if (arity == WEIR_VARIADIC) {
    s->types = weir_expect_types(r->p);
    return;
  }
  const weir_constraint *constraint = values->field->constraint;
  bool is_stripped = weir_at(r->p, '<') && constraint && constraint->type &&
                     !weir_is_builtin_name(constraint->type->name);
  s->only_type =
      is_stripped ? weir_parse_type_body(r->p, constraint->type) : weir_expect_type(r->p);
  s->types = (weir_types){&s->only_type, 1};
}

static void read_functional_type(reader *r, const weir_element *element) {
  weir_functional_type type = weir_expect_functional_type(r->p);
  set_types(slot_of(r, element->first), type.inputs);
  set_types(slot_of(r, element->second), type.results);
}

static void read_attr(reader *r, const weir_element *element) {
  weir_parser *p = r->p;
  if (element->field->arity != WEIR_ONE && element->spelling != WEIR_SPELL_NOTHING &&
      !weir_at_attr_field(p, element))
    return;
  weir_parser_set_attr(p, element->field->name, weir_parse_attr_field(p, element));
}

/// Successors or regions, which start with `opener`.
static void read_repeated(weir_parser *p, const weir_element *element, int opener,
                          void (*read)(weir_parser *p)) {
  weir_arity arity = arity_of(element);
  if (arity != WEIR_ONE && !weir_at(p, opener)) return;
  read(p);
  while (arity == WEIR_VARIADIC && weir_at(p, ',') && weir_look_ahead(p).kind == opener) {
    weir_advance(p);
    read(p);
  }
}

static void read_region(weir_parser *p) {
  bool may_be_declaration = p->op->def->traits & WEIR_FUNCTION;
  if (!weir_accept_region(p) && !may_be_declaration) weir_expected(p, "'{' to begin a region");
}

static void read_regions(reader *r, const weir_element *element) {
  // The regions of groups that were left out are empty.
  while (element->field && r->p->op->regions.count < (size_t)element->index)
    weir_push(r->p->arena, &r->p->op->regions, NULL);
  read_repeated(r->p, element, '{', read_region);
}

static bool at_sequence(weir_parser *p, const weir_element *element) {
  switch (element->kind) {
  case WEIR_ELEMENT_LITERAL: return weir_peek(p, element->text);
  case WEIR_ELEMENT_OPERANDS: return weir_at_operand(p);
  case WEIR_ELEMENT_REGIONS: return weir_at(p, '{');
  case WEIR_ELEMENT_SUCCESSORS: return weir_at(p, '^');
  case WEIR_ELEMENT_TYPES: return weir_at_type(p);
  case WEIR_ELEMENT_ATTR: return weir_at_attr_field(p, element);
  case WEIR_ELEMENT_FUNCTIONAL_TYPE:
  case WEIR_ELEMENT_SIGNATURE: return weir_at(p, '(');
  case WEIR_ELEMENT_GROUP:
    if (at_sequence(p, element->first)) return true;
    break;
  default: break;
  }
  return element->next && at_sequence(p, element->next);
}

static void read_sequence(reader *r, const weir_element *element);

static void read_group(reader *r, const weir_element *group) {
  weir_parser *p = r->p;
  const weir_element *anchor = group->anchor;
  if (!at_sequence(p, group->first)) {
    read_sequence(r, group->second);
    if (anchor->kind == WEIR_ELEMENT_ATTR && weir_field_defaults_to_zero(anchor->field))
      weir_parser_set_attr(p, anchor->field->name, weir_zero_attr(p->ctx, anchor->field));
    return;
  }
  read_sequence(r, group->first);
  if (anchor->kind == WEIR_ELEMENT_ATTR && !p->op->attrs.at[anchor->index] &&
      !(anchor->field->constraint && anchor->field->constraint->is_default))
    weir_error_at(p, p->op->location, "expected a value for '%s'", anchor->field->name);
}

static void read_sequence(reader *r, const weir_element *element) {
  weir_parser *p = r->p;
  for (; element; element = element->next) {
    switch (element->kind) {
    case WEIR_ELEMENT_LITERAL: weir_expect(p, element->text); break;
    case WEIR_ELEMENT_GROUP: read_group(r, element); break;
    case WEIR_ELEMENT_OPERANDS: read_operands(r, element); break;
    case WEIR_ELEMENT_TYPES: read_types(r, element->first); break;
    case WEIR_ELEMENT_FUNCTIONAL_TYPE: read_functional_type(r, element); break;
    case WEIR_ELEMENT_ATTR: read_attr(r, element); break;
    case WEIR_ELEMENT_ATTR_DICT: weir_accept_attr_dict(p, element->text); break;
    case WEIR_ELEMENT_REGIONS: read_regions(r, element); break;
    case WEIR_ELEMENT_SUCCESSORS: read_repeated(p, element, '^', weir_expect_successor); break;
    case WEIR_ELEMENT_REFERENCES: weir_accept_references(p); break;
    case WEIR_ELEMENT_SIGNATURE: weir_expect_signature(p); break;
    default: break;
    }
  }
}

// ---- From fields to the op

static bool check_count(reader *r, weir_fields fields, size_t count, const char *what) {
  size_t taken = 0;
  for (size_t i = 0; i < fields.count; i++)
    taken += fields.at[i].arity == WEIR_ONE ? 1 : weir_field_range(fields, count, i).count;
  if (taken != count)
    weir_error_at(r->p, r->p->op->location, "'%s' op cannot have %zu %s", r->def->name, count,
                  what);
  return taken == count;
}

static void spread_names(reader *r) {
  weir_operand_names all = r->all_operands.names;
  if (!all.count || !check_count(r, r->def->operands, all.count, "operands")) return;
  for (size_t i = 0; i < r->def->operands.count; i++) {
    weir_range range = weir_field_range(r->def->operands, all.count, i);
    r->slots[i].names = (weir_operand_names){all.at + range.first, range.count};
  }
}

static void spread_operand_types(reader *r) {
  weir_types all = r->all_operands.types;
  if (!r->all_operands.has_types) return;
  size_t count = 0;
  for (size_t i = 0; i < r->def->operands.count; i++) count += r->slots[i].names.count;
  if (count != all.count)
    weir_error_at(r->p, r->p->op->location,
                  "number of operands and types do not match: got %zu operands and %zu types",
                  count, all.count);
  for (size_t i = 0; count && count == all.count && i < r->def->operands.count; i++) {
    set_types(&r->slots[i], (weir_types){all.at, r->slots[i].names.count});
    all.at += r->slots[i].names.count;
  }
}

static void spread_result_types(reader *r) {
  weir_types all = r->all_results.types;
  if (!r->all_results.has_types || !check_count(r, r->def->results, all.count, "results")) return;
  for (size_t i = 0; all.count && i < r->def->results.count; i++) {
    weir_range range = weir_field_range(r->def->results, all.count, i);
    set_types(&r->slots[r->def->operands.count + i],
              (weir_types){all.at + range.first, range.count});
  }
}

static const weir_type *source_type(reader *r, const weir_inference *step) {
  if (step->from == WEIR_FROM_CONSTRAINT)
    return weir_slot_field(r->def, step->slot)->constraint->only_type(r->p->ctx);
  if (step->from == WEIR_FROM_ATTR) return weir_attr_type(r->p->op->attrs.at[step->source]);
  const slot *source = &r->slots[step->source];
  return source->types.count ? source->types.at[0] : source->only_type;
}

static void infer(reader *r, const weir_inference *step) {
  slot *s = &r->slots[step->slot];
  const weir_type *source = source_type(r, step);
  s->only_type = source && step->derive ? step->derive(source) : source;
  bool is_needed = step->slot >= r->def->operands.count || (source && s->names.count);
  if (!s->only_type && is_needed)
    weir_error_at(r->p, r->p->op->location, "'%s' op cannot derive the type of '%s' from %s",
                  r->def->name, weir_slot_field(r->def, step->slot)->name,
                  source ? weir_type_text(source) : "an attribute that has none");
}

static void add_operands(weir_parser *p, const slot *s) {
  if (s->has_types) weir_parser_add_operands(p, s->names, s->types);
  for (size_t i = 0; !s->has_types && i < s->names.count; i++)
    weir_parser_add_operand(p, s->names.at[i], s->only_type);
  weir_push(p->arena, &p->op->segments, (int64_t)s->names.count);
}

static void add_results(weir_parser *p, const slot *s) {
  for (size_t i = 0; i < s->types.count; i++) weir_parser_add_result(p, s->types.at[i]);
  if (!s->has_types && s->only_type) weir_parser_add_result(p, s->only_type);
}

/// Without operand segments, an optional operand could be taken for an earlier one.
static void check_fields_kept(reader *r) {
  if (r->def->traits & WEIR_OPERAND_SEGMENTS) return;
  for (size_t i = 0; i < r->def->operands.count; i++) {
    const weir_field *field = &r->def->operands.at[i];
    if (field->arity == WEIR_OPTIONAL && !r->slots[i].names.count &&
        weir_field_range(r->def->operands, r->p->op->operands.count, i).count)
      weir_error_at(r->p, r->p->op->location, "'%s' op needs '%s' to have the operands after it",
                    r->def->name, field->name);
  }
}

void weir_parse_by_format(weir_parser *p, const weir_format *format) {
  const weir_op_def *def = p->op->def;
  size_t operands = def->operands.count, slots = operands + def->results.count;
  reader r = {.p = p, .def = def, .slots = WEIR_NEW(p->op->scratch, slot, slots)};
  read_sequence(&r, format->elements);
  spread_names(&r);
  spread_operand_types(&r);
  spread_result_types(&r);
  for (size_t i = 0; i < format->inferences.count && !weir_failed(p); i++)
    infer(&r, &format->inferences.at[i]);
  for (size_t i = 0; i < operands; i++) add_operands(p, &r.slots[i]);
  for (size_t i = operands; i < slots && !format->infers_results; i++) add_results(p, &r.slots[i]);
  check_fields_kept(&r);
}
