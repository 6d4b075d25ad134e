// usage: jit_with_plugin PLUGIN KERNEL. Runs the kernel on eight numbers, and prints the last.
#include <stdio.h>
#include <weir/jit.h>
#include <weir/plugin.h>

int main(int argc, char **argv) {
  static char code[1 << 16];
  FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
  if (!file) return 1;
  size_t size = fread(code, 1, sizeof code, file);
  if (fclose(file)) return 1;
  weir_context *ctx = weir_context_create(NULL);
  const weir_plugin *plugin = weir_plugin_load(ctx, argv[1]);
  weir_context_destroy(ctx);
  weir_compile_extras extras = {.plugins = &plugin, .plugin_count = 1};
  weir_compile_options options = {.extras = &extras};
  weir_kernel_key key;
  if (!plugin || weir_kernel_key_of(code, size, &options, &key)) return 1;
  weir_kernel *kernel = weir_kernel_compile(code, size, &options, NULL);
  uint32_t data[8] = {[7] = 101};
  weir_binding binding = {.data = data, .size = sizeof data};
  weir_launch launch = {.groups = {1, 1, 1}, .bindings = &binding, .binding_count = 1};
  if (!kernel || weir_dispatch(NULL, weir_kernel_descriptor_of(kernel), &launch, NULL)) return 1;
  weir_kernel_destroy(kernel);
  printf("%u\n", data[7]);
}
