// Text that grows at its end.
#include <stdio.h>
#include <weir/internal/containers.h>

// Returns where `count` more bytes go.
static char *extend(weir_text_buffer *buffer, size_t count) {
  weir_reserve(buffer->arena, buffer, buffer->count + count + 1);
  buffer->count += count;
  buffer->at[buffer->count] = '\0';
  return buffer->at + buffer->count - count;
}

void weir_append(weir_text_buffer *buffer, weir_string text) {
  char *room = extend(buffer, text.count);
  if (text.count) memcpy(room, text.at, text.count);
}

void weir_append_format(weir_text_buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (length < 0) return;
  char *room = extend(buffer, (size_t)length);
  va_start(arguments, format);
  (void)vsnprintf(room, (size_t)length + 1, format, arguments);
  va_end(arguments);
}

static bool write_to_buffer(void *buffer, weir_string bytes) {
  weir_append(buffer, bytes);
  return true;
}

weir_sink weir_buffer_sink(weir_text_buffer *buffer) {
  return (weir_sink){write_to_buffer, buffer};
}
