// What the definitions name from syntax.c.
#ifndef WEIR_GPU_HOOKS_H
#define WEIR_GPU_HOOKS_H

#include <weir/dialect/gpu_ops.h>

/// Operand fields of gpu.launch_func. The six sizes start at the first.
enum { LAUNCH_SIZES = 1, LAUNCH_SHARED_BYTES = 10, LAUNCH_ARGUMENTS, LAUNCH_FIELDS = 13 };

weir_status weir_gpu_parse_func(weir_parser *p);
weir_status weir_gpu_parse_launch_func(weir_parser *p);
weir_status weir_gpu_parse_query(weir_parser *p);
void weir_gpu_print_func(weir_printer *p, const weir_op *op);
void weir_gpu_print_launch_func(weir_printer *p, const weir_op *op);
void weir_gpu_print_query(weir_printer *p, const weir_op *op);

#endif
