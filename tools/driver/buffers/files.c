// Buffers from files: a NumPy array, alone or in an archive, or else the file's bytes. Any bytes
// may be what a kernel wants, so a file that looks like something else gets only a warning.
#include <weir/internal/buffers.h>

/// From the ZIP specification (APPNOTE.TXT, 4.3.7 and 4.3.16).
enum { METHOD = 8, NAME_LENGTH = 26, EXTRA_LENGTH = 28, LOCAL_HEADER_SIZE = 30 };
enum { MEMBER_COUNT = 10, END_RECORD_SIZE = 22 };

static bool starts_with(weir_string bytes, const char *signature) {
  return bytes.count >= strlen(signature) && memcmp(bytes.at, signature, strlen(signature)) == 0;
}

static size_t zip_field(const char *at) {
  return (unsigned char)at[0] | (size_t)(unsigned char)at[1] << 8;
}

/// Skips to the only member of what numpy.savez() writes. Returns what is wrong, or NULL.
static const char *enter_archive(weir_string *bytes) {
  if (bytes->count < LOCAL_HEADER_SIZE + END_RECORD_SIZE || !starts_with(*bytes, "PK\3\4"))
    return "it is not a NumPy archive with an array in it";
  weir_string end = {bytes->at + bytes->count - END_RECORD_SIZE, END_RECORD_SIZE};
  size_t start =
      LOCAL_HEADER_SIZE + zip_field(bytes->at + NAME_LENGTH) + zip_field(bytes->at + EXTRA_LENGTH);
  if (!starts_with(end, "PK\5\6") || start > bytes->count) return "the archive is cut short";
  if (zip_field(end.at + MEMBER_COUNT) != 1)
    return "the archive holds several arrays; unzip it, and give one of its .npy files";
  if (zip_field(bytes->at + METHOD) != 0)
    return "the archive is compressed; unzip it, and give its .npy file";
  *bytes = (weir_string){bytes->at + start, bytes->count - start};
  return NULL;
}

/// Whether it ends in a list of numbers. A table may have any headings above that.
static bool holds_numbers_as_text(weir_string bytes) {
  enum { SAMPLE = 64 };
  size_t digits = 0, separators = 0, length = 0;
  for (; length < WEIR_MIN(bytes.count, SAMPLE); length++) {
    char c = bytes.at[bytes.count - 1 - length];
    if (!c || !strchr("0123456789,; \t\r\n.+-eE[]\"", c)) break;
    digits += c >= '0' && c <= '9';
    separators += strchr(",; \t\n", c) != NULL;
  }
  return digits > 1 && separators > 0 && length >= WEIR_MIN(bytes.count, 8);
}

static void warn_of_format(const weir_buffers *inputs, const char *path, weir_string bytes) {
  static const struct {
    const char *signature, *format;
  } formats[] = {
      {"PK\3\4", "a ZIP archive"},  {"\x1f\x8b\x08", "compressed with gzip"},
      {"\x89PNG", "a PNG image"},   {"\x89HDF", "an HDF5 file"},
      {"MATLAB ", "a MATLAB file"}, {"version https://git-lfs", "a Git LFS pointer"},
  };
  const char *format = NULL;
  if (holds_numbers_as_text(bytes) || weir_has_extension(path, ".csv"))
    format = "text, which \"$(cat FILE)\" would give as values";
  for (size_t i = 0; i < WEIR_COUNT_OF(formats); i++)
    if (starts_with(bytes, formats[i].signature)) format = formats[i].format;
  if (format)
    weir_report(inputs->tool.context, WEIR_WARNING, (weir_location){0},
                "the kernel gets the bytes of '%s' as they are, although it looks to be %s", path,
                format);
}

static weir_host_memory *decode(weir_buffers *inputs, const char *path, weir_string bytes) {
  weir_npy array = {0};
  bool is_archive = weir_has_extension(path, ".npz") && !weir_is_npy(bytes);
  const char *fault = is_archive ? enter_archive(&bytes) : NULL;
  if (!is_archive && !weir_has_extension(path, ".npy") && !weir_is_npy(bytes))
    warn_of_format(inputs, path, bytes);
  else if (!fault) fault = weir_read_npy(inputs, &bytes, is_archive, &array);
  if (fault) {
    weir_tool_error(&inputs->tool, "cannot read '%s': %s", path, fault);
    return NULL;
  }
  weir_host_memory *created = weir_create_memory(inputs, bytes.count);
  if (!created) return NULL;
  memcpy(created->data, bytes.at, bytes.count);
  created->npy = array;
  created->element = array.element;
  return created;
}

weir_host_memory *weir_read_buffer_file(weir_buffers *inputs, const char *path) {
  weir_tool reader = inputs->tool;
  reader.arena = weir_arena_create(reader.context);
  weir_string bytes;
  weir_host_memory *created =
      weir_read_file(&reader, path, &bytes) == WEIR_OK ? decode(inputs, path, bytes) : NULL;
  weir_arena_destroy(reader.arena);
  return created;
}
