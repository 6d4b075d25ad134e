// Rebuilds the structs that a substitution changes.
//
// An identified struct keeps its body for ever, so one that leads to a change gets a new identity.
#include <weir/internal/spirv_substitution.h>

enum { MAX_LINKED_STRUCTS = 1024 };

// ---- Which types lead to a change. They may form cycles, so the news spreads backward.

typedef struct node {
  const weir_params *parts, *body;
  bool is_affected;
  WEIR_VECTOR(struct node *) holders;
} node;

typedef struct search {
  weir_spirv_substitution *owner;
  weir_arena *arena;
  WEIR_VECTOR(node *) unexplored, affected;
} search;

static bool changes(const weir_spirv_substitution *owner, const weir_attr *attr) {
  return owner->changes && owner->changes(attr, owner->core.data);
}

static node *reach(search *s, node *holder, const weir_type *type, const weir_attr *attr) {
  node **slot =
      (node **)weir_map_slot(s->arena, &s->owner->nodes, type ? WEIR_KEY(type) : WEIR_KEY(attr));
  if (!*slot) {
    *slot = WEIR_NEW(s->arena, node, 1);
    (*slot)->parts = type ? weir_type_params(type) : weir_attr_params(attr);
    (*slot)->body = type ? weir_type_body(type) : NULL;
    (*slot)->is_affected =
        attr ? changes(s->owner, attr) : s->owner->changes_type && s->owner->changes_type(type);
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

static bool is_affected(weir_spirv_substitution *owner, const weir_type *type) {
  search s = {.owner = owner, .arena = owner->core.arena};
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

static weir_attrs replace_in_list(weir_spirv_substitution *owner, weir_attrs list) {
  const weir_attr **replaced = WEIR_NEW(owner->core.arena, const weir_attr *, list.count);
  size_t count = 0;
  for (size_t i = 0; i < list.count; i++)
    if (!changes(owner, list.at[i]))
      replaced[count++] = weir_substitute_attr(&owner->core, list.at[i]);
  return (weir_attrs){replaced, count};
}

static weir_spirv_struct_body replace_in_body(weir_spirv_substitution *owner,
                                              const weir_type *type) {
  size_t count = weir_spirv_struct_member_types(type).count;
  weir_spirv_member *members = WEIR_NEW(owner->core.arena, weir_spirv_member, count);
  for (size_t i = 0; i < count; i++) {
    members[i] = weir_spirv_struct_member(type, i);
    // Those of a literal struct are its parameters, and so have been replaced.
    if (weir_spirv_struct_is_identified(type))
      members[i].type = weir_substitute_type(&owner->core, members[i].type);
    members[i].decorations = replace_in_list(owner, members[i].decorations);
  }
  weir_attrs decorations = replace_in_list(owner, weir_spirv_type_decorations(type));
  return (weir_spirv_struct_body){.members = members, .count = count, .decorations = decorations};
}

static const weir_type *fresh_identity(weir_spirv_substitution *owner, const weir_type *like) {
  weir_context *ctx = weir_type_context(like);
  weir_string name = weir_spirv_struct_name(like);
  void **slot =
      weir_map_slot(owner->core.arena, &owner->structs, WEIR_KEY(weir_string_attr(ctx, name)));
  if (!*slot) *slot = WEIR_NEW(owner->core.arena, uint32_t, 1);
  uint32_t *last = *slot;
  const weir_type *fresh;
  do fresh = weir_spirv_identified_struct_type(ctx, name, ++*last);
  while (weir_type_body(fresh));
  return fresh;
}

static const weir_type *replace_identified(weir_spirv_substitution *owner, const weir_type *type) {
  const weir_type *fresh = weir_map_get(&owner->structs, WEIR_KEY(type));
  if (fresh || owner->status != WEIR_OK || !is_affected(owner, type)) return fresh ? fresh : type;
  if (owner->struct_depth == MAX_LINKED_STRUCTS) {
    owner->status = weir_op_error(owner->current, "has a chain of more than %d structs to rebuild",
                                  MAX_LINKED_STRUCTS);
    return type;
  }
  fresh = fresh_identity(owner, type);
  weir_map_put(owner->core.arena, &owner->structs, WEIR_KEY(type), fresh);
  owner->struct_depth++;
  weir_spirv_struct_body body = replace_in_body(owner, type);
  owner->struct_depth--;
  weir_spirv_struct_set_body(fresh, &body);
  return fresh;
}

const weir_type *weir_spirv_substitute_struct(weir_spirv_substitution *owner,
                                              const weir_type *type) {
  if (!weir_type_is(type, &weir_spirv_struct_type_def)) return type;
  if (weir_spirv_struct_is_identified(type)) return replace_identified(owner, type);
  weir_spirv_struct_body body = replace_in_body(owner, type);
  return weir_spirv_struct_type(weir_type_context(type), &body);
}
