// The start and the end of a tool's process, and its messages.
#include <locale.h>
#include <signal.h>
#include <strings.h>
#include <time.h>
#include <weir/internal/tool.h>

/// Defined only in a process that runs under the leak checker.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern void __lsan_do_leak_check(void) __attribute__((weak, visibility("default")));

static bool write_stream(void *stream, weir_string bytes) {
  return !bytes.count || fwrite(bytes.at, 1, bytes.count, stream) == bytes.count;
}

weir_sink weir_stream_sink(FILE *stream) { return (weir_sink){write_stream, stream}; }

static void print_diagnostic(void *data, const weir_diagnostic *diagnostic) {
  const weir_tool *tool = data;
  if (!weir_location_position(diagnostic->context, diagnostic->location).file.count)
    fprintf(stderr, "%s: ", tool->name);
  weir_diagnostic_print(diagnostic, weir_stream_sink(stderr));
}

weir_diagnostic_handler weir_tool_handler(weir_tool *tool) {
  return (weir_diagnostic_handler){print_diagnostic, tool};
}

weir_status weir_tool_error(const weir_tool *tool, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  weir_vreport(tool->context, WEIR_ERROR, (weir_location){0}, format, arguments);
  va_end(arguments);
  return WEIR_FAILED;
}

void weir_tool_print_version(const weir_tool *tool) {
  printf("%s (Weir) %s\n", tool->name, WEIR_VERSION_TEXT);
}

void weir_tool_abandon_context(weir_context *ctx) {
  if (__lsan_do_leak_check) weir_context_destroy(ctx);
}

int weir_tool_main(weir_tool *tool, weir_status (*body)(void *data), void *data) {
  // A file size limit then fails the write, which gets a message and leaves the old file.
  (void)signal(SIGXFSZ, SIG_IGN);
  tool->context = weir_context_create(NULL);
  if (!tool->context) {
    fprintf(stderr, "%s: error: out of memory\n", tool->name);
    return 1;
  }
  weir_context_set_handler(tool->context, weir_tool_handler(tool));
  tool->arena = weir_context_arena(tool->context);
  // A plugin, or the main() of someone else's tool, may set a locale with a decimal comma.
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), callers = uselocale(plain);
  weir_status status = weir_protect(tool->context, body, data);
  uselocale(callers);
  if (plain) freelocale(plain);
  if (fflush(stdout) != 0 || ferror(stdout))
    status = weir_tool_error(tool, "cannot write to standard output");
  weir_tool_abandon_context(tool->context);
  return status == WEIR_OK ? 0 : 1;
}

double weir_milliseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

bool weir_has_extension(const char *path, const char *extension) {
  size_t length = strlen(path), extension_length = strlen(extension);
  return length >= extension_length && strcasecmp(path + length - extension_length, extension) == 0;
}
