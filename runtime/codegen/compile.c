// The JIT's public entry points: from bytes or IR to a loaded kernel.
#include "dump.h"
#include "saved.h"

#include <inttypes.h>
#include <stdio.h>
#include <weir/dialect/spirv.h>
#include <weir/internal/image_state.h>
#include <weir/internal/ir.h>
#include <weir/internal/jit.h>
#include <weir/internal/load.h>
#include <weir/internal/spirv_to_simt.h>
#include <weir/pipelines.h>
#include <weir/plugin.h>

static weir_status run_pipeline(weir_op *module, weir_settings settings, const char *target) {
  weir_pipeline *pipeline = weir_pipeline_create(weir_op_context(module));
  if (!pipeline) return WEIR_FAILED;
  weir_status status = weir_pipeline_add_with(pipeline, &weir_spirv_to_cpu_pass, settings);
  if (status == WEIR_OK)
    status = weir_pipeline_set_default(pipeline, &weir_spirv_to_simt_pass,
                                       (weir_setting){"target", target});
  if (status == WEIR_OK) status = weir_pipeline_run(pipeline, module);
  weir_pipeline_destroy(pipeline);
  return status;
}

static bool is_lowered(const weir_op *module) {
  weir_for_each_op (op, weir_op_body(module)) {
    if (weir_op_is(op, &weir_builtin_module_op) ? is_lowered(op)
                                                : weir_op_attr(op, "simt.interface") != NULL)
      return true;
  }
  return false;
}

/// Tools pass these whether or not they apply.
static bool is_only_a_hint(const char *option) {
  static const char *const hints[] = {"entry", "dimensions", "local-memory", "any-launch",
                                      "images"};
  for (size_t i = 0; i < WEIR_COUNT_OF(hints); i++)
    if (strcmp(option, hints[i]) == 0) return true;
  return false;
}

weir_status weir_lower_kernels(weir_arena *arena, weir_op *module, weir_settings settings,
                               const char *cpu) {
  if (!is_lowered(module)) {
    const char *target = weir_describe_target(arena, &(weir_emit_options){.cpu = cpu}, true);
    return target ? run_pipeline(module, settings, target) : WEIR_FAILED;
  }
  for (size_t i = 0; i < settings.count; i++)
    if (!is_only_a_hint(settings.at[i].name))
      return weir_op_error(module, "is lowered already, so the option '%s' comes too late",
                           settings.at[i].name);
  return WEIR_OK;
}

weir_kernel *weir_load_kernel(weir_arena *arena, const weir_op *module,
                              const weir_lowered_kernel *kernel, const char *cpu) {
  weir_object object;
  if (weir_make_object(arena, module, kernel, &(weir_compile_options){.cpu = cpu}, &object))
    return NULL;
  return weir_load_object(weir_arena_context(arena), object);
}

typedef WEIR_VECTOR(weir_setting) setting_vector;

static void add_shape(weir_arena *arena, setting_vector *settings, const weir_launch_shape *shape) {
  const uint32_t *size = shape->local_size;
  const char *text = weir_arena_format(arena, "%u,%u,%u", WEIR_MAX(size[0], 1),
                                       WEIR_MAX(size[1], 1), WEIR_MAX(size[2], 1));
  if (size[0] || size[1] || size[2]) weir_push(arena, settings, (weir_setting){"local", text});
  text = weir_arena_format(arena, "%u", shape->dimensions);
  weir_push(arena, settings, (weir_setting){"dimensions", text});
  for (size_t i = 0; i < shape->local_memory_count; i++) {
    weir_local_memory each = shape->local_memory[i];
    text = weir_arena_format(arena, "%u=%llu", each.argument, (unsigned long long)each.size);
    weir_push(arena, settings, (weir_setting){"local-memory", text});
  }
}

weir_setting weir_fixed_word_setting(weir_arena *arena, weir_fixed_word word) {
  const char *place = word.source == WEIR_WORD_PUSHED ? "push"
                      : word.source == WEIR_WORD_GROUP_COUNT
                          ? "groups"
                          : weir_arena_format(arena, "%u:%u", word.set, word.binding);
  place = word.source == WEIR_WORD_BUFFER_SIZE
              ? weir_arena_format(arena, "size:%s", place)
              : weir_arena_format(arena, "%s+%u", place, word.offset);
  return (weir_setting){"fixed", weir_arena_format(arena, "%s=%u", place, word.value)};
}

static weir_status add_extras(weir_arena *arena, setting_vector *settings,
                              const weir_compile_extras *extras) {
  weir_context *ctx = weir_arena_context(arena);
  uint32_t lanes = extras->lanes;
  if (lanes > 1 && (lanes < 8 || lanes > 64 || lanes & (lanes - 1)))
    return weir_error(ctx, (weir_location){0}, "lanes must be 1, 8, 16, 32 or 64, not %u", lanes);
  if (lanes)
    weir_push(arena, settings, (weir_setting){"lanes", weir_arena_format(arena, "%u", lanes)});
  const char *steps = weir_arena_format(arena, "%" PRIu64, WEIR_MIN(extras->steps, INT64_MAX));
  if (extras->steps) weir_push(arena, settings, (weir_setting){"steps", steps});
  if (extras->has_freed_bindings)
    weir_push(arena, settings, (weir_setting){"freed-bindings", NULL});
  if (extras->checks & ~(uint32_t)(WEIR_CHECK_RACES | WEIR_CHECK_BOUNDS))
    return weir_error(ctx, (weir_location){0}, "checks has a bit that is no weir_check_kind");
  if (extras->checks & WEIR_CHECK_RACES)
    weir_push(arena, settings, (weir_setting){"check", "races"});
  if (extras->checks & WEIR_CHECK_BOUNDS)
    weir_push(arena, settings, (weir_setting){"check", "bounds"});
  if (extras->debug_info > WEIR_DEBUG_INFO_FULL)
    return weir_error(ctx, (weir_location){0}, "debug_info is no weir_debug_info");
  const char *level = extras->debug_info == WEIR_DEBUG_INFO_FULL ? "full" : "lines";
  if (extras->debug_info) weir_push(arena, settings, (weir_setting){"debug", level});
  for (size_t i = 0; i < extras->specialization_count; i++) {
    weir_binary_specialization given = extras->specializations[i];
    uint64_t bits = 0;
    if (!given.data || given.size < 1 || given.size > sizeof bits)
      return weir_error(ctx, (weir_location){0},
                        "specialization constant %u needs from 1 to 8 bytes", given.id);
    memcpy(&bits, given.data, given.size);
    const char *text = weir_arena_format(arena, "%u=bits:0x%" PRIx64, given.id, bits);
    weir_push(arena, settings, (weir_setting){"spec", text});
  }
  return WEIR_OK;
}

/// The options of --spirv-to-cpu. A key digests these, so it covers whatever is added here.
static weir_status settings_of(weir_arena *arena, const weir_compile_options *options,
                               weir_settings *result) {
  setting_vector settings = {0};
  if (options->shape) add_shape(arena, &settings, options->shape);
  if (options->entry) weir_push(arena, &settings, (weir_setting){"entry", options->entry});
  if (options->unchecked) weir_push(arena, &settings, (weir_setting){"unchecked", NULL});
  if (options->has_base_groups) weir_push(arena, &settings, (weir_setting){"base-groups", NULL});
  if (options->only_describes) {
    weir_push(arena, &settings, (weir_setting){"any-launch", NULL});
    weir_push(arena, &settings, (weir_setting){"lanes", "1"});
  }
  if (options->subgroup_size) {
    const char *text = weir_arena_format(arena, "%u", options->subgroup_size);
    weir_push(arena, &settings, (weir_setting){"subgroup-size", text});
  }
  for (size_t i = 0; i < options->image_state_count; i++) {
    const char *text = weir_bound_state_text(arena, &options->image_states[i]);
    if (options->image_states[i].fixed) weir_push(arena, &settings, (weir_setting){"images", text});
  }
  for (size_t i = 0; options->fixed_words && i < options->fixed_words->count; i++)
    weir_push(arena, &settings, weir_fixed_word_setting(arena, options->fixed_words->at[i]));
  for (size_t i = 0; i < options->specialization_count; i++) {
    weir_specialization given = options->specializations[i];
    if (!given.value || strchr(given.value, ','))
      return weir_error(weir_arena_context(arena), (weir_location){0},
                        "specialization constant %u needs one value", given.id);
    const char *text = weir_arena_format(arena, "%u=%s", given.id, given.value);
    weir_push(arena, &settings, (weir_setting){"spec", text});
  }
  if (options->extras && add_extras(arena, &settings, options->extras)) return WEIR_FAILED;
  *result = WEIR_AS(weir_settings, settings);
  return WEIR_OK;
}

/// The arguments and results of one public function.
typedef struct request request;
struct request {
  weir_status (*step)(weir_arena *arena, request *job);
  weir_context *context;
  const weir_compile_options *options;
  weir_string code;
  weir_module *module; ///< Read from `code` unless it is given.
  weir_sink sink;
  const weir_dump *dump;
  weir_kernel_key key;
  weir_kernel *kernel;
  weir_compile_code failure; ///< What it would mean if the stage under way failed.
};

static weir_status run_step(void *data) {
  static const weir_compile_options defaults;
  request *job = data;
  if (!job->options) job->options = &defaults;
  weir_arena *arena = weir_arena_create(job->context);
  weir_status status = job->step(arena, job);
  weir_arena_destroy(arena);
  return status;
}

static bool append_to_error(void *data, weir_string bytes) {
  weir_compile_error *error = data;
  size_t length = strlen(error->message), room = sizeof error->message - 2 - length;
  snprintf(error->message + length, room + 1, "%.*s", (int)WEIR_MIN(bytes.count, room), bytes.at);
  return true;
}

/// Keeps the first error and what follows it, as far as there is room.
static void record(void *data, const weir_diagnostic *diagnostic) {
  weir_compile_error *error = data;
  if (diagnostic->severity == WEIR_ERROR || *error->message)
    weir_diagnostic_print(diagnostic, (weir_sink){append_to_error, error});
}

static weir_status run_in_new_context(request *job, weir_compile_error *error) {
  weir_compile_error ignored;
  if (!error) error = &ignored;
  error->message[0] = 0;
  const weir_compile_extras *extras = job->options ? job->options->extras : NULL;
  weir_context_options heap = {.reallocate = extras ? extras->reallocate : NULL,
                               .allocator = extras ? extras->allocator : NULL};
  job->context = weir_context_create(&heap);
  if (!job->context) {
    weir_set_compile_code(error, WEIR_COMPILE_OUT_OF_MEMORY);
    append_to_error(error, weir_str("error: out of memory"));
    return WEIR_FAILED;
  }
  weir_context_set_handler(job->context, (weir_diagnostic_handler){record, error});
  weir_status status = weir_protect(job->context, run_step, job);
  if (weir_context_ran_out_of_memory(job->context)) job->failure = WEIR_COMPILE_OUT_OF_MEMORY;
  weir_set_compile_code(error, status == WEIR_OK ? WEIR_COMPILE_OK : job->failure);
  weir_context_destroy(job->context);
  size_t length = strlen(error->message);
  if (length && error->message[length - 1] == '\n') error->message[length - 1] = 0;
  return status;
}

weir_compile_code weir_compile_error_code(const weir_compile_error *error) {
  return (weir_compile_code)error->message[sizeof error->message - 1];
}

/// The context knows only the spirv dialect, so untrusted text cannot bring unchecked llvm ops.
static weir_module *load(weir_context *ctx, const char *name, weir_string code) {
  if (weir_context_add_dialect(ctx, &weir_spirv_dialect)) return NULL;
  if (!code.count) {
    weir_error(ctx, (weir_location){0}, "the kernel's code is empty");
    return NULL;
  }
  return weir_load_module(ctx, weir_str(name ? name : "<kernel>"), code, NULL);
}

static weir_status make_object(weir_arena *arena, request *job, weir_object *object) {
  const weir_compile_options *options = job->options;
  weir_settings settings;
  job->failure = WEIR_COMPILE_INVALID_OPTIONS;
  if (settings_of(arena, options, &settings)) return WEIR_FAILED;
  for (size_t i = 0; options->extras && i < options->extras->plugin_count; i++)
    if (weir_context_add_plugin(job->context, options->extras->plugins[i])) return WEIR_FAILED;
  job->failure = WEIR_COMPILE_INVALID_CODE;
  if (!job->module) job->module = load(job->context, options->name, job->code);
  if (!job->module) return WEIR_FAILED;
  weir_op *module = weir_module_op(job->module);
  job->failure = WEIR_COMPILE_CANNOT_LOWER;
  if (weir_lower_kernels(arena, module, settings, options->cpu)) return WEIR_FAILED;
  const weir_lowered_kernel *lowered = weir_choose_kernel(arena, module, options->entry);
  if (!lowered) return WEIR_FAILED;
  job->failure = WEIR_COMPILE_BACKEND_FAILED;
  return weir_make_object(arena, module, lowered, options, object);
}

static weir_status compile(weir_arena *arena, request *job) {
  weir_object object;
  if (make_object(arena, job, &object) == WEIR_OK)
    job->kernel = weir_load_object(job->context, object);
  return job->kernel ? WEIR_OK : WEIR_FAILED;
}

weir_kernel *weir_kernel_compile_module(weir_module *module, const weir_compile_options *options) {
  request job = {.step = compile,
                 .context = weir_module_context(module),
                 .options = options,
                 .module = module};
  weir_protect(job.context, run_step, &job);
  return job.kernel;
}

weir_kernel *weir_kernel_compile(const void *code, size_t size, const weir_compile_options *options,
                                 weir_compile_error *error) {
  request job = {.step = compile, .options = options, .code = {code, size}};
  run_in_new_context(&job, error);
  return job.kernel;
}

// ---- Saved kernels

static weir_status make_key(weir_arena *arena, request *job) {
  weir_settings settings;
  job->failure = WEIR_COMPILE_INVALID_OPTIONS;
  if (settings_of(arena, job->options, &settings)) return WEIR_FAILED;
  if (job->options->extras && job->options->extras->plugin_count)
    return weir_error(job->context, (weir_location){0}, "a kernel with plugins has no key");
  job->key = weir_digest_request(job->code, settings, job->options->cpu);
  return WEIR_OK;
}

bool weir_kernel_key_of(const void *code, size_t size, const weir_compile_options *options,
                        weir_kernel_key *key) {
  request job = {.step = make_key, .options = options, .code = {code, size}};
  weir_status status = run_in_new_context(&job, NULL);
  *key = job.key;
  return status == WEIR_OK;
}

static weir_status save(weir_arena *arena, request *job) {
  weir_object object;
  if (make_key(arena, job) || make_object(arena, job, &object)) return WEIR_FAILED;
  if (job->sink.write(job->sink.data, weir_seal_object(arena, &job->key, object))) return WEIR_OK;
  return weir_error(job->context, (weir_location){0}, "cannot write the output");
}

weir_status weir_kernel_save(const void *code, size_t size, const weir_compile_options *options,
                             weir_sink sink, weir_compile_error *error) {
  request job = {.step = save, .options = options, .code = {code, size}, .sink = sink};
  return run_in_new_context(&job, error);
}

static weir_status load_saved(weir_arena *arena, request *job) {
  (void)arena;
  weir_object object;
  job->failure = WEIR_COMPILE_INVALID_CODE;
  if (!weir_unseal_object(&job->key, job->code, &object))
    return weir_error(job->context, (weir_location){0},
                      "the saved kernel is damaged, or was made for another key");
  job->failure = WEIR_COMPILE_BACKEND_FAILED;
  job->kernel = weir_load_object(job->context, object);
  return job->kernel ? WEIR_OK : WEIR_FAILED;
}

weir_kernel *weir_kernel_load(const weir_kernel_key *key, const void *saved, size_t size,
                              weir_compile_error *error) {
  request job = {.step = load_saved, .code = {saved, size}, .key = *key};
  run_in_new_context(&job, error);
  return job.kernel;
}

// ---- Dumps

static weir_status dump_dispatch(weir_arena *arena, request *job) {
  weir_settings settings;
  job->failure = WEIR_COMPILE_INVALID_OPTIONS;
  if (settings_of(arena, job->options, &settings)) return WEIR_FAILED;
  job->failure = WEIR_COMPILE_BACKEND_FAILED;
  return weir_write_dump(arena, job->dump, settings);
}

weir_status weir_dump_dispatch(const weir_dump *dump, weir_compile_error *error) {
  request job = {.step = dump_dispatch, .options = dump->options, .dump = dump};
  return run_in_new_context(&job, error);
}
