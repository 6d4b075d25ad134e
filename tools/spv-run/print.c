// --print: a buffer by its declared type, as far as its bytes go.
#include "run.h"

static bool needs_escape(unsigned char byte) { return byte < ' ' || byte == 0x7f || byte == '\\'; }

const char *escaped(weir_arena *arena, weir_string name) {
  weir_text_buffer text = {.arena = arena};
  for (size_t i = 0; i < name.count; i++) {
    unsigned char byte = (unsigned char)name.at[i];
    weir_append_format(&text, needs_escape(byte) ? "\\%02X" : "%c", byte);
  }
  return name.count ? text.at : "";
}

void print_name(weir_string name) {
  for (size_t i = 0; i < name.count; i++) {
    unsigned char byte = (unsigned char)name.at[i];
    printf(needs_escape(byte) ? "\\%02X" : "%c", byte);
  }
}

static bool starts_within(const weir_host_memory *source, weir_spirv_view view, uint64_t offset) {
  if (offset >= source->size) return false;
  return !weir_is_scalar(view.type) || weir_scalar_size(view.type) <= source->size - offset;
}

static void print_value(const weir_host_memory *source, weir_spirv_view view, uint64_t offset);

static void print_struct(const weir_host_memory *source, weir_spirv_view view, uint64_t offset) {
  const char *separator = "";
  putchar('{');
  for (size_t i = 0; i < weir_spirv_element_count(view.type); i++) {
    weir_spirv_view member = weir_spirv_element_view(view, i);
    uint64_t start = offset + weir_spirv_element_offset(view, i);
    if (!starts_within(source, member, start)) continue;
    weir_string name = weir_spirv_struct_member(view.type, i).name;
    fputs(separator, stdout);
    print_name(name);
    fputs(name.count ? " = " : "", stdout);
    print_value(source, member, start);
    separator = ", ";
  }
  putchar('}');
}

static void print_sequence(const weir_host_memory *source, weir_spirv_view view, uint64_t offset) {
  uint64_t limit = WEIR_MIN(weir_element_limit(view.type), source->size);
  putchar('[');
  for (uint64_t i = 0; i < limit; i++) {
    weir_spirv_view element = weir_spirv_element_view(view, i);
    uint64_t start = offset + weir_spirv_element_offset(view, i);
    if (!starts_within(source, element, start)) break;
    fputs(i ? ", " : "", stdout);
    print_value(source, element, start);
  }
  putchar(']');
}

static void print_value(const weir_host_memory *source, weir_spirv_view view, uint64_t offset) {
  if (weir_is_scalar(view.type))
    fputs(weir_format_scalar(view.type, source->data + offset).at, stdout);
  else if (weir_type_is(view.type, &weir_spirv_struct_type_def)) print_struct(source, view, offset);
  else print_sequence(source, view, offset);
}

/// Memory of no declared type is an array of what its source held, or else of words or bytes.
static const weir_type *undeclared_type(weir_context *ctx, const weir_host_memory *source) {
  const weir_type *element = source->element;
  if (!element) element = weir_integer_type(ctx, source->size % 4 == 0 ? 32 : 8);
  return weir_spirv_runtime_array_type(element, weir_scalar_size(element));
}

void print_buffer(const session *run, const char *label, weir_buffer source) {
  weir_spirv_view view = {.type = source.place.type};
  uint64_t offset = 0;
  if (!view.type) view.type = undeclared_type(run->tool.context, source.memory);
  // The block around a single member says nothing.
  if (weir_type_is(view.type, &weir_spirv_struct_type_def) &&
      weir_spirv_element_count(view.type) == 1) {
    offset = weir_spirv_element_offset(view, 0);
    view = weir_spirv_element_view(view, 0);
  }
  printf("%s = ", label);
  if (starts_within(source.memory, view, offset)) print_value(source.memory, view, offset);
  else fputs("[]", stdout);
  putchar('\n');
}
