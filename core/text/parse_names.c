// The names of values and blocks, which may be used ahead of their definitions.
//
// All regions within one isolated op share a table of value names. A name stays in it when its
// region ends, and is only marked as undefined.
#include "parser.h"

typedef struct forward_use {
  weir_operand_name name;
  weir_value *value; ///< NULL once the definition has replaced it.
  struct forward_use *next_of_name;
} forward_use;

typedef struct weir_value_name {
  weir_value *first;
  uint32_t count; ///< 0 while undefined.
  uint32_t id;
  weir_location location;
  forward_use *forward_uses;
  struct weir_value_name *defined_before;
} value_name;

typedef struct weir_value_scope {
  weir_arena *arena;
  weir_string_map names;
  weir_map forward_by_result;
  WEIR_VECTOR(forward_use *) forward_uses;
  const weir_region_scope *owner;
} value_scope;

typedef struct weir_block_name {
  weir_string name;
  weir_block *block;
  weir_location first_use;
  bool is_defined;
} block_name;

// ---- Scopes

void weir_scope_enter(weir_parser *p, weir_region_scope *scope, weir_region *region,
                      bool is_isolated) {
  *scope = (weir_region_scope){.region = region, .outer = p->scope};
  if (is_isolated) {
    weir_arena *arena = weir_arena_create(p->ctx);
    scope->values = WEIR_NEW(arena, value_scope, 1);
    *scope->values = (value_scope){.arena = arena, .owner = scope};
  } else {
    scope->values = p->scope->values;
  }
  p->scope = scope;
}

static bool is_defined_outside(const value_scope *values, weir_string name) {
  for (const weir_region_scope *scope = values->owner->outer; scope; scope = scope->outer) {
    const value_name *found = weir_string_map_get(&scope->values->names, name);
    if (found && found->count) return true;
  }
  return false;
}

static void check_values_defined(weir_parser *p, const value_scope *values) {
  for (size_t i = 0; i < values->forward_uses.count && !weir_failed(p); i++) {
    const forward_use *use = values->forward_uses.at[i];
    if (!use->value) continue;
    bool is_outside = is_defined_outside(values, use->name.name);
    weir_error_at(p, use->name.location, "use of undeclared SSA value name '%.*s'%s",
                  WEIR_QUOTE(use->name.name),
                  is_outside ? ": an isolated op cannot use a value defined outside it" : "");
  }
}

void weir_scope_leave(weir_parser *p) {
  weir_region_scope *scope = p->scope;
  for (size_t i = 0; i < scope->block_names.count; i++) {
    const block_name *block = scope->block_names.at[i];
    if (!block->is_defined)
      weir_error_at(p, block->first_use, "reference to an undefined block '%.*s'",
                    WEIR_QUOTE(block->name));
  }
  p->scope = scope->outer;
  if (scope->values->owner == scope) {
    check_values_defined(p, scope->values);
    weir_arena_destroy(scope->values->arena);
    return;
  }
  for (value_name *name = scope->last_defined; name; name = name->defined_before) name->count = 0;
}

// ---- Values

static value_name *find_value_name(value_scope *values, weir_string text) {
  void **slot = weir_string_map_slot(values->arena, &values->names, text);
  if (*slot) return *slot;
  value_name *name = WEIR_NEW(values->arena, value_name, 1);
  name->id = (uint32_t)values->names.count;
  *slot = name;
  return name;
}

static uint64_t result_key(const value_name *name, uint32_t result) {
  return (uint64_t)name->id << 32 | result;
}

static weir_value *defined_value(weir_parser *p, const value_name *name, weir_operand_name use) {
  if (use.result == 0) return name->first;
  if (use.result < name->count)
    return weir_op_result(weir_value_op(name->first), weir_value_index(name->first) + use.result);
  weir_error_at(p, use.location, "reference to invalid result number: '%.*s' has only %u",
                WEIR_QUOTE(use.name), name->count);
  return NULL;
}

static void resolve_forward_use(weir_parser *p, const value_name *name, forward_use *use) {
  weir_value *value = defined_value(p, name, use->name);
  if (weir_failed(p)) return;
  if (weir_value_type(value) != weir_value_type(use->value)) {
    weir_error_at(p, name->location, "definition of SSA value '%.*s' has type %s",
                  WEIR_QUOTE(use->name.name), weir_type_text(weir_value_type(value)));
    weir_report(p->ctx, WEIR_NOTE, use->name.location, "previously used here with type %s",
                weir_type_text(weir_value_type(use->value)));
    return;
  }
  weir_value_replace_uses(use->value, value);
  use->value = NULL;
}

void weir_define_values(weir_parser *p, weir_operand_name defined, weir_values values) {
  if (weir_failed(p)) return;
  value_name *name = find_value_name(p->scope->values, defined.name);
  if (name->count) {
    weir_error_at(p, defined.location, "redefinition of SSA value '%.*s'",
                  WEIR_QUOTE(defined.name));
    weir_report(p->ctx, WEIR_NOTE, name->location, "previously defined here");
    return;
  }
  name->first = values.at[0];
  name->count = (uint32_t)values.count;
  name->location = defined.location;
  name->defined_before = p->scope->last_defined;
  p->scope->last_defined = name;
  for (; name->forward_uses; name->forward_uses = name->forward_uses->next_of_name)
    resolve_forward_use(p, name, name->forward_uses);
}

static const forward_use *use_ahead(weir_parser *p, value_name *name, weir_operand_name used,
                                    const weir_type *type) {
  value_scope *values = p->scope->values;
  void **slot =
      weir_map_slot(values->arena, &values->forward_by_result, result_key(name, used.result));
  forward_use *use = *slot;
  if (use && use->value) return use;
  use = *slot = WEIR_NEW(values->arena, forward_use, 1);
  *use = (forward_use){used, weir_forward_value(p->module, type), name->forward_uses};
  name->forward_uses = use;
  weir_push(values->arena, &values->forward_uses, use);
  return use;
}

weir_value *weir_use_value(weir_parser *p, weir_operand_name used, const weir_type *type) {
  if (weir_failed(p)) return NULL;
  value_name *name = find_value_name(p->scope->values, used.name);
  if (!name->count && !type) {
    weir_error_at(p, used.location, "the type of '%.*s' cannot be inferred ahead of its definition",
                  WEIR_QUOTE(used.name));
    return NULL;
  }
  const forward_use *ahead = name->count ? NULL : use_ahead(p, name, used, type);
  weir_value *value = ahead ? ahead->value : defined_value(p, name, used);
  if (!value || !type || weir_value_type(value) == type) return value;
  weir_error_at(
      p, used.location, "use of value '%.*s' expects different type than prior uses: '%s' vs '%s'",
      WEIR_QUOTE(used.name), weir_type_text(type), weir_type_text(weir_value_type(value)));
  weir_report(p->ctx, WEIR_NOTE, ahead ? ahead->name.location : name->location, "prior use here");
  return NULL;
}

// ---- Blocks

static block_name *find_block_name(weir_parser *p) {
  if (!weir_at(p, '^')) {
    weir_expected(p, "a block name");
    return NULL;
  }
  weir_region_scope *scope = p->scope;
  weir_arena *arena = scope->values->arena;
  void **slot = weir_string_map_slot(arena, &scope->blocks, p->token.text);
  if (*slot) return *slot;
  block_name *name = *slot = WEIR_NEW(arena, block_name, 1);
  name->name = p->token.text;
  name->block = weir_block_create(scope->region, NULL);
  name->first_use = weir_parser_location(p);
  weir_push(arena, &scope->block_names, name);
  return name;
}

weir_block *weir_expect_block_use(weir_parser *p) {
  const block_name *name = find_block_name(p);
  weir_advance(p);
  return name ? name->block : NULL;
}

weir_block *weir_expect_block_definition(weir_parser *p) {
  block_name *name = find_block_name(p);
  if (name && name->is_defined)
    weir_parser_error(p, "redefinition of block '%.*s'", WEIR_QUOTE(name->name));
  if (!name || weir_failed(p)) return NULL;
  name->is_defined = true;
  if (weir_block_next(name->block)) weir_block_move(name->block, p->scope->region, NULL);
  weir_advance(p);
  return name->block;
}
