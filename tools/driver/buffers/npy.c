// NumPy's .npy files: a magic string, a version, the length of a Python dictionary, that
// dictionary, and the array's bytes.
#include <inttypes.h>
#include <weir/internal/buffers.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, LENGTH_OFFSET = MAGIC_SIZE + 2, DATA_ALIGNMENT = 64 };

/// What follows 'key': in the dictionary; empty if it has no such key.
static const char *value_of(const char *dictionary, const char *key) {
  const char *found = strstr(dictionary, key);
  return found ? found + strlen(key) + strspn(found + strlen(key), "'\": ") : "";
}

/// The number of elements in a shape such as "(3, 4)", and how many dimensions are longer than 1.
static bool read_shape(const char *text, uint64_t *count, unsigned *rank) {
  *count = 1;
  *rank = 0;
  if (*text != '(') return false;
  for (text++; *(text += strspn(text, ", L")) != ')';) {
    weir_string digits = {text, strspn(text, "0123456789")};
    uint64_t length;
    if (!weir_read_count(digits, UINT64_MAX, &length) ||
        __builtin_mul_overflow(*count, length, count))
      return false;
    *rank += length > 1;
    text += digits.count;
  }
  return true;
}

/// Returns what is wrong, or NULL.
static const char *check_array(const weir_buffers *inputs, const char *dictionary, uint64_t size,
                               const weir_type **element) {
  const char *dtype = value_of(dictionary, "descr");
  uint64_t count, width, needed;
  unsigned rank;
  if (!*dtype || !read_shape(value_of(dictionary, "shape"), &count, &rank))
    return "its header is damaged";
  if (*value_of(dictionary, "fortran_order") == 'T' && rank > 1)
    return "it is in Fortran order; save numpy.ascontiguousarray() of it";
  if (*dtype == '>' || strstr(dictionary, "'>"))
    return "it is big-endian; save it with a '<' dtype";
  if (strstr(dictionary, "|O")) return "it holds Python objects, not numbers";
  *element = NULL;
  if (*dtype == '[' || !dtype[1] ||
      !weir_read_count((weir_string){dtype + 2, strspn(dtype + 2, "0123456789")}, 16, &width))
    return NULL;
  const char *name = weir_arena_format(inputs->tool.arena, "%c%" PRIu64, dtype[1], width * 8);
  *element = weir_find_scalar_type(inputs->tool.context, weir_str(name));
  if (*element && (__builtin_mul_overflow(count, width, &needed) || needed != size))
    return "its size is not that of its shape";
  return NULL;
}

weir_status weir_read_npy_header(const weir_buffers *inputs, const char *path, weir_string *bytes,
                                 weir_string *header, const weir_type **element) {
  if (bytes->count < LENGTH_OFFSET + 4 || memcmp(bytes->at, magic, MAGIC_SIZE) != 0)
    return weir_tool_error(&inputs->tool, "cannot read '%s': it is not a NumPy array", path);
  size_t start = LENGTH_OFFSET + (bytes->at[MAGIC_SIZE] == 1 ? 2 : 4);
  uint32_t length = 0;
  memcpy(&length, bytes->at + LENGTH_OFFSET, start - LENGTH_OFFSET);
  if (length > bytes->count - start || length > INT32_MAX)
    return weir_tool_error(&inputs->tool, "cannot read '%s': it ends within its header", path);
  const char *dictionary =
      weir_arena_format(inputs->tool.arena, "%.*s", (int)length, bytes->at + start);
  *header = (weir_string){weir_arena_copy(inputs->tool.arena, bytes->at, start + length, 1),
                          start + length};
  *bytes = (weir_string){bytes->at + header->count, bytes->count - header->count};
  const char *fault = check_array(inputs, dictionary, bytes->count, element);
  return fault ? weir_tool_error(&inputs->tool, "cannot read '%s': %s", path, fault) : WEIR_OK;
}

static const weir_type *element_of(const weir_buffers *inputs, weir_buffer source) {
  const weir_type *element = weir_only_scalar(source.place.type);
  if (!element) element = source.memory->element;
  bool has_dtype =
      element && (!weir_is_float(element) || weir_float_type_format(element) <= WEIR_F64);
  if (has_dtype && source.memory->size % weir_scalar_size(element) == 0) return element;
  return weir_integer_type(inputs->tool.context, 8);
}

weir_string weir_make_npy_header(const weir_buffers *inputs, weir_buffer source) {
  if (source.memory->npy_header.count) return source.memory->npy_header;
  const weir_type *element = element_of(inputs, source);
  unsigned size = weir_scalar_size(element);
  const char *dictionary = weir_arena_format(
      inputs->tool.arena, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': (%" PRIu64 ",), }",
      size == 1 ? '|' : '<', weir_scalar_letter(element), size, source.memory->size / size);
  size_t start = LENGTH_OFFSET + 2;
  size_t length = weir_align_up(start + strlen(dictionary) + 1, DATA_ALIGNMENT) - start;
  weir_text_buffer header = {.arena = inputs->tool.arena};
  weir_append(&header, weir_str(magic));
  weir_append(&header, (weir_string){(char[]){1, 0, (char)length, (char)(length >> 8)}, 4});
  weir_append_format(&header, "%-*s\n", (int)length - 1, dictionary);
  return WEIR_AS(weir_string, header);
}
