// Symbol tables, and the uses of symbols. One hash map for the whole module, keyed by block and
// name, follows every insertion, move and renaming.
#include "ir/storage.h"

// Two ops share a name while a pattern replaces one with the other. The newer comes first.
typedef struct definition {
  weir_op *op;
  struct definition *older;
} definition;

static uint64_t key_of(const weir_block *block, const weir_attr *name) {
  return (uint64_t)block->id << 32 | name->base.id;
}

const weir_attr *weir_symbol_name(const weir_op *op) {
  return op->kind->symbol_field >= 0 ? op_attrs(op)[op->kind->symbol_field] : NULL;
}

static definition **definitions_like(const weir_op *op) {
  weir_module *module = op->block->module;
  uint64_t key = key_of(op->block, weir_symbol_name(op));
  return (definition **)weir_map_slot(module->arena, &module->symbols, key);
}

void weir_symbol_enter(weir_op *op) {
  if (!weir_symbol_name(op)) return;
  definition *added = weir_module_take(op->block->module, sizeof *added);
  definition **newest = definitions_like(op);
  *added = (definition){op, *newest};
  *newest = added;
}

void weir_symbol_leave(weir_op *op) {
  if (!weir_symbol_name(op)) return;
  definition **link = definitions_like(op);
  while ((*link)->op != op) link = &(*link)->older;
  definition *removed = *link;
  *link = removed->older;
  weir_module_give_back(op->block->module, removed, sizeof *removed);
}

static const definition *find_in(const weir_op *table, const weir_attr *name) {
  const weir_block *body = weir_op_has_trait(table, WEIR_SYMBOL_TABLE) ? weir_op_body(table) : NULL;
  return body ? weir_map_get(&body->module->symbols, key_of(body, name)) : NULL;
}

static const weir_op *nearest_table(const weir_op *from) {
  return from->kind->traits & WEIR_SYMBOL_TABLE ? from : weir_op_ancestor(from, WEIR_SYMBOL_TABLE);
}

weir_op *weir_symbol_lookup(const weir_op *from, const weir_attr *symbol) {
  if (!symbol) return NULL;
  weir_attrs path = symbol->base.def == &weir_symbol_attr_def ? symbol->base.params.attrs
                                                              : (weir_attrs){&symbol, 1};
  weir_op *found = (weir_op *)nearest_table(from);
  for (size_t i = 0; i < path.count && found; i++) {
    const definition *inner = find_in(found, path.at[i]);
    found = inner ? inner->op : NULL;
  }
  return found;
}

const weir_op *weir_symbol_predecessor(const weir_op *op) {
  const definition *each = weir_symbol_name(op) ? *definitions_like(op) : NULL;
  while (each && each->op != op) each = each->older;
  return each && each->older ? each->older->op : NULL;
}

const weir_attr *weir_symbol_unique_name(const weir_op *from, weir_string stem) {
  weir_module *module = from->block->module;
  const weir_op *table = nearest_table(from);
  const weir_attr *name = weir_string_attr(module->context, stem);
  if (!find_in(table, name)) return name;

  // Counting goes on from the stem's last number, so that many requests stay linear.
  void **slot = weir_map_slot(module->arena, &module->symbol_suffixes, name->base.id);
  if (!*slot) *slot = WEIR_NEW(module->arena, size_t, 1);
  size_t *suffix = *slot;
  weir_text_buffer text = {.arena = weir_arena_create(module->context)};
  weir_append(&text, stem);
  while (find_in(table, name)) {
    text.count = stem.count;
    weir_append_format(&text, "_%zu", (*suffix)++);
    name = weir_string_attr(module->context, WEIR_AS(weir_string, text));
  }
  weir_arena_destroy(text.arena);
  return name;
}

// ---- Uses

// What each type or attribute holds is found once for each context, since types form a graph with
// shared parts and cycles.
typedef struct symbol_search {
  weir_arena *arena;
  weir_map seen;
  WEIR_VECTOR(const weir_uniqued *) pending;
  weir_attr_vector found;
} symbol_search;

static void enqueue(symbol_search *search, const weir_uniqued *part, const weir_params *body) {
  if (!part->may_hold_symbols) return;
  void **seen = weir_map_slot(search->arena, &search->seen, WEIR_KEY(part));
  if (*seen) return;
  *seen = body ? (void *)body : (void *)&part->params;
  weir_push(search->arena, &search->pending, part);
}

static void enqueue_parts(symbol_search *search, const weir_params *params) {
  for (size_t i = 0; i < params->types.count; i++)
    if (params->types.at[i]) enqueue(search, &params->types.at[i]->base, params->types.at[i]->body);
  for (size_t i = 0; i < params->attrs.count; i++)
    if (params->attrs.at[i]) enqueue(search, &params->attrs.at[i]->base, NULL);
}

static const weir_attr *find_symbols(const weir_uniqued *whole, const weir_params *body) {
  symbol_search search = {.arena = weir_arena_create(whole->context)};
  enqueue(&search, whole, body);
  while (search.pending.count) {
    const weir_uniqued *part = weir_pop(&search.pending);
    if (part->def == &weir_symbol_attr_def)
      weir_push(search.arena, &search.found, (const weir_attr *)part);
    enqueue_parts(&search, &part->params);
    enqueue_parts(&search, weir_map_get(&search.seen, WEIR_KEY(part)));
  }
  const weir_attr *symbols = weir_array_attr(whole->context, WEIR_AS(weir_attrs, search.found));
  weir_arena_destroy(search.arena);
  return symbols;
}

typedef struct visitor {
  void (*found)(const weir_attr *symbol, void *data);
  void *data;
} visitor;

static void visit(const weir_uniqued *whole, const weir_params *body, visitor v) {
  if (!whole->may_hold_symbols) return;
  if (whole->def == &weir_symbol_attr_def) {
    v.found((const weir_attr *)whole, v.data);
    return;
  }
  weir_context *ctx = whole->context;
  const weir_attr *symbols = weir_map_get(&ctx->held_symbols, WEIR_KEY(whole));
  if (!symbols) {
    symbols = find_symbols(whole, body);
    weir_map_put(ctx->arena, &ctx->held_symbols, WEIR_KEY(whole), symbols);
  }
  weir_attrs each = weir_attr_elements(symbols);
  for (size_t i = 0; i < each.count; i++) v.found(each.at[i], v.data);
}

static void visit_types(weir_values values, visitor v) {
  for (size_t i = 0; i < values.count; i++)
    visit(&values.at[i]->type->base, values.at[i]->type->body, v);
}

void weir_op_for_each_symbol_use(const weir_op *op,
                                 void (*found)(const weir_attr *symbol, void *data), void *data) {
  visitor v = {found, data};
  for (size_t i = 0; i < op->kind->attr_slots; i++)
    if (op_attrs(op)[i]) visit(&op_attrs(op)[i]->base, NULL, v);
  if (op_extra_attrs(op)) visit(&op_extra_attrs(op)->base, NULL, v);
  visit_types(weir_op_results(op), v);
  for (size_t i = 0; i < op_region_count(op); i++)
    weir_for_each_block (block, &op_regions(op)[i]) visit_types(weir_block_args(block), v);
}
