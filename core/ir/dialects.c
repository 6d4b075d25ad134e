// The dialects that a context knows, and finding their definitions by name. Adding a dialect costs
// nothing: its names are indexed when one is first looked up.
#include "ir/storage.h"

struct weir_dialect_entry {
  const weir_dialect_def *def;
  bool indexed;
  weir_string_map ops, types, attrs;
};

static void attach(weir_context *ctx, weir_attachment added) {
  void **slot = weir_map_slot(ctx->arena, &ctx->attachments, WEIR_KEY(added.op));
  weir_implementations before = *slot ? *(weir_implementations *)*slot : (weir_implementations){0};
  weir_implementation *all = WEIR_NEW(ctx->arena, weir_implementation, before.count + 1);
  all[0] = (weir_implementation){added.interface, added.methods};
  for (size_t i = 0; i < before.count; i++) all[i + 1] = before.at[i];
  weir_implementations after = {all, before.count + 1};
  *slot = weir_arena_copy(ctx->arena, &after, 1, sizeof after);
}

typedef struct attaching {
  weir_context *context;
  weir_attachment attachment;
} attaching;

static weir_status attach_protected(void *data) {
  attach(((attaching *)data)->context, ((attaching *)data)->attachment);
  return WEIR_OK;
}

weir_status weir_context_attach(weir_context *ctx, weir_attachment attachment) {
  return weir_protect(ctx, attach_protected, &(attaching){ctx, attachment});
}

weir_implementations weir_attached_interfaces(const weir_op_kind *kind) {
  const weir_map *attachments = &kind->context->attachments;
  const weir_implementations *attached =
      attachments->count ? weir_map_get(attachments, WEIR_KEY(kind->def)) : NULL;
  return attached ? *attached : (weir_implementations){0};
}

typedef struct addition {
  weir_context *context;
  const weir_dialect_def *dialect;
} addition;

static weir_status add(void *data) {
  weir_context *ctx = ((addition *)data)->context;
  const weir_dialect_def *dialect = ((addition *)data)->dialect;
  const weir_dialect_def *known = weir_context_find_dialect(ctx, weir_str(dialect->name));
  if (known == dialect) return WEIR_OK;
  if (known) return weir_error(ctx, (weir_location){0}, "two dialects are named '%s'", known->name);

  weir_dialect_entry *entry = WEIR_NEW(ctx->arena, weir_dialect_entry, 1);
  entry->def = dialect;
  weir_reserve(ctx->arena, &ctx->dialects, ctx->dialects.count + 1);
  *weir_string_map_slot(ctx->arena, &ctx->dialect_entries, weir_str(dialect->name)) = entry;
  ctx->dialects.at[ctx->dialects.count++] = dialect;
  for (size_t i = 0; i < dialect->attachments.count; i++) attach(ctx, dialect->attachments.at[i]);
  for (size_t i = 0; i < dialect->required.count; i++)
    if (add(&(addition){ctx, dialect->required.at[i]}) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

weir_status weir_context_add_dialect(weir_context *ctx, const weir_dialect_def *dialect) {
  return weir_protect(ctx, add, &(addition){ctx, dialect});
}

const weir_dialect_def *weir_context_find_dialect(weir_context *ctx, weir_string name) {
  const weir_dialect_entry *entry = weir_string_map_get(&ctx->dialect_entries, name);
  return entry ? entry->def : NULL;
}

weir_dialect_defs weir_context_dialects(const weir_context *ctx) {
  return WEIR_AS(weir_dialect_defs, ctx->dialects);
}

static void index_name(weir_context *ctx, weir_string_map *map, const char *name, const void *def) {
  void **slot = weir_string_map_slot(ctx->arena, map, weir_str(name));
  if (!*slot) *slot = (void *)def;
}

static void index_dialect(weir_context *ctx, weir_dialect_entry *entry) {
  const weir_dialect_def *dialect = entry->def;
  for (size_t i = 0; i < dialect->ops.count; i++)
    index_name(ctx, &entry->ops, dialect->ops.at[i]->name, dialect->ops.at[i]);
  for (size_t i = 0; i < dialect->ops.count; i++) {
    const weir_op_def *def = dialect->ops.at[i];
    for (size_t j = 0; j < def->aliases.count; j++)
      index_name(ctx, &entry->ops, def->aliases.at[j], def);
  }
  for (size_t i = 0; i < dialect->types.count; i++)
    index_name(ctx, &entry->types, dialect->types.at[i]->name, dialect->types.at[i]);
  for (size_t i = 0; i < dialect->attrs.count; i++)
    index_name(ctx, &entry->attrs, dialect->attrs.at[i]->name, dialect->attrs.at[i]);
  entry->indexed = true;
}

static weir_string dialect_prefix(weir_string name) {
  const char *dot = name.count ? memchr(name.at, '.', name.count) : NULL;
  return (weir_string){name.at, dot ? (size_t)(dot - name.at) : 0};
}

static const weir_dialect_entry *entry_for(weir_context *ctx, weir_string name) {
  static const weir_dialect_entry empty;
  weir_dialect_entry *entry = weir_string_map_get(&ctx->dialect_entries, dialect_prefix(name));
  if (!entry) return &empty;
  if (!entry->indexed) index_dialect(ctx, entry);
  return entry;
}

const weir_op_def *weir_find_op_def(weir_context *ctx, weir_string name) {
  return weir_string_map_get(&entry_for(ctx, name)->ops, name);
}

const weir_type_def *weir_find_type_def(weir_context *ctx, weir_string name) {
  return weir_string_map_get(&entry_for(ctx, name)->types, name);
}

const weir_attr_def *weir_find_attr_def(weir_context *ctx, weir_string name) {
  return weir_string_map_get(&entry_for(ctx, name)->attrs, name);
}

const weir_op_def *weir_unregistered_op_def(weir_context *ctx, weir_string name) {
  static const weir_field values = {.name = "values", .arity = WEIR_VARIADIC};
  // The name is a copy of that among the properties, so that symbol tables find the op.
  static const weir_field attrs[] = {{.name = "properties", .arity = WEIR_OPTIONAL},
                                     {.name = "sym_name", .arity = WEIR_OPTIONAL}};
  weir_op_def *def = weir_string_map_get(&ctx->unregistered_ops, name);
  if (def) return def;
  def = WEIR_NEW(ctx->arena, weir_op_def, 1);
  name = weir_attr_string(weir_string_attr(ctx, name));
  def->name = name.at;
  def->traits = WEIR_UNREGISTERED | WEIR_SYMBOL;
  def->operands = def->results = def->successors = def->regions = (weir_fields){&values, 1};
  def->attrs = (weir_fields){attrs, WEIR_COUNT_OF(attrs)};
  *weir_string_map_slot(ctx->arena, &ctx->unregistered_ops, name) = def;
  return def;
}

const weir_dialect_def *weir_op_dialect(const weir_op *op) {
  weir_op_kind *kind = (weir_op_kind *)op->kind;
  if (!kind->dialect)
    kind->dialect =
        weir_context_find_dialect(kind->context, dialect_prefix(weir_str(kind->def->name)));
  return kind->dialect;
}

static const void *find_methods(weir_implementations offered, const weir_interface *interface) {
  for (size_t i = 0; i < offered.count; i++)
    if (offered.at[i].interface == interface)
      return offered.at[i].methods ? offered.at[i].methods : interface;
  return NULL;
}

const void *weir_op_interface(const weir_op *op, const weir_interface *interface) {
  const void *methods = find_methods(op->kind->def->interfaces, interface);
  if (!methods) methods = find_methods(weir_attached_interfaces(op->kind), interface);
  if (methods || op->kind->traits & WEIR_UNREGISTERED) return methods;
  return weir_dialect_interface(weir_op_dialect(op), interface);
}

const void *weir_dialect_interface(const weir_dialect_def *dialect,
                                   const weir_interface *interface) {
  return dialect ? find_methods(dialect->interfaces, interface) : NULL;
}

const void *weir_type_interface(const weir_type *type, const weir_interface *interface) {
  return find_methods(weir_type_def_of(type)->interfaces, interface);
}

const void *weir_attr_interface(const weir_attr *attr, const weir_interface *interface) {
  return find_methods(weir_attr_def_of(attr)->interfaces, interface);
}

const char *weir_enum_name(const weir_attr_def *def, int64_t value) {
  for (size_t i = 0; i < def->cases.count; i++)
    if (def->cases.at[i].value == value) return def->cases.at[i].name;
  return NULL;
}

bool weir_enum_find(const weir_attr_def *def, weir_string name, int64_t *value) {
  for (size_t i = 0; i < def->cases.count; i++) {
    if (!weir_string_equal(weir_str(def->cases.at[i].name), name)) continue;
    *value = def->cases.at[i].value;
    return true;
  }
  return false;
}
