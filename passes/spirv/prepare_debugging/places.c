// Finds the line and the scope of each op: from DebugLine and DebugScope, or else from OpLine and
// the function's name.
#include "preparer.h"

enum { FUNCTION = 20, LEXICAL_BLOCK = 21, DISCRIMINATOR = 22, LOCAL_VARIABLE = 26 };

// Where the operands of a declaration are.
typedef struct operand_places {
  size_t source, line, scope;
} operand_places;

static const operand_places in_named = {2, 3, 5}, in_block = {0, 1, 3};

static const weir_op *declaration_named(const weir_op *near, const weir_attr *name) {
  return weir_attr_is(name, &weir_symbol_attr_def) ? weir_symbol_lookup(near, name) : NULL;
}

const weir_op *weir_described_by(const weir_op *op, size_t index) {
  const weir_op *source =
      index < weir_op_operands(op).count ? weir_value_op(weir_op_operand(op, index)) : NULL;
  return weir_op_is(source, &weir_spirv_operand_op)
             ? declaration_named(op, weir_spirv_operand_value(source))
             : NULL;
}

const weir_attr *weir_debug_operand(const weir_op *declaration, size_t index) {
  enum { SET_AND_NUMBER = 2 };
  if (!weir_op_is(declaration, &weir_spirv_declaration_op)) return NULL;
  weir_attrs arguments = weir_attr_elements(weir_spirv_declaration_arguments(declaration));
  return SET_AND_NUMBER + index < arguments.count ? arguments.at[SET_AND_NUMBER + index] : NULL;
}

const weir_op *weir_debug_referent(const weir_op *declaration, size_t index) {
  return declaration_named(declaration, weir_debug_operand(declaration, index));
}

static weir_string text_at(const weir_op *declaration, size_t index) {
  const weir_attr *text = weir_debug_operand(declaration, index);
  return weir_attr_is(text, &weir_spirv_string_attr_def) ? weir_attr_params(text)->text
                                                         : weir_str("");
}

static weir_debug_entry read_entry(const weir_op *declaration, weir_debug_tag tag,
                                   operand_places places) {
  return (weir_debug_entry){.tag = tag,
                            .name = text_at(declaration, 0),
                            .file = text_at(weir_debug_referent(declaration, places.source), 0),
                            .line = weir_attr_int(weir_debug_operand(declaration, places.line)),
                            .number = weir_op_id(declaration)};
}

/// NULL for one that is in no function. Blocks that nest too deep for IR text join their parent.
static const weir_attr *read_scope(weir_preparer *p, const weir_op *declaration, unsigned depth) {
  if (!declaration || depth == WEIR_MAX_NESTING / 2) return NULL;
  const weir_attr *known = weir_map_get(&p->scopes, WEIR_KEY(declaration));
  if (known) return known;
  weir_debug_entry scope;
  switch (weir_spirv_debug_instruction(declaration)) {
  case FUNCTION: scope = read_entry(declaration, WEIR_TAG_FUNCTION, in_named); break;
  case LEXICAL_BLOCK:
    scope = read_entry(declaration, WEIR_TAG_BLOCK, in_block);
    scope.scope = read_scope(p, weir_debug_referent(declaration, in_block.scope), depth + 1);
    if (!scope.scope || !weir_may_nest_in(scope.scope)) return scope.scope;
    break;
  case DISCRIMINATOR: return read_scope(p, weir_debug_referent(declaration, 2), depth + 1);
  default: return NULL;
  }
  known = weir_debug_attr(p->context, scope);
  weir_map_put(p->arena, &p->scopes, WEIR_KEY(declaration), known);
  return known;
}

bool weir_may_nest_in(const weir_attr *scope) {
  unsigned depth = 0;
  for (; scope; scope = weir_debug_entry_of(scope).scope) depth++;
  return depth < WEIR_MAX_NESTING / 2;
}

weir_debug_entry weir_read_local_variable(weir_preparer *p, const weir_op *declaration) {
  enum { ARGUMENT_NUMBER = 7 };
  if (!declaration || weir_spirv_debug_instruction(declaration) != LOCAL_VARIABLE)
    return (weir_debug_entry){0};
  bool is_parameter = weir_debug_operand(declaration, ARGUMENT_NUMBER);
  weir_debug_entry variable =
      read_entry(declaration, is_parameter ? WEIR_TAG_PARAMETER : WEIR_TAG_VARIABLE, in_named);
  variable.scope = read_scope(p, weir_debug_referent(declaration, in_named.scope), 0);
  return variable.scope ? variable : (weir_debug_entry){0};
}

// ---- Locations

typedef struct locator {
  weir_preparer *p;
  const weir_attr *own;        ///< The function's scope.
  const weir_op *scope, *line; ///< The DebugScope and the DebugLine that hold, if any.
  weir_map columns;            ///< From a line to the last one that a call on it took.
} locator;

static weir_location at_line(const locator *l, const weir_attr *scope, int64_t line,
                             uint32_t column) {
  weir_context *ctx = l->p->context;
  return weir_scoped_location(
      ctx, weir_file_location(ctx, weir_debug_entry_of(scope).file, (uint32_t)line, column), scope);
}

/// Follows a chain of DebugInlinedAt, as an optimiser leaves it.
static weir_location within_callers(const locator *l, weir_location location, const weir_op *link) {
  for (unsigned depth = 0; depth < WEIR_MAX_NESTING / 2 && link &&
                           weir_spirv_debug_instruction(link) == WEIR_DEBUG_INLINED_AT;
       depth++, link = weir_debug_referent(link, 2)) {
    const weir_attr *scope = read_scope(l->p, weir_debug_referent(link, 1), 0);
    weir_location call =
        at_line(l, scope ? scope : l->own, weir_attr_int(weir_debug_operand(link, 0)),
                weir_op_id(link) % UINT16_MAX);
    location = weir_call_site_location(l->p->context, location, call);
  }
  return location;
}

static uint32_t number_at(const weir_op *op, size_t index) {
  uint64_t value = 0;
  if (index < weir_op_operands(op).count) weir_value_is_uint(weir_op_operand(op, index), &value);
  return (uint32_t)value;
}

/// A debugger tells the inlined copies of a function apart by the places of their calls, and
/// glslang gives no columns.
static uint32_t column_of_call(locator *l, weir_position position) {
  void **slot = weir_map_slot(l->p->arena, &l->columns, position.line);
  if (!*slot) *slot = WEIR_NEW(l->p->arena, uint32_t, 1);
  uint32_t *last = *slot;
  return *last = WEIR_MAX(*last + 1, position.column);
}

static weir_location location_of(locator *l, const weir_op *op) {
  weir_context *ctx = l->p->context;
  weir_location place = weir_op_location(op);
  if (l->line)
    place = weir_file_location(ctx, text_at(weir_described_by(l->line, 0), 0),
                               number_at(l->line, 1), number_at(l->line, 3));
  weir_position position = weir_location_position(ctx, place);
  l->p->has_lines |= position.line != 0;
  if (position.line && weir_op_has_trait(op, WEIR_CALL))
    place = weir_file_location(ctx, position.file, position.line, column_of_call(l, position));
  const weir_attr *scope = l->scope ? read_scope(l->p, weir_described_by(l->scope, 0), 0) : NULL;
  if (!scope) return weir_scoped_location(ctx, place, l->own);
  return within_callers(l, weir_scoped_location(ctx, place, scope), weir_described_by(l->scope, 1));
}

static const weir_attr *scope_of_function(weir_preparer *p, const weir_op *function) {
  weir_position position = weir_location_position(p->context, weir_op_location(function));
  weir_for_each_op_within (op, function) {
    if (!position.line) {
      weir_position later = weir_location_position(p->context, weir_op_location(op));
      if (later.line) position = later;
    }
    if (weir_spirv_debug_instruction(op) != WEIR_DEBUG_SCOPE || weir_described_by(op, 1)) continue;
    const weir_attr *scope = read_scope(p, weir_described_by(op, 0), 0);
    if (scope) return weir_function_around(scope);
  }
  weir_string name = weir_spirv_debug_name(function);
  if (!name.count) name = weir_attr_string(weir_symbol_name(function));
  name.count = strcspn(name.at, "("); // glslang adds the parameters' types.
  return weir_debug_attr(p->context, (weir_debug_entry){.tag = WEIR_TAG_FUNCTION,
                                                        .name = name,
                                                        .file = position.file,
                                                        .line = position.line,
                                                        .number = weir_op_id(function)});
}

void weir_locate_ops(weir_preparer *p, weir_op *function) {
  locator l = {.p = p, .own = scope_of_function(p, function)};
  int64_t line = weir_debug_entry_of(l.own).line;
  weir_op_set_location(function,
                       line ? at_line(&l, l.own, line, 0)
                            : weir_scoped_location(p->context, weir_op_location(function), l.own));
  weir_for_each_block (block, weir_op_region(function, 0)) {
    l.scope = l.line = NULL;
    weir_for_each_op (op, block) {
      switch (weir_spirv_debug_instruction(op)) {
      case WEIR_DEBUG_SCOPE: l.scope = op; break;
      case WEIR_DEBUG_NO_SCOPE: l.scope = NULL; break;
      case WEIR_DEBUG_LINE: l.line = op; break;
      case WEIR_DEBUG_NO_LINE: l.line = NULL; break;
      default: break;
      }
      weir_op_set_location(op, location_of(&l, op));
    }
  }
}
