// Compiles a kernel at run time, and runs it on this program's own array.
//
//   glslangValidator -V scale.comp -o scale.spv
//   cc main.c -lweir-codegen -lweir-dispatch -o scale && ./scale scale.spv
#include <stdio.h>
#include <weir/jit.h>

enum { COUNT = 1000 };

static weir_kernel *compile(const char *path) {
  static char code[1 << 16];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    return NULL;
  }
  size_t size = fread(code, 1, sizeof code, file);
  (void)fclose(file);

  weir_specialization workgroup_size = {.id = 0, .value = "64"};
  weir_compile_options options = {
      .name = path, .specializations = &workgroup_size, .specialization_count = 1};
  weir_compile_error error;
  weir_kernel *kernel = weir_kernel_compile(code, size, &options, &error);
  if (!kernel) fprintf(stderr, "%s\n", error.message);
  return kernel;
}

static int run(weir_pool *pool, const weir_kernel_descriptor *kernel) {
  printf("%s has workgroups of %u\n", kernel->name, kernel->local_size[0]);
  for (uint64_t i = 0; i < kernel->resource_count; i++)
    printf("it needs '%s'\n", kernel->resources[i].name);

  float values[COUNT], factor = 2.5F;
  for (int i = 0; i < COUNT; i++) values[i] = (float)i;
  // The last workgroup reaches past the array. Those accesses are dropped.
  uint32_t groups = (COUNT + kernel->local_size[0] - 1) / kernel->local_size[0];
  weir_binding binding = {.set = 0, .binding = 0, .data = values, .size = sizeof values};
  weir_launch launch = {.groups = {groups, 1, 1},
                        .bindings = &binding,
                        .binding_count = 1,
                        .push_constants = &factor,
                        .push_constants_size = sizeof factor};
  weir_dispatch_error error;
  if (weir_dispatch(pool, kernel, &launch, &error) != WEIR_DISPATCH_OK) {
    fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  printf("%g %g ... %g\n", values[0], values[1], values[COUNT - 1]);
  return 0;
}

int main(int argc, char **argv) {
  weir_kernel *kernel = compile(argc > 1 ? argv[1] : "scale.spv");
  if (!kernel) return 1;
  weir_pool *pool = weir_pool_create(NULL); // If this fails, the calling thread works alone.
  int status = run(pool, weir_kernel_descriptor_of(kernel));
  weir_pool_destroy(pool);
  weir_kernel_destroy(kernel);
  return status;
}
