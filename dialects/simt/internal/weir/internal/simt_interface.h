// What a kernel expects of its caller: the `interface` attribute of simt.kernel, as C structs.
#ifndef WEIR_INTERNAL_SIMT_INTERFACE_H
#define WEIR_INTERNAL_SIMT_INTERFACE_H

#include <weir/builtin.h>

typedef enum weir_slot_kind {
  WEIR_SLOT_STORAGE,
  WEIR_SLOT_UNIFORM,
  WEIR_SLOT_PUSH,
  WEIR_SLOT_REPORT, ///< A zeroed weir_simt_report, which the runner supplies itself.
  WEIR_SLOT_VALUE,  ///< An OpenCL argument that is passed by value.
  WEIR_SLOT_LOCAL, ///< An OpenCL argument that points to local memory. The kernel ignores the slot.
  // The memory of each of these is a record from <weir/image.h>.
  WEIR_SLOT_SAMPLER,
  WEIR_SLOT_COMBINED,
  WEIR_SLOT_SAMPLED_IMAGE,
  WEIR_SLOT_STORAGE_IMAGE,
} weir_slot_kind;

/// One variable of the source that is bound to a slot.
typedef struct weir_slot_view {
  weir_string name;
  const weir_type *type; ///< The variable's pointee, which for a descriptor array is that array.
} weir_slot_view;

/// One element of the array of weir_memory that the kernel is called with.
typedef struct weir_slot {
  weir_slot_kind kind;
  uint32_t set, binding; ///< For all but push constants and reports.
  bool is_array;         ///< The slot's memory is a table with a weir_memory for each descriptor.
  uint32_t count;        ///< Of an array's descriptors; 0 if it is sized at run time.
  uint32_t size;         ///< The bytes of a value or of local memory.
  uint32_t offset;       ///< Of a value among the push constants.
  bool used, written;
  const weir_slot_view *views;
  size_t view_count;
  uint8_t image_types, numeric_formats; ///< These three are as in weir_resource.
  bool is_multisampled;
  weir_string state; ///< The words of its weir_image_state.
} weir_slot;

/// Whether it is the log of printed messages, whose place <weir/dispatch.h> gives.
static inline bool weir_slot_is_log(const weir_slot *slot) {
  return slot->kind == WEIR_SLOT_STORAGE && slot->set == UINT32_MAX &&
         slot->binding == UINT32_MAX - 1;
}

static inline bool weir_slot_has_record(const weir_slot *slot) {
  return slot->kind >= WEIR_SLOT_SAMPLER;
}

/// A place in the kernel that a report can name.
typedef struct weir_simt_site {
  weir_string what; ///< "load", "store", "atomic", "loop", "barrier" and so on.
  weir_string file; ///< Empty if unknown.
  uint32_t line;    ///< 0 in a binary without line information, where `column` is a byte offset.
  uint32_t column;
  weir_string memory; ///< A variable's name, "workgroup memory" and so on; empty if unknown.
  // The rest is for simt-watch, and is as in weir_check_site.
  weir_string instruction;
  const weir_type *type; ///< The variable's; may be NULL.
  uint32_t space;        ///< The bit of weir_simt_semantics for its memory; 0 if none is shared.
  uint32_t origin, width, rows, scope, semantics;
  bool is_zeroed;
} weir_simt_site;

/// The option of the conversion that has it note each access's site, and of the pass that uses
/// them.
#define WEIR_CHECK_OPTION                                                                          \
  {.name = "check",                                                                                \
   .kind = WEIR_OPTION_LIST,                                                                       \
   .summary = "What kernels are checked for as they run: races, bounds or both."}

typedef struct weir_simt_interface {
  weir_string entry;
  const weir_slot *slots;
  size_t slot_count;
  const weir_simt_site *sites;
  size_t site_count;
  bool is_opencl;        ///< Then slot N is argument N.
  bool needs_local_size; ///< None was required or chosen.
  uint32_t checks;       ///< Of weir_check_kind.
} weir_simt_interface;

/// As in the attribute: "storage", "push", "sampled_image" and so on.
WEIR_API const char *weir_slot_kind_name(weir_slot_kind kind);

WEIR_API const weir_attr *weir_simt_site_write(weir_context *ctx, const weir_simt_site *site);
/// Accepts NULL.
WEIR_API weir_simt_site weir_simt_site_read(const weir_attr *attr);

/// Temporaries go in `arena`.
WEIR_API const weir_attr *weir_simt_interface_write(weir_arena *arena,
                                                    const weir_simt_interface *interface);
/// False if `attr` is NULL or not an interface. The arrays live in `arena`, and the strings, which
/// a NUL follows, as long as the context.
WEIR_API bool weir_simt_interface_read(weir_arena *arena, const weir_attr *attr,
                                       weir_simt_interface *interface);

#endif
