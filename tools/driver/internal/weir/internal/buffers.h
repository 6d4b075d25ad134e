// The buffers and push constants that a command line gives a kernel.
#ifndef WEIR_INTERNAL_BUFFERS_H
#define WEIR_INTERNAL_BUFFERS_H

#include <weir/dialect/spirv.h>
#include <weir/internal/jit.h>
#include <weir/internal/tool.h>

/// Where the command line points: a binding, or memory that is bound nowhere.
typedef struct weir_place {
  const char *memory; ///< The name that --memory gave. If set, the rest is zero.
  uint32_t set, binding, index;
  const weir_slot *slot; ///< NULL if the kernel does not declare the binding.
  const weir_type *type; ///< Of one buffer there, as declared; may be NULL.
} weir_place;

typedef struct weir_dtype weir_dtype;

/// What a NumPy file says of its array.
typedef struct weir_npy {
  weir_string header;
  const weir_dtype *dtype;
  const weir_type *element; ///< NULL for a dtype that is no scalar of ours.
  unsigned rank;
  uint64_t shape[4]; ///< Its first lengths.
} weir_npy;

typedef struct weir_host_memory {
  char *data;
  uint64_t size;
  const weir_type *element; ///< The one scalar type that the source gave it, or NULL.
  weir_npy npy;             ///< If it came from a NumPy file.
  uint64_t device, inode;   ///< If it came from a regular file.
  void *mapping;
  size_t mapping_size;
} weir_host_memory;

typedef struct weir_buffer {
  weir_place place;
  weir_host_memory *memory;
  weir_image *image; ///< If set, this is what is bound, and `memory` has its texels.
} weir_buffer;

/// Eight bytes of some memory that are to hold the address of another.
typedef struct weir_address_request {
  weir_host_memory *holder;
  uint64_t offset;
  const char *target; ///< PLACE or PLACE+BYTES.
} weir_address_request;

/// Set the first two members, and leave the rest zero.
typedef struct weir_buffers {
  weir_tool tool;
  const weir_simt_interface *interface;
  WEIR_VECTOR(weir_host_memory *) memories;
  WEIR_VECTOR(weir_buffer) buffers;
  WEIR_VECTOR(weir_address_request) addresses;
  weir_host_memory *push; ///< NULL if none were given.
} weir_buffers;

// ---- scalars.c

typedef struct weir_scalar_text {
  char at[40];
} weir_scalar_text;

/// X[,Y[,Z]]. What is left out stays as it is.
WEIR_API bool weir_read_groups(const char *text, uint32_t groups[3]);
/// "i8" to "u64", "f16", "f32" or "f64"; otherwise NULL. As in SPIR-V, signless means unsigned.
WEIR_API const weir_type *weir_find_scalar_type(weir_context *ctx, weir_string name);
WEIR_API bool weir_is_scalar(const weir_type *type);
/// 'i', 'u' or 'f'. A pointer is a u64.
WEIR_API char weir_scalar_letter(const weir_type *type);
WEIR_API unsigned weir_scalar_size(const weir_type *type);
/// False if `text` is no number, or does not fit.
WEIR_API bool weir_parse_scalar(const weir_type *type, const char *text, uint64_t *bits);
WEIR_API weir_scalar_text weir_format_scalar(const weir_type *type, const char *bytes);

// ---- layout.c

typedef struct weir_scalar_cursor {
  weir_arena *arena;
  WEIR_VECTOR(struct weir_cursor_level) levels;
} weir_scalar_cursor;

/// The length of a composite, which for a runtime array has no end.
WEIR_API uint64_t weir_element_limit(const weir_type *type);
/// Goes through the scalars of `type` in the order of their declaration. NULL has none.
WEIR_API weir_scalar_cursor weir_cursor_at_start(weir_arena *arena, const weir_type *type);
WEIR_API bool weir_cursor_next(weir_scalar_cursor *cursor, const weir_type **type,
                               uint64_t *offset);
/// Moves to the start of a member of the outermost struct. False if it has none of that name.
WEIR_API bool weir_cursor_seek(weir_scalar_cursor *cursor, const weir_type *type,
                               weir_string member);
/// The scalar that every scalar in `type` is, or NULL.
WEIR_API const weir_type *weir_only_scalar(const weir_type *type);

// ---- places.c

/// Reads SET:BINDING[:INDEX] or NAME[:INDEX], or for an OpenCL kernel an argument's number.
WEIR_API weir_status weir_read_place(const weir_buffers *inputs, weir_string text,
                                     weir_place *found);
/// The buffer that was supplied there, with the type that `text` implies.
WEIR_API weir_status weir_find_buffer(const weir_buffers *inputs, weir_string text,
                                      weir_buffer *found);
/// Both are NULL if nothing was.
WEIR_API const weir_buffer *weir_buffer_at(const weir_buffers *inputs, weir_place where);
WEIR_API weir_host_memory *weir_supplied_at(const weir_buffers *inputs, weir_place where);
/// The type of one buffer in the slot, as one view declares it.
WEIR_API const weir_type *weir_buffer_type(const weir_slot *slot, size_t view);

// ---- memory.c

/// Zeroed, and aligned to 64. NULL after an error.
WEIR_API weir_host_memory *weir_create_memory(weir_buffers *inputs, uint64_t size);
WEIR_API void weir_release_memories(weir_buffers *inputs);

// ---- values.c

/// Whether `text` starts as inline values do.
WEIR_API bool weir_looks_like_values(const weir_buffers *inputs, const char *text);
WEIR_API weir_host_memory *weir_read_values(weir_buffers *inputs, const char *text,
                                            const weir_type *declared);

// ---- npy.c

WEIR_API bool weir_is_npy(weir_string bytes);
/// Narrows `bytes` to the array's. Returns what is wrong, or NULL.
WEIR_API const char *weir_read_npy(const weir_buffers *inputs, weir_string *bytes, bool may_go_on,
                                   weir_npy *array);
WEIR_API void weir_warn_of_other_dtype(const weir_buffers *inputs, const char *path,
                                       weir_buffer added);
WEIR_API weir_string weir_make_npy_header(const weir_buffers *inputs, weir_buffer source);

// ---- files.c

WEIR_API weir_host_memory *weir_read_buffer_file(weir_buffers *inputs, const char *path);

// ---- images.c

/// NULL unless the kernel runs with that format only.
WEIR_API const weir_format *weir_declared_format(weir_arena *arena, const weir_slot *slot);
/// With a type, a format and samples that suit the slot, but no size.
WEIR_API weir_image weir_image_for(weir_arena *arena, const weir_slot *slot);
/// The scalar that a format's blocks are arrays of.
WEIR_API const weir_type *weir_channel_type(weir_context *ctx, const weir_format *format);

// ---- inputs.c

/// A file, or values of the declared type. NULL after an error.
WEIR_API weir_host_memory *weir_load_source(weir_buffers *inputs, const char *source,
                                            const weir_type *declared);
/// Splits the value of a flag that takes PLACE=SOMETHING.
WEIR_API weir_status weir_split_assignment(const weir_buffers *inputs, weir_setting flag,
                                           weir_string *left, const char **right);
/// `buffers` holds the flags --buffer, --arg and --memory, with or without a prefix.
WEIR_API weir_status weir_load_inputs(weir_buffers *inputs, weir_setting_vector buffers,
                                      weir_setting_vector push);
WEIR_API weir_launch weir_make_launch(const weir_buffers *inputs, const uint32_t groups[3],
                                      weir_simt_report *report);

#endif
