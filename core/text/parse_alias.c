// Aliases: `!name = type` and `#name = attribute`.
//
// Sixty aliases that each use the one before twice would stand for more text than any disk holds,
// so the parser counts what they stand for, and stops at a limit.
#include "parser.h"
#include "printer.h"

enum { MAX_ALIAS_MEBIBYTES = 4 };

typedef struct alias {
  const void *item;
  uint64_t size; ///< Of its text, with the aliases in it written out.
} alias;

void weir_parse_alias_definition(weir_parser *p) {
  weir_string name = p->token.text;
  weir_location location = weir_parser_location(p);
  if (memchr(name.at, '.', name.count))
    weir_parser_error(p, "names with a '.' are reserved for dialects, and cannot be aliases");
  if (weir_string_map_get(&p->aliases, name))
    weir_parser_error(p, "redefinition of alias '%.*s'", WEIR_QUOTE(name));
  weir_advance(p);
  weir_expect(p, "=");

  uint64_t expansion_before = p->expansion;
  const char *start = p->token.text.at;
  alias *defined = WEIR_NEW(p->arena, alias, 1);
  if (name.at[0] == '!') defined->item = weir_expect_type(p);
  else defined->item = weir_expect_attr(p, NULL);
  if (weir_failed(p)) return;
  uint64_t expansion = p->expansion - expansion_before;
  defined->size = expansion + (uint64_t)(p->token.previous_end - start);
  if (expansion > ((uint64_t)MAX_ALIAS_MEBIBYTES << 20) + p->text_size)
    weir_error_at(p, location, "the aliases within '%.*s' expand past the limit of %d MiB of text",
                  WEIR_QUOTE(name), MAX_ALIAS_MEBIBYTES);
  *weir_string_map_slot(p->arena, &p->aliases, name) = defined;
}

const char *weir_whole_text(weir_parser *p, const weir_type *type, const weir_attr *attr) {
  weir_printer printer = {.ctx = p->ctx, .arena = p->op->scratch};
  if (type) weir_print_type(&printer, type);
  else weir_print_attr(&printer, attr);
  weir_write_char(&printer, 0);
  if (printer.status != WEIR_OK) weir_parser_stop(p);
  return printer.out.at;
}

static const void *use_alias(weir_parser *p, weir_string name) {
  const alias *found = weir_string_map_get(&p->aliases, name);
  if (!found) return NULL;
  p->expansion += found->size;
  if (p->expansion > p->max_expansion)
    weir_parser_error(p, "the aliases in this file expand past the limit of %llu MiB of text",
                      (unsigned long long)(p->max_expansion >> 20));
  return found->item;
}

const void *weir_accept_alias(weir_parser *p) {
  const void *item = use_alias(p, p->token.text);
  if (item) weir_advance(p);
  return item;
}

const weir_attr *weir_find_attr_alias(weir_parser *p, weir_string name) {
  return use_alias(p, name);
}

const char *weir_alias_text(weir_parser *p, weir_string name) {
  const void *item = use_alias(p, name);
  if (!item || weir_failed(p)) return NULL;
  return name.at[0] == '!' ? weir_whole_text(p, item, NULL) : weir_whole_text(p, NULL, item);
}
