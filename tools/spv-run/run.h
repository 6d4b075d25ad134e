// One run of spv-run: what its command line asked for, and the parts that act on it.
#ifndef SPV_RUN_H
#define SPV_RUN_H

#include <weir/internal/buffers.h>
#include <weir/internal/jit.h>

typedef struct run_flags {
  const char *kernel, *entry, *groups, *local, *threads, *repeat, *steps, *lanes, *subgroup_size,
      *cpu;
  weir_setting_vector buffers, images, samplers, push, specs, outputs, prints, plugins;
  const char *debug;
  bool unchecked, report_bounds, check_races, specialize, describe, time, help, version;
} run_flags;

typedef struct schedule {
  uint32_t groups[3];
  unsigned threads;
  size_t repeat;
} schedule;

typedef struct session {
  weir_tool tool;
  run_flags flags;
  schedule plan;
  const weir_lowered_kernel *kernel;
  weir_buffers inputs;
  weir_kernel *loaded;
  weir_pool *pool;
  weir_checker *checker;
} session;

// ---- flags.c

/// WEIR_NO_MATCH if the command line only asked a question, which is now answered.
weir_status read_flags(session *run, int argc, char **argv);

// ---- arguments.c

/// Adds the options of --spirv-to-cpu that an OpenCL launch decides.
void add_launch_settings(const session *run, weir_setting_vector *settings);

// ---- images.c

const char *image_type_name(weir_image_type type);
weir_status load_images(session *run);
/// Adds the options of --spirv-to-cpu that compile the kernel for the images, once they are loaded.
void add_image_settings(const session *run, weir_setting_vector *settings);

// ---- png.c

typedef struct picture {
  uint32_t width, height;
  bool has_16_bits, has_color;
  const uint16_t *samples; ///< Red, green, blue and alpha for each pixel, from 0 to 65535.
} picture;

weir_status read_png(weir_buffers *inputs, const char *path, picture *read);
void pack_picture(const picture *source, weir_format format, char *texels);
bool fits_png(const weir_format *format);
weir_status write_png(const weir_tool *tool, const char *path, const weir_image *image,
                      weir_sink sink);

// ---- outputs.c, print.c, describe.c, dispatch.c

/// So that a mistake in --output or --print does not wait for the dispatch.
weir_status check_outputs(const session *run);
weir_status write_outputs(const session *run);
void print_buffer(const session *run, const char *label, weir_buffer source);
/// A name from the module, with control characters escaped.
const char *escaped(weir_arena *arena, weir_string name);
void print_name(weir_string name);
/// "storage buffer", "sampled image" and so on.
const char *slot_noun(const weir_slot *slot);
/// Lowers `module` too.
weir_status describe_module(session *run, weir_op *module, weir_settings settings);

weir_status read_schedule(session *run);
weir_status dispatch_kernel(session *run, double *median_milliseconds);

#endif
