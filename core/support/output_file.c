// Output files that appear whole or not at all.
//
// Bytes go to a file with no name in the destination's folder, which is linked and renamed into
// place at the end, so that even a killed process leaves nothing behind. Where the file system has
// no such files, a named temporary one stands in.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for O_TMPFILE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <weir/internal/ir.h>
#include <weir/internal/output_file.h>

enum { BUFFER_SIZE = 1 << 16, MAX_LINKS = 40, MAX_TEMPORARY_NAMES = 1000 };

struct weir_output {
  weir_arena *arena;
  const char *path;
  const char *destination; ///< The file to replace; NULL if bytes go straight to `path`.
  const char *temporary;   ///< NULL while the new file has no name.
  int descriptor;
  int error; ///< The first errno.
  bool error_reported;
  weir_text_buffer pending;
};

static const char *folder_of(weir_arena *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? weir_arena_format(arena, "%.*s", (int)(slash - path + 1), path) : "./";
}

/// Where a chain of symbolic links ends, whether or not a file is there. NULL if it leads to a
/// descriptor that is already open, as /dev/stdout does.
static const char *follow_links(weir_arena *arena, const char *path) {
  char target[PATH_MAX];
  for (int i = 0; i < MAX_LINKS; i++) {
    if (strncmp(path, "/proc/", 6) == 0 || strncmp(path, "/dev/fd/", 8) == 0) return NULL;
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0) break;
    const char *folder = target[0] == '/' ? "" : folder_of(arena, path);
    path = weir_arena_format(arena, "%s%.*s", folder, (int)length, target);
  }
  return path;
}

static const char *descriptor_path(const weir_output *output) {
  return weir_arena_format(output->arena, "/proc/self/fd/%d", output->descriptor);
}

/// Links the open file to a free name beside the destination, or creates one there if none is open.
static bool take_temporary_name(weir_output *output) {
  weir_arena *arena = output->arena;
  const char *folder = folder_of(arena, output->destination);
  for (int i = 0; i < MAX_TEMPORARY_NAMES; i++) {
    const char *name = weir_arena_format(arena, "%s.weir-%ld-%d.tmp", folder, (long)getpid(), i);
    int result = output->descriptor >= 0
                     ? linkat(AT_FDCWD, descriptor_path(output), AT_FDCWD, name, AT_SYMLINK_FOLLOW)
                     : open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (result < 0 && errno == EEXIST) continue;
    if (result < 0) return false;
    if (output->descriptor < 0) output->descriptor = result;
    output->temporary = name;
    return true;
  }
  return false;
}

static bool open_unnamed(weir_output *output) {
#ifdef O_TMPFILE
  const char *folder = folder_of(output->arena, output->destination);
  output->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (output->descriptor < 0) return false;
  if (access(descriptor_path(output), F_OK) == 0) return true;
  close(output->descriptor);
#endif
  output->descriptor = -1;
  return false;
}

/// Leaves errno set if it fails.
static bool open_descriptor(weir_output *output) {
  struct stat old;
  bool exists = stat(output->path, &old) == 0;
  if (!exists && (errno != ENOENT || !output->path[0])) return false;
  if (!exists || S_ISREG(old.st_mode))
    output->destination = follow_links(output->arena, output->path);
  if (!output->destination) {
    output->descriptor = open(output->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return output->descriptor >= 0;
  }
  if (exists && access(output->path, W_OK) != 0) return false;
  if (!open_unnamed(output) && !take_temporary_name(output)) return false;
  if (exists) (void)fchmod(output->descriptor, old.st_mode & 0777);
  return true;
}

static bool is_standard(const weir_output *output) { return strcmp(output->path, "-") == 0; }

static weir_status report_error(weir_output *output) {
  if (!output->error) return WEIR_OK;
  if (output->error_reported) return WEIR_FAILED;
  output->error_reported = true;
  return weir_error(weir_arena_context(output->arena), (weir_location){0}, "cannot write '%s': %s",
                    is_standard(output) ? "<stdout>" : output->path, strerror(output->error));
}

static void note_errno(weir_output *output) {
  if (!output->error) output->error = errno;
}

weir_output *weir_output_open(weir_arena *arena, const char *path) {
  weir_output *output = WEIR_NEW(arena, weir_output, 1);
  *output = (weir_output){.arena = arena, .path = path, .pending = {.arena = arena}};
  output->descriptor = is_standard(output) ? STDOUT_FILENO : -1;
  if (!is_standard(output) && !open_descriptor(output)) note_errno(output);
  // Now, because a sink is called under the protection of some other context.
  weir_reserve(arena, &output->pending, (size_t)BUFFER_SIZE);
  return report_error(output) == WEIR_OK ? output : NULL;
}

static void write_all(weir_output *output, weir_string bytes) {
  while (bytes.count && !output->error) {
    ssize_t count = write(output->descriptor, bytes.at, bytes.count);
    if (count < 0 && errno != EINTR) note_errno(output);
    if (count > 0) bytes = (weir_string){bytes.at + count, bytes.count - (size_t)count};
  }
}

static void write_pending(weir_output *output) {
  write_all(output, WEIR_AS(weir_string, output->pending));
  output->pending.count = 0;
}

/// Never fails, so that the one message about a failed write is the one that names the file.
static bool write_buffered(void *data, weir_string bytes) {
  weir_output *output = data;
  if (output->pending.count + bytes.count >= BUFFER_SIZE) write_pending(output);
  if (bytes.count >= BUFFER_SIZE / 2) {
    write_pending(output);
    write_all(output, bytes);
  } else {
    weir_append(&output->pending, bytes);
  }
  return true;
}

weir_sink weir_output_sink(weir_output *output) { return (weir_sink){write_buffered, output}; }

bool weir_output_is_terminal(const weir_output *output) { return isatty(output->descriptor); }

weir_status weir_output_flush(weir_output *output) {
  write_pending(output);
  return report_error(output);
}

weir_status weir_output_close(weir_output *output, weir_status outcome) {
  write_pending(output);
  bool replaces = output->destination && outcome == WEIR_OK && !output->error;
  if (replaces && !output->temporary && !take_temporary_name(output)) note_errno(output);
  if (!is_standard(output) && close(output->descriptor) != 0) note_errno(output);
  if (replaces && !output->error && rename(output->temporary, output->destination) != 0)
    note_errno(output);
  if (output->temporary && (!replaces || output->error)) unlink(output->temporary);
  return report_error(output) == WEIR_OK ? outcome : WEIR_FAILED;
}

weir_status weir_write_file(weir_arena *arena, const char *path, weir_string bytes) {
  weir_output *output = weir_output_open(arena, path);
  if (!output) return WEIR_FAILED;
  write_all(output, bytes);
  return weir_output_close(output, WEIR_OK);
}
