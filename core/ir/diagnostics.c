// Reporting and printing diagnostics. Neither allocates, so both work when memory has run out.
#include "ir/location.h"
#include <inttypes.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 8192, LONGEST_QUOTE = 240 };

weir_diagnostic_handler weir_context_set_handler(weir_context *ctx,
                                                 weir_diagnostic_handler handler) {
  weir_diagnostic_handler previous = ctx->handler;
  ctx->handler = handler;
  return previous;
}

size_t weir_context_error_count(const weir_context *ctx) { return ctx->error_count; }

typedef struct new_source {
  weir_context *context;
  weir_string file, text;
} new_source;

static weir_status add_source(void *data) {
  const new_source *added = data;
  weir_source_file *source = weir_source_file_named(added->context, added->file);
  *source = (weir_source_file){.name = source->name, .text = added->text, .index = source->index};
  return WEIR_OK;
}

weir_status weir_context_add_source(weir_context *ctx, weir_string file, weir_string text) {
  return weir_protect(ctx, add_source, &(new_source){ctx, file, text});
}

static void put(weir_sink sink, const char *text) { sink.write(sink.data, weir_str(text)); }

static bool is_control(unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; }

// Names come from the input, and must not steer a terminal.
static void put_escaped(weir_sink sink, weir_string text) {
  size_t start = 0;
  for (size_t i = 0; i < text.count; i++) {
    if (!is_control((unsigned char)text.at[i]) || text.at[i] == '\n') continue;
    char escape[4];
    (void)snprintf(escape, sizeof escape, "\\%02X", (unsigned char)text.at[i]);
    sink.write(sink.data, (weir_string){text.at + start, i - start});
    put(sink, escape);
    start = i + 1;
  }
  sink.write(sink.data, (weir_string){text.at + start, text.count - start});
}

// Diagnostics tend to come in order, so the search goes on from the line that was quoted last.
static weir_string source_line(weir_source_file *file, uint32_t line) {
  if (line < file->quoted_line || !file->quoted_line) {
    file->quoted_line = 1;
    file->quoted_offset =
        file->text.count >= 3 && !memcmp(file->text.at, "\xEF\xBB\xBF", 3) ? 3 : 0;
  }
  for (;;) {
    const char *start = file->text.at + file->quoted_offset;
    size_t rest = file->text.count - file->quoted_offset;
    const char *end = memchr(start, '\n', rest);
    size_t length = end ? (size_t)(end - start) : rest;
    if (file->quoted_line == line)
      return (weir_string){start, length - (length && start[length - 1] == '\r')};
    if (!end) return (weir_string){NULL, 0};
    file->quoted_line++;
    file->quoted_offset += length + 1;
  }
}

static void quote_source(weir_context *ctx, weir_position position, weir_sink sink) {
  weir_source_file *file = weir_string_map_get(&ctx->files_by_name, position.file);
  if (!file || !file->text.count || !position.line || !position.column) return;
  weir_string line = source_line(file, position.line);
  if (!line.count) return;

  size_t caret = WEIR_MIN((size_t)position.column - 1, line.count);
  size_t start = caret >= LONGEST_QUOTE ? caret - LONGEST_QUOTE / 2 : 0;
  char quote[LONGEST_QUOTE + 1], margin[LONGEST_QUOTE + 1];
  size_t length = WEIR_MIN(line.count - start, (size_t)LONGEST_QUOTE), width = 0;
  for (size_t i = 0; i < length; i++) {
    unsigned char c = (unsigned char)line.at[start + i];
    quote[i] = (char)(is_control(c) ? '?' : c);
    bool continues_character = (c & 0xc0) == 0x80;
    if (start + i < caret && !continues_character) margin[width++] = c == '\t' ? '\t' : ' ';
  }
  quote[length] = margin[width] = '\0';
  put(sink, quote);
  put(sink, "\n");
  put(sink, margin);
  put(sink, "^\n");
}

void weir_diagnostic_print(const weir_diagnostic *diagnostic, weir_sink sink) {
  static const char *const labels[] = {[WEIR_ERROR] = "error: ",
                                       [WEIR_WARNING] = "warning: ",
                                       [WEIR_REMARK] = "remark: ",
                                       [WEIR_NOTE] = "note: "};
  weir_position position = weir_location_position(diagnostic->context, diagnostic->location);
  if (position.file.count) {
    char place[48] = ": ";
    if (position.is_binary)
      (void)snprintf(place, sizeof place, ":0x%" PRIx64 ": ", position.byte_offset);
    else if (position.line)
      (void)snprintf(place, sizeof place, ":%" PRIu32 ":%" PRIu32 ": ", position.line,
                     position.column);
    put_escaped(sink, position.file);
    put(sink, place);
  }
  put(sink, labels[diagnostic->severity]);
  put_escaped(sink, weir_str(diagnostic->message));
  put(sink, "\n");
  quote_source(diagnostic->context, position, sink);
}

static bool write_to_stderr(void *data, weir_string bytes) {
  (void)data;
  return fwrite(bytes.at, 1, bytes.count, stderr) == bytes.count;
}

static void emit(weir_diagnostic diagnostic, const char *op_name, const char *format,
                 va_list arguments) {
  char message[LONGEST_MESSAGE];
  int start = op_name ? snprintf(message, sizeof message, "'%.200s' op ", op_name) : 0;
  int length = vsnprintf(message + start, sizeof message - (size_t)start, format, arguments);
  if (length < 0 || length >= LONGEST_MESSAGE - start)
    memcpy(message + sizeof message - 4, "...", 4);
  diagnostic.message = message;

  weir_context *ctx = diagnostic.context;
  ctx->error_count += diagnostic.severity == WEIR_ERROR;
  if (ctx->handler.handle) ctx->handler.handle(ctx->handler.data, &diagnostic);
  else weir_diagnostic_print(&diagnostic, (weir_sink){write_to_stderr, NULL});
}

void weir_vreport(weir_context *ctx, weir_severity severity, weir_location location,
                  const char *format, va_list arguments) {
  weir_diagnostic diagnostic = {.context = ctx, .severity = severity, .location = location};
  emit(diagnostic, NULL, format, arguments);
}

void weir_report(weir_context *ctx, weir_severity severity, weir_location location,
                 const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(ctx, severity, location, format, arguments);
  va_end(arguments);
}

weir_status weir_error(weir_context *ctx, weir_location location, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(ctx, WEIR_ERROR, location, format, arguments);
  va_end(arguments);
  return WEIR_FAILED;
}

weir_status weir_op_error(const weir_op *op, const char *format, ...) {
  weir_diagnostic diagnostic = {
      .context = op->kind->context, .severity = WEIR_ERROR, .location = op->location};
  va_list arguments;
  va_start(arguments, format);
  emit(diagnostic, op->kind->def->name, format, arguments);
  va_end(arguments);
  return WEIR_FAILED;
}

void weir_op_warning(const weir_op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(op->kind->context, WEIR_WARNING, op->location, format, arguments);
  va_end(arguments);
}

void weir_op_note(const weir_op *op, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(op->kind->context, WEIR_NOTE, op->location, format, arguments);
  va_end(arguments);
}
