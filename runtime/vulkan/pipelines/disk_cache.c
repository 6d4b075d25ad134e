// The cache on disk: a file for each saved kernel, named by its key. Files appear whole by
// renaming, so processes share the folder without a lock.
//
// The first digit of the key picks one of 16 subfolders, each with a sixteenth of the allowed size.
// Adding a file then looks through only its own, and removes those that were used longest ago.
#include "pipelines.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SUBFOLDERS = 16, SMALLEST_FILE = 4096 };

weir_vk_name weir_vk_name_of(const weir_kernel_key *key) {
  weir_vk_name name;
  for (size_t i = 0; i < sizeof key->bytes; i++)
    snprintf(&name.text[2 * i], 3, "%02x", key->bytes[i]);
  return name;
}

static void path_of(char path[PATH_MAX], const weir_vk_settings *settings,
                    const weir_kernel_key *key) {
  weir_vk_name name = weir_vk_name_of(key);
  snprintf(path, PATH_MAX, "%s/%c/%s", settings->cache_folder, name.text[0], name.text);
}

weir_string weir_vk_disk_find(const weir_vk_settings *settings, const weir_kernel_key *key) {
  char path[PATH_MAX];
  path_of(path, settings, key);
  int file = *settings->cache_folder ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  if (file < 0) return (weir_string){0};
  // It is machine code, so one that another user wrote is not taken.
  struct stat status;
  bool is_own = fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid();
  char *bytes = is_own && (uint64_t)status.st_size <= settings->cache_size
                    ? malloc((size_t)status.st_size)
                    : NULL;
  ssize_t size = bytes ? read(file, bytes, (size_t)status.st_size) : 0;
  if (size > 0) futimens(file, NULL);
  close(file);
  return (weir_string){bytes, size > 0 ? (size_t)size : 0};
}

bool weir_vk_write_file(const char *path, weir_string bytes) {
  char temporary[PATH_MAX];
  snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
  for (char *slash = temporary; (slash = strchr(slash + 1, '/')); *slash = '/') {
    *slash = 0;
    mkdir(temporary, S_IRWXU);
  }
  int file = mkostemp(temporary, O_CLOEXEC);
  if (file < 0) return false;
  bool is_whole = write(file, bytes.at, bytes.count) == (ssize_t)bytes.count;
  if (close(file) == 0 && is_whole && rename(temporary, path) == 0) return true;
  unlink(temporary);
  return false;
}

// ---- Keeping to the size

/// Entries, and the temporary files of those that were never finished.
static int is_ours(const struct dirent *file) {
  return strspn(file->d_name, "0123456789abcdef") == 2 * sizeof(weir_kernel_key);
}

typedef struct listed {
  const char *name;
  struct stat status;
} listed;

static int compare_newest_first(const void *left, const void *right) {
  struct timespec a = ((const listed *)left)->status.st_mtim,
                  b = ((const listed *)right)->status.st_mtim;
  if (a.tv_sec != b.tv_sec) return a.tv_sec > b.tv_sec ? -1 : 1;
  return (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void trim(const char *path, uint64_t allowed) {
  int folder = open(path, O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  struct dirent **names = NULL;
  int count = scandirat(folder, ".", &names, is_ours, NULL);
  listed *files = count > 0 ? calloc((size_t)count, sizeof *files) : NULL;
  if (files) {
    for (int i = 0; i < count; i++) {
      files[i].name = names[i]->d_name;
      fstatat(folder, files[i].name, &files[i].status, AT_SYMLINK_NOFOLLOW);
    }
    qsort(files, (size_t)count, sizeof *files, compare_newest_first);
    uint64_t total = 0;
    for (int i = 0; i < count; i++) {
      total += (uint64_t)MAX(files[i].status.st_size, SMALLEST_FILE);
      if (total > allowed) unlinkat(folder, files[i].name, 0);
    }
  }
  free(files);
  for (int i = 0; i < count; i++) free(names[i]);
  free(names);
  close(folder);
}

void weir_vk_disk_add(const weir_vk_settings *settings, const weir_kernel_key *key,
                      weir_string saved) {
  uint64_t allowed = settings->cache_size / SUBFOLDERS;
  char path[PATH_MAX];
  path_of(path, settings, key);
  if (!*settings->cache_folder || saved.count > allowed || !weir_vk_write_file(path, saved)) return;
  *strrchr(path, '/') = 0;
  trim(path, allowed);
}

void weir_vk_disk_note(const weir_vk_settings *settings, const weir_kernel_key *key,
                       uint64_t note) {
  char path[PATH_MAX];
  path_of(path, settings, key);
  struct stat status;
  if (stat(path, &status) != 0 || status.st_size == sizeof note)
    weir_vk_disk_add(settings, key, (weir_string){(const char *)&note, sizeof note});
}
