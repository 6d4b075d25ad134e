// Takes a verified module through printing, writing, the passes and both lowerings.
#include "fuzz.h"

#include <weir/dialect/spirv_binary.h>
#include <weir/text.h>
#ifdef WEIR_FUZZ_EXPORT
#include <llvm-c/Core.h>
#include <weir/llvm_export.h>
#endif

static weir_string text_of(trial *self, const weir_module *module, weir_print_options options) {
  weir_text_buffer text = {.arena = self->arena};
  weir_status status = weir_print(weir_module_op(module), weir_buffer_sink(&text), &options);
  require(self, status == WEIR_OK, "valid IR prints");
  return WEIR_AS(weir_string, text);
}

void exercise_text(trial *self, const weir_module *module) {
  const weir_print_options custom = {0}, generic = {.generic = true};
  weir_string expected = text_of(self, module, generic);
  weir_string forms[] = {expected, text_of(self, module, custom)};
  for (size_t i = 0; i < WEIR_COUNT_OF(forms); i++) {
    weir_module *again = weir_parse(self->context, weir_str("printed"), forms[i]);
    require(self, again, "printed text parses");
    require(self, weir_string_equal(text_of(self, again, generic), expected),
            "print then parse is an identity");
    weir_module_destroy(again);
  }
}

/// Empty if the module is refused.
static weir_string binary_of(trial *self, const weir_module *module) {
  weir_text_buffer bytes = {.arena = self->arena};
  settle(self, weir_spirv_write(weir_module_op(module), weir_buffer_sink(&bytes)) == WEIR_OK);
  return WEIR_AS(weir_string, bytes);
}

static weir_string rewritten(trial *self, weir_string written) {
  weir_module *again = weir_spirv_read(self->context, weir_str("written"), written);
  require(self, again, "a written binary reads");
  weir_string result = binary_of(self, again);
  require(self, result.count, "a written binary can be written again");
  weir_module_destroy(again);
  return result;
}

static void exercise_assembly(trial *self, const weir_module *module, weir_string expected) {
  weir_text_buffer text = {.arena = self->arena};
  require(self, !weir_spirv_write_assembly(weir_module_op(module), weir_buffer_sink(&text)),
          "what is written as a binary is written as assembly");
  weir_module *again = weir_spirv_read_assembly(self->context, weir_str("written"),
                                                WEIR_AS(weir_string, text), NULL);
  require(self, again && weir_string_equal(binary_of(self, again), expected),
          "assembly holds what the binary does");
  weir_module_destroy(again);
}

/// The first write may mend the module, which numbers its ids in another order than later writes.
static void exercise_binary(trial *self, const weir_module *module) {
  weir_string first = binary_of(self, module);
  if (!first.count) return;
  weir_string second = rewritten(self, first);
  require(self, weir_string_equal(rewritten(self, second), second),
          "write then read is an identity");
  exercise_assembly(self, module, second);
}

static void exercise_export(trial *self, const weir_module *module) {
#ifdef WEIR_FUZZ_EXPORT
  LLVMContextRef llvm = LLVMContextCreate();
  LLVMModuleRef exported = weir_llvm_export(weir_module_op(module), llvm, NULL);
  if (settle(self, exported)) LLVMDisposeModule(exported);
  LLVMContextDispose(llvm);
#else
  (void)self;
  (void)module;
#endif
}

typedef struct route {
  const char *pipeline;
  void (*finish)(trial *self, const weir_module *module);
} route;

static void follow(trial *self, const weir_module *original, route chosen) {
  weir_module *module = weir_module_clone(original);
  weir_pipeline *pipeline = weir_pipeline_create(self->context);
  weir_status status =
      weir_pipeline_parse(pipeline, weir_str(chosen.pipeline), weir_registered_passes);
  require(self, status == WEIR_OK, "the fuzzer's own pipelines parse");
  if (settle(self, weir_pipeline_run(pipeline, weir_module_op(module)) == WEIR_OK))
    chosen.finish(self, module);
  weir_pipeline_destroy(pipeline);
  weir_module_destroy(module);
}

static const route always[] = {
    {"spirv-flatten-regions", exercise_binary},
    {"convert-spirv-to-llvm", exercise_export},
};

static const route optimizations[] = {
    {"inline,sroa,mem2reg,canonicalize,cse,symbol-dce", exercise_text},
    {"canonicalize,cse,view-op-graph{output=/dev/null},strip-debuginfo", exercise_text},
    {"spirv-specialize,spirv-flatten-regions,sroa,mem2reg,inline-all,canonicalize",
     exercise_binary},
    {"spirv-unify-aliased-resource,reconcile-unrealized-casts", exercise_text},
    {"scalarize,totalize,expand-math,canonicalize", exercise_text},
};

static const route lowerings[] = {
    {"spirv-to-cpu", exercise_export},
    {"spirv-to-cpu{lanes=1}", exercise_export},
    {"spirv-to-cpu{lanes=8 steps=100 report-bounds}", exercise_export},
    {"spirv-to-cpu{lanes=32 unchecked}", exercise_export},
};

void exercise(trial *self, const weir_module *module, size_t variation) {
  if (!settle(self, module)) return;
  exercise_text(self, module);
  for (size_t i = 0; i < WEIR_COUNT_OF(always); i++) follow(self, module, always[i]);
  follow(self, module, optimizations[variation % WEIR_COUNT_OF(optimizations)]);
  follow(self, module, lowerings[variation % WEIR_COUNT_OF(lowerings)]);
}
