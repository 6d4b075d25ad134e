// The fuzz target of the pipeline parser. What parses is run, so passes meet in every order.
#include "fuzz.h"

#include <weir/passes.h>
#include <weir/text.h>

static const char kernel[] =
    "!buffer = !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>, "
    "StorageBuffer>\n"
    "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {\n"
    "  spirv.SpecConstant @limit spec_id(1) = 3 : i32\n"
    "  spirv.GlobalVariable @data bind(0, 0) : !buffer\n"
    "  spirv.GlobalVariable @id built_in(\"LocalInvocationIndex\") : !spirv.ptr<i32, Input>\n"
    "  spirv.func @wave(%x: f32) -> f32 \"None\" {\n"
    "    %y = spirv.GL.Floor %x : f32\n"
    "    spirv.ReturnValue %y : f32\n"
    "  }\n"
    "  spirv.func @main() \"None\" {\n"
    "    %counter = spirv.Variable : !spirv.ptr<i32, Function>\n"
    "    %zero = spirv.Constant 0 : i32\n"
    "    %one = spirv.Constant 1 : i32\n"
    "    %limit = spirv.mlir.referenceof @limit : i32\n"
    "    %data = spirv.mlir.addressof @data : !buffer\n"
    "    %id = spirv.mlir.addressof @id : !spirv.ptr<i32, Input>\n"
    "    %own = spirv.Load \"Input\" %id : i32\n"
    "    spirv.Store \"Function\" %counter, %own : i32\n"
    "    spirv.mlir.loop {\n"
    "      spirv.Branch ^header\n"
    "    ^header:\n"
    "      %i = spirv.Load \"Function\" %counter : i32\n"
    "      %more = spirv.SLessThan %i, %limit : i32\n"
    "      spirv.BranchConditional %more, ^body, ^merge\n"
    "    ^body:\n"
    "      %at = spirv.AccessChain %data[%zero, %i] : !buffer, i32, i32\n"
    "          -> !spirv.ptr<f32, StorageBuffer>\n"
    "      %old = spirv.Load \"StorageBuffer\" %at : f32\n"
    "      %new = spirv.FunctionCall @wave(%old) : (f32) -> f32\n"
    "      spirv.Store \"StorageBuffer\" %at, %new : f32\n"
    "      spirv.Branch ^continue\n"
    "    ^continue:\n"
    "      %next = spirv.IAdd %i, %one : i32\n"
    "      spirv.Store \"Function\" %counter, %next : i32\n"
    "      spirv.Branch ^header\n"
    "    ^merge:\n"
    "      spirv.mlir.merge\n"
    "    }\n"
    "    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>\n"
    "    spirv.Return\n"
    "  }\n"
    "  spirv.EntryPoint \"GLCompute\" @main, @id\n"
    "  spirv.ExecutionMode @main \"LocalSize\", 20, 1, 1\n"
    "}\n";

/// All but the one that would write to any path that the fuzzer makes up.
static weir_pass_defs harmless_passes(weir_arena *arena) {
  WEIR_VECTOR(const weir_pass_def *) passes = {0};
  for (size_t i = 0; i < weir_registered_passes.count; i++)
    if (weir_registered_passes.at[i] != &weir_view_op_graph_pass)
      weir_push(arena, &passes, weir_registered_passes.at[i]);
  return WEIR_AS(weir_pass_defs, passes);
}

static void run(trial *self, weir_pipeline *pipeline) {
  weir_module *module = weir_parse(self->context, weir_str("kernel"), weir_str(kernel));
  require(self, module, "the fuzzer's own kernel parses");
  if (settle(self, weir_pipeline_run(pipeline, weir_module_op(module)) == WEIR_OK))
    exercise_text(self, module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weir_string text = {(const char *)data, size};
  trial self;
  trial_begin(&self);
  weir_pipeline *pipeline = weir_pipeline_create(self.context);
  if (settle(&self, weir_pipeline_parse(pipeline, text, harmless_passes(self.arena)) == WEIR_OK))
    run(&self, pipeline);
  trial_end(&self);
  return 0;
}
