// Keeps a kernel for each shape in which a program has been launched.
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <weir/internal/containers.h>
#include <weir/internal/jit.h>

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
  if (!error) return NULL;
  (void)snprintf(error->message, sizeof error->message, "error: out of memory");
  weir_set_compile_code(error, WEIR_COMPILE_OUT_OF_MEMORY);
  return NULL;
}

/// Memory into which a structure is copied with all that it points to. With no memory, a copy only
/// measures what it needs.
typedef struct store {
  char *memory;
  size_t used;
} store;

/// NULL stays NULL, and a store that measures returns the original.
static const void *keep(store *into, const void *bytes, size_t size) {
  if (!bytes) return NULL;
  const void *kept = into->memory ? memcpy(into->memory + into->used, bytes, size) : bytes;
  into->used += (size + 7) & ~(size_t)7;
  return kept;
}

#define KEEP_ARRAY(into, array, count) keep(into, array, (count) * sizeof *(array))

static const char *keep_text(store *into, const char *text) {
  return keep(into, text, text ? strlen(text) + 1 : 0);
}

static const weir_compile_extras *keep_extras(store *into, weir_compile_extras extras) {
  weir_binary_specialization *kept = (weir_binary_specialization *)KEEP_ARRAY(
      into, extras.specializations, extras.specialization_count);
  for (size_t i = 0; i < extras.specialization_count; i++) {
    const void *data = keep(into, kept[i].data, WEIR_MIN(kept[i].size, sizeof(uint64_t)));
    if (into->memory) kept[i].data = data;
  }
  extras.specializations = kept;
  const weir_compile_extras *copy = keep(into, &extras, sizeof extras);
  return into->memory ? copy : NULL;
}

static void keep_program(store *into, weir_program *program, weir_compile_options options,
                         weir_string code) {
  weir_specialization *kept = (weir_specialization *)KEEP_ARRAY(into, options.specializations,
                                                                options.specialization_count);
  for (size_t i = 0; i < options.specialization_count; i++) {
    const char *value = keep_text(into, kept[i].value);
    if (into->memory) kept[i].value = value;
  }
  options.specializations = kept;
  options.image_states = KEEP_ARRAY(into, options.image_states, options.image_state_count);
  weir_fixed_words fixed = options.fixed_words ? *options.fixed_words : (weir_fixed_words){0};
  fixed.at = KEEP_ARRAY(into, fixed.at, fixed.count);
  options.fixed_words = keep(into, &fixed, sizeof fixed);
  if (options.extras) options.extras = keep_extras(into, *options.extras);
  options.entry = keep_text(into, options.entry);
  options.cpu = keep_text(into, options.cpu);
  options.name = keep_text(into, options.name);
  code.at = keep(into, code.at, code.count);
  if (!program) return;
  program->options = options;
  program->code = code;
}

weir_program *weir_program_create(const void *code, size_t size,
                                  const weir_compile_options *options) {
  weir_compile_options given = options ? *options : (weir_compile_options){0};
  store measure = {0};
  keep_program(&measure, NULL, given, (weir_string){code, size});
  weir_program *program = calloc(1, sizeof *program + measure.used);
  if (!program) return NULL;
  keep_program(&(store){.memory = (char *)(program + 1)}, program, given,
               (weir_string){code, size});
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
  added->shape = *shape;
  added->shape.local_memory =
      keep(&(store){.memory = (char *)(added + 1)}, shape->local_memory, memory_size);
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
  else if (error) weir_set_compile_code(error, WEIR_COMPILE_OK);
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
