// Resolves the ids that are defined outside functions, on demand: to a type, a constant, a string,
// or else a symbol. A symbol needs only a name, so it may be used ahead of its op.
#include "reader.h"

enum {
  DEPTH_LIMIT = WEIR_MAX_NESTING - 6, // Leaves room for the attributes that hold a type.
  WEIGHT_LIMIT = 1 << 22,
};

static const char generated_prefix[] = "spirv_";

void weir_reader_add_part(reader *r, const cursor *c, global *whole, const global *part) {
  whole->depth = WEIR_MAX(whole->depth, part->depth + 1);
  whole->weight += part->weight + 1;
  if (whole->depth > DEPTH_LIMIT)
    weir_reader_refuse(r, c, "is past the limit of %d levels of nesting", DEPTH_LIMIT);
  if (whole->weight > WEIGHT_LIMIT)
    weir_reader_refuse(r, c, "is past the limit of %d parts when expanded", WEIGHT_LIMIT);
}

static bool claim_symbol(reader *r, const weir_attr *name) {
  void **taken = weir_map_slot(r->arena, &r->symbols_taken, WEIR_KEY(name));
  if (*taken) return false;
  *taken = r;
  return true;
}

static const weir_attr *formatted_name(reader *r, const char *prefix, const char *stem,
                                       uint32_t id) {
  return weir_string_attr(r->ctx,
                          weir_str(weir_arena_format(r->arena, "%s%s_%u", prefix, stem, id)));
}

static const char *symbol_stem(const reader *r, const cursor *c) {
  if (c->opcode == OP(FUNCTION)) return "fn";
  if (c->opcode == OP(VARIABLE) || c->opcode == r->recent.untyped_variable) return "var";
  return c->type_id && c->opcode != OP(EXT_INST) ? "const" : "id";
}

/// Its OpName where that is free. Made-up names have a prefix that no other may.
static const weir_attr *choose_symbol_name(reader *r, const cursor *c) {
  weir_string name = weir_read_name(r, c->result_id);
  if (name.count && strncmp(name.at, generated_prefix, strlen(generated_prefix)) != 0) {
    const weir_attr *own = weir_string_attr(r->ctx, name);
    if (claim_symbol(r, own)) return own;
    const weir_attr *numbered = formatted_name(r, "", name.at, c->result_id);
    if (claim_symbol(r, numbered)) return numbered;
  }
  return formatted_name(r, generated_prefix, symbol_stem(r, c), c->result_id);
}

static void read_text(reader *r, cursor *c, global *into) {
  weir_string text = weir_read_string(r, c);
  expect_end(r, c);
  weir_reader_warn_if_decorated(r, c->result_id);
  into->set = weir_spirv_set_find(text);
  into->operand = c->opcode == OP(STRING) ? weir_spirv_string_attr(r->ctx, text)
                                          : weir_attr_get(r->ctx, &weir_spirv_import_attr_def,
                                                          &(weir_params){.text = text});
}

static void define_global(reader *r, cursor *c, global *into) {
  if (c->grammar->flags & WEIR_SPIRV_DECLARES_TYPE) {
    weir_read_type(r, c, into);
    return;
  }
  if (c->opcode == OP(STRING) || c->opcode == OP(EXT_INST_IMPORT)) read_text(r, c, into);
  else weir_read_constant(r, c, into);
  if (!into->operand) into->operand = weir_symbol_attr(choose_symbol_name(r, c));
}

global *weir_reader_resolve(reader *r, const cursor *user, uint32_t id) {
  global *found = global_of(r, user, id);
  if (found->is_done) return found;
  cursor c = definition_of(r, id);
  if (found->is_begun)
    weir_reader_refuse(r, &c, "%s is defined in terms of itself", weir_reader_id_text(r, id));
  if (++r->recursion > DEPTH_LIMIT)
    weir_reader_refuse(r, &c, "is past the limit of %d levels of nesting", DEPTH_LIMIT);
  found->is_begun = true;
  define_global(r, &c, found);
  found->is_done = true;
  r->recursion--;
  return found;
}

const weir_attr *weir_reader_operand_attr(reader *r, const cursor *user, uint32_t id) {
  global *found = weir_reader_resolve(r, user, id);
  if (defining_opcode(r, id) == OP(DECORATION_GROUP))
    weir_reader_refuse(r, user, "cannot take the OpDecorationGroup %s as an operand",
                       weir_reader_id_text(r, id));
  if (!found->operand) found->operand = weir_type_attr(found->type);
  return found->operand;
}

weir_attrs weir_reader_operand_attrs(reader *r, const cursor *user, operand_vector operands) {
  const weir_attr **attrs = WEIR_NEW(r->arena, const weir_attr *, operands.count);
  for (size_t i = 0; i < operands.count; i++)
    attrs[i] = operands.at[i].id ? weir_reader_operand_attr(r, user, operands.at[i].id)
                                 : operands.at[i].literal;
  return (weir_attrs){attrs, operands.count};
}

const weir_type *weir_reader_type(reader *r, const cursor *user, uint32_t id) {
  const global *found = global_of(r, user, id);
  if (!found->is_done) weir_reader_resolve(r, user, id);
  if (!found->type)
    weir_reader_refuse(r, user, "takes %s for a type, which it is not", weir_reader_id_text(r, id));
  return found->type;
}

const weir_type *weir_reader_value_type(reader *r, const cursor *user, uint32_t id) {
  const weir_type *type = weir_reader_type(r, user, id);
  uint32_t opcode = defining_opcode(r, id);
  if (opcode == OP(TYPE_VOID) || opcode == OP(TYPE_FUNCTION))
    weir_reader_refuse(r, user, "cannot take the Op%s %s here", weir_spirv_opcode_name(opcode),
                       weir_reader_id_text(r, id));
  return type;
}

const weir_attr *weir_reader_symbol_name(reader *r, const cursor *c) {
  return weir_string_attr(r->ctx,
                          weir_attr_string(weir_reader_resolve(r, c, c->result_id)->operand));
}
