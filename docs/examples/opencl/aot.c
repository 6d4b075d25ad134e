// Runs an OpenCL kernel from an object, in which its local size and local memory are fixed.
//
//   spv-opt sums.spv --spirv-to-cpu="local=16 local-memory=2=64" -o sums.o    (and -o sums.h)
//   cc aot.c sums.o -lweir-dispatch -lm -o aot
#include "sums.h"
#include <stdio.h>

int main(void) {
  float in[32], out[2], scale = 2;
  for (int i = 0; i < 32; i++) in[i] = (float)i;
  weir_binding buffers[] = {{.binding = 0, .data = in, .size = sizeof in},
                            {.binding = 1, .data = out, .size = sizeof out}};
  weir_launch launch = {.groups = {2, 1, 1},
                        .bindings = buffers,
                        .binding_count = 2,
                        .push_constants = &scale,
                        .push_constants_size = sizeof scale};
  weir_dispatch_error error;
  if (weir_dispatch(NULL, &weir_aot_sums_sums, &launch, &error)) {
    (void)fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  printf("%g %g\n", out[0], out[1]);
}
