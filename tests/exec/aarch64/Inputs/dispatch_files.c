// Dispatches the kernel that it is linked with, on files that it maps and so changes in place.
//
// usage: dispatch_files X,Y,Z [SET:BINDING[:INDEX]=FILE | push=FILE]...
#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <weir/dispatch.h>

extern const weir_kernel_descriptor kernel;

static weir_memory map_file(const char *path) {
  struct stat status;
  int file = open(path, O_RDWR);
  if (file < 0 || fstat(file, &status)) err(1, "%s", path);
  size_t size = (size_t)status.st_size;
  void *data = size ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : NULL;
  if (data == MAP_FAILED) err(1, "%s", path);
  return (weir_memory){data, size};
}

/// Up to three, with `separator` between them.
static void read_numbers(char *text, char separator, uint32_t numbers[3]) {
  for (int i = 0; i < 3; i++) {
    numbers[i] = (uint32_t)strtoul(text, &text, 10);
    if (*text++ != separator) return;
  }
}

int main(int argc, char **argv) {
  weir_binding bindings[argc];
  weir_launch launch = {.groups = {1, 1, 1}, .bindings = bindings};
  read_numbers(argv[1], ',', launch.groups);
  for (int i = 2; i < argc; i++) {
    weir_memory memory = map_file(strchr(argv[i], '=') + 1);
    if (strncmp(argv[i], "push=", strlen("push=")) == 0) {
      launch.push_constants = memory.data;
      launch.push_constants_size = memory.size;
      continue;
    }
    uint32_t place[3] = {0};
    read_numbers(argv[i], ':', place);
    bindings[launch.binding_count++] = (weir_binding){.set = place[0],
                                                      .binding = place[1],
                                                      .index = place[2],
                                                      .data = memory.data,
                                                      .size = memory.size};
  }
  weir_dispatch_error error;
  if (weir_dispatch(weir_pool_create(NULL), &kernel, &launch, &error)) errx(1, "%s", error.message);
}
