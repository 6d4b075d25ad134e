// The printer's entry points, its buffer, and the tokens that every other part writes through.
#include "text/printer.h"
#include "support/memory.h"

enum { MAX_ITEM_MEBIBYTES = 64, MAX_QUOTED_ITEM = 1 << 20 };

// ---- Tokens

void weir_print_text(weir_printer *p, const char *text) { weir_write(p, weir_str(text)); }

void weir_print_unsigned(weir_printer *p, uint64_t value) {
  char digits[20], *end = digits + sizeof digits, *at = end;
  do *--at = (char)('0' + value % 10);
  while (value /= 10);
  weir_write(p, weir_span(at, end));
}

void weir_print_int(weir_printer *p, int64_t value) {
  if (value < 0) weir_write_char(p, '-');
  weir_print_unsigned(p, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void weir_print_string(weir_printer *p, weir_string text) {
  static const char hex[] = "0123456789ABCDEF";
  weir_write_char(p, '"');
  for (size_t i = 0; i < text.count; i++) {
    unsigned char c = (unsigned char)text.at[i];
    if (c == '\\') weir_print_text(p, "\\\\");
    else if (c >= ' ' && c <= '~' && c != '"') weir_write_char(p, text.at[i]);
    else weir_write(p, (weir_string){(const char[]){'\\', hex[c >> 4], hex[c & 15]}, 3});
  }
  weir_write_char(p, '"');
}

void weir_print_keyword_or_string(weir_printer *p, weir_string text) {
  if (weir_is_identifier(text)) weir_write(p, text);
  else weir_print_string(p, text);
}

void weir_print_symbol_name(weir_printer *p, const weir_attr *name) {
  weir_write_char(p, '@');
  weir_print_keyword_or_string(p, weir_attr_string(name));
}

void weir_print_newline(weir_printer *p) {
  weir_reserve(p->arena, &p->out, p->out.count + 1 + p->indent);
  p->out.at[p->out.count++] = '\n';
  memset(p->out.at + p->out.count, ' ', p->indent);
  p->out.count += p->indent;
}

// ---- Limits

weir_location weir_printer_location(const weir_printer *p) {
  return p->op ? weir_op_location(p->op) : (weir_location){0};
}

// Types share their parts, so a few dozen of them can spell out to more than any disk holds.
bool weir_begin_item(weir_printer *p) {
  if (p->item_depth == 0) p->item_start = p->out.count;
  if (p->status != WEIR_OK || p->is_cut) return false;
  size_t limit = p->cut_after ? p->cut_after : (size_t)MAX_ITEM_MEBIBYTES << 20;
  if (p->out.count - p->item_start <= limit && p->item_depth < 2 * WEIR_MAX_NESTING) {
    p->item_depth++;
    return true;
  }
  p->is_cut = true;
  weir_print_text(p, "...");
  if (!p->cut_after)
    p->status = weir_error(p->ctx, weir_printer_location(p),
                           "the text of a type, attribute or location is past the limit of %d MiB, "
                           "or of %d levels of nesting",
                           MAX_ITEM_MEBIBYTES, WEIR_MAX_NESTING);
  return false;
}

// ---- Ops

void weir_printer_flush(weir_printer *p, size_t threshold) {
  if (p->out.count < threshold) return;
  if (p->status == WEIR_OK && !p->sink.write(p->sink.data, WEIR_AS(weir_string, p->out)))
    p->status = weir_error(p->ctx, (weir_location){0}, "cannot write the output");
  p->out.count = 0;
}

static weir_status print_root(void *data) {
  weir_printer *p = data;
  p->out.arena = p->arena = weir_arena_create(p->ctx);
  weir_names_start(p, p->op);
  weir_print_op(p, p->op);
  weir_write_char(p, '\n');
  if (!weir_op_parent(p->op)) weir_print_resources(p);
  weir_printer_flush(p, 0);
  weir_arena_destroy(p->arena);
  return p->status;
}

weir_status weir_print(const weir_op *op, weir_sink sink, const weir_print_options *options) {
  weir_printer p = {.ctx = weir_op_context(op), .sink = sink, .op = op};
  if (options) p.options = *options;
  return weir_protect(p.ctx, print_root, &p);
}

// ---- Types and attributes on their own

typedef struct spelling {
  weir_context *ctx;
  const weir_type *type;
  const weir_attr *attr;
  const char *text;
} spelling;

static weir_status spell(void *data) {
  static const char cache_key = 0;
  spelling *s = data;
  weir_arena *lasting = weir_context_arena(s->ctx);
  void **cache = weir_context_slot(s->ctx, &cache_key);
  if (!*cache) *cache = WEIR_NEW(lasting, weir_map, 1);
  uint64_t key = s->type ? WEIR_KEY(s->type) : WEIR_KEY(s->attr);
  s->text = weir_map_get(*cache, key);
  if (s->text) return WEIR_OK;

  weir_printer p = {
      .ctx = s->ctx, .arena = weir_arena_create(s->ctx), .cut_after = MAX_QUOTED_ITEM};
  if (s->type) weir_print_type(&p, s->type);
  else weir_print_attr(&p, s->attr);
  s->text = weir_attr_string(weir_string_attr(s->ctx, WEIR_AS(weir_string, p.out))).at;
  // A type that may contain itself can still be given a body.
  if (!p.met_recursion) weir_map_put(lasting, *cache, key, s->text);
  weir_arena_destroy(p.arena);
  return WEIR_OK;
}

static const char *text_of(spelling s) {
  // Where a caller can fail, it must, or the stand-in would end up in its output.
  weir_status status = weir_is_protected(s.ctx) ? spell(&s) : weir_protect(s.ctx, spell, &s);
  return status == WEIR_OK ? s.text : "<out of memory>";
}

const char *weir_type_text(const weir_type *type) {
  return type ? text_of((spelling){.ctx = weir_type_context(type), .type = type}) : "<no type>";
}

const char *weir_attr_text(const weir_attr *attr) {
  return attr ? text_of((spelling){.ctx = weir_attr_context(attr), .attr = attr})
              : "<no attribute>";
}
