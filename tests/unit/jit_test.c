// The JIT's C API.
#include "runner.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>
#include <weir/jit.h>

enum { COUNT = 64, THREADS = 4 };

#define WORDS "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0]), Block>, StorageBuffer>"
#define ID "!spirv.ptr<vector<3xi32>, Input>"

// words[id] = id * factor, in an entry point whose name is that of a function of the host's.
static const char source[] =
    "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {\n"
    "  spirv.GlobalVariable @id built_in(\"GlobalInvocationId\") : " ID "\n"
    "  spirv.GlobalVariable @words bind(2, 5) : " WORDS "\n"
    "  spirv.SpecConstant @factor spec_id(9) = 1 : i32\n"
    "  spirv.func @memset() \"None\" {\n"
    "    %zero = spirv.Constant 0 : i32\n"
    "    %0 = spirv.mlir.addressof @id : " ID "\n"
    "    %1 = spirv.Load \"Input\" %0 : vector<3xi32>\n"
    "    %x = spirv.CompositeExtract %1[0 : i32] : vector<3xi32>\n"
    "    %factor = spirv.mlir.referenceof @factor : i32\n"
    "    %2 = spirv.IMul %x, %factor : i32\n"
    "    %3 = spirv.mlir.addressof @words : " WORDS "\n"
    "    %4 = spirv.AccessChain %3[%zero, %x] : " WORDS
    ", i32, i32 -> !spirv.ptr<i32, StorageBuffer>\n"
    "    spirv.Store \"StorageBuffer\" %4, %2 : i32\n"
    "    spirv.Return\n"
    "  }\n"
    "  spirv.EntryPoint \"GLCompute\" @memset, @id\n"
    "  spirv.ExecutionMode @memset \"LocalSize\", 16, 1, 1\n"
    "}\n";

static weir_kernel *compile(const char *factor, weir_compile_error *error) {
  weir_specialization specialization = {9, factor};
  weir_compile_options options = {.specializations = &specialization, .specialization_count = 1};
  return weir_kernel_compile(source, strlen(source), &options, error);
}

/// The buffer is one word shorter than the dispatch.
static bool computes_multiples(const weir_kernel *kernel, uint32_t factor) {
  uint32_t words[COUNT] = {0};
  weir_binding binding = {.set = 2, .binding = 5, .data = words, .size = sizeof words - 4};
  weir_launch launch = {.groups = {COUNT / 16, 1, 1}, .bindings = &binding, .binding_count = 1};
  if (!kernel || weir_dispatch(NULL, weir_kernel_descriptor_of(kernel), &launch, NULL))
    return false;
  for (uint32_t i = 0; i < COUNT - 1; i++)
    if (words[i] != i * factor) return false;
  return words[COUNT - 1] == 0;
}

START_TEST(a_kernel_describes_itself) {
  weir_kernel *kernel = weir_kernel_compile(source, strlen(source), NULL, NULL);
  ck_assert(computes_multiples(kernel, 1));
  const weir_kernel_descriptor *descriptor = weir_kernel_descriptor_of(kernel);
  ck_assert_str_eq(descriptor->name, "memset");
  ck_assert_uint_eq(descriptor->local_size[0], 16);
  ck_assert_uint_eq(descriptor->resource_count, 1);
  ck_assert_str_eq(descriptor->resources[0].name, "words");
  ck_assert_uint_eq(descriptor->resources[0].set, 2);
  ck_assert_uint_eq(descriptor->resources[0].binding, 5);
  ck_assert_uint_eq(descriptor->resources[0].flags, WEIR_RESOURCE_USED | WEIR_RESOURCE_WRITTEN);
  weir_kernel_destroy(kernel);
}
END_TEST

START_TEST(failures_are_explained) {
  weir_compile_error error;
  ck_assert_ptr_null(compile("many", &error));
  ck_assert_ptr_nonnull(strstr(error.message, "many"));
  ck_assert_ptr_null(weir_kernel_compile(source, strlen(source),
                                         &(weir_compile_options){.entry = "absent"}, &error));
  ck_assert_ptr_nonnull(strstr(error.message, "absent"));
  ck_assert_int_eq(weir_compile_error_code(&error), WEIR_COMPILE_CANNOT_LOWER);
  ck_assert_ptr_null(
      weir_kernel_compile(source, 100, &(weir_compile_options){.name = "cut.mlir"}, &error));
  ck_assert_ptr_nonnull(strstr(error.message, "cut.mlir:2:"));
  ck_assert_int_eq(weir_compile_error_code(&error), WEIR_COMPILE_INVALID_CODE);
  weir_compile_options odd = {.extras = &(weir_compile_extras){.lanes = 3}};
  ck_assert_ptr_null(weir_kernel_compile(source, strlen(source), &odd, &error));
  ck_assert_int_eq(weir_compile_error_code(&error), WEIR_COMPILE_INVALID_OPTIONS);
  ck_assert_ptr_null(weir_kernel_compile(NULL, 0, NULL, &error));
  ck_assert_ptr_nonnull(strstr(error.message, "empty"));
}
END_TEST

START_TEST(assembly_is_compiled) {
  static const char text[] =
      "OpCapability Shader OpMemoryModel Logical GLSL450\n"
      "OpEntryPoint GLCompute %f \"idle\" OpExecutionMode %f LocalSize 4 2 1\n"
      "%void = OpTypeVoid %type = OpTypeFunction %void\n"
      "%f = OpFunction %void None %type %entry = OpLabel OpReturn OpFunctionEnd";
  weir_kernel *kernel = weir_kernel_compile(text, strlen(text), NULL, NULL);
  ck_assert_ptr_nonnull(kernel);
  ck_assert_str_eq(weir_kernel_descriptor_of(kernel)->name, "idle");
  ck_assert_uint_eq(weir_kernel_descriptor_of(kernel)->local_size[1], 2);
  weir_kernel_destroy(kernel);
}
END_TEST

// if (id < 3) words[id] += 1, at each place in a page and up to its end, after which is no memory.
START_TEST(lanes_that_are_off_read_no_other_page) {
  static const char text[] =
      "OpCapability Shader OpMemoryModel Logical GLSL450\n"
      "OpEntryPoint GLCompute %f \"f\" %index OpExecutionMode %f LocalSize 32 1 1\n"
      "OpDecorate %index BuiltIn LocalInvocationIndex OpDecorate %array ArrayStride 4\n"
      "OpDecorate %block BufferBlock OpMemberDecorate %block 0 Offset 0\n"
      "OpDecorate %words DescriptorSet 0 OpDecorate %words Binding 0\n"
      "%void = OpTypeVoid %type = OpTypeFunction %void %bool = OpTypeBool %u32 = OpTypeInt 32 0\n"
      "%array = OpTypeRuntimeArray %u32 %block = OpTypeStruct %array\n"
      "%to_block = OpTypePointer Uniform %block %to_word = OpTypePointer Uniform %u32\n"
      "%to_input = OpTypePointer Input %u32 %index = OpVariable %to_input Input\n"
      "%words = OpVariable %to_block Uniform\n"
      "%zero = OpConstant %u32 0 %one = OpConstant %u32 1 %three = OpConstant %u32 3\n"
      "%f = OpFunction %void None %type %entry = OpLabel %id = OpLoad %u32 %index\n"
      "%is_on = OpULessThan %bool %id %three OpSelectionMerge %done None\n"
      "OpBranchConditional %is_on %then %done %then = OpLabel\n"
      "%word = OpAccessChain %to_word %words %zero %id %old = OpLoad %u32 %word\n"
      "%new = OpIAdd %u32 %old %one OpStore %word %new OpBranch %done\n"
      "%done = OpLabel OpReturn OpFunctionEnd";
  weir_compile_options options = {.unchecked = true, .extras = &(weir_compile_extras){.lanes = 32}};
  weir_kernel *kernel = weir_kernel_compile(text, strlen(text), &options, NULL);
  ck_assert_ptr_nonnull(kernel);
  size_t page = (size_t)getpagesize(), count = page / sizeof(uint32_t);
  uint32_t *words = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ck_assert_int_eq(mprotect(words, page, PROT_READ | PROT_WRITE), 0);
  for (size_t first = 0; first + 3 <= count; first++) {
    weir_binding binding = {.data = words + first, .size = 3 * sizeof *words};
    weir_launch launch = {.groups = {1, 1, 1}, .bindings = &binding, .binding_count = 1};
    ck_assert_int_eq(weir_dispatch(NULL, weir_kernel_descriptor_of(kernel), &launch, NULL), 0);
  }
  for (size_t i = 0; i < count; i++)
    ck_assert_uint_eq(words[i], i < 2 ? i + 1 : count - i < 3 ? count - i : 3);
  munmap(words, 2 * page);
  weir_kernel_destroy(kernel);
}
END_TEST

START_TEST(text_cannot_bring_unchecked_code) {
  static const char text[] = "llvm.func @f()";
  weir_compile_error error;
  ck_assert_ptr_null(weir_kernel_compile(text, strlen(text), NULL, &error));
  ck_assert_ptr_nonnull(strstr(error.message, "llvm.func"));
}
END_TEST

typedef struct worker {
  pthread_t thread;
  uint32_t factor;
  weir_kernel *kernel;
  bool succeeded;
} worker;

static void *compile_own(void *data) {
  worker *self = data;
  char factor[16];
  snprintf(factor, sizeof factor, "%u", self->factor);
  self->kernel = compile(factor, NULL);
  self->succeeded = computes_multiples(self->kernel, self->factor);
  return NULL;
}

static void *dispatch_shared(void *data) {
  worker *self = data;
  for (int i = 0; i < 1000; i++) self->succeeded &= computes_multiples(self->kernel, self->factor);
  return NULL;
}

static void run_workers(worker *workers, void *(*body)(void *)) {
  for (int i = 0; i < THREADS; i++)
    ck_assert_int_eq(pthread_create(&workers[i].thread, NULL, body, &workers[i]), 0);
  for (int i = 0; i < THREADS; i++) pthread_join(workers[i].thread, NULL);
  for (int i = 0; i < THREADS; i++) ck_assert(workers[i].succeeded);
}

START_TEST(threads_compile_at_once_and_share_a_kernel) {
  worker workers[THREADS] = {{.factor = 3}, {.factor = 5}, {.factor = 7}, {.factor = 11}};
  run_workers(workers, compile_own);
  for (int i = 1; i < THREADS; i++) {
    weir_kernel_destroy(workers[i].kernel);
    workers[i] = workers[0];
  }
  run_workers(workers, dispatch_shared);
  weir_kernel_destroy(workers[0].kernel);
}
END_TEST

typedef struct saved_kernel {
  char bytes[1 << 14];
  size_t size;
} saved_kernel;

static bool keep(void *data, weir_string bytes) {
  saved_kernel *saved = data;
  if (bytes.count > sizeof saved->bytes) return false;
  memcpy(saved->bytes, bytes.at, saved->size = bytes.count);
  return true;
}

START_TEST(a_saved_kernel_loads_only_whole_and_under_its_key) {
  weir_specialization factor = {9, "bits:0x10"};
  weir_compile_options options = {.specializations = &factor, .specialization_count = 1};
  weir_kernel_key key, other;
  ck_assert(weir_kernel_key_of(source, strlen(source), &options, &key));
  ck_assert(weir_kernel_key_of(source, strlen(source), NULL, &other));
  static saved_kernel saved;
  ck_assert(!weir_kernel_save(source, strlen(source), &options, (weir_sink){keep, &saved}, NULL));
  weir_kernel *kernel = weir_kernel_load(&key, saved.bytes, saved.size, NULL);
  ck_assert(computes_multiples(kernel, 16));
  weir_kernel_destroy(kernel);

  weir_compile_error error;
  ck_assert_ptr_null(weir_kernel_load(&other, saved.bytes, saved.size, &error));
  ck_assert_ptr_nonnull(strstr(error.message, "another key"));
  ck_assert_ptr_null(weir_kernel_load(&key, saved.bytes, saved.size - 1, NULL));
  ck_assert_ptr_null(weir_kernel_load(&key, saved.bytes, 3, NULL));
  saved.bytes[saved.size / 2] ^= 1;
  ck_assert_ptr_null(weir_kernel_load(&key, saved.bytes, saved.size, NULL));
}
END_TEST

START_TEST(workgroups_may_start_at_a_base) {
  weir_kernel *kernel = weir_kernel_compile(source, strlen(source),
                                            &(weir_compile_options){.has_base_groups = true}, NULL);
  ck_assert(computes_multiples(kernel, 1));
  uint32_t words[COUNT] = {0};
  const uint32_t counts_and_base[] = {2, 1, 1, 1, 0, 0};
  ck_assert(!weir_dispatch_resolved(NULL, weir_kernel_descriptor_of(kernel),
                                    &(weir_memory){words, sizeof words}, counts_and_base, NULL));
  for (uint32_t i = 0; i < COUNT; i++) ck_assert_uint_eq(words[i], i >= 16 && i < 48 ? i : 0);
  weir_kernel_destroy(kernel);
}
END_TEST

START_TEST(a_program_keeps_its_binary_specializations_and_lanes) {
  uint32_t factor = 6;
  weir_binary_specialization given = {9, &factor, sizeof factor};
  weir_compile_extras extras = {.lanes = 1, .specializations = &given, .specialization_count = 1};
  weir_program *program =
      weir_program_create(source, strlen(source), &(weir_compile_options){.extras = &extras});
  factor = given.id = extras.lanes = 5;
  weir_compile_error error;
  const weir_kernel_descriptor *kernel = weir_program_kernel(program, NULL, &error);
  ck_assert_int_eq(weir_compile_error_code(&error), WEIR_COMPILE_OK);
  uint32_t words[16];
  weir_binding binding = {.set = 2, .binding = 5, .data = words, .size = sizeof words};
  weir_launch launch = {.groups = {1, 1, 1}, .bindings = &binding, .binding_count = 1};
  ck_assert(!weir_dispatch(NULL, kernel, &launch, NULL));
  ck_assert_uint_eq(words[7], 42);
  weir_program_destroy(program);
}
END_TEST

START_TEST(a_limit_on_steps_ends_an_endless_loop) {
  static const char text[] =
      "OpCapability Shader OpMemoryModel Logical GLSL450\n"
      "OpEntryPoint GLCompute %f \"spin\" OpExecutionMode %f LocalSize 1 1 1\n"
      "%void = OpTypeVoid %type = OpTypeFunction %void\n"
      "%f = OpFunction %void None %type %entry = OpLabel OpBranch %loop\n"
      "%loop = OpLabel OpLoopMerge %end %loop None OpBranch %loop\n"
      "%end = OpLabel OpReturn OpFunctionEnd";
  weir_compile_options options = {.extras = &(weir_compile_extras){.steps = 1000}};
  weir_kernel *kernel = weir_kernel_compile(text, strlen(text), &options, NULL);
  weir_dispatch_error error;
  ck_assert_int_eq(weir_dispatch(NULL, weir_kernel_descriptor_of(kernel),
                                 &(weir_launch){.groups = {1, 1, 1}}, &error),
                   WEIR_DISPATCH_OUT_OF_STEPS);
  ck_assert_ptr_nonnull(strstr(error.message, "invocation 0,0,0 of workgroup 0,0,0"));
  weir_kernel_destroy(kernel);
}
END_TEST

typedef struct ration {
  size_t left, live;
} ration;

static void *reallocate_rationed(void *allocator, void *memory, size_t size) {
  ration *own = allocator;
  if (!size) {
    own->live -= memory != NULL;
    free(memory);
    return NULL;
  }
  if (!own->left) return NULL;
  own->left--;
  own->live += !memory;
  return realloc(memory, size);
}

START_TEST(an_allocator_is_used_and_may_refuse) {
  weir_kernel *kernel = NULL;
  size_t allowed = 0;
  for (; !kernel; allowed = 2 * allowed + 1) {
    ration own = {.left = allowed};
    weir_compile_extras extras = {.reallocate = reallocate_rationed, .allocator = &own};
    weir_compile_error error;
    kernel = weir_kernel_compile(source, strlen(source), &(weir_compile_options){.extras = &extras},
                                 &error);
    ck_assert_int_eq(weir_compile_error_code(&error),
                     kernel ? WEIR_COMPILE_OK : WEIR_COMPILE_OUT_OF_MEMORY);
    ck_assert_uint_eq(own.live, 0);
  }
  ck_assert_uint_gt(allowed, 15);
  ck_assert(computes_multiples(kernel, 1));
  weir_kernel_destroy(kernel);
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("jit");
  tcase_add_test(tests, a_kernel_describes_itself);
  tcase_add_test(tests, failures_are_explained);
  tcase_add_test(tests, assembly_is_compiled);
  tcase_add_test(tests, lanes_that_are_off_read_no_other_page);
  tcase_add_test(tests, text_cannot_bring_unchecked_code);
  tcase_add_test(tests, threads_compile_at_once_and_share_a_kernel);
  tcase_add_test(tests, a_saved_kernel_loads_only_whole_and_under_its_key);
  tcase_add_test(tests, workgroups_may_start_at_a_base);
  tcase_add_test(tests, a_program_keeps_its_binary_specializations_and_lanes);
  tcase_add_test(tests, a_limit_on_steps_ends_an_endless_loop);
  tcase_add_test(tests, an_allocator_is_used_and_may_refuse);
  return run_test_case(tests);
}
