// Puts values in place of symbols in attributes and types.
//
// An identified struct keeps its body for ever, so one that leads to a known symbol gets a new
// identity.
#include "specializer.h"
#include <inttypes.h>

enum { MAX_LINKED_STRUCTS = 1024 };

const weir_attr *weir_known_value(const weir_symbol_replacer *r, const weir_attr *symbol) {
  if (!weir_attr_is(symbol, &weir_symbol_attr_def)) return NULL;
  return weir_map_get(&r->values, WEIR_KEY(weir_symbol_lookup(r->module, symbol)));
}

// ---- Which types lead to a known symbol. They may form cycles, so the news spreads backward.

typedef struct node {
  const weir_params *parts, *body;
  bool is_affected;
  WEIR_VECTOR(struct node *) holders;
} node;

typedef struct search {
  weir_symbol_replacer *r;
  weir_arena *arena;
  WEIR_VECTOR(node *) unexplored, affected;
} search;

static node *reach(search *s, node *holder, const weir_type *type, const weir_attr *attr) {
  node **slot =
      (node **)weir_map_slot(s->arena, &s->r->nodes, type ? WEIR_KEY(type) : WEIR_KEY(attr));
  if (!*slot) {
    *slot = WEIR_NEW(s->arena, node, 1);
    (*slot)->parts = type ? weir_type_params(type) : weir_attr_params(attr);
    (*slot)->body = type ? weir_type_body(type) : NULL;
    (*slot)->is_affected = weir_known_value(s->r, attr);
    weir_push(s->arena, &s->unexplored, *slot);
  }
  if (holder && (*slot)->is_affected) weir_push(s->arena, &s->affected, holder);
  else if (holder) weir_push(s->arena, &(*slot)->holders, holder);
  return *slot;
}

static void reach_parts(search *s, node *holder, const weir_params *parts) {
  for (size_t i = 0; parts && i < parts->types.count; i++)
    if (parts->types.at[i]) reach(s, holder, parts->types.at[i], NULL);
  for (size_t i = 0; parts && i < parts->attrs.count; i++)
    if (parts->attrs.at[i]) reach(s, holder, NULL, parts->attrs.at[i]);
}

static bool is_affected(weir_symbol_replacer *r, const weir_type *type) {
  search s = {.r = r, .arena = r->substitution.arena};
  const node *root = reach(&s, NULL, type, NULL);
  while (s.unexplored.count) {
    node *next = weir_pop(&s.unexplored);
    reach_parts(&s, next, next->parts);
    reach_parts(&s, next, next->body);
  }
  while (s.affected.count) {
    node *next = weir_pop(&s.affected);
    next->is_affected = true;
    while (next->holders.count) weir_push(s.arena, &s.affected, weir_pop(&next->holders));
  }
  return root->is_affected;
}

// ---- Rebuilding

static weir_attrs replace_in_list(weir_symbol_replacer *r, weir_attrs list) {
  const weir_attr **replaced = WEIR_NEW(r->substitution.arena, const weir_attr *, list.count);
  for (size_t i = 0; i < list.count; i++)
    replaced[i] = weir_substitute_attr(&r->substitution, list.at[i]);
  return (weir_attrs){replaced, list.count};
}

static weir_spirv_struct_body replace_in_body(weir_symbol_replacer *r, const weir_type *type) {
  size_t count = weir_spirv_struct_member_types(type).count;
  weir_spirv_member *members = WEIR_NEW(r->substitution.arena, weir_spirv_member, count);
  for (size_t i = 0; i < count; i++) {
    members[i] = weir_spirv_struct_member(type, i);
    members[i].type = weir_substitute_type(&r->substitution, members[i].type);
    members[i].decorations = replace_in_list(r, members[i].decorations);
  }
  weir_attrs decorations = replace_in_list(r, weir_spirv_type_decorations(type));
  return (weir_spirv_struct_body){.members = members, .count = count, .decorations = decorations};
}

static const weir_type *fresh_identity(weir_symbol_replacer *r, const weir_type *like) {
  weir_context *ctx = weir_type_context(like);
  weir_string name = weir_spirv_struct_name(like);
  void **slot =
      weir_map_slot(r->substitution.arena, &r->structs, WEIR_KEY(weir_string_attr(ctx, name)));
  if (!*slot) *slot = WEIR_NEW(r->substitution.arena, uint32_t, 1);
  uint32_t *last = *slot;
  const weir_type *fresh;
  do fresh = weir_spirv_identified_struct_type(ctx, name, ++*last);
  while (weir_type_body(fresh));
  return fresh;
}

static const weir_type *replace_identified(weir_symbol_replacer *r, const weir_type *type) {
  const weir_type *fresh = weir_map_get(&r->structs, WEIR_KEY(type));
  if (fresh || r->status != WEIR_OK || !is_affected(r, type)) return fresh ? fresh : type;
  if (r->struct_depth == MAX_LINKED_STRUCTS) {
    r->status = weir_op_error(r->current, "has a chain of more than %d structs to specialize",
                              MAX_LINKED_STRUCTS);
    return type;
  }
  fresh = fresh_identity(r, type);
  weir_map_put(r->substitution.arena, &r->structs, WEIR_KEY(type), fresh);
  r->struct_depth++;
  weir_spirv_struct_body body = replace_in_body(r, type);
  r->struct_depth--;
  weir_spirv_struct_set_body(fresh, &body);
  return fresh;
}

static void check_length(weir_symbol_replacer *r, const weir_attr *length) {
  if (r->status != WEIR_OK || !weir_attr_is(length, &weir_integer_attr_def)) return;
  int64_t count = weir_attr_int(length);
  if (weir_integer_signedness(weir_attr_type(length)) != WEIR_SIGNED)
    count = (int64_t)weir_zero_extend((uint64_t)count, weir_bit_width(weir_attr_type(length)));
  if (count < 1 || count > UINT32_MAX)
    r->status =
        weir_op_error(r->current, "has an array whose length is specialized to %" PRId64, count);
}

static const weir_type *replace_type(const weir_type *type, void *data) {
  if (weir_type_is(type, &weir_spirv_array_type_def))
    check_length(data, weir_spirv_type_spec_of(type).length);
  return weir_spirv_struct_is_identified(type) ? replace_identified(data, type) : type;
}

static const weir_attr *replace_attr(const weir_attr *attr, void *data) {
  const weir_attr *value = weir_known_value(data, attr);
  if (value) return value;
  const weir_attr_def *def = weir_attr_def_of(attr);
  bool is_given_by_id = def->cases.count && weir_attr_params(attr)->attrs.count &&
                        def != &weir_spirv_decoration_attr_def;
  return is_given_by_id ? weir_spirv_id_enum_attr(def, weir_spirv_id_enum_operand(attr)) : attr;
}

void weir_symbol_replacer_init(weir_symbol_replacer *r, weir_arena *arena, weir_op *module) {
  *r = (weir_symbol_replacer){.module = module};
  r->substitution =
      (weir_substitution){.arena = arena, .type = replace_type, .attr = replace_attr, .data = r};
}

weir_status weir_replace_symbols_within(weir_symbol_replacer *r, weir_op *op) {
  r->current = op;
  weir_substitute_within(&r->substitution, op);
  return r->status;
}
