// Makes each type and attribute exist once in its context.
#include "ir/storage.h"

static uint64_t hash_params(const void *def, const weir_params *params) {
  uint64_t hash = weir_hash_mix(params->ints.count, WEIR_KEY(def));
  for (size_t i = 0; i < params->ints.count; i++)
    hash = weir_hash_mix(hash, (uint64_t)params->ints.at[i]);
  for (size_t i = 0; i < params->types.count; i++)
    hash = weir_hash_mix(hash, WEIR_KEY(params->types.at[i]));
  for (size_t i = 0; i < params->attrs.count; i++)
    hash = weir_hash_mix(hash, WEIR_KEY(params->attrs.at[i]));
  return params->text.count ? weir_hash_bytes(hash, params->text) : hash;
}

static bool params_equal(const weir_params *a, const weir_params *b) {
  if (a->ints.count != b->ints.count || a->types.count != b->types.count ||
      a->attrs.count != b->attrs.count)
    return false;
  for (size_t i = 0; i < a->ints.count; i++)
    if (a->ints.at[i] != b->ints.at[i]) return false;
  for (size_t i = 0; i < a->types.count; i++)
    if (a->types.at[i] != b->types.at[i]) return false;
  for (size_t i = 0; i < a->attrs.count; i++)
    if (a->attrs.at[i] != b->attrs.at[i]) return false;
  return weir_string_equal(a->text, b->text);
}

static weir_params copy_params(weir_arena *arena, weir_params params) {
  params.ints.at = weir_arena_copy(arena, params.ints.at, params.ints.count, sizeof(int64_t));
  params.types.at = (const weir_type **)weir_arena_copy(arena, (const void *)params.types.at,
                                                        params.types.count, sizeof(void *));
  params.attrs.at = (const weir_attr **)weir_arena_copy(arena, (const void *)params.attrs.at,
                                                        params.attrs.count, sizeof(void *));
  char *text = params.text.count ? weir_arena_alloc(arena, params.text.count + 1, 1) : NULL;
  params.text.at = text ? memcpy(text, params.text.at, params.text.count) : "";
  return params;
}

static void grow(weir_arena *arena, weir_uniquer *uniquer) {
  size_t capacity = uniquer->capacity ? 2 * uniquer->capacity : 256;
  weir_uniqued **table = WEIR_NEW(arena, weir_uniqued *, capacity);
  for (size_t i = 0; i < uniquer->capacity; i++) {
    weir_uniqued *entry = uniquer->table[i];
    if (!entry) continue;
    size_t index = entry->hash & (capacity - 1);
    while (table[index]) index = (index + 1) & (capacity - 1);
    table[index] = entry;
  }
  weir_arena_release(arena, (void *)uniquer->table, uniquer->capacity * sizeof *table);
  uniquer->table = table;
  uniquer->capacity = capacity;
}

static void inherit(weir_uniqued *whole, const weir_uniqued *part) {
  if (part->depth >= whole->depth) whole->depth = part->depth + (part->depth < UINT16_MAX);
  whole->may_hold_symbols |= part->may_hold_symbols;
}

static void describe(weir_uniqued *entry, bool is_type) {
  const weir_params *params = &entry->params;
  entry->depth = 1;
  if (is_type) ((weir_type *)entry)->bit_width = weir_find_bit_width((weir_type *)entry);
  // A type with a name and no parts may yet be given a body.
  entry->may_hold_symbols = entry->def == &weir_symbol_attr_def ||
                            (is_type && (params->text.count || params->attrs.count));
  for (size_t i = 0; i < params->types.count; i++)
    if (params->types.at[i]) inherit(entry, &params->types.at[i]->base);
  for (size_t i = 0; i < params->attrs.count; i++)
    if (params->attrs.at[i]) inherit(entry, &params->attrs.at[i]->base);
}

static const weir_uniqued *unique(weir_context *ctx, weir_uniquer *uniquer, const void *def,
                                  const weir_params *params) {
  static const weir_params none;
  if (!params) params = &none;
  if (2 * uniquer->count >= uniquer->capacity) grow(ctx->arena, uniquer);
  uint64_t hash = hash_params(def, params);
  size_t mask = uniquer->capacity - 1, index = hash & mask;
  for (const weir_uniqued *entry; (entry = uniquer->table[index]); index = (index + 1) & mask)
    if (entry->hash == hash && entry->def == def && params_equal(&entry->params, params))
      return entry;

  bool is_type = uniquer == &ctx->types;
  weir_uniqued *entry =
      weir_arena_alloc(ctx->arena, 1, is_type ? sizeof(weir_type) : sizeof(weir_attr));
  entry->def = def;
  entry->context = ctx;
  entry->params = copy_params(ctx->arena, *params);
  entry->hash = hash;
  entry->id = (uint32_t)uniquer->count++;
  describe(entry, is_type);
  uniquer->table[index] = entry;
  return entry;
}

const weir_type *weir_type_get(weir_context *ctx, const weir_type_def *def,
                               const weir_params *params) {
  return (const weir_type *)unique(ctx, &ctx->types, def, params);
}

const weir_attr *weir_attr_get(weir_context *ctx, const weir_attr_def *def,
                               const weir_params *params) {
  return (const weir_attr *)unique(ctx, &ctx->attrs, def, params);
}

bool weir_type_set_body(const weir_type *type, const weir_params *body) {
  if (type->body) return params_equal(type->body, body);
  weir_arena *arena = type->base.context->arena;
  weir_params copy = copy_params(arena, *body);
  weir_type *completed = (weir_type *)type;
  completed->body = weir_arena_copy(arena, &copy, 1, sizeof copy);
  completed->base.may_hold_symbols = true;
  type->base.context->held_symbols = (weir_map){0};
  return true;
}

const weir_params *weir_type_body(const weir_type *type) { return type->body; }
const weir_type_def *weir_type_def_of(const weir_type *type) { return type->base.def; }
weir_context *weir_type_context(const weir_type *type) { return type->base.context; }
const weir_params *weir_type_params(const weir_type *type) { return &type->base.params; }
uint32_t weir_type_id(const weir_type *type) { return type->base.id; }
unsigned weir_type_depth(const weir_type *type) { return type->base.depth; }

int64_t weir_type_int_param(const weir_type *type, size_t index) {
  weir_ints ints = type->base.params.ints;
  return index < ints.count ? ints.at[index] : 0;
}

const weir_type *weir_type_type_param(const weir_type *type, size_t index) {
  weir_types types = type->base.params.types;
  return index < types.count ? types.at[index] : weir_none_type(type->base.context);
}

const weir_attr *weir_type_attr_param(const weir_type *type, size_t index) {
  weir_attrs attrs = type->base.params.attrs;
  return index < attrs.count ? attrs.at[index] : NULL;
}

const weir_attr_def *weir_attr_def_of(const weir_attr *attr) { return attr->base.def; }
weir_context *weir_attr_context(const weir_attr *attr) { return attr->base.context; }
const weir_params *weir_attr_params(const weir_attr *attr) { return &attr->base.params; }
uint32_t weir_attr_id(const weir_attr *attr) { return attr->base.id; }
unsigned weir_attr_depth(const weir_attr *attr) { return attr->base.depth; }
