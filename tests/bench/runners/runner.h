// What the peers' runners share: spv-run's command line, files and the clock. A runner dispatches
// one of the benchmark's own kernels, so it trusts its input and ends at the first error.
#ifndef WEIR_BENCH_RUNNER_H
#define WEIR_BENCH_RUNNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_BUFFERS = 16, MAX_CONSTANTS = 16 };

typedef struct file_bytes {
  void *data; ///< Followed by a zero byte.
  size_t size;
} file_bytes;

typedef struct bound_buffer {
  file_bytes input;
  const char *output_path; ///< May be NULL.
  uint32_t width, height;  ///< If it is an image, whose format is R8G8B8A8_UNORM.
  bool has_sampler;        ///< Then it is sampled, linearly and clamped to its edges.
} bound_buffer;

/// A specialization constant of a 32-bit integer type.
typedef struct constant_setting {
  uint32_t id, value;
} constant_setting;

typedef struct run_request {
  const char *kernel_path, *threads;
  uint32_t groups[3];
  bound_buffer buffers[MAX_BUFFERS]; ///< By binding: those of set 0, from 0 and with no gaps.
  constant_setting constants[MAX_CONSTANTS];
  uint32_t buffer_count, constant_count, repeat;
  file_bytes push;
} run_request;

_Noreturn void fail(const char *what, const char *detail);
/// Fails unless `result` is 0, which means success in both Vulkan and OpenCL.
void check_result(int result, const char *call);
#define CHECK(call) check_result(call, #call)

run_request read_request(int argc, char **argv);
file_bytes read_file(const char *path);
void write_output(const bound_buffer *buffer, const void *data);

double milliseconds_now(void);
double median_milliseconds(void (*dispatch)(void *data), void *data, uint32_t repeat);
void print_times(double compile_milliseconds, double dispatch_milliseconds);

#endif
