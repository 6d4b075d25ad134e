// Gets a kernel from the nearest place that has it, and leaves it in those that did not. Each holds
// what weir_kernel_save() wrote, so what does not load is simply a miss.
#include "pipelines.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/// Even one that is never dispatched, or that does not compile.
static void dump(const char *folder, const weir_vk_source *source, const weir_vk_name *name) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/" WEIR_VK_SHORT_NAME ".spv", folder, name->text);
  if (!weir_vk_write_file(path, source->code))
    weir_vk_say("WEIR_VK_DUMP: cannot write to %s: %m", folder);
}

void weir_vk_dump_dispatch(VkDevice device, VkPipeline pipeline, const weir_memory *resources,
                           const uint32_t *grid) {
  static _Atomic unsigned total;
  const weir_vk_settings *settings = &device->physical->settings;
  unsigned number = ++total, repeats = pipeline->dumps++;
  weir_vk_name key = weir_vk_name_of(&pipeline->key);
  if (repeats == settings->dump_limit)
    weir_vk_say("WEIR_VK_DUMP_LIMIT: further dispatches of " WEIR_VK_SHORT_NAME " are left out",
                key.text);
  if (repeats >= settings->dump_limit) return;
  char name[32];
  snprintf(name, sizeof name, "%06u-" WEIR_VK_SHORT_NAME, number, key.text);
  weir_vk_source source = pipeline->general.source;
  source.options.only_describes = false;
  weir_dump dump = {
      settings->dump_folder, name,      source.code.at,     source.code.count, &source.options,
      pipeline->descriptor,  resources, .group_count = grid};
  weir_compile_error error;
  if (weir_dump_dispatch(&dump, &error)) weir_vk_say("WEIR_VK_DUMP: %s", error.message);
}

/// The object's size stands in for the code's, which is most of it.
static void name_for_perf(const weir_kernel *kernel, size_t size, const weir_vk_name *name) {
  char path[64];
  snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
  FILE *file = fopen(path, "ae");
  if (file)
    fprintf(file, "%" PRIxPTR " %zx weir_" WEIR_VK_SHORT_NAME "\n",
            (uintptr_t)weir_kernel_descriptor_of(kernel)->entry, size, name->text);
  if (!file || fclose(file)) weir_vk_say("WEIR_VK_PERF_MAP: cannot write to %s: %m", path);
}

/// If memory runs out, the copy has a size and no bytes.
static bool keep_copy(void *data, weir_string bytes) {
  char *copy = malloc(bytes.count);
  *(weir_string *)data =
      (weir_string){copy ? memcpy(copy, bytes.at, bytes.count) : NULL, bytes.count};
  return copy;
}

static weir_kernel *load(const weir_kernel_key *key, weir_string saved) {
  return saved.count ? weir_kernel_load(key, saved.at, saved.count, NULL) : NULL;
}

/// The caller frees `*saved`.
static VkResult compile(const weir_vk_source *source, const weir_kernel_key *key,
                        weir_string *saved, weir_kernel **result) {
  weir_compile_error error;
  if (!weir_kernel_save(source->code.at, source->code.count, &source->options,
                        (weir_sink){keep_copy, saved}, &error))
    *result = weir_kernel_load(key, saved->at, saved->count, &error);
  if (*result) return VK_SUCCESS;
  weir_vk_say("cannot compile the shader " WEIR_VK_SHORT_NAME ": %s", weir_vk_name_of(key).text,
              error.message);
  bool lacks_memory =
      (saved->count && !saved->at) || weir_compile_error_code(&error) == WEIR_COMPILE_OUT_OF_MEMORY;
  return lacks_memory ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_ERROR_UNKNOWN;
}

VkResult weir_vk_get_kernel(VkDevice device, weir_vk_kernel_request *request,
                            weir_kernel **result) {
  const weir_vk_settings *settings = &device->physical->settings;
  const weir_vk_source *source = request->source;
  uint64_t start = weir_vk_now();
  weir_kernel_key key;
  if (!weir_kernel_key_of(source->code.at, source->code.count, &source->options, &key))
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  request->key = key;
  weir_vk_name name = weir_vk_name_of(&key);
  if (*settings->dump_folder && !source->options.image_states && !source->options.fixed_words)
    dump(settings->dump_folder, source, &name);

  const char *origin = "found in the pipeline cache";
  weir_string cached = request->cache ? weir_vk_cache_find(request->cache, &key) : (weir_string){0},
              saved = {0};
  *result = load(&key, cached);
  request->was_in_cache = *result;
  if (!*result) {
    origin = "found on disk";
    saved = weir_vk_disk_find(settings, &key);
    *result = load(&key, saved);
  }
  if (saved.count == sizeof request->note) memcpy(&request->note, saved.at, saved.count);
  VkResult status = VK_SUCCESS;
  request->was_compiled = !*result;
  if (!*result) {
    origin = "compiled";
    free((void *)saved.at);
    saved = (weir_string){0};
    status =
        request->may_compile ? compile(source, &key, &saved, result) : VK_PIPELINE_COMPILE_REQUIRED;
    if (!status) weir_vk_disk_add(settings, &key, saved);
  }
  if (!status && request->cache && !request->was_in_cache)
    weir_vk_cache_add(request->cache, &key, saved);
  free((void *)saved.at);
  if (status) return status;

  if (settings->is_verbose)
    weir_vk_say(WEIR_VK_SHORT_NAME " %s in %.1f ms", name.text, origin,
                (double)(weir_vk_now() - start) / 1e6);
  if (settings->writes_perf_map && !source->options.only_describes)
    name_for_perf(*result, saved.count ? saved.count : cached.count, &name);
  return VK_SUCCESS;
}
