// Takes a kernel from its bytes to lowered text again and again, and each time refuses another
// allocation. Every run must end in an error or in the usual output, and leak nothing.
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <weir/internal/load.h>

typedef struct ration {
  size_t requests;
  size_t first_refused, last_refused;
  long alive;
} ration;

typedef struct outcome {
  uint64_t output_hash;
  bool reported_memory;
} outcome;

static void *reallocate(void *allocator, void *memory, size_t size) {
  ration *given = allocator;
  size_t number = size ? ++given->requests : 0;
  if (number >= given->first_refused && number <= given->last_refused) return NULL;
  given->alive += (size != 0) - (memory != NULL);
  if (size) return realloc(memory, size);
  free(memory);
  return NULL;
}

static void note_error(void *data, const weir_diagnostic *diagnostic) {
  outcome *result = data;
  if (strstr(diagnostic->message, "out of memory")) result->reported_memory = true;
  else if (!result->reported_memory) fprintf(stderr, "%s\n", diagnostic->message);
}

static bool hash_output(void *data, weir_string bytes) {
  outcome *result = data;
  for (size_t i = 0; i < bytes.count; i++)
    result->output_hash = weir_hash_mix(result->output_hash, (uint8_t)bytes.at[i]);
  return true;
}

static bool run(weir_module *module, const char *passes) {
  weir_pipeline *pipeline = weir_pipeline_create(weir_module_context(module));
  return pipeline && !weir_pipeline_parse(pipeline, weir_str(passes), weir_registered_passes) &&
         !weir_pipeline_run(pipeline, weir_module_op(module));
}

static bool compile(weir_context *ctx, weir_string input, weir_sink sink) {
  for (size_t i = 0; i < weir_registered_dialects.count; i++)
    if (weir_context_add_dialect(ctx, weir_registered_dialects.at[i])) return false;
  if (weir_context_add_source(ctx, weir_str("input"), input)) return false;
  weir_module *module = weir_load_module(ctx, weir_str("input"), input, NULL);
  if (!module || weir_print(weir_module_op(module), sink, NULL)) return false;
  weir_module *copy = weir_module_clone(module);
  return copy && run(copy, "spirv-specialize,inline,sroa,mem2reg,canonicalize,cse,symbol-dce") &&
         !weir_spirv_write(weir_module_op(copy), sink) && run(copy, "convert-spirv-to-llvm") &&
         run(module, "spirv-to-cpu") && !weir_print(weir_module_op(module), sink, NULL);
}

static void insist(bool holds, const ration *given, const char *promise) {
  if (holds) return;
  fprintf(stderr, "with allocation %zu refused, broken promise: %s\n", given->first_refused,
          promise);
  abort();
}

/// The hash of the output, or 0 after a failure.
static uint64_t attempt(weir_string input, ration *given) {
  outcome result = {0};
  weir_context *ctx =
      weir_context_create(&(weir_context_options){.reallocate = reallocate, .allocator = given});
  if (ctx) weir_context_set_handler(ctx, (weir_diagnostic_handler){note_error, &result});
  bool succeeded = ctx && compile(ctx, input, (weir_sink){hash_output, &result});
  insist(!ctx || succeeded != result.reported_memory, given, "it fails if and only if it says so");
  weir_context_destroy(ctx);
  insist(given->alive == 0, given, "nothing leaks");
  return succeeded ? result.output_hash : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weir_string input = {(const char *)data, size};
  ration plenty = {.first_refused = SIZE_MAX};
  uint64_t expected = attempt(input, &plenty);
  for (size_t number = 1; number <= plenty.requests; number++) {
    ration once = {.first_refused = number, .last_refused = number};
    uint64_t hash = attempt(input, &once);
    insist(!hash || hash == expected, &once, "what succeeds gives the usual output");
    ration for_good = {.first_refused = number, .last_refused = SIZE_MAX};
    insist(!attempt(input, &for_good), &for_good, "without memory it fails");
  }
  printf("refused each of %zu allocations\n", plenty.requests);
  return 0;
}
