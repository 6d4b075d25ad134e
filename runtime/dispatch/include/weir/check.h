// Finding data races and other faults while a kernel runs. docs/finding-races.md explains each.
//
// Compile the kernel with `checks` in its weir_compile_extras. weir_dispatch() then returns
// WEIR_DISPATCH_FAULT if it finds an error, and a checker in the launch receives every finding.
#ifndef WEIR_CHECK_H
#define WEIR_CHECK_H

#include <weir/dispatch.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum weir_check_kind {
  WEIR_CHECK_RACES = 1 << 0, ///< Also divergent barriers, and reads of unwritten workgroup memory.
  WEIR_CHECK_BOUNDS = 1 << 1,
} weir_check_kind;

typedef enum weir_finding_kind {
  WEIR_FINDING_RACE,
  WEIR_FINDING_SAME_VALUE, ///< Writes race, but with one value. This alone is no error.
  WEIR_FINDING_DIVERGENT_BARRIER,
  WEIR_FINDING_UNWRITTEN_READ,
  WEIR_FINDING_OUT_OF_RANGE,
  WEIR_FINDING_INCOMPLETE, ///< A limit was passed, so races may have been missed.
} weir_finding_kind;

/// What one invocation did, and where.
typedef struct weir_finding_place {
  const char *text; ///< A line of the report, without the location.
  const char *file; ///< Empty if it is not known.
  uint32_t line;    ///< 0 in a binary without line information, where `column` is a byte offset.
  uint32_t column;
  uint32_t group_id[3], local_id[3];
} weir_finding_place;

typedef struct weir_finding {
  uint32_t kind; ///< A weir_finding_kind.
  uint32_t is_error;
  const char *text;    ///< The whole report, with a newline between its lines.
  const char *element; ///< Such as "tile[3] (workgroup memory)". Empty for a barrier.
  const weir_finding_place *place;
  const weir_finding_place *other; ///< The earlier access of a race, or another barrier; or NULL.
} weir_finding;

/// The finding lasts during the call.
typedef void weir_finding_fn(void *data, const weir_finding *finding);

/// `receive` gets each kind of finding once for each pair of source lines, however many dispatches
/// repeat it. It is called as a dispatch ends, on the thread that started it and never twice at
/// once, and may not dispatch with this checker. NULL if memory ran out.
WEIR_DISPATCH_API __attribute__((warn_unused_result)) weir_checker *
weir_checker_create(weir_finding_fn *receive, void *data);
/// No dispatch may be using it. Accepts NULL.
WEIR_DISPATCH_API void weir_checker_destroy(weir_checker *checker);

/// weir_dispatch_resolved(), with a checker that may be NULL.
WEIR_DISPATCH_API __attribute__((warn_unused_result)) weir_dispatch_status weir_dispatch_checked(
    weir_pool *pool, const weir_kernel_descriptor *kernel, const weir_memory *resources,
    const uint32_t *group_count, weir_checker *checker, weir_dispatch_error *error);

#ifdef __cplusplus
}
#endif
#endif
