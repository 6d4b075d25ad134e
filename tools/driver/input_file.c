// Reads a whole file, pipe or terminal into memory.
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/internal/tool.h>

weir_string weir_input_name(const char *path) {
  return weir_str(strcmp(path, "-") == 0 ? "<stdin>" : path);
}

/// Returns 0 or an errno.
static int read_all(weir_arena *arena, int descriptor, weir_string *bytes) {
  WEIR_VECTOR(char) content = {0};
  struct stat status;
  if (fstat(descriptor, &status) != 0) return errno;
  // One byte more than the size, so that the read which finds the end needs no growth.
  size_t room = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : 1 << 16;
  for (ssize_t count = -1; count != 0; room = content.count + 1) {
    weir_reserve(arena, &content, room);
    count = read(descriptor, content.at + content.count, content.capacity - content.count);
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) content.count += (size_t)count;
  }
  content.at[content.count] = 0;
  *bytes = WEIR_AS(weir_string, content);
  return 0;
}

weir_status weir_read_file(const weir_tool *tool, const char *path, weir_string *bytes) {
  bool is_standard = strcmp(path, "-") == 0;
  int descriptor = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
  int error = descriptor < 0 ? errno : read_all(tool->arena, descriptor, bytes);
  if (descriptor >= 0 && !is_standard) close(descriptor);
  if (!error) return WEIR_OK;
  return weir_tool_error(tool, "cannot read '%s': %s", weir_input_name(path).at, strerror(error));
}

weir_status weir_refuse_empty_input(const weir_tool *tool, const char *path) {
  return weir_tool_error(tool,
                         "'%s' is empty; give a SPIR-V binary, such as glslangValidator -V writes",
                         weir_input_name(path).at);
}
