// Shared by the programs that compare OpenCL's functions with C. Given a type, each prints a kernel
// that applies every function to x, y, z and n. Given that kernel's module too, it checks it.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/jit.h>

#ifndef CASES
#define CASES ((size_t)4096)
#endif
enum { GROUP = 64 };

static uint64_t next_random(void) {
  static uint64_t state = 0x9e3779b97f4a7c15;
  state ^= state << 13, state ^= state >> 7, state ^= state << 17;
  return state;
}

/// `companion` is the unsigned integer of the same width.
static void print_head(const char *type, const char *companion) {
  puts("#pragma OPENCL EXTENSION cl_khr_fp16 : enable");
  for (int i = 0; i < 6; i++) {
    const char *length = (const char *[]){"", "2", "3", "4", "8", "16"}[i];
    printf("typedef %s%s T%s; typedef %s%s U%s;\n", type, length, length, companion, length,
           length);
  }
  printf("#define AS_U as_%s\n#define AS_T as_%s\n", companion, type);
  puts("kernel void apply(global const T *in, global const int *counts, global T *out) {\n"
       "  size_t i = get_global_id(0), cases = get_global_size(0);\n"
       "  int n = counts[i], j; T x, y, z, t;");
}

/// Each of `domain` has three arrays of inputs.
static void print_row(size_t row, int domain, const char *expression) {
  printf("  x = in[%d * cases + i], y = in[%d * cases + i], z = in[%d * cases + i];\n", 3 * domain,
         3 * domain + 1, 3 * domain + 2);
  printf("  out[%zu * cases + i] = (%s);\n", row, expression);
}

static void run_kernel(const char *path, weir_memory in, int32_t counts[CASES], weir_memory out) {
  static char code[1 << 20];
  FILE *file = fopen(path, "rb");
  size_t size = file ? fread(code, 1, sizeof code, file) : 0;
  if (file) (void)fclose(file);
  weir_launch_shape shape = {.local_size = {GROUP}};
  weir_compile_error error;
  weir_kernel *kernel =
      weir_kernel_compile(code, size, &(weir_compile_options){.shape = &shape}, &error);
  weir_binding bindings[] = {{.binding = 0, .data = in.data, .size = in.size},
                             {.binding = 1, .data = counts, .size = CASES * sizeof *counts},
                             {.binding = 2, .data = out.data, .size = out.size}};
  weir_launch launch = {.groups = {CASES / GROUP, 1, 1}, .bindings = bindings, .binding_count = 3};
  weir_dispatch_error failure;
  if (!kernel || weir_dispatch(NULL, weir_kernel_descriptor_of(kernel), &launch, &failure)) {
    puts(kernel ? failure.message : error.message);
    exit(1);
  }
  weir_kernel_destroy(kernel);
}
