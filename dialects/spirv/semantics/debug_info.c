// Keeps the debug instructions right as code is inlined and variables become values.
//
// DebugScope and DebugLine cover what follows them in their block, so code that continues after an
// inlined call repeats them. A call that is to be inlined names its DebugInlinedAt in an attribute,
// and each scope in the copy gets that as the end of its own chain.
#include "semantics.h"
#include <inttypes.h>
#include <stdio.h>

static const char inlined_at_key[] = "spirv.inlined_at";

// The arguments of a spirv.Declaration that is a DebugInlinedAt.
enum { SET, NUMBER, LINE, SCOPE, OUTER };

static bool is_non_semantic(const weir_attr *set) {
  static const char any_version[] = "NonSemantic.Shader.DebugInfo.";
  return strncmp(weir_attr_string(set).at, any_version, sizeof any_version - 1) == 0;
}

static bool is_debug_set(const weir_attr *set) {
  if (!weir_attr_is(set, &weir_string_attr_def)) return false;
  const char *name = weir_attr_string(set).at;
  return is_non_semantic(set) || strcmp(name, "OpenCL.DebugInfo.100") == 0 ||
         strcmp(name, "DebugInfo") == 0;
}

static weir_attrs arguments_of(const weir_op *declaration) {
  return weir_attr_elements(weir_spirv_declaration_arguments(declaration));
}

int64_t weir_spirv_debug_instruction(const weir_op *op) {
  weir_attrs head = {0};
  if (weir_op_is(op, &weir_spirv_ext_inst_op)) head = weir_op_attr_fields(op);
  else if (weir_op_is(op, &weir_spirv_declaration_op)) head = arguments_of(op);
  return head.count > NUMBER && is_debug_set(head.at[SET]) ? weir_attr_int(head.at[NUMBER]) : -1;
}

bool weir_spirv_describes_only_when_used(const weir_op *declaration) {
  // Types come first, then functions, scopes, local variables and expressions.
  enum { NONE = 0, FIRST_TYPE = 2, EXPRESSION = 31, MATRIX_TYPE = 108 };
  int64_t number = weir_spirv_debug_instruction(declaration);
  return number == NONE || number == MATRIX_TYPE ||
         (number >= FIRST_TYPE && number <= EXPRESSION && number != WEIR_DEBUG_GLOBAL_VARIABLE);
}

/// What an operand that is no value names, or NULL.
static const weir_attr *named_by(const weir_op *op, size_t index) {
  const weir_op *source =
      index < weir_op_operands(op).count ? weir_value_op(weir_op_operand(op, index)) : NULL;
  return weir_op_is(source, &weir_spirv_operand_op) ? weir_op_attr_field(source, 0) : NULL;
}

bool weir_spirv_is_stale_debug_info(const weir_op *op, const weir_op *function) {
  int64_t number = weir_spirv_debug_instruction(op);
  if (weir_op_operands(op).count < 2) return false;
  const weir_attr *named = named_by(op, 1);
  if (number == WEIR_DEBUG_FUNCTION_DEFINITION)
    return weir_attr_is(named, &weir_symbol_attr_def) && weir_symbol_lookup(op, named) != function;
  if (number != WEIR_DEBUG_DECLARE || named) return false;
  const weir_value *memory = weir_op_operand(op, 1);
  return weir_value_op(memory) ? !weir_spirv_variable_of(memory)
                               : weir_value_block(memory) != weir_op_body(function);
}

// ---- Places

void weir_spirv_follow_debug_place(weir_debug_place *place, const weir_op *op) {
  switch (weir_spirv_debug_instruction(op)) {
  case WEIR_DEBUG_SCOPE: place->scope = op; break;
  case WEIR_DEBUG_NO_SCOPE: place->scope = NULL; break;
  case WEIR_DEBUG_LINE: place->line = op; break;
  case WEIR_DEBUG_NO_LINE: place->line = NULL; break;
  default: break;
  }
}

static const weir_attr *word_attr(weir_context *ctx, int64_t word) {
  return weir_integer_attr(weir_integer_type(ctx, 32), word);
}

static void repeat_marker(weir_builder *b, const weir_op *marker, const weir_attr *set,
                          int64_t ending) {
  if (marker) weir_clone(b, marker, NULL);
  else if (set)
    weir_build(b, &(weir_op_spec){.def = &weir_spirv_ext_inst_op,
                                  .attrs = WEIR_ATTRS(set, word_attr(b->context, ending))});
}

/// Finds the declaration again by its name, unless that is taken by something else.
static const weir_attr *declare(const weir_op *near, const char *stem, weir_attrs arguments) {
  weir_context *ctx = weir_op_context(near);
  const weir_attr *list = weir_array_attr(ctx, arguments);
  const weir_attr *name = weir_string_attr(ctx, weir_str(stem));
  const weir_op *known = weir_symbol_lookup(near, name);
  if (weir_op_is(known, &weir_spirv_declaration_op) &&
      weir_spirv_declaration_arguments(known) == list)
    return weir_symbol_attr(name);
  name = weir_symbol_unique_name(near, weir_str(stem));
  const weir_op *module = weir_op_ancestor(near, WEIR_SYMBOL_TABLE);
  weir_builder b = weir_builder_before(weir_block_first_op(weir_op_body(module)));
  b.location = weir_op_location(module);
  const weir_attr *opcode =
      weir_enum_attr(ctx, &weir_spirv_opcode_attr_def, WEIR_SPIRV_OPCODE_EXT_INST);
  const weir_attr *type = weir_type_attr(weir_none_type(ctx));
  weir_build(&b, &(weir_op_spec){.def = &weir_spirv_declaration_op,
                                 .attrs = WEIR_ATTRS(opcode, list, type, name)});
  return weir_symbol_attr(name);
}

const weir_attr *weir_spirv_no_debug_info(const weir_op *description) {
  const weir_attr *none = weir_spirv_literal_attr(weir_op_context(description), 0);
  return declare(description, "spirv_no_info", WEIR_ATTRS(arguments_of(description).at[SET], none));
}

/// `link` is the DebugInlinedAt within the callee that it stands for, or the call itself.
static const weir_attr *declare_inlined_at(const weir_op *call, const weir_op *link,
                                           weir_attrs arguments) {
  char stem[48];
  snprintf(stem, sizeof stem, "spirv_call_%" PRIu32 "_%" PRIu32, weir_op_id(call),
           weir_op_id(link));
  return declare(call, stem, arguments);
}

void weir_spirv_mark_call_place(weir_op *call, weir_debug_place place,
                                const weir_attr *callee_set) {
  weir_builder b = weir_builder_after(call);
  repeat_marker(&b, place.scope, callee_set, WEIR_DEBUG_NO_SCOPE);
  repeat_marker(&b, place.line, callee_set && is_non_semantic(callee_set) ? callee_set : NULL,
                WEIR_DEBUG_NO_LINE);
  if (!place.scope || !callee_set || !named_by(place.scope, 0)) return;

  uint64_t line = weir_location_position(b.context, weir_op_location(call)).line;
  if (place.line && weir_op_operands(place.line).count > 1)
    weir_value_is_uint(weir_op_operand(place.line, 1), &line);
  const weir_attr *set = weir_op_attr_field(place.scope, SET);
  const weir_attr *arguments[] = {
      [SET] = set,
      [NUMBER] = weir_spirv_literal_attr(b.context, WEIR_DEBUG_INLINED_AT),
      [LINE] = is_non_semantic(set) ? word_attr(b.context, (int64_t)line)
                                    : weir_spirv_literal_attr(b.context, (uint32_t)line),
      [SCOPE] = named_by(place.scope, 0),
      [OUTER] = named_by(place.scope, 1)};
  weir_attrs given = {arguments, arguments[OUTER] ? OUTER + 1 : OUTER};
  weir_op_set_attr(call, inlined_at_key, declare_inlined_at(call, call, given));
}

/// A copy of the chain of DebugInlinedAt from `inner` outward that goes on to the place of `call`.
static const weir_attr *extend_chain(const weir_attr *inner, const weir_op *call, unsigned depth) {
  const weir_op *link = weir_attr_is(inner, &weir_symbol_attr_def) && depth < WEIR_MAX_NESTING
                            ? weir_symbol_lookup(call, inner)
                            : NULL;
  if (weir_spirv_debug_instruction(link) != WEIR_DEBUG_INLINED_AT ||
      arguments_of(link).count < OUTER)
    return weir_op_attr(call, inlined_at_key);
  weir_attrs old = arguments_of(link);
  const weir_attr *outer = extend_chain(old.count > OUTER ? old.at[OUTER] : NULL, call, depth + 1);
  return declare_inlined_at(
      call, link, WEIR_ATTRS(old.at[SET], old.at[NUMBER], old.at[LINE], old.at[SCOPE], outer));
}

void weir_spirv_adapt_debug_info(weir_op *copy, const weir_op *call) {
  if (!weir_op_extra_attrs(call) || !weir_op_attr(call, inlined_at_key)) return;
  if (weir_op_has_trait(copy, WEIR_CALL) && weir_op_attr(copy, inlined_at_key))
    weir_op_set_attr(copy, inlined_at_key,
                     extend_chain(weir_op_attr(copy, inlined_at_key), call, 0));
  if (weir_spirv_debug_instruction(copy) != WEIR_DEBUG_SCOPE || !named_by(copy, 0)) return;
  weir_builder b = weir_builder_before(copy);
  weir_value *place =
      weir_spirv_operand(&b, weir_none_type(b.context), extend_chain(named_by(copy, 1), call, 0));
  if (b.status == WEIR_OK)
    weir_op_set_operand_field(copy, 0, WEIR_VALUES(weir_op_operand(copy, 0), place));
}

// ---- Variables

/// A DebugDeclare, for other memory. It gets its own constants, which need not dominate `b`.
static weir_op *redeclare(weir_builder *b, const weir_op *declaration, weir_value *subject) {
  weir_values operands = weir_op_operands(declaration);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_op *source = weir_value_op(operands.at[i]);
    if (i != 1 && (!weir_op_has_trait(source, WEIR_PURE) || weir_op_operands(source).count))
      return NULL;
  }
  if (operands.count < 3) return NULL;
  weir_op *copy = weir_clone(b, declaration, NULL);
  weir_builder ahead = weir_builder_before(copy);
  for (size_t i = 0; i < operands.count; i++)
    weir_op_set_operand(
        copy, i,
        i == 1 ? subject
               : weir_op_result(weir_clone(&ahead, weir_value_op(operands.at[i]), NULL), 0));
  return copy;
}

void weir_spirv_describe_value(weir_builder *b, const weir_op *declaration, weir_value *value) {
  weir_op *description = redeclare(b, declaration, value);
  if (description)
    weir_op_set_attr_field(description, NUMBER, word_attr(b->context, WEIR_DEBUG_VALUE));
}

void weir_spirv_describe_part(weir_builder *b, const weir_op *declaration, weir_value *variable,
                              size_t index) {
  weir_value *operands[WEIR_MAX_NESTING];
  size_t count = weir_op_operands(declaration).count;
  if (!is_non_semantic(weir_op_attr_field(declaration, SET)) || count >= WEIR_COUNT_OF(operands))
    return;
  operands[count] = weir_spirv_constant_int(b, weir_integer_type(b->context, 32), (int64_t)index);
  weir_op *part = redeclare(b, declaration, variable);
  if (!part) return;
  for (size_t i = 0; i < count; i++) operands[i] = weir_op_operand(part, i);
  weir_op_set_operand_field(part, 0, (weir_values){operands, count + 1});
}
