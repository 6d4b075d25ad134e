// Launches one OpenCL kernel with several local sizes. Each size is compiled once.
//
//   cc jit.c -lweir-codegen -lweir-dispatch -o jit && ./jit sums.spv
#include <stdio.h>
#include <weir/jit.h>

enum { COUNT = 32 };

static const weir_kernel_descriptor *run(weir_program *program, uint32_t size) {
  weir_local_memory tile = {.argument = 2, .size = size * sizeof(float)};
  weir_launch_shape shape = {.local_size = {size}, .local_memory = &tile, .local_memory_count = 1};
  weir_compile_error error;
  const weir_kernel_descriptor *kernel = weir_program_kernel(program, &shape, &error);

  float in[COUNT], out[COUNT], scale = 2;
  for (int i = 0; i < COUNT; i++) in[i] = (float)i;
  weir_binding arguments[] = {{.binding = 0, .data = in, .size = sizeof in},
                              {.binding = 1, .data = out, .size = sizeof out},
                              {.binding = 3, .data = &scale, .size = sizeof scale}};
  weir_launch launch = {.groups = {COUNT / size, 1, 1}, .bindings = arguments, .binding_count = 3};
  weir_dispatch_error failure;
  if (!kernel || weir_dispatch(NULL, kernel, &launch, &failure)) {
    (void)fprintf(stderr, "%s\n", kernel ? failure.message : error.message);
    return NULL;
  }
  printf("with %u work-items the first sum is %g", size, out[0]);
  return kernel;
}

int main(int argc, char **argv) {
  static char code[1 << 16];
  FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  if (!file) return 1;
  weir_program *program = weir_program_create(code, fread(code, 1, sizeof code, file), NULL);
  (void)fclose(file);
  if (!program) return 1;

  const weir_kernel_descriptor *kernels[3];
  const uint32_t sizes[] = {4, 16, 4};
  for (int i = 0; i < 3; i++) {
    kernels[i] = run(program, sizes[i]);
    puts(i && kernels[i] == kernels[0] ? ", from the same kernel as before" : "");
  }
  weir_program_destroy(program);
  return !kernels[0] || !kernels[1];
}
