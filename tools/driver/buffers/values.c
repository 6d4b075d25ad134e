// Buffers and push constants that are written on the command line.
//
//   values ::= item (`,` item)*
//   item   ::= `zeros:` BYTES | TYPE `[` COUNT `]` (`:` value)? | (TYPE `:` | MEMBER `=`)? value
//   value  ::= NUMBER | `@` PLACE (`+` BYTES)?
//
// Values follow the declared type, padding included, until one names a type. From there on each
// lies after the one before, aligned to its size. Lists are often pasted, from --print, Python or a
// spreadsheet, so brackets mean nothing, and spaces, semicolons or lines may stand for the commas.
#include <weir/internal/buffers.h>

#define MAX_COUNT (UINT64_C(1) << 42)

/// `count` copies of one scalar.
typedef struct filling {
  uint64_t offset, count, bits;
  unsigned size;
  const char *address_of;
} filling;

typedef struct value_reader {
  weir_buffers *inputs;
  const weir_type *declared;
  weir_scalar_cursor cursor;
  const weir_type *named_type; ///< The last that an item named.
  bool mixes_types;
  uint64_t position, size;
  WEIR_VECTOR(filling) fillings;
} value_reader;

static weir_string prefix_of(const char *item) {
  return (weir_string){item, strcspn(item, ":[=,")};
}

static bool is_zeros(const char *item) { return strncmp(item, "zeros:", strlen("zeros:")) == 0; }

#define SPACES " \t\r\n"
#define BRACKETS "[](){}"
static const char separators[] = ",;" SPACES BRACKETS;

static const char *skip_byte_order_mark(const char *text) {
  return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? text + 3 : text;
}

/// The item at `*next`, without the spaces around its `=` or `:`. Moves `*next` past it.
static const char *take_item(const weir_buffers *inputs, const char **next) {
  weir_text_buffer item = {.arena = inputs->tool.arena};
  for (const char *at = *next;;) {
    weir_string word = {at, strcspn(at, separators)};
    // After a type, brackets hold a count.
    if (at[word.count] == '[' && weir_find_scalar_type(inputs->tool.context, word)) {
      word.count += strcspn(at + word.count, "],");
      word.count += strcspn(at + word.count, ",;" SPACES);
    }
    weir_append(&item, word);
    *next = at += word.count;
    at += strspn(at, SPACES);
    if (word.count && strchr("=:", word.at[word.count - 1])) at += strspn(at, SPACES "[({");
    else if (*at != '=') return item.at;
  }
}

bool weir_looks_like_values(const weir_buffers *inputs, const char *text) {
  const char *next = skip_byte_order_mark(text);
  next += strspn(next, separators);
  const char *first = take_item(inputs, &next);
  weir_string prefix = prefix_of(first);
  char after = first[prefix.count];
  if (first[0] == '@' || is_zeros(first)) return true;
  if (after == ':' || after == '[')
    return weir_find_scalar_type(inputs->tool.context, prefix) != NULL;
  if (after == '=') return !strchr(text, '/');
  double number;
  bool truth;
  // A list with a wrong first value is still better called a list than a missing file.
  return weir_read_double(first, &number) || weir_read_bool(first, &truth) ||
         strpbrk(text, "\r\n") || (strchr(text, ',') && !strchr(text, '/'));
}

static weir_status malformed(const value_reader *reader, const char *item) {
  return weir_tool_error(&reader->inputs->tool,
                         "'%s' is not VALUE, MEMBER=VALUE, TYPE:VALUE, TYPE[COUNT] or zeros:BYTES",
                         item);
}

static weir_status advance(value_reader *reader, uint64_t position) {
  reader->position = position;
  reader->size = WEIR_MAX(reader->size, position);
  if (position <= MAX_COUNT * 16) return WEIR_OK;
  return weir_tool_error(&reader->inputs->tool, "these values are more than memory can hold");
}

static weir_status fill(value_reader *reader, const weir_type *type, uint64_t offset,
                        uint64_t count, const char *text) {
  const weir_tool *tool = &reader->inputs->tool;
  filling added = {.offset = offset, .count = count, .size = weir_scalar_size(type)};
  if (text[0] == '@') added.address_of = text + 1;
  if (added.address_of ? added.size != 8 || weir_is_float(type) || count != 1
                       : !weir_parse_scalar(type, text, &added.bits))
    return weir_tool_error(tool, "'%s' is not a value of type %c%u", text, weir_scalar_letter(type),
                           added.size * 8);
  weir_push(tool->arena, &reader->fillings, added);
  return advance(reader, offset + count * added.size);
}

static weir_status fill_next(value_reader *reader, const weir_type *type, uint64_t count,
                             const char *text) {
  return fill(reader, type, weir_align_up(reader->position, weir_scalar_size(type)), count, text);
}

static weir_status read_bare_value(value_reader *reader, const char *text) {
  const weir_type *address = weir_integer_type(reader->inputs->tool.context, 64), *type;
  bool is_address = text[0] == '@';
  if (reader->named_type || (is_address && !reader->declared)) {
    reader->mixes_types |= is_address;
    return fill_next(reader, is_address ? address : reader->named_type, 1, text);
  }
  uint64_t offset, second_offset;
  if (!weir_cursor_next(&reader->cursor, &type, &offset))
    return weir_tool_error(&reader->inputs->tool, "%s '%s'; give its type, as in f32:%s",
                           reader->declared ? "the declared type has no room for"
                                            : "the kernel declares no type for",
                           text, text);
  // GLSL also keeps addresses in a uvec2.
  const weir_type *second;
  if (is_address && weir_is_integer(type) && weir_scalar_size(type) == 4 &&
      weir_cursor_next(&reader->cursor, &second, &second_offset) && second == type &&
      second_offset == offset + 4)
    type = address;
  return fill(reader, type, offset, 1, text);
}

/// `rest` follows the type's name.
static weir_status read_typed_item(value_reader *reader, const char *item, const weir_type *type,
                                   const char *rest) {
  reader->mixes_types |= reader->named_type ? reader->named_type != type : reader->size > 0;
  reader->named_type = type;
  uint64_t count = 1;
  if (*rest == '[') {
    weir_string digits = {rest + 1, strcspn(rest + 1, "]")};
    if (!digits.at[digits.count] || !weir_read_count(digits, MAX_COUNT, &count))
      return malformed(reader, item);
    rest = digits.at + digits.count + 1;
  }
  if (*rest && *rest != ':') return malformed(reader, item);
  return fill_next(reader, type, count, *rest ? rest + 1 : "0");
}

static weir_status read_member_item(value_reader *reader, weir_string member, const char *value) {
  if (!weir_cursor_seek(&reader->cursor, reader->declared, member))
    return weir_tool_error(&reader->inputs->tool,
                           "the declared type has no member '%.*s'; --describe lists them",
                           (int)member.count, member.at);
  reader->named_type = NULL;
  reader->mixes_types = true;
  return read_bare_value(reader, value);
}

static weir_status read_item(value_reader *reader, const char *item) {
  weir_string prefix = prefix_of(item);
  const char *rest = item + prefix.count;
  uint64_t bytes;
  if (is_zeros(item)) {
    if (!weir_read_count(weir_str(rest + 1), MAX_COUNT, &bytes)) return malformed(reader, item);
    reader->cursor.levels.count = 0;
    return advance(reader, reader->position + bytes);
  }
  if (item[0] == '@' || !*rest) return read_bare_value(reader, item);
  if (*rest == '=') return read_member_item(reader, prefix, rest + 1);
  const weir_type *type = weir_find_scalar_type(reader->inputs->tool.context, prefix);
  return type ? read_typed_item(reader, item, type, rest) : malformed(reader, item);
}

static weir_status read_items(value_reader *reader, const char *text) {
  const weir_tool *tool = &reader->inputs->tool;
  bool uses_commas = false, uses_gaps = false;
  const char *item = NULL;
  for (const char *next = skip_byte_order_mark(text);;) {
    bool has_comma = false, has_semicolon = false, has_break = false, is_unfilled = !item;
    for (; *next && strchr(separators, *next); next++) {
      bool is_delimiter = *next == ',' || *next == ';';
      if (is_delimiter && is_unfilled)
        return weir_tool_error(tool, "a value is missing before a comma or semicolon, after '%s'",
                               item ? item : "=");
      has_comma |= *next == ',';
      has_semicolon |= *next == ';';
      has_break |= strchr("\r\n" BRACKETS, *next) != NULL;
      if (!strchr(SPACES, *next)) is_unfilled = is_delimiter;
    }
    if (!*next) return WEIR_OK;
    uses_commas |= has_comma;
    uses_gaps |= item && !has_comma && (has_semicolon || !has_break);
    // "1,5 2,5" may be two numbers or four.
    if (uses_commas && uses_gaps)
      return weir_tool_error(tool,
                             "values near '%s' are separated by commas and also by spaces or "
                             "semicolons; use one of them, and a point in a fraction",
                             item);
    item = take_item(reader->inputs, &next);
    if (read_item(reader, item)) return WEIR_FAILED;
  }
}

static void apply(weir_buffers *inputs, filling each, weir_host_memory *target) {
  if (each.address_of)
    weir_push(inputs->tool.arena, &inputs->addresses,
              (weir_address_request){target, each.offset, each.address_of});
  for (uint64_t i = 0; i < each.count; i++)
    memcpy(target->data + each.offset + i * each.size, &each.bits, each.size);
}

weir_host_memory *weir_read_values(weir_buffers *inputs, const char *text,
                                   const weir_type *declared) {
  weir_arena *arena = inputs->tool.arena;
  value_reader reader = {
      .inputs = inputs, .declared = declared, .cursor = weir_cursor_at_start(arena, declared)};
  if (read_items(&reader, text)) return NULL;
  // What follows the declared type has room for all its members, given or not.
  weir_spirv_layout layout = weir_spirv_layout_of((weir_spirv_view){.type = declared});
  if (reader.fillings.count && !reader.named_type)
    reader.size = WEIR_MAX(reader.size, layout.extent);
  if (inputs->interface->is_opencl && reader.size >= layout.extent)
    reader.size = WEIR_MAX(reader.size, layout.size);
  weir_host_memory *created = weir_create_memory(inputs, reader.size);
  if (!created) return NULL;
  created->element = reader.mixes_types ? NULL : reader.named_type;
  for (size_t i = 0; i < reader.fillings.count; i++) apply(inputs, reader.fillings.at[i], created);
  return created;
}
