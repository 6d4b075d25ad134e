// Makes and takes apart structs.
//
// A body has a type and an offset for each member. Its attributes are the struct's decorations,
// then each member's decorations and name. A literal struct has the body as its parameters. An
// identified one has its name and number, and no attributes.
#include "types.h"

enum { DECORATIONS, FIRST_MEMBER, ATTRS_PER_MEMBER = 2 };

// As in MLIR, only a literal struct sorts its decorations.
static const weir_attr *decoration_list(weir_context *ctx, weir_attrs decorations, bool sort) {
  return sort || !decorations.count ? weir_spirv_sorted_decorations(ctx, decorations)
                                    : weir_array_attr(ctx, decorations);
}

static weir_params body_params(weir_context *ctx, weir_arena *arena,
                               const weir_spirv_struct_body *body, bool is_literal) {
  size_t attr_count = FIRST_MEMBER + ATTRS_PER_MEMBER * body->count;
  int64_t *offsets = WEIR_NEW(arena, int64_t, body->count);
  const weir_type **types = WEIR_NEW(arena, const weir_type *, body->count);
  const weir_attr **attrs = WEIR_NEW(arena, const weir_attr *, attr_count);
  attrs[DECORATIONS] = decoration_list(ctx, body->decorations, is_literal);
  for (size_t i = 0; i < body->count; i++) {
    const weir_spirv_member *member = &body->members[i];
    const weir_attr **own = attrs + FIRST_MEMBER + ATTRS_PER_MEMBER * i;
    offsets[i] = member->offset;
    types[i] = member->type;
    own[0] = decoration_list(ctx, member->decorations, is_literal);
    own[1] = member->name.count ? weir_string_attr(ctx, member->name) : NULL;
  }
  return (weir_params){
      .ints = {offsets, body->count}, .types = {types, body->count}, .attrs = {attrs, attr_count}};
}

const weir_type *weir_spirv_struct_type(weir_context *ctx, const weir_spirv_struct_body *body) {
  weir_arena *arena = weir_arena_create(ctx);
  weir_params params = body_params(ctx, arena, body, true);
  const weir_type *type = weir_type_get(ctx, &weir_spirv_struct_type_def, &params);
  weir_arena_destroy(arena);
  return type;
}

const weir_type *weir_spirv_plain_struct_type(weir_context *ctx, weir_types members) {
  weir_arena *arena = weir_arena_create(ctx);
  weir_spirv_member *plain = WEIR_NEW(arena, weir_spirv_member, members.count);
  for (size_t i = 0; i < members.count; i++)
    plain[i] = (weir_spirv_member){.type = members.at[i], .offset = WEIR_SPIRV_NO_OFFSET};
  const weir_type *type = weir_spirv_struct_type(
      ctx, &(weir_spirv_struct_body){.members = plain, .count = members.count});
  weir_arena_destroy(arena);
  return type;
}

const weir_type *weir_spirv_identified_struct_type(weir_context *ctx, weir_string name,
                                                   uint32_t distinct) {
  return weir_type_get(ctx, &weir_spirv_struct_type_def,
                       &(weir_params){.ints = WEIR_INTS(distinct), .text = name});
}

bool weir_spirv_struct_set_body(const weir_type *type, const weir_spirv_struct_body *body) {
  weir_arena *arena = weir_arena_create(weir_type_context(type));
  weir_params params = body_params(weir_type_context(type), arena, body, false);
  bool agrees = weir_type_set_body(type, &params);
  weir_arena_destroy(arena);
  return agrees;
}

const weir_type *weir_spirv_named_struct_type(weir_context *ctx, weir_string name,
                                              uint32_t distinct,
                                              const weir_spirv_struct_body *body) {
  for (;; distinct++) {
    const weir_type *type = weir_spirv_identified_struct_type(ctx, name, distinct);
    if (weir_spirv_struct_set_body(type, body)) return type;
  }
}

bool weir_spirv_struct_is_identified(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_struct_type_def) && !weir_type_params(type)->attrs.count;
}

weir_string weir_spirv_struct_name(const weir_type *type) { return weir_type_params(type)->text; }

uint32_t weir_spirv_struct_distinct(const weir_type *type) {
  return weir_spirv_struct_is_identified(type) ? (uint32_t)weir_type_int_param(type, 0) : 0;
}

// NULL for another type, and for a struct that has no body yet.
static const weir_params *body_of(const weir_type *type) {
  if (!weir_type_is(type, &weir_spirv_struct_type_def)) return NULL;
  const weir_params *params = weir_type_params(type);
  return params->attrs.count ? params : weir_type_body(type);
}

weir_types weir_spirv_struct_member_types(const weir_type *type) {
  const weir_params *body = body_of(type);
  return body ? body->types : WEIR_NO_TYPES;
}

weir_attrs weir_spirv_struct_decorations(const weir_type *type) {
  const weir_params *body = body_of(type);
  return weir_attr_elements(body ? body->attrs.at[DECORATIONS] : NULL);
}

weir_spirv_member weir_spirv_struct_member(const weir_type *type, size_t index) {
  const weir_params *body = body_of(type);
  if (!body || index >= body->types.count)
    return (weir_spirv_member){.offset = WEIR_SPIRV_NO_OFFSET};
  const weir_attr *const *own = body->attrs.at + FIRST_MEMBER + ATTRS_PER_MEMBER * index;
  return (weir_spirv_member){.type = body->types.at[index],
                             .offset = body->ints.at[index],
                             .decorations = weir_attr_elements(own[0]),
                             .name = weir_attr_string(own[1])};
}
