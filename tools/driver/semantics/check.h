// --check-semantics: runs each entry point before and after a pass, and compares the buffers.
#ifndef WEIR_DRIVER_SEMANTICS_CHECK_H
#define WEIR_DRIVER_SEMANTICS_CHECK_H

#include "session.h"
#include <weir/internal/buffers.h>
#include <weir/internal/rewrite.h>

/// The gang of every run that is compared, so that invocations take turns in the same order.
enum { WEIR_CHECK_LANES = 8 };

typedef struct weir_check_options {
  const weir_check_flags *flags;
  const weir_codegen *codegen;
  uint32_t groups[3]; ///< If the flags give them.
  uint64_t seed, steps;
  double tolerance;
} weir_check_options;

/// The check of one entry point, over one run of a pass.
typedef struct weir_check {
  const weir_check_options *options;
  weir_tool tool; ///< With the module's context, and an arena that ends with the check.
  const weir_pass *pass;
  const weir_module *before, *after;
  size_t root_position; ///< Of the op that the pass was given, in a walk of `before`.
  const char *entry;
  size_t namesakes; ///< The earlier entry points of that name, in other spirv.modules.
  uint32_t groups[3];
  WEIR_VECTOR(weir_kernel *) kernels; ///< To be destroyed at the end.
} weir_check;

// ---- program.c

/// How to compile a module. Zero is the usual way.
typedef struct weir_variant {
  unsigned lanes;
  bool varies_undefined;
  int64_t undefined_bits;
} weir_variant;

typedef struct weir_executable {
  const weir_kernel_descriptor *descriptor;
  weir_simt_interface interface;
  const char *refusal; ///< Why there is no descriptor.
} weir_executable;

/// While it lasts, the context reports and traces nothing.
typedef struct weir_silence {
  weir_arena *arena;
  const char *first_error;
  weir_diagnostic_handler handler;
  weir_rewrite_observer observer;
} weir_silence;

void weir_begin_silence(weir_silence *silence, const weir_tool *tool);
void weir_end_silence(const weir_silence *silence);
/// The specialization constants, as ID=VALUE, that the check runs `module` with.
weir_names weir_check_specs(const weir_check *check, const weir_module *module);
/// The loop iterations that it allows `module`.
uint64_t weir_check_steps(const weir_check *check, const weir_module *module);
weir_executable weir_compile_executable(weir_check *check, const weir_module *module,
                                        weir_variant variant);

// ---- seed.c

enum { WEIR_TRIAL_COUNT = 8 };

/// Adds what the entry point needs and `inputs` lacks. `added` says whether there was any.
weir_status weir_seed_inputs(weir_buffers *inputs, uint64_t invocations, uint64_t seed,
                             unsigned trial, bool *added);

// ---- execute.c

typedef enum weir_ending {
  WEIR_NOT_RUN,
  WEIR_CRASHED,
  WEIR_OUT_OF_STEPS,
  WEIR_WROTE_WILDLY,
  WEIR_FINISHED,
} weir_ending;

typedef struct weir_outcome {
  weir_ending ending;
  const char *reason; ///< Unless it finished.
  char **buffers;     ///< If it did, the content of each of the inputs' buffers.
} weir_outcome;

/// Leaves the inputs as they are.
weir_outcome weir_execute(const weir_check *check, const weir_executable *program,
                          const weir_buffers *inputs);

// ---- compare.c

/// One set of inputs, and what the module made of them before the pass.
typedef struct weir_trial {
  weir_buffers inputs;
  weir_outcome expected;
  /// The same with other undefined values. An element that differs among them is not compared.
  WEIR_VECTOR(weir_outcome) alternatives;
} weir_trial;

typedef struct weir_difference {
  const char *text;          ///< NULL if there is none.
  const weir_buffer *buffer; ///< NULL if the kernel did not finish.
} weir_difference;

/// The first difference. `actual` has run.
weir_difference weir_compare(const weir_check *check, const weir_trial *trial, weir_outcome actual);
/// As spv-run's flags spell it.
const char *weir_place_text(weir_arena *arena, weir_place place);

// ---- judge.c

typedef struct weir_verdict {
  bool differs;      ///< That has been reported.
  const char *doubt; ///< Otherwise, why it could not be checked; NULL if it was.
  unsigned agreements;
  bool ignored_undefined;
} weir_verdict;

WEIR_MUST_USE weir_status weir_judge(weir_check *check, weir_verdict *verdict);

// ---- bisect.c, reproducer.c

/// Reports the error, and names the rewrites that it can be narrowed to.
void weir_blame(weir_check *check, const weir_trial *trial, weir_difference difference);
void weir_write_reproducer(const weir_check *check, const weir_trial *trial,
                           const weir_module *right, const weir_module *wrong,
                           weir_difference difference);

#endif
