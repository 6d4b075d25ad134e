// spv-run: compiles a compute kernel, and runs it on buffers that the command line gives.
#include "run.h"

#include <weir/dialect/cf.h>
#include <weir/dialect/gpu_ops.h>
#include <weir/dialect/index.h>
#include <weir/dialect/llvm.h>
#include <weir/dialect/math.h>
#include <weir/dialect/scf.h>
#include <weir/dialect/simt.h>
#include <weir/internal/load.h>
#include <weir/plugin.h>

typedef struct invocation {
  session run;
  int argc;
  char **argv;
} invocation;

static void fix_words(weir_arena *arena, weir_fixed_word word, weir_memory memory,
                      weir_setting_vector *settings) {
  enum { MOST_BYTES = 4096 };
  for (; word.offset + 4 <= WEIR_MIN(memory.size, MOST_BYTES); word.offset += 4) {
    memcpy(&word.value, (const char *)memory.data + word.offset, 4);
    weir_push(arena, settings, weir_fixed_word_setting(arena, word));
  }
}

/// Adds nothing until the inputs have been read.
static void add_fixed_words(const session *run, weir_setting_vector *settings) {
  if (!run->flags.specialize || !run->inputs.interface) return;
  weir_simt_report unused;
  weir_arena *arena = run->tool.arena;
  weir_launch launch = weir_make_launch(&run->inputs, run->plan.groups, &unused);
  fix_words(arena, (weir_fixed_word){.source = WEIR_WORD_PUSHED},
            (weir_memory){(void *)launch.push_constants, launch.push_constants_size}, settings);
  fix_words(arena, (weir_fixed_word){.source = WEIR_WORD_GROUP_COUNT},
            (weir_memory){(void *)run->plan.groups, sizeof run->plan.groups}, settings);
  for (const weir_binding *each = launch.bindings; each < launch.bindings + launch.binding_count;
       each++) {
    weir_fixed_word word = {WEIR_WORD_UNIFORM, each->set, each->binding,
                            .value = (uint32_t)WEIR_MIN(each->size, UINT32_MAX)};
    fix_words(arena, word, (weir_memory){each->data, each->size}, settings);
    word.source = WEIR_WORD_BUFFER_SIZE;
    weir_push(arena, settings, weir_fixed_word_setting(arena, word));
  }
}

static weir_settings pipeline_settings(const session *run) {
  const run_flags *flags = &run->flags;
  weir_arena *arena = run->tool.arena;
  weir_setting_vector settings = {0};
  if (flags->entry) weir_push(arena, &settings, (weir_setting){"entry", flags->entry});
  if (flags->unchecked) weir_push(arena, &settings, (weir_setting){"unchecked", NULL});
  if (flags->report_bounds) weir_push(arena, &settings, (weir_setting){"report-bounds", NULL});
  if (flags->check_races) weir_push(arena, &settings, (weir_setting){"check", "races"});
  if (flags->steps) weir_push(arena, &settings, (weir_setting){"steps", flags->steps});
  if (flags->debug)
    weir_push(arena, &settings, (weir_setting){"debug", *flags->debug ? flags->debug : "full"});
  if (flags->lanes) weir_push(arena, &settings, (weir_setting){"lanes", flags->lanes});
  if (flags->subgroup_size)
    weir_push(arena, &settings, (weir_setting){"subgroup-size", flags->subgroup_size});
  for (size_t i = 0; i < flags->specs.count; i++) weir_push(arena, &settings, flags->specs.at[i]);
  add_launch_settings(run, &settings);
  add_image_settings(run, &settings);
  add_fixed_words(run, &settings);
  return WEIR_AS(weir_settings, settings);
}

static weir_op *load_module(const session *run, weir_string code) {
  weir_context *ctx = run->tool.context;
  weir_string name = weir_input_name(run->flags.kernel);
  if (!code.count) {
    weir_refuse_empty_input(&run->tool, run->flags.kernel);
    return NULL;
  }
  static const weir_dialect_def *const dialects[] = {
      &weir_spirv_dialect, &weir_llvm_dialect, &weir_simt_dialect, &weir_gpu_dialect,
      &weir_scf_dialect,   &weir_cf_dialect,   &weir_math_dialect, &weir_index_dialect};
  for (size_t i = 0; i < WEIR_COUNT_OF(dialects); i++)
    if (weir_context_add_dialect(ctx, dialects[i])) return NULL;
  if (weir_context_add_source(ctx, name, code)) return NULL;
  weir_module *module = weir_load_module(ctx, name, code, NULL);
  return module && !weir_keep_only_spirv(weir_module_op(module)) ? weir_module_op(module) : NULL;
}

/// NULL after an error.
static weir_op *lower_kernel(session *run, weir_string code) {
  weir_op *module = load_module(run, code);
  if (!module ||
      weir_lower_kernels(run->tool.arena, module, pipeline_settings(run), run->flags.cpu))
    return NULL;
  run->kernel = weir_choose_kernel(run->tool.arena, module, run->flags.entry);
  return run->kernel ? module : NULL;
}

static weir_status compile_and_run(session *run, weir_string code) {
  double started = weir_milliseconds(), dispatch_ms;
  weir_op *module = lower_kernel(run, code);
  if (!module) return WEIR_FAILED;
  double compile_ms = weir_milliseconds() - started;
  run->inputs = (weir_buffers){.tool = run->tool, .interface = &run->kernel->interface};
  if (load_images(run) || weir_load_inputs(&run->inputs, run->flags.buffers, run->flags.push) ||
      check_outputs(run))
    return WEIR_FAILED;

  // Inputs are read by the kernel's interface, and then it is lowered again for what they fix.
  started = weir_milliseconds();
  weir_setting_vector states = {0};
  add_image_settings(run, &states);
  add_fixed_words(run, &states);
  if (states.count) module = lower_kernel(run, code);
  if (module) run->loaded = weir_load_kernel(run->tool.arena, module, run->kernel, run->flags.cpu);
  compile_ms += weir_milliseconds() - started;
  if (!run->loaded || dispatch_kernel(run, &dispatch_ms)) return WEIR_FAILED;
  if (run->flags.time)
    fprintf(stderr, "compile_ms=%.3f dispatch_ms=%.6f\n", compile_ms, dispatch_ms);
  return write_outputs(run);
}

static weir_status run_command(void *data) {
  invocation *call = data;
  session *run = &call->run;
  weir_status status = read_flags(run, call->argc, call->argv);
  if (status != WEIR_OK) return status == WEIR_NO_MATCH ? WEIR_OK : status;
  for (size_t i = 0; i < run->flags.plugins.count; i++) {
    const weir_plugin *plugin = weir_plugin_load(run->tool.context, run->flags.plugins.at[i].value);
    if (!plugin || weir_context_add_plugin(run->tool.context, plugin)) return WEIR_FAILED;
  }
  weir_string code;
  if (weir_read_file(&run->tool, run->flags.kernel, &code)) return WEIR_FAILED;
  if (run->flags.describe) {
    weir_op *module = load_module(run, code);
    return module ? describe_module(run, module, pipeline_settings(run)) : WEIR_FAILED;
  }
  status = read_schedule(run) == WEIR_OK ? compile_and_run(run, code) : WEIR_FAILED;
  weir_release_memories(&run->inputs);
  return status;
}

int main(int argc, char **argv) {
  invocation call = {.run = {.tool = {.name = "spv-run"}}, .argc = argc, .argv = argv};
  weir_exit_when_llvm_fails();
  int status = weir_tool_main(&call.run.tool, run_command, &call);
  weir_checker_destroy(call.run.checker);
  weir_pool_destroy(call.run.pool);
  weir_kernel_destroy(call.run.loaded);
  return status;
}
