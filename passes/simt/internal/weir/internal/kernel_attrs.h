// The extra attributes in which the three passes tell each other about a kernel.
#ifndef WEIR_SIMT_KERNEL_ATTRS_H
#define WEIR_SIMT_KERNEL_ATTRS_H

#include <weir/dialect/simt.h>
#include <weir/internal/ir.h>

/// The gangs in a workgroup. Only a kernel that is widened and not yet cut has it.
#define WEIR_GANGS_ATTR "simt.gangs"
#define WEIR_LANES_ATTR "simt.lanes"
/// The bytes of scratch memory in use.
#define WEIR_SCRATCH_SIZE_ATTR "simt.scratch_size"
/// Offsets and sizes, in turn, of the scratch memory to clear ahead of each workgroup.
#define WEIR_GROUP_MEMORY_ATTR "simt.group_memory"
/// The same for what to clear once, so that a read out of range shows nothing of other kernels.
#define WEIR_MARGINS_ATTR "simt.margins"

static inline int64_t weir_kernel_number(const weir_op *kernel, const char *name) {
  return weir_attr_int(weir_op_attr(kernel, name));
}

static inline void weir_kernel_set_number(weir_op *kernel, const char *name, int64_t value) {
  const weir_type *i64 = weir_integer_type(weir_op_context(kernel), 64);
  weir_op_set_attr(kernel, name, weir_integer_attr(i64, value));
}

enum { MOST_SCRATCH = 1 << 30 };

static inline weir_status weir_check_scratch_size(const weir_op *culprit, int64_t size) {
  if (size <= MOST_SCRATCH) return WEIR_OK;
  return weir_op_error(culprit, "takes a workgroup's memory past the limit of %d bytes",
                       MOST_SCRATCH);
}

#endif
