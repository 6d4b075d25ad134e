// One run of spv-run: what its command line asked for, and the parts that act on it.
#ifndef SPV_RUN_H
#define SPV_RUN_H

#include <weir/internal/buffers.h>
#include <weir/internal/jit.h>

typedef struct run_flags {
  const char *kernel, *entry, *groups, *local, *threads, *repeat, *steps, *lanes, *subgroup_size,
      *cpu;
  weir_setting_vector buffers, push, specs, outputs, prints;
  bool unchecked, report_bounds, describe, time, help, version;
} run_flags;

typedef struct session {
  weir_tool tool;
  run_flags flags;
  const weir_lowered_kernel *kernel;
  weir_buffers inputs;
  weir_kernel *loaded;
  weir_pool *pool;
} session;

// ---- flags.c

/// WEIR_NO_MATCH if the command line only asked a question, which is now answered.
weir_status read_flags(session *run, int argc, char **argv);

// ---- arguments.c

/// Adds the options of --spirv-to-cpu that an OpenCL launch decides.
void add_launch_settings(const session *run, weir_setting_vector *settings);

// ---- outputs.c, print.c, describe.c, dispatch.c

/// So that a mistake in --output or --print does not wait for the dispatch.
weir_status check_outputs(const session *run);
weir_status write_outputs(const session *run);
void print_buffer(const session *run, const char *label, weir_buffer source);
/// A name from the module, with control characters escaped.
const char *escaped(weir_arena *arena, weir_string name);
void print_name(weir_string name);
/// Lowers `module` too.
weir_status describe_module(session *run, weir_op *module, weir_settings settings);

typedef struct schedule {
  uint32_t groups[3];
  unsigned threads;
  size_t repeat;
} schedule;

weir_status read_schedule(const session *run, schedule *plan);
weir_status dispatch_kernel(session *run, const schedule *plan, double *median_milliseconds);

#endif
