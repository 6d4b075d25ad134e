// Checks a launch, gets all the memory that it needs, and only then runs it.
#include "check/check.h"
#include "pool.h"
#include "request.h"
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

weir_dispatch_status weir_request_fail(const request *call, weir_dispatch_status status,
                                       const char *format, ...) {
  if (!call->error) return status;
  char *message = call->error->message;
  bool is_named = call->kernel->abi_version == WEIR_KERNEL_ABI_VERSION && call->kernel->name;
  int used = snprintf(message, sizeof call->error->message,
                      "cannot run '%.48s': ", is_named ? call->kernel->name : "the kernel");
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message + used, sizeof call->error->message - (size_t)used, format, arguments);
  va_end(arguments);
  return status;
}

weir_dispatch_status weir_request_fault(const request *call, const char *report) {
  if (call->error) snprintf(call->error->message, sizeof call->error->message, "%s", report);
  return WEIR_DISPATCH_FAULT;
}

static weir_dispatch_status count_groups(const request *call, uint64_t *total) {
  const uint32_t *groups = call->groups;
  for (int i = 0; i < 3 && call->kernel->flags & WEIR_KERNEL_OPENCL; i++)
    if ((uint64_t)groups[i] * call->kernel->local_size[i] > UINT64_C(1) << 32)
      return weir_request_fail(call, WEIR_DISPATCH_INVALID_LAUNCH,
                               "dimension %d is past the limit of 2^32 work-items", i);
  if (!__builtin_mul_overflow((uint64_t)groups[0] * groups[1], (uint64_t)groups[2], total))
    return WEIR_DISPATCH_OK;
  return weir_request_fail(call, WEIR_DISPATCH_INVALID_LAUNCH,
                           "%" PRIu32 " x %" PRIu32 " x %" PRIu32
                           " workgroups are past the limit of 2^64 - 1",
                           groups[0], groups[1], groups[2]);
}

static weir_dispatch_status run_job(weir_pool *pool, const request *call, job work,
                                    uint64_t groups) {
  workspace *space = call->space;
  unsigned threads = weir_pool_threads(pool);
  work.share_count = groups < threads ? (unsigned)groups : threads;
  work.shares = weir_buffer_reserve(space->heap, &space->shares, work.share_count, sizeof(share));
  void *scratch = weir_buffer_reserve(space->heap, &space->scratch, call->kernel->scratch_size, 1);
  if (!work.shares || !scratch)
    return weir_request_fail(call, WEIR_DISPATCH_OUT_OF_MEMORY,
                             "out of memory for %" PRIu64 " bytes of workgroup and private memory",
                             call->kernel->scratch_size);

  weir_job_divide(&work, groups);
  if (work.share_count == 1) weir_job_run(&work, 0, scratch);
  else weir_pool_run(pool, &work, scratch);
  return WEIR_DISPATCH_OK;
}

static weir_dispatch_status run_checked(weir_pool *pool, const request *call, job work,
                                        uint64_t groups) {
  check_run run;
  weir_dispatch_status status =
      weir_begin_check(&run, call, work.slots, groups, weir_pool_threads(pool));
  if (status) return status;
  work.kernel = &run.wrapper;
  work.slots = &run.self;
  status = run_job(run.is_serial ? NULL : pool, call, work, groups);
  weir_dispatch_status verdict = weir_end_check(&run, call);
  return status ? status : verdict;
}

static weir_dispatch_status run_request(weir_pool *pool, const request *call) {
  job work = {.kernel = call->kernel, .slots = call->slots, .group_count = call->groups};
  uint64_t groups = 0;
  weir_dispatch_status status =
      call->launch ? weir_resolve_slots(call, &work.slots) : WEIR_DISPATCH_OK;
  if (!status) status = count_groups(call, &groups);
  if (status || groups == 0) return status;
  return (call->kernel->checks ? run_checked : run_job)(pool, call, work, groups);
}

static weir_dispatch_status dispatch(weir_pool *pool, request call) {
  const weir_kernel_descriptor *kernel = call.kernel;
  if (kernel->abi_version != WEIR_KERNEL_ABI_VERSION)
    return weir_request_fail(&call, WEIR_DISPATCH_UNKNOWN_ABI,
                             "it was compiled for ABI version %" PRIu32 ", and this is version %d",
                             kernel->abi_version, WEIR_KERNEL_ABI_VERSION);
  if (!kernel->entry)
    return weir_request_fail(&call, WEIR_DISPATCH_INVALID_LAUNCH,
                             "it was only described, and has no code");
  workspace temporary = {0};
  call.space = pool ? weir_pool_borrow(pool) : &temporary;
  if (!call.space) return weir_request_fail(&call, WEIR_DISPATCH_OUT_OF_MEMORY, "out of memory");
  weir_dispatch_status status = run_request(pool, &call);
  if (pool) weir_pool_give_back(pool, call.space);
  else weir_workspace_clear(&temporary);
  return status;
}

weir_dispatch_status weir_dispatch(weir_pool *pool, const weir_kernel_descriptor *kernel,
                                   const weir_launch *launch, weir_dispatch_error *error) {
  // Then the base, for a kernel that reads one.
  const uint32_t groups[6] = {launch->groups[0], launch->groups[1], launch->groups[2]};
  weir_simt_report report = {0};
  request call = {.kernel = kernel,
                  .launch = launch,
                  .groups = groups,
                  .error = error,
                  .report = &report,
                  .checker = launch->checker};
  weir_dispatch_status status = dispatch(pool, call);
  if (!report.out_of_steps.site) return status;
  const uint32_t *local = report.out_of_steps.local_id, *group = report.out_of_steps.group_id;
  return weir_request_fail(
      &call, WEIR_DISPATCH_OUT_OF_STEPS,
      "invocation %u,%u,%u of workgroup %u,%u,%u passed the limit on loop iterations", local[0],
      local[1], local[2], group[0], group[1], group[2]);
}

weir_dispatch_status weir_dispatch_resolved(weir_pool *pool, const weir_kernel_descriptor *kernel,
                                            const weir_memory *resources,
                                            const uint32_t *group_count,
                                            weir_dispatch_error *error) {
  return weir_dispatch_checked(pool, kernel, resources, group_count, NULL, error);
}

weir_dispatch_status weir_dispatch_checked(weir_pool *pool, const weir_kernel_descriptor *kernel,
                                           const weir_memory *resources,
                                           const uint32_t *group_count, weir_checker *checker,
                                           weir_dispatch_error *error) {
  return dispatch(pool, (request){.kernel = kernel,
                                  .slots = resources,
                                  .groups = group_count,
                                  .error = error,
                                  .checker = checker});
}
