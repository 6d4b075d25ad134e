// Makes sure that an op's format can carry the whole op, and plans how the parser finds the types
// that the format leaves out.
#include "format.h"

typedef struct checker {
  weir_arena *arena;
  weir_format *format;
  const weir_op_def *def;
  bool *shows_operand, *shows_region, *shows_successor;
  bool *is_typed; ///< For each slot.
  size_t slot_count;
  bool has_attr_dict, has_references;
} checker;

static void fail(checker *c, const char *problem) {
  if (!c->format->problem) c->format->problem = problem;
}

static void mark(bool *marks, size_t count, const weir_element *element) {
  for (size_t i = 0; i < count; i++)
    if (element->index == WEIR_ALL_FIELDS || (size_t)element->index == i) marks[i] = true;
}

static void mark_typed(checker *c, const weir_element *values) {
  size_t operands = c->def->operands.count;
  if (values->kind == WEIR_ELEMENT_OPERANDS) mark(c->is_typed, operands, values);
  else mark(c->is_typed + operands, c->def->results.count, values);
}

static void survey(checker *c, const weir_element *element) {
  const weir_op_def *def = c->def;
  for (; element; element = element->next) {
    switch (element->kind) {
    case WEIR_ELEMENT_GROUP:
      survey(c, element->first);
      survey(c, element->second);
      break;
    case WEIR_ELEMENT_TYPES:
    case WEIR_ELEMENT_FUNCTIONAL_TYPE:
      mark_typed(c, element->first);
      if (element->second) mark_typed(c, element->second);
      break;
    case WEIR_ELEMENT_OPERANDS: mark(c->shows_operand, def->operands.count, element); break;
    case WEIR_ELEMENT_ATTR: mark(c->format->shows_attr, def->attrs.count, element); break;
    case WEIR_ELEMENT_REGIONS: mark(c->shows_region, def->regions.count, element); break;
    case WEIR_ELEMENT_SUCCESSORS: mark(c->shows_successor, def->successors.count, element); break;
    case WEIR_ELEMENT_REFERENCES: c->has_references = true; break;
    case WEIR_ELEMENT_SIGNATURE: c->format->has_signature = true; break;
    case WEIR_ELEMENT_ATTR_DICT:
      c->has_attr_dict = true;
      if (!element->text && element->next && element->next->kind == WEIR_ELEMENT_REGIONS)
        fail(c, "attr-dict ahead of a region is ambiguous; use attr-dict-with-keyword");
      break;
    default: break;
    }
  }
}

static void require_shown(checker *c, weir_fields fields, const bool *shown) {
  for (size_t i = 0; i < fields.count; i++)
    if (!shown[i]) fail(c, weir_arena_format(c->arena, "$%s is missing", fields.at[i].name));
}

// ---- Inference

static bool names(const weir_field *field, const weir_field *other) {
  return field->type_from && strcmp(field->type_from, other->name) == 0;
}

static bool same_by_trait(const weir_op_def *def, size_t slot, size_t other) {
  bool both_operands = slot < def->operands.count && other < def->operands.count;
  return (def->traits & WEIR_SAME_OPERAND_AND_RESULT_TYPE) ||
         (both_operands && (def->traits & WEIR_SAME_OPERAND_TYPES));
}

static bool find_source_slot(const checker *c, weir_inference *step, bool from_any_arity) {
  const weir_field *field = weir_slot_field(c->def, step->slot);
  step->from = WEIR_FROM_SLOT;
  for (step->source = 0; step->source < c->slot_count; step->source++) {
    const weir_field *source = weir_slot_field(c->def, step->source);
    if (!c->is_typed[step->source] || (source->arity != WEIR_ONE && !from_any_arity)) continue;
    step->derive = names(field, source) ? field->derive : NULL;
    if (names(field, source) || (names(source, field) && !source->derive) ||
        same_by_trait(c->def, step->slot, step->source))
      return true;
  }
  return false;
}

static bool find_source(const checker *c, weir_inference *step, bool from_any_arity) {
  const weir_field *field = weir_slot_field(c->def, step->slot);
  if (field->constraint && field->constraint->only_type) return true;
  int attr = field->type_from ? weir_field_index(c->def->attrs, field->type_from) : -1;
  if (attr < 0) return find_source_slot(c, step, from_any_arity);
  *step = (weir_inference){step->slot, WEIR_FROM_ATTR, (size_t)attr, field->derive};
  return true;
}

static bool plan_one(checker *c, bool from_any_arity) {
  for (size_t slot = 0; slot < c->slot_count; slot++) {
    // Nothing would tell how many results there are.
    if (slot >= c->def->operands.count && weir_slot_field(c->def, slot)->arity != WEIR_ONE)
      continue;
    weir_inference step = {.slot = slot, .from = WEIR_FROM_CONSTRAINT};
    if (c->is_typed[slot] || !find_source(c, &step, from_any_arity)) continue;
    weir_push(c->arena, &c->format->inferences, step);
    c->is_typed[slot] = true;
    return true;
  }
  return false;
}

static void plan_inferences(checker *c) {
  while (plan_one(c, false) || plan_one(c, true)) {
  }
  for (size_t slot = 0; slot < c->slot_count; slot++) {
    if (c->is_typed[slot]) continue;
    if (slot >= c->def->operands.count && c->def->infer) c->format->infers_results = true;
    else
      fail(c, weir_arena_format(c->arena, "the type of $%s is neither written nor inferable",
                                weir_slot_field(c->def, slot)->name));
  }
}

void weir_format_check_op(weir_arena *arena, weir_format *format, const weir_op_def *def) {
  checker c = {.arena = arena, .format = format, .def = def};
  c.slot_count = def->operands.count + def->results.count;
  c.is_typed = WEIR_NEW(arena, bool, c.slot_count + 1);
  c.shows_operand = WEIR_NEW(arena, bool, def->operands.count);
  c.shows_region = WEIR_NEW(arena, bool, def->regions.count);
  c.shows_successor = WEIR_NEW(arena, bool, def->successors.count);
  format->shows_attr = WEIR_NEW(arena, bool, def->attrs.count);
  survey(&c, format->elements);

  require_shown(&c, def->operands, c.shows_operand);
  require_shown(&c, def->regions, c.shows_region);
  require_shown(&c, def->successors, c.shows_successor);
  if (!c.has_attr_dict) fail(&c, "attr-dict is missing");
  if (def->references.count && !c.has_references) fail(&c, "references is missing");
  plan_inferences(&c);
}
