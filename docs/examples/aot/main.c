// Runs two kernels that were compiled ahead of time. The program needs no LLVM.
//
//   for k in squares total; do
//     glslangValidator -V --target-env vulkan1.1 $k.comp -o $k.spv
//     spv-opt $k.spv --spirv-to-cpu -o $k.o
//     spv-opt $k.spv --spirv-to-cpu -o $k.h
//   done
//   cc main.c squares.o total.o -lweir-dispatch -lm -o sum && ./sum
#include <stdio.h>

#include "squares.h"
#include "total.h"

enum { COUNT = 1024, WORKGROUP_SIZE = 32 };

int main(void) {
  static uint32_t squares[COUNT];
  uint32_t total = 0;
  // A kernel ignores the bindings that it does not declare, so one launch serves both.
  weir_binding bindings[] = {{.binding = 0, .data = squares, .size = sizeof squares},
                             {.binding = 1, .data = &total, .size = sizeof total}};
  weir_launch launch = {
      .groups = {COUNT / WORKGROUP_SIZE, 1, 1}, .bindings = bindings, .binding_count = 2};

  weir_pool *pool = weir_pool_create(NULL);
  weir_dispatch_error error;
  weir_dispatch_status status = weir_dispatch(pool, &weir_aot_squares_main, &launch, &error);
  if (status == WEIR_DISPATCH_OK)
    status = weir_dispatch(pool, &weir_aot_total_main, &launch, &error);
  weir_pool_destroy(pool);

  if (status == WEIR_DISPATCH_OK) printf("the squares below %d add up to %u\n", COUNT, total);
  else fprintf(stderr, "%s\n", error.message);
  return status != WEIR_DISPATCH_OK;
}
