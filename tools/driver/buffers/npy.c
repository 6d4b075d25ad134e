// NumPy's .npy files: a magic string, a version, the length of a Python dictionary, that
// dictionary, and the array's bytes. Its key 'descr' is a tree of types, from which come the size
// that the array must have and the scalar at each offset.
//
//   dtype ::= STRING | `[` (`(` name `,` dtype (`,` shape)? `)` `,`)* `]`
#include <inttypes.h>
#include <weir/internal/buffers.h>

static const char magic[] = "\x93NUMPY";
enum { MAGIC_SIZE = sizeof magic - 1, LENGTH_OFFSET = MAGIC_SIZE + 2, DATA_ALIGNMENT = 64 };
/// Enough to reach the second element of any array that people write a dtype for.
enum { COMPARED_SCALARS = 1024 };

/// `count` copies of a scalar or of a record.
struct weir_dtype {
  uint64_t size, count;
  char kind; ///< NumPy's letter; 0 for a record.
  WEIR_VECTOR(weir_dtype) fields;
};

typedef struct header_reader {
  weir_arena *arena;
  const char *at;
  const char *fault; ///< The first. Nothing is read after it.
} header_reader;

static void refuse(header_reader *r, const char *fault) {
  if (!r->fault) r->fault = fault;
  r->at = "";
}

static void require(header_reader *r, bool holds) {
  if (!holds) refuse(r, "its header is damaged");
}

/// Commas are skipped like spaces, since Python allows a last one.
static bool accept(header_reader *r, const char *token) {
  r->at += strspn(r->at, " \t\r\n,");
  bool is_there = strncmp(r->at, token, strlen(token)) == 0;
  if (is_there) r->at += strlen(token);
  return is_there;
}

/// Escapes are left as they are.
static weir_string read_string(header_reader *r) {
  const char *quote = accept(r, "\"") ? "\"" : "'";
  require(r, *quote == '"' || accept(r, quote));
  const char *start = r->at;
  while (*r->at && *r->at != *quote) r->at += r->at[0] == '\\' && r->at[1] ? 2 : 1;
  weir_string text = {start, (size_t)(r->at - start)};
  require(r, accept(r, quote));
  return text;
}

/// Reads the rest of a shape such as "(3, 4)", and returns how many dimensions are longer than 1.
static unsigned read_shape(header_reader *r, uint64_t *count, weir_npy *whole) {
  unsigned rank = 0;
  while (!r->fault && !accept(r, ")")) {
    weir_string digits = {r->at, strspn(r->at, "0123456789")};
    r->at += digits.count + (r->at[digits.count] == 'L');
    uint64_t length = 0;
    require(r, weir_read_count(digits, UINT64_MAX, &length) &&
                   !__builtin_mul_overflow(*count, length, count));
    rank += length > 1;
    if (whole && whole->rank++ < WEIR_COUNT_OF(whole->shape))
      whole->shape[whole->rank - 1] = length;
  }
  return rank;
}

/// Such as '<f4', '|S10' or '<M8[ns]'.
static weir_dtype read_scalar_dtype(header_reader *r) {
  weir_string text = read_string(r);
  weir_dtype scalar = {.count = 1};
  require(r, text.count >= 2);
  if (r->fault) return scalar;
  const char *kind = text.at + (strchr("<>|=", text.at[0]) != NULL);
  if (*kind == 'O') refuse(r, "it holds Python objects, not numbers");
  require(r, weir_read_count((weir_string){kind + 1, strspn(kind + 1, "0123456789")}, UINT32_MAX,
                             &scalar.size));
  if (text.at[0] == '>' && scalar.size > 1) refuse(r, "it is big-endian; save it with a '<' dtype");
  if (*kind == 'c') return (weir_dtype){.size = scalar.size / 2, .count = 2, .kind = 'f'};
  if (*kind == 'U') return (weir_dtype){.size = 4, .count = scalar.size, .kind = 'U'};
  scalar.kind = *kind;
  return scalar;
}

static weir_dtype read_dtype(header_reader *r, unsigned depth) {
  if (!accept(r, "[")) return read_scalar_dtype(r);
  require(r, depth < WEIR_MAX_NESTING);
  weir_dtype record = {.count = 1};
  while (!r->fault && !accept(r, "]")) {
    require(r, accept(r, "("));
    bool has_title = accept(r, "(");
    read_string(r);
    if (has_title) read_string(r);
    require(r, !has_title || accept(r, ")"));
    weir_dtype field = read_dtype(r, depth + 1);
    if (accept(r, "(")) read_shape(r, &field.count, NULL);
    uint64_t size;
    require(r, accept(r, ")") && !__builtin_mul_overflow(field.size, field.count, &size) &&
                   !__builtin_add_overflow(record.size, size, &record.size));
    weir_push(r->arena, &record.fields, field);
  }
  return record;
}

/// The whole array, as one dtype.
static weir_dtype read_dictionary(header_reader *r, weir_npy *whole) {
  weir_dtype array = {0};
  uint64_t count = 1;
  unsigned rank = 0;
  bool has_dtype = false, has_shape = false, is_fortran = false;
  require(r, accept(r, "{"));
  while (!r->fault && !accept(r, "}")) {
    weir_string key = read_string(r);
    require(r, accept(r, ":"));
    if (weir_string_equal(key, weir_str("descr"))) {
      array = read_dtype(r, 0);
      has_dtype = true;
    } else if (weir_string_equal(key, weir_str("shape"))) {
      has_shape = accept(r, "(");
      rank = read_shape(r, &count, whole);
    } else {
      is_fortran = accept(r, "True");
      require(r, weir_string_equal(key, weir_str("fortran_order")) &&
                     (is_fortran || accept(r, "False")));
    }
  }
  require(r, has_dtype && has_shape && !__builtin_mul_overflow(array.count, count, &array.count));
  if (is_fortran && rank > 1)
    refuse(r, "it is in Fortran order; save numpy.ascontiguousarray() of it");
  return array;
}

bool weir_is_npy(weir_string bytes) {
  return bytes.count >= LENGTH_OFFSET + 4 && memcmp(bytes.at, magic, MAGIC_SIZE) == 0;
}

static const char *name_of(weir_arena *arena, const weir_dtype *scalar) {
  if (strchr("iuf", scalar->kind))
    return weir_arena_format(arena, "%c%" PRIu64, scalar->kind, scalar->size * 8);
  if (strchr("mM", scalar->kind)) return "times";
  return scalar->kind == 'b' ? "bools" : scalar->kind == 'V' ? "padding" : "text";
}

const char *weir_read_npy(const weir_buffers *inputs, weir_string *bytes, bool may_go_on,
                          weir_npy *array) {
  weir_arena *arena = inputs->tool.arena;
  if (!weir_is_npy(*bytes)) return "it is not a NumPy array";
  size_t start = LENGTH_OFFSET + (bytes->at[MAGIC_SIZE] == 1 ? 2 : 4);
  uint32_t length = 0;
  memcpy(&length, bytes->at + LENGTH_OFFSET, start - LENGTH_OFFSET);
  if (length > bytes->count - start || length > INT32_MAX) return "it ends within its header";
  header_reader r = {arena, weir_arena_format(arena, "%.*s", (int)length, bytes->at + start), NULL};
  *array = (weir_npy){0};
  weir_dtype dtype = read_dictionary(&r, array);
  if (r.fault) return r.fault;

  size_t header_size = start + length, rest = bytes->count - header_size, size;
  if (__builtin_mul_overflow(dtype.size, dtype.count, &size) || size > rest ||
      (size < rest && !may_go_on))
    return "its size is not that of its shape";
  array->header = (weir_string){weir_arena_copy(arena, bytes->at, header_size, 1), header_size};
  array->dtype = weir_arena_copy(arena, &dtype, 1, sizeof dtype);
  if (dtype.kind)
    array->element = weir_find_scalar_type(inputs->tool.context, weir_str(name_of(arena, &dtype)));
  *bytes = (weir_string){bytes->at + header_size, size};
  return NULL;
}

/// The scalar that covers byte `*offset`, which becomes an offset within it.
static const weir_dtype *scalar_at(const weir_dtype *dtype, uint64_t *offset) {
  *offset %= dtype->size;
  if (dtype->kind) return dtype;
  const weir_dtype *field = dtype->fields.at;
  for (; *offset >= field->size * field->count; field++) *offset -= field->size * field->count;
  return scalar_at(field, offset);
}

static bool reads_as(const weir_dtype *given, const weir_type *declared) {
  if (strchr("SUV", given->kind)) return false;
  return (given->kind == 'f') == weir_is_float(declared) &&
         given->size == weir_scalar_size(declared);
}

// NumPy's default dtypes are 64 bits wide, and its records have none of the padding of a shader's.
void weir_warn_of_other_dtype(const weir_buffers *inputs, const char *path, weir_buffer added) {
  const weir_dtype *array = added.memory->npy.dtype;
  if (!array || !added.place.type || added.place.slot->view_count > 1) return;
  // A plain array is also the simplest way to give the words of a struct.
  if (array->kind && !weir_only_scalar(added.place.type)) return;
  weir_arena *arena = inputs->tool.arena;
  weir_scalar_cursor cursor = weir_cursor_at_start(arena, added.place.type);
  const weir_type *declared;
  uint64_t offset;
  for (int i = 0; i < COMPARED_SCALARS && weir_cursor_next(&cursor, &declared, &offset); i++) {
    if (offset >= added.memory->size) return;
    uint64_t within = offset;
    const weir_dtype *given = scalar_at(array, &within);
    if (!within && reads_as(given, declared)) continue;
    weir_report(inputs->tool.context, WEIR_WARNING, (weir_location){0},
                "'%s' holds %s%s, but the kernel reads its bytes as %c%u", path,
                name_of(arena, given),
                array->kind ? "" : weir_arena_format(arena, " at byte %" PRIu64, offset - within),
                weir_scalar_letter(declared), weir_scalar_size(declared) * 8);
    return;
  }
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
  if (source.memory->npy.header.count) return source.memory->npy.header;
  const weir_type *element = element_of(inputs, source);
  unsigned size = weir_scalar_size(element);
  const weir_npy *array = &source.memory->npy;
  weir_text_buffer shape = {.arena = inputs->tool.arena};
  weir_append_format(&shape, "%" PRIu64 ",",
                     array->rank ? array->shape[0] : source.memory->size / size);
  for (unsigned i = 1; i < array->rank; i++)
    weir_append_format(&shape, " %" PRIu64 ",", array->shape[i]);
  const char *dictionary = weir_arena_format(
      inputs->tool.arena, "{'descr': '%c%c%u', 'fortran_order': False, 'shape': (%s), }",
      size == 1 ? '|' : '<', weir_scalar_letter(element), size, shape.at);
  size_t start = LENGTH_OFFSET + 2;
  size_t length = weir_align_up(start + strlen(dictionary) + 1, DATA_ALIGNMENT) - start;
  weir_text_buffer header = {.arena = inputs->tool.arena};
  weir_append(&header, weir_str(magic));
  weir_append(&header, (weir_string){(char[]){1, 0, (char)length, (char)(length >> 8)}, 4});
  weir_append_format(&header, "%-*s\n", (int)length - 1, dictionary);
  return WEIR_AS(weir_string, header);
}
