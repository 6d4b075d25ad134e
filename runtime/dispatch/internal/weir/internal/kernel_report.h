// What an instrumented kernel records for its caller.
#ifndef WEIR_INTERNAL_KERNEL_REPORT_H
#define WEIR_INTERNAL_KERNEL_REPORT_H

#include <stdint.h>

/// The set and the binding at which a kernel expects its weir_simt_report, if it has one.
#define WEIR_REPORT_BINDING UINT32_MAX

/// The first event of its kind in a dispatch. With several threads, the first to be recorded.
typedef struct weir_simt_event {
  uint32_t site; ///< 1 + an index into the interface's sites; 0 if nothing happened.
  uint32_t group_id[3];
  uint32_t local_id[3];
  uint32_t width; ///< For an access: its bytes, its offset, and the bytes in its memory.
  int64_t offset;
  uint64_t size;
} weir_simt_event;

typedef struct weir_simt_report {
  weir_simt_event out_of_range; ///< From simt-report-bounds.
  weir_simt_event out_of_steps; ///< From simt-step-budget.
} weir_simt_report;

#endif
