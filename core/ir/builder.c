// The builder: infers an op's result types and checks it before it enters the IR.
#include "ir/storage.h"

weir_builder weir_builder_at_end(weir_block *block, weir_location location) {
  return (weir_builder){.context = block->module->context, .block = block, .location = location};
}

weir_builder weir_builder_before(weir_op *op) {
  weir_builder b = weir_builder_at_end(op->block, op->location);
  b.before = op;
  if (op->placeholder) b.status = WEIR_FAILED;
  return b;
}

weir_builder weir_builder_after(weir_op *op) {
  weir_builder b = weir_builder_before(op);
  b.before = op->next;
  return b;
}

void weir_builder_move_to_end(weir_builder *b, weir_block *block) {
  b->block = block;
  b->before = NULL;
}

void weir_builder_move_before(weir_builder *b, weir_op *op) {
  b->block = op->block;
  b->before = op;
}

static weir_op *give_up(weir_builder *b) {
  b->status = WEIR_FAILED;
  return weir_module_placeholder(b->block->module);
}

weir_value *weir_builder_fail(weir_builder *b, const char *format, ...) {
  if (b->status != WEIR_FAILED) {
    va_list arguments;
    va_start(arguments, format);
    weir_vreport(b->context, WEIR_ERROR, b->location, format, arguments);
    va_end(arguments);
  }
  return op_results(give_up(b))[0];
}

static weir_op *refuse(weir_builder *b, const weir_op_def *def, const char *fault) {
  return result_op(weir_builder_fail(b, "'%s' op %s", def->name, fault));
}

// What would make inference unsafe.
static const char *input_fault(const weir_builder *b, const weir_op_spec *spec) {
  if (spec->attrs.count > spec->def->attrs.count) return "was given too many attributes";
  if (spec->def->results.count > WEIR_MAX_FIELDS) return "is defined with too many result fields";
  const weir_op *placeholder = b->block->module->placeholder;
  for (size_t i = 0; i < spec->operands.count; i++) {
    if (!spec->operands.at[i]) return "was given NULL as an operand";
    if (placeholder && spec->operands.at[i] == op_results(placeholder)[0])
      return "was given the result of a builder that had failed";
    if (spec->operands.at[i]->type && spec->operands.at[i]->type->base.context != b->context)
      return "was given an operand of another context";
  }
  for (size_t i = 0; i < spec->results.count; i++)
    if (spec->results.at[i] && spec->results.at[i]->base.context != b->context)
      return "was given a type of another context";
  for (size_t i = 0; i < spec->attrs.count; i++)
    if (spec->attrs.at[i] && spec->attrs.at[i]->base.context != b->context)
      return "was given an attribute of another context";
  return NULL;
}

static weir_op *refuse_inference(weir_builder *b, const weir_op_spec *spec) {
  weir_text_buffer fault = {.arena = weir_arena_create(b->context)};
  weir_append_format(&fault, "has no result type for operands (");
  for (size_t i = 0; i < spec->operands.count; i++)
    weir_append_format(&fault, "%s%s", i ? ", " : "", weir_type_text(spec->operands.at[i]->type));
  weir_append_format(&fault, ")");
  weir_op *placeholder = refuse(b, spec->def, fault.at);
  weir_arena_destroy(fault.arena);
  return placeholder;
}

static weir_op *insert(weir_builder *b, const weir_op_kind *kind, const weir_op_spec *spec) {
  weir_block *block = b->before ? b->before->block : b->block; // The block may have been split.
  weir_op *op = weir_op_allocate(kind, spec, b->location, block);
  if (weir_verify_op_alone(op) != WEIR_OK) {
    weir_op_detach(op);
    weir_op_free(op);
    return give_up(b);
  }
  weir_op_link(op, block, b->before);
  note_creation(op);
  return op;
}

weir_op *weir_build_inferring(weir_builder *b, const weir_op_spec *spec, const weir_type **types) {
  if (b->status == WEIR_FAILED) return give_up(b);
  const char *fault = input_fault(b, spec);
  if (fault) return refuse(b, spec->def, fault);
  const weir_op_kind *kind = weir_op_kind_of(b->context, spec->def);
  if (!types) return insert(b, kind, spec);

  weir_fields fields = spec->def->results;
  for (size_t i = 0; i < fields.count; i++) {
    if (types[i] || fields.at[i].arity != WEIR_ONE) continue;
    types[i] = weir_infer_result(kind, spec, i, types);
    if (!types[i]) return refuse_inference(b, spec);
  }
  weir_op_spec complete = *spec;
  complete.results = (weir_types){types, 0};
  for (size_t i = 0; i < fields.count; i++)
    if (types[i]) types[complete.results.count++] = types[i];
  return insert(b, kind, &complete);
}

weir_op *weir_build(weir_builder *b, const weir_op_spec *spec) {
  if (spec->results.count) return weir_build_inferring(b, spec, NULL);
  const weir_type *types[WEIR_MAX_FIELDS];
  for (size_t i = 0; i < spec->def->results.count && i < WEIR_MAX_FIELDS; i++) types[i] = NULL;
  return weir_build_inferring(b, spec, types);
}

weir_op *weir_build_like(weir_builder *b, const weir_op *op, weir_values operands,
                         weir_types results) {
  weir_op_spec spec = {.def = op->kind->def,
                       .operands = operands,
                       .operand_segments = weir_op_operand_segments(op),
                       .results = results,
                       .attrs = weir_op_attr_fields(op),
                       .extra_attrs = op_extra_attrs(op),
                       .region_count = op_region_count(op)};
  return weir_build(b, &spec);
}
