// Stands in for libFuzzer: gives each file on the command line to the target, once.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

static bool replay(FILE *file) {
  long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  if (size < 0 || fseek(file, 0, SEEK_SET) != 0) return false;
  uint8_t *bytes = malloc(WEIR_MAX((size_t)size, 1)); // Exact, so that ASan sees a read past it.
  bool is_read = bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size;
  if (is_read) LLVMFuzzerTestOneInput(bytes, (size_t)size);
  free(bytes);
  return is_read;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    fprintf(stderr, "%s\n", argv[i]);
    FILE *file = fopen(argv[i], "rb");
    if (!file || !replay(file)) {
      perror(argv[i]);
      return 1;
    }
    (void)fclose(file);
  }
  return argc < 2;
}
