// Checks and infers the types of regular ops from their signatures, and checks their masks.
#include "signature.h"

#include "type_classes.h"

#include <weir/internal/containers.h>

#include "signatures.inc"

const weir_spirv_signature *weir_spirv_signature_of(const weir_op_def *def) {
  return &signatures[((const weir_spirv_instruction *)def->data)->signature];
}

weir_status weir_spirv_require_type(const weir_op *op, const char *what, const weir_type *actual,
                                    const weir_type *wanted) {
  if (actual == wanted) return WEIR_OK;
  return weir_op_error(op, "%s must be %s, not %s", what, weir_type_text(wanted),
                       weir_type_text(actual));
}

// ---- Relations

static const weir_type *pointee_or_image(const weir_type *type) {
  if (!weir_spirv_accepts_sampled_image(type)) return weir_spirv_pointee(type);
  return weir_attr_type(weir_spirv_type_operands(type).at[0]);
}

static const weir_type *default_type(weir_spirv_relation_kind kind, const weir_type *source) {
  switch (kind) {
  case WEIR_SPIRV_SAME:
  case WEIR_SPIRV_SAME_BUT_SIGN:
  case WEIR_SPIRV_SHAPE_OR_SAME: return source;
  case WEIR_SPIRV_BOOLS: return weir_bool_shaped_like(source);
  case WEIR_SPIRV_COMPONENT:
    return weir_spirv_is_composite(source) ? weir_spirv_element_type(source, 0) : source;
  case WEIR_SPIRV_POINTEE: return pointee_or_image(source);
  default: return NULL;
  }
}

bool weir_spirv_same_shape(const weir_type *a, const weir_type *b) {
  if (weir_bit_width(a) || weir_bit_width(b)) return weir_bit_width(a) && weir_bit_width(b);
  return weir_spirv_foreign_component(a) || weir_spirv_foreign_component(b) ||
         weir_element_count(a) == weir_element_count(b);
}

static bool holds(weir_spirv_relation_kind kind, const weir_type *type, const weir_type *source) {
  if (type == default_type(kind, source)) return true;
  switch (kind) {
  case WEIR_SPIRV_SAME_BUT_SIGN:
    return weir_spirv_same_shape(type, source) && weir_bit_width(weir_spirv_scalar_of(type)) ==
                                                      weir_bit_width(weir_spirv_scalar_of(source));
  case WEIR_SPIRV_SHAPE:
  case WEIR_SPIRV_SHAPE_OR_SAME: return weir_spirv_same_shape(type, source);
  case WEIR_SPIRV_BOOLS:
    return weir_spirv_foreign_component(source) && weir_spirv_accepts_bools(type);
  case WEIR_SPIRV_POINTEE: return !pointee_or_image(source);
  default: return false;
  }
}

static const char *place_name(const weir_op *op, size_t place) {
  const weir_op_def *def = weir_op_def_of(op);
  return place == WEIR_SPIRV_RESULT ? def->results.at[0].name : def->operands.at[place].name;
}

WEIR_OUT_OF_LINE static weir_status report_relation(const weir_op *op, size_t place,
                                                    weir_spirv_relation relation,
                                                    const weir_type *type,
                                                    const weir_type *source) {
  static const char *const demands[] = {
      [WEIR_SPIRV_SAME] = "have the type of",
      [WEIR_SPIRV_SAME_BUT_SIGN] = "have the width and components of",
      [WEIR_SPIRV_BOOLS] = "have a bool for each component of",
      [WEIR_SPIRV_SHAPE] = "have as many components as",
      [WEIR_SPIRV_SHAPE_OR_SAME] = "have as many components as",
      [WEIR_SPIRV_COMPONENT] = "have the element type of",
      [WEIR_SPIRV_POINTEE] = "have the type behind",
  };
  return weir_op_error(op, "'%s' must %s '%s' (%s), but is %s", place_name(op, place),
                       demands[relation.kind], place_name(op, relation.source),
                       weir_type_text(source), weir_type_text(type));
}

static const weir_type *type_at(const weir_op *op, weir_values operands, size_t place) {
  if (place == WEIR_SPIRV_RESULT) return weir_spirv_output_type(op);
  return place < operands.count ? weir_value_type(operands.at[place]) : NULL;
}

static weir_status check_relations(const weir_op *op, const weir_spirv_signature *signature) {
  weir_values operands = weir_op_operands(op);
  for (size_t place = 0; place <= WEIR_SPIRV_RESULT; place++) {
    weir_spirv_relation relation = signature->relations[place];
    const weir_type *type = relation.kind ? type_at(op, operands, place) : NULL;
    if (!type) continue;
    const weir_type *source = type_at(op, operands, relation.source);
    if (!holds(relation.kind, type, source))
      return report_relation(op, place, relation, type, source);
  }
  return WEIR_OK;
}

// ---- Defaults

static const weir_type **place_in(weir_spirv_op_types *types, size_t place) {
  if (place == WEIR_SPIRV_RESULT) return &types->result;
  return place < types->operand_count ? &types->operands[place] : NULL;
}

static void apply_relation(weir_spirv_op_types *types, size_t place, weir_spirv_relation relation) {
  const weir_type **type = place_in(types, place), **source = place_in(types, relation.source);
  if (!relation.kind || !type || !source) return;
  if (!*type && *source) *type = default_type(relation.kind, *source);
  if (!*source && relation.kind <= WEIR_SPIRV_SAME_BUT_SIGN) *source = *type;
}

static void apply_only_type(weir_context *ctx, const weir_field *field, const weir_type **type) {
  if (!*type && field->constraint->only_type) *type = field->constraint->only_type(ctx);
}

void weir_spirv_complete_types(weir_context *ctx, const weir_op_def *def,
                               weir_spirv_op_types *types) {
  for (size_t i = 0; i < def->operands.count && i < types->operand_count; i++)
    apply_only_type(ctx, &def->operands.at[i], &types->operands[i]);
  if (def->results.count) apply_only_type(ctx, &def->results.at[0], &types->result);

  // The result comes first too, since it may be the only type that is known.
  const weir_spirv_relation *relations = weir_spirv_signature_of(def)->relations;
  apply_relation(types, WEIR_SPIRV_RESULT, relations[WEIR_SPIRV_RESULT]);
  for (size_t place = 0; place <= WEIR_SPIRV_RESULT; place++)
    apply_relation(types, place, relations[place]);
}

const weir_type *weir_spirv_infer_instruction(weir_context *ctx, const weir_op_spec *spec) {
  (void)ctx;
  weir_spirv_relation relation = weir_spirv_signature_of(spec->def)->relations[WEIR_SPIRV_RESULT];
  if (relation.source >= spec->operands.count) return NULL;
  return default_type(relation.kind, weir_value_type(spec->operands.at[relation.source]));
}

// ---- Masks with parameters

static weir_status check_memory_access(const weir_op *op, weir_spirv_slot slot) {
  const weir_attr *const *fields = weir_op_attr_fields(op).at + slot.field;
  uint32_t mask = (uint32_t)weir_attr_int(fields[0]),
           alignment = (uint32_t)weir_attr_int(fields[1]);
  bool is_aligned = mask & WEIR_SPIRV_MEMORY_ACCESS_ALIGNED;
  if (is_aligned != (fields[1] != NULL))
    return weir_op_error(op, "must have an alignment exactly if its memory access is Aligned");
  if (is_aligned && (!alignment || alignment & (alignment - 1)))
    return weir_op_error(op, "alignment %u is not a power of two", alignment);
  if (!fields[2]) return WEIR_OK;

  size_t wanted = weir_spirv_parameter_count(&weir_spirv_memory_access_attr_def, mask) - is_aligned;
  size_t given = weir_attr_elements(fields[2]).count;
  if (given == wanted) return WEIR_OK;
  return weir_op_error(op, "has %zu memory ids, but its memory access takes %zu", given, wanted);
}

static weir_status check_mask_arguments(const weir_op *op, weir_spirv_slot mask,
                                        weir_spirv_slot arguments) {
  const weir_attr *value = weir_op_attr_field(op, mask.field);
  size_t wanted =
      weir_spirv_parameter_count(weir_spirv_slot_enum(mask), (uint32_t)weir_attr_int(value));
  size_t given = weir_op_operand_field(op, arguments.field).count;
  if (given == wanted) return WEIR_OK;
  return weir_op_error(op, "has %zu operands for '%s', which takes %zu", given,
                       weir_op_def_of(op)->attrs.at[mask.field].name, wanted);
}

static bool holds_mask_arguments(const weir_op_def *def, weir_spirv_slot slot) {
  return slot.encoding == WEIR_SPIRV_ENCODE_VALUE && slot.arity == WEIR_VARIADIC &&
         strcmp(def->operands.at[slot.field].name, "operand_arguments") == 0;
}

static weir_status check_masks(const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  weir_spirv_slots slots = weir_spirv_instruction_slots(def->data);
  weir_status status = WEIR_OK;
  for (size_t i = 0; i < slots.count && status == WEIR_OK; i++) {
    if (slots.at[i].encoding == WEIR_SPIRV_ENCODE_MEMORY_ACCESS)
      status = check_memory_access(op, slots.at[i]);
    else if (holds_mask_arguments(def, slots.at[i]))
      status = check_mask_arguments(op, slots.at[i - 1], slots.at[i]);
  }
  return status;
}

weir_status weir_spirv_verify_instruction(const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  const weir_spirv_signature *signature = weir_spirv_signature_of(def);
  if (check_relations(op, signature) != WEIR_OK) return WEIR_FAILED;
  if (def->attrs.count && check_masks(op) != WEIR_OK) return WEIR_FAILED;
  return signature->check ? signature->check(op) : WEIR_OK;
}
