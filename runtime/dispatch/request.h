// One call of weir_dispatch().
#ifndef WEIR_DISPATCH_REQUEST_H
#define WEIR_DISPATCH_REQUEST_H

#include "workspace.h"
#include <weir/internal/kernel_report.h>

typedef struct request {
  const weir_kernel_descriptor *kernel;
  const weir_launch *launch; ///< NULL if the caller has given the slots.
  const weir_memory *slots;
  const uint32_t *groups;
  weir_dispatch_error *error;
  workspace *space;
  weir_simt_report *report; ///< For a kernel that has one, if the launch binds none.
  weir_checker *checker;
} request;

/// For a kernel that has run: fills in the error with a report, and returns WEIR_DISPATCH_FAULT.
weir_dispatch_status weir_request_fault(const request *call, const char *report);

/// Fills in the error, and returns `status`.
__attribute__((format(printf, 3, 4))) weir_dispatch_status
weir_request_fail(const request *call, weir_dispatch_status status, const char *format, ...);

/// Makes the entry function's `resources`, which live in the workspace.
weir_dispatch_status weir_resolve_slots(const request *call, const weir_memory **slots);
/// Does nothing for a resource that is no image or sampler.
weir_dispatch_status weir_check_records(const request *call, const weir_resource *resource,
                                        weir_memory slot);

#endif
