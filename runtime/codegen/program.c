// Keeps a kernel for each shape in which a program has been launched.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/jit.h>

/// Its own memory follows it, and holds the shape's local memory.
typedef struct variant {
  struct variant *next;
  weir_kernel *kernel;
  weir_launch_shape shape;
} variant;

/// Its own memory follows it, and holds all that `options` and `code` point to.
struct weir_program {
  _Atomic(variant *) variants; ///< With no lock, which a fork() could leave locked.
  weir_compile_options options;
  weir_string code;
};

static void *fail(weir_compile_error *error) {
  if (error) (void)snprintf(error->message, sizeof error->message, "error: out of memory");
  return NULL;
}

/// Copies to `*end` and moves that on. NULL stays NULL.
static void *keep(char **end, const void *bytes, size_t size) {
  if (!bytes) return NULL;
  *end += size;
  return memcpy(*end - size, bytes, size);
}

static size_t text_size(const char *text) { return text ? strlen(text) + 1 : 0; }

static const char *keep_text(char **end, const char *text) {
  return keep(end, text, text_size(text));
}

static size_t options_size(const weir_compile_options *options) {
  size_t size = text_size(options->entry) + text_size(options->cpu) + text_size(options->name);
  for (size_t i = 0; i < options->specialization_count; i++)
    size += sizeof(weir_specialization) + text_size(options->specializations[i].value);
  if (options->fixed_words)
    size += sizeof(weir_fixed_words) + options->fixed_words->count * sizeof(weir_fixed_word);
  return size + options->image_state_count * sizeof(weir_image_state);
}

static void keep_options(char **end, weir_compile_options *options) {
  size_t count = options->specialization_count;
  weir_fixed_words *fixed = keep(end, options->fixed_words, sizeof *fixed);
  options->fixed_words = fixed;
  options->image_states =
      keep(end, options->image_states, options->image_state_count * sizeof(weir_image_state));
  weir_specialization *kept = keep(end, options->specializations, count * sizeof *kept);
  if (fixed) fixed->at = keep(end, fixed->at, fixed->count * sizeof *fixed->at);
  for (size_t i = 0; i < count; i++) kept[i].value = keep_text(end, kept[i].value);
  options->specializations = kept;
  options->entry = keep_text(end, options->entry);
  options->cpu = keep_text(end, options->cpu);
  options->name = keep_text(end, options->name);
}

weir_program *weir_program_create(const void *code, size_t size,
                                  const weir_compile_options *options) {
  weir_compile_options given = options ? *options : (weir_compile_options){0};
  weir_program *program = calloc(1, sizeof *program + options_size(&given) + size);
  if (!program) return NULL;
  char *end = (char *)(program + 1);
  program->options = given;
  keep_options(&end, &program->options);
  program->code = (weir_string){keep(&end, code, size), size};
  return program;
}

static bool is_same_shape(const weir_launch_shape *a, const weir_launch_shape *b) {
  if (memcmp(a->local_size, b->local_size, sizeof a->local_size) != 0 ||
      a->dimensions != b->dimensions || a->local_memory_count != b->local_memory_count)
    return false;
  for (size_t i = 0; i < a->local_memory_count; i++)
    if (a->local_memory[i].argument != b->local_memory[i].argument ||
        a->local_memory[i].size != b->local_memory[i].size)
      return false;
  return true;
}

static const variant *find_variant(weir_program *program, const weir_launch_shape *shape) {
  const variant *found = program->variants;
  while (found && !is_same_shape(&found->shape, shape)) found = found->next;
  return found;
}

static const variant *add_variant(weir_program *program, const weir_launch_shape *shape,
                                  weir_compile_error *error) {
  size_t memory_size = shape->local_memory_count * sizeof(weir_local_memory);
  variant *added = calloc(1, sizeof *added + memory_size);
  if (!added) return fail(error);
  char *end = (char *)(added + 1);
  added->shape = *shape;
  added->shape.local_memory = keep(&end, shape->local_memory, memory_size);
  weir_compile_options options = program->options;
  options.shape = shape;
  added->kernel = weir_kernel_compile(program->code.at, program->code.count, &options, error);
  if (!added->kernel) {
    free(added);
    return NULL;
  }
  added->next = program->variants;
  while (!atomic_compare_exchange_weak(&program->variants, &added->next, added)) continue;
  return added;
}

const weir_kernel_descriptor *weir_program_kernel(weir_program *program,
                                                  const weir_launch_shape *shape,
                                                  weir_compile_error *error) {
  static const weir_launch_shape required;
  if (!shape) shape = &required;
  const variant *found = find_variant(program, shape);
  if (!found) found = add_variant(program, shape, error);
  return found ? weir_kernel_descriptor_of(found->kernel) : NULL;
}

void weir_program_destroy(weir_program *program) {
  if (!program) return;
  for (variant *each = program->variants, *next; each; each = next) {
    next = each->next;
    weir_kernel_destroy(each->kernel);
    free(each);
  }
  free(program);
}
