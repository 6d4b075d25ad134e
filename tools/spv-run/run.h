// One run of spv-run: what its command line asked for, and the parts that act on it.
#ifndef SPV_RUN_H
#define SPV_RUN_H

#include <weir/dialect/spirv.h>
#include <weir/internal/jit.h>
#include <weir/internal/tool.h>

typedef struct run_flags {
  const char *kernel, *entry, *groups, *threads, *repeat, *steps, *lanes, *cpu;
  weir_setting_vector buffers, push, specs, outputs, prints;
  bool unchecked, report_bounds, describe, time, help, version;
} run_flags;

/// Where the command line points: a binding, or memory that is bound nowhere.
typedef struct place {
  const char *memory; ///< The name that --memory gave. If set, the rest is zero.
  uint32_t set, binding, index;
  const weir_slot *slot; ///< NULL if the kernel does not declare the binding.
  const weir_type *type; ///< Of one buffer there, as declared; may be NULL.
} place;

typedef struct memory {
  char *data;
  uint64_t size;
  const weir_type *element; ///< The one scalar type that the source gave it, or NULL.
  weir_string npy_header;   ///< If it came from a NumPy file.
  uint64_t device, inode;   ///< If it came from a regular file.
  void *mapping;
  size_t mapping_size;
} memory;

typedef struct buffer {
  place place;
  memory *memory;
} buffer;

/// Eight bytes of some memory that are to hold the address of another.
typedef struct address_request {
  memory *holder;
  uint64_t offset;
  const char *target; ///< PLACE or PLACE+BYTES.
} address_request;

typedef struct session {
  weir_tool tool;
  run_flags flags;
  const weir_lowered_kernel *kernel;
  WEIR_VECTOR(memory *) memories;
  WEIR_VECTOR(buffer) buffers;
  WEIR_VECTOR(address_request) addresses;
  memory *push; ///< NULL if none were given.
  weir_kernel *loaded;
  weir_pool *pool;
} session;

// ---- flags.c

/// WEIR_NO_MATCH if the command line only asked a question, which is now answered.
weir_status read_flags(session *run, int argc, char **argv);
/// A whole number of at most `limit`, with nothing around it.
bool read_count(weir_string text, uint64_t limit, uint64_t *count);

// ---- scalars.c

/// "i8" to "u64", "f16", "f32" or "f64"; otherwise NULL. As in SPIR-V, signless means unsigned.
const weir_type *find_scalar_type(weir_context *ctx, weir_string name);
bool is_scalar(const weir_type *type);
/// 'i', 'u' or 'f'. A pointer is a u64.
char scalar_letter(const weir_type *type);
unsigned scalar_size(const weir_type *type);
/// False if `text` is no number, or does not fit.
bool read_scalar(const weir_type *type, const char *text, uint64_t *bits);
void print_scalar(const weir_type *type, const char *bytes);

// ---- layout.c

typedef struct scalar_cursor {
  weir_arena *arena;
  WEIR_VECTOR(struct cursor_level) levels;
} scalar_cursor;

/// The length of a composite, which for a runtime array has no end.
uint64_t element_limit(const weir_type *type);
/// Goes through the scalars of `type` in the order of their declaration. NULL has none.
scalar_cursor cursor_at_start(weir_arena *arena, const weir_type *type);
bool cursor_next(scalar_cursor *cursor, const weir_type **type, uint64_t *offset);
/// Moves to the start of a member of the outermost struct. False if it has none of that name.
bool cursor_seek(scalar_cursor *cursor, const weir_type *type, weir_string member);
/// The scalar that every scalar in `type` is, or NULL.
const weir_type *only_scalar(const weir_type *type);

// ---- places.c

/// Reads SET:BINDING[:INDEX] or NAME[:INDEX].
weir_status read_place(const session *run, weir_string text, place *found);
/// The buffer that was supplied there, with the type that `text` implies.
weir_status find_buffer(const session *run, weir_string text, buffer *found);
/// NULL if nothing was.
memory *supplied_at(const session *run, place where);
/// The type of one buffer in the slot, as one view declares it.
const weir_type *buffer_type(const weir_slot *slot, size_t view);

// ---- memory.c

/// Zeroed, and aligned to 64. NULL after an error.
memory *create_memory(session *run, uint64_t size);
void release_memories(session *run);

// ---- values.c

/// Whether `text` starts as inline values do.
bool looks_like_values(const session *run, const char *text);
memory *read_values(session *run, const char *text, const weir_type *declared);

// ---- npy.c

/// Cuts the header off `bytes`. `element` is NULL for a dtype that is no scalar of ours.
weir_status read_npy_header(const session *run, const char *path, weir_string *bytes,
                            weir_string *header, const weir_type **element);
weir_string make_npy_header(const session *run, buffer source);

// ---- inputs.c, outputs.c, print.c, describe.c, dispatch.c

/// Splits the value of a flag that takes PLACE=SOMETHING.
weir_status split_assignment(const session *run, weir_setting flag, weir_string *left,
                             const char **right);
weir_status load_inputs(session *run);
/// So that a mistake in --output or --print does not wait for the dispatch.
weir_status check_outputs(const session *run);
weir_status write_outputs(const session *run);
void print_buffer(const session *run, const char *label, buffer source);
/// A name from the module, with control characters escaped.
const char *escaped(weir_arena *arena, weir_string name);
void print_name(weir_string name);
/// Lowers `module` too.
weir_status describe_module(session *run, weir_op *module, weir_settings settings);

typedef struct schedule {
  uint32_t groups[3];
  unsigned threads;
  size_t repeat;
} schedule;

weir_status read_schedule(const session *run, schedule *plan);
weir_status dispatch_kernel(session *run, const schedule *plan, double *median_milliseconds);

#endif
