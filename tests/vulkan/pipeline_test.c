// Creating pipelines, and the two caches of their kernels.
#include "harness.h"

#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <regex.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

START_TEST(constants_are_specialized_by_their_bits) {
  const struct {
    uint32_t factor;
    float scale;
    VkBool32 negates;
  } values = {6, 0.5F, 1};
  const VkSpecializationMapEntry entries[] = {{3, 8, 4}, {2, 4, 4}, {1, 0, 4}, {77, 1, 2}};
  kernel affine = describe_affine();
  affine.info.stage.pSpecializationInfo =
      &(VkSpecializationInfo){COUNT_OF(entries), entries, sizeof values, &values};
  build_kernel(&affine, VK_NULL_HANDLE);
  expect_affine(&affine, -3U);
}
END_TEST

START_TEST(a_bad_shader_fails_alone_and_says_why) {
  VkComputePipelineCreateInfo infos[] = {describe_affine().info, describe_affine().info};
  infos[0].stage.pName = "absent";
  infos[0].flags = _i ? VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT : 0;
  VkPipeline pipelines[2];
  begin_capture();
  ck_assert_int_eq(vkCreateComputePipelines(device, VK_NULL_HANDLE, 2, infos, NULL, pipelines),
                   VK_ERROR_UNKNOWN);
  const char *message = end_capture();
  ck_assert_msg(strstr(message, "weir: cannot compile the shader") && strstr(message, "absent"),
                "%s", message);
  ck_assert(!pipelines[0] && (pipelines[1] == VK_NULL_HANDLE) == _i);
  vkDestroyPipeline(device, pipelines[1], NULL);
}
END_TEST

static kernel describe_times(const uint32_t *factor) {
  static const VkSpecializationMapEntry entry = {1, 0, sizeof *factor};
  static VkSpecializationInfo constants = {1, &entry, sizeof *factor, NULL};
  constants.pData = factor;
  kernel affine = describe_affine();
  affine.info.stage.pSpecializationInfo = &constants;
  return affine;
}

static void compile(VkPipelineCache cache, uint32_t factor) {
  kernel affine = describe_times(&factor);
  build_kernel(&affine, cache);
  expect_affine(&affine, factor);
}

/// Whether the kernel can be had without compiling. If so, it must work.
static bool is_cached(VkPipelineCache cache, uint32_t factor) {
  kernel affine = describe_times(&factor);
  VkPipelineCreationFeedback feedback;
  affine.info.pNext =
      INFO(PipelineCreationFeedbackCreateInfo, PIPELINE_CREATION_FEEDBACK_CREATE_INFO,
           .pPipelineCreationFeedback = &feedback);
  affine.info.flags = VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT;
  VkResult result =
      vkCreateComputePipelines(device, cache, 1, &affine.info, NULL, &affine.pipeline);
  if (result == VK_PIPELINE_COMPILE_REQUIRED) return false;
  OK(result);
  KEEP(vkDestroyPipeline, affine.pipeline);
  ck_assert(!(feedback.flags & VK_PIPELINE_CREATION_FEEDBACK_APPLICATION_PIPELINE_CACHE_HIT_BIT) ==
            !cache);
  expect_affine(&affine, factor);
  return true;
}

START_TEST(a_shader_object_is_made_again_from_its_binary) {
  kernel affine = describe_times(&(uint32_t){5});
  VkShaderModuleCreateInfo code = read_shader("affine");
  VkShaderCreateInfoEXT *info = INFO(
      ShaderCreateInfoEXT, SHADER_CREATE_INFO_EXT, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
      .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT, .codeSize = code.codeSize, .pCode = code.pCode,
      .pName = "main", .setLayoutCount = 1, .pSetLayouts = &affine.set_layout,
      .pSpecializationInfo = affine.info.stage.pSpecializationInfo, .pushConstantRangeCount = 1,
      .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, 16});
  static _Alignas(16) char binary[1 << 14];
  for (int round = 0; round < 2; round++) {
    OK(EXTENSION(vkCreateShadersEXT)(device, 1, info, NULL, &affine.shader));
    expect_affine(&affine, 5);
    info->codeType = VK_SHADER_CODE_TYPE_BINARY_EXT;
    info->codeSize = sizeof binary;
    info->pCode = binary;
    OK(EXTENSION(vkGetShaderBinaryDataEXT)(device, affine.shader, &info->codeSize, binary));
    EXTENSION(vkDestroyShaderEXT)(device, affine.shader, NULL);
  }
  binary[info->codeSize / 2] ^= 1;
  ck_assert_int_eq(EXTENSION(vkCreateShadersEXT)(device, 1, info, NULL, &affine.shader),
                   VK_INCOMPATIBLE_SHADER_BINARY_EXT);
  ck_assert_ptr_null(affine.shader);
}
END_TEST

// ---- VkPipelineCache

static VkPipelineCache make_cache(const void *data, size_t size) {
  VkPipelineCache cache;
  CREATE(PipelineCache,
         INFO(PipelineCacheCreateInfo, PIPELINE_CACHE_CREATE_INFO, .initialDataSize = size,
              .pInitialData = data),
         &cache);
  return cache;
}

START_TEST(a_cache_is_saved_merged_and_loaded) {
  VkPipelineCache first = make_cache(NULL, 0), second = make_cache(NULL, 0);
  ck_assert(!is_cached(first, 2));
  compile(first, 2);
  compile(second, 3);
  ck_assert(is_cached(first, 2) && !is_cached(first, 3));
  OK(vkMergePipelineCaches(device, first, 1, &second));
  static char data[1 << 16];
  size_t size, part;
  OK(vkGetPipelineCacheData(device, first, &size, NULL));
  ck_assert_uint_lt(size, sizeof data);
  OK(vkGetPipelineCacheData(device, first, &size, data));
  VkPipelineCache loaded = make_cache(data, size);
  ck_assert(is_cached(loaded, 2) && is_cached(loaded, 3));

  part = size - 1;
  ck_assert_int_eq(vkGetPipelineCacheData(device, first, &part, data), VK_INCOMPLETE);
  loaded = make_cache(data, part);
  ck_assert(is_cached(loaded, 2) != is_cached(loaded, 3));
}
END_TEST

START_TEST(a_damaged_or_foreign_cache_is_ignored) {
  VkPipelineCache cache = make_cache(NULL, 0);
  compile(cache, 2);
  static char data[1 << 16];
  size_t size = sizeof data;
  OK(vkGetPipelineCacheData(device, cache, &size, data));
  ck_assert(!is_cached(make_cache(data, size - 1), 2));
  // In the UUID, the key, the size, the checksum and the code.
  const size_t places[] = {20, 40, 70, 80, size / 2};
  for (size_t i = 0; i < COUNT_OF(places); i++) {
    data[places[i]] ^= 1;
    cache = make_cache(data, size);
    data[places[i]] ^= 1;
    ck_assert(!is_cached(cache, 2));
  }
  compile(cache, 2);
  ck_assert(is_cached(cache, 2));
  size_t mended;
  OK(vkGetPipelineCacheData(device, cache, &mended, NULL));
  ck_assert_uint_eq(mended, size);
}
END_TEST

// ---- On disk

#define HOME FOLDER "/cache-home"

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

/// Leaves no instance open.
static void use_empty_disk_cache(const char *mebibytes) {
  close_device();
  close_instance();
  nftw(HOME, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  setenv("XDG_CACHE_HOME", HOME, true);
  setenv("WEIR_VK_CACHE_SIZE", mebibytes, true);
}

static void open_both(void) {
  open_instance(MANIFEST);
  open_device();
}

static glob_t list(const char *pattern, size_t expected) {
  glob_t files = {0};
  glob(pattern, 0, NULL, &files);
  ck_assert_uint_eq(files.gl_pathc, expected);
  return files;
}

START_TEST(processes_share_the_disk_cache) {
  use_empty_disk_cache("16");
  for (int i = 0; i < 2; i++)
    if (fork() == 0) {
      open_both();
      for (uint32_t factor = 2; factor < 5; factor++) compile(VK_NULL_HANDLE, factor);
      _exit(0);
    }
  for (int i = 0, status; i < 2; i++) ck_assert(wait(&status) > 0 && status == 0);
  open_both();
  for (uint32_t factor = 2; factor < 5; factor++) ck_assert(is_cached(VK_NULL_HANDLE, factor));

  glob_t files = list(HOME "/weir/*/*", 3);
  ck_assert(!truncate(files.gl_pathv[0], 0) && !truncate(files.gl_pathv[1], 1000));
  ck_assert(!rename(files.gl_pathv[1], files.gl_pathv[2]));
  globfree(&files);
  for (uint32_t factor = 2; factor < 5; factor++) {
    ck_assert(!is_cached(VK_NULL_HANDLE, factor));
    compile(VK_NULL_HANDLE, factor);
    ck_assert(is_cached(VK_NULL_HANDLE, factor));
  }
}
END_TEST

START_TEST(the_disk_cache_drops_its_oldest_entries) {
  use_empty_disk_cache("1");
  open_both();
  compile(VK_NULL_HANDLE, 2);
  // It becomes another entry, which fills its subfolder's share.
  glob_t files = list(HOME "/weir/*/*", 1);
  char *path = files.gl_pathv[0], *old = strdup(path), *digit = old + strlen(old) - 1;
  *digit = *digit == '0' ? '1' : '0';
  ck_assert(!rename(path, old) && !truncate(old, (1 << 20) / 16));
  ck_assert(!utimensat(AT_FDCWD, old, (struct timespec[]){{1, 0}, {1, 0}}, 0));
  compile(VK_NULL_HANDLE, 2);
  ck_assert(access(path, F_OK) == 0 && access(old, F_OK) != 0);
  free(old);
  globfree(&files);
}
END_TEST

START_TEST(shaders_are_dumped_and_named) {
  use_empty_disk_cache("0");
  setenv("WEIR_VK_DUMP", HOME "/dump", true);
  setenv("WEIR_VK_VERBOSE", "1", true);
  open_both();
  begin_capture();
  compile(VK_NULL_HANDLE, 17);
  ck_assert_ptr_nonnull(strstr(end_capture(), " compiled in "));
  glob_t files = list(HOME "/dump/????????????.spv", 1);
  struct stat status;
  ck_assert(!stat(files.gl_pathv[0], &status) &&
            (size_t)status.st_size == read_shader("affine").codeSize);
  globfree(&files);
}
END_TEST

START_TEST(the_time_in_each_pipeline_is_printed) {
  use_empty_disk_cache("0");
  setenv("WEIR_VK_TIMES", "1", true);
  open_both();
  kernel named = describe_affine();
  build_kernel(&named, VK_NULL_HANDLE);
  OK(EXTENSION(vkSetDebugUtilsObjectNameEXT)(
      device, INFO(DebugUtilsObjectNameInfoEXT, DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                   .objectType = VK_OBJECT_TYPE_PIPELINE, .objectHandle = (uint64_t)named.pipeline,
                   .pObjectName = "my\nkernel")));
  for (int i = 0; i < 3; i++) expect_affine(&named, 1);
  compile(VK_NULL_HANDLE, 17);
  compile(VK_NULL_HANDLE, 17);
  begin_capture();
  close_device();
  const char *table = end_capture();
  open_device();
  const char *const rows[] = {"% +3 +[0-9.]+ +[0-9.]+  [0-9a-f]{12} my\\?kernel\n",
                              "% +2 +[0-9.]+ +[0-9.]+  [0-9a-f]{12}\n",
                              " 100.0% +5 +[0-9.]+ +[0-9.]+  all\n$"};
  for (size_t i = 0; i < COUNT_OF(rows); i++) {
    regex_t row;
    ck_assert(!regcomp(&row, rows[i], REG_EXTENDED));
    ck_assert_msg(!regexec(&row, table, 0, NULL, 0), "no %s in %s", rows[i], table);
    regfree(&row);
  }
}
END_TEST

/// Runs the kernel, with another pushed word each time, until the driver has compiled a variant.
static void run_until_compiled(const kernel *affine, VkDescriptorSet set, buffer out,
                               uint32_t term) {
  static uint32_t pushed;
  for (bool is_compiled = false; !is_compiled;) {
    begin_capture();
    VkCommandBuffer commands = begin();
    bind_kernel(commands, affine, set);
    for (int i = 0; i < 100; i++) {
      push_word(commands, affine, ++pushed);
      vkCmdDispatch(commands, 1 << 10, 1, 1);
      barrier(commands);
    }
    finish(commands);
    is_compiled = strstr(end_capture(), " compiled in ");
    expect_words(out.words, WORDS, term + pushed, 1);
  }
}

START_TEST(a_hot_pipeline_is_compiled_for_the_values_that_stay) {
  use_empty_disk_cache("0");
  setenv("WEIR_VK_VERBOSE", "1", true);
  open_both();
  kernel affine = describe_affine();
  build_kernel(&affine, VK_NULL_HANDLE);
  buffer out = make_buffer(WORDS, 0, 0), in = make_buffer(WORDS, 0, 1), term = make_buffer(4, 0, 0);
  VkDescriptorSet set = make_set(affine.set_layout, NULL);
  update(WRITE(set, 0, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(out)));
  update(WRITE(set, 1, STORAGE_BUFFER, 1, .pBufferInfo = WHOLE(in)));
  update(WRITE(set, 3, UNIFORM_BUFFER, 1, .pBufferInfo = WHOLE(term)));
  for (term.words[0] = 100; term.words[0] <= 200; term.words[0] += 100)
    run_until_compiled(&affine, set, out, term.words[0]);
}
END_TEST

static bool compiles_at_exit;

/// Registered before the driver loads, as the destructor of a C++ global is.
static void compile_if_asked(void) {
  if (!compiles_at_exit) return;
  open_both();
  compile(VK_NULL_HANDLE, 3);
  close_device();
  close_instance();
}

START_TEST(an_exit_handler_may_compile) {
  setenv("WEIR_VK_CACHE_SIZE", "0", true);
  compile(VK_NULL_HANDLE, 2);
  compiles_at_exit = true;
}
END_TEST

int main(void) {
  TCase *tests = device_tests("pipelines");
  tcase_add_test(tests, constants_are_specialized_by_their_bits);
  tcase_add_loop_test(tests, a_bad_shader_fails_alone_and_says_why, 0, 2);
  tcase_add_test(tests, a_shader_object_is_made_again_from_its_binary);
  tcase_add_test(tests, a_cache_is_saved_merged_and_loaded);
  tcase_add_test(tests, a_damaged_or_foreign_cache_is_ignored);
  tcase_add_test(tests, processes_share_the_disk_cache);
  tcase_add_test(tests, the_disk_cache_drops_its_oldest_entries);
  tcase_add_test(tests, shaders_are_dumped_and_named);
  tcase_add_test(tests, the_time_in_each_pipeline_is_printed);
  tcase_add_test(tests, a_hot_pipeline_is_compiled_for_the_values_that_stay);
  if (HAS_OWN_LLVM && atexit(compile_if_asked) == 0)
    tcase_add_test(tests, an_exit_handler_may_compile);
  return run_test_case(tests);
}
