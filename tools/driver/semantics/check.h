// --check-semantics: runs each entry point before and after a pass, and compares the buffers.
#ifndef WEIR_DRIVER_SEMANTICS_CHECK_H
#define WEIR_DRIVER_SEMANTICS_CHECK_H

#include "session.h"
#include <weir/internal/buffers.h>
#include <weir/internal/rewrite.h>
#include <weir/internal/simt_experiment.h>

/// The gang of every run that is compared, so that invocations take turns in the same order.
enum { WEIR_CHECK_LANES = 8 };

typedef struct weir_check_options {
  const weir_check_flags *flags;
  const weir_codegen *codegen;
  uint32_t groups[3]; ///< If the flags give them.
  uint64_t seed, steps;
  double tolerance;
} weir_check_options;

/// A block that the pass changed or made.
typedef struct weir_change {
  const weir_op *op; ///< Its first changed op: in `before`, unless the block is new.
  bool is_reached;
} weir_change;

/// The numbers that a kernel compares its inputs with.
typedef struct weir_landmarks {
  weir_int_vector integers;
  WEIR_VECTOR(double) floats;
} weir_landmarks;

/// The check of one entry point, over one run of a pass.
typedef struct weir_check {
  const weir_check_options *options;
  weir_tool tool; ///< With the module's context, and an arena that ends with the check.
  const weir_pass *pass;
  const weir_module *before, *after;
  size_t root_position;       ///< Of the op that the pass was given, in a walk of `before`.
  const weir_op *entry_point; ///< In `before`.
  const char *entry;
  size_t namesakes; ///< The earlier entry points of that name, in other spirv.modules.
  WEIR_VECTOR(weir_change) changes;
  /// Bit N is set if floats of weir_float_format N must keep NaNs, infinities and signed zeros.
  unsigned exact_formats;
  weir_setting_vector made_up_specs;
  weir_landmarks landmarks;
  bool uses_group_id[3], has_floats, synchronizes;
  WEIR_VECTOR(weir_kernel *) kernels; ///< To be destroyed at the end.
} weir_check;

// ---- changes.c

/// What each op of a module was like, and which op of a copy stands for it.
typedef struct weir_snapshot weir_snapshot;

const weir_snapshot *weir_take_snapshot(weir_arena *arena, const weir_module *module,
                                        const weir_module *copy);
/// Fills in `changes` with those that the entry point may run. The snapshot is of `after`.
void weir_find_changes(weir_check *check, const weir_snapshot *snapshot);
/// Has `copy`, a fresh clone of `module`, record which of those it reaches.
weir_status weir_mark_changes(const weir_check *check, const weir_module *module,
                              const weir_module *copy);

// ---- setup.c

/// NULL unless `op` is an entry point that the CPU may run.
const char *weir_compute_entry_name(const weir_op *op);
/// Round 0 gives sizes to workgroups that have none, and later ones also vary the other constants.
weir_setting_vector weir_make_up_specs(const weir_check *check, unsigned round);
/// The flags of spv-run, which are also options of the lowering, that `module` is run with.
weir_setting_vector weir_launch_settings(const weir_check *check, const weir_module *module);
unsigned weir_exact_formats(const weir_op *entry_point);
/// Gives WEIR_FINITE_TAG to the ops that deserve it.
void weir_tag_finite_ops(const weir_check *check, const weir_module *module);

// ---- landmarks.c

/// Adds to `landmarks`, and to the flags after it, from a module of scalar kernels.
void weir_survey(weir_check *check, const weir_module *lowered);

// ---- program.c

typedef enum weir_build_kind {
  WEIR_QUICK_BUILD,    ///< Can vary undefined values, and records what it reaches.
  WEIR_THOROUGH_BUILD, ///< Can vary floats too, and notices wild writes.
  WEIR_NARROW_BUILD,   ///< With a gang of 1.
  WEIR_WIDE_BUILD,     ///< With a gang of 64.
  WEIR_RACE_BUILD,     ///< With the race detector, and nothing varied.
  WEIR_BUILD_KIND_COUNT,
} weir_build_kind;

typedef struct weir_executable {
  const weir_kernel_descriptor *descriptor;
  weir_simt_interface interface;
  const char *refusal; ///< Why there is no descriptor.
} weir_executable;

/// A module, with the builds of it that have been needed.
typedef struct weir_version {
  const weir_module *module;
  weir_executable builds[WEIR_BUILD_KIND_COUNT];
} weir_version;

/// While it lasts, the context reports and traces nothing.
typedef struct weir_silence {
  weir_arena *arena;
  const char *first_error;
  weir_diagnostic_handler handler;
  weir_rewrite_observer observer;
} weir_silence;

void weir_begin_silence(weir_silence *silence, const weir_tool *tool);
void weir_end_silence(const weir_silence *silence);
const weir_executable *weir_executable_of(weir_check *check, weir_version *version,
                                          weir_build_kind kind);

// ---- execute.c

typedef enum weir_ending {
  WEIR_NOT_RUN,
  WEIR_CRASHED,
  WEIR_OUT_OF_STEPS,
  WEIR_WROTE_WILDLY,
  WEIR_FINISHED,
} weir_ending;

/// A pass may rename and merge variables, so races are told apart only this far.
typedef enum weir_race_kind {
  WEIR_RACE_IN_WORKGROUP,
  WEIR_RACE_IN_RESOURCE,
  WEIR_RACE_AT_BARRIER, ///< Which only some invocations reach.
  WEIR_RACE_KIND_COUNT,
} weir_race_kind;

typedef struct weir_outcome {
  weir_ending ending;
  const char *reason;  ///< Unless it finished.
  char **buffers;      ///< If it did, the content of each of the inputs' buffers,
  const bool *reached; ///< and a flag for each of the check's changes.
  const char *races[WEIR_RACE_KIND_COUNT]; ///< The first report of each kind, from a race build.
} weir_outcome;

/// Two runs of one module that are equally right.
typedef struct weir_latitude {
  weir_outcome usual, other;
  bool is_rounding; ///< Then a float may be a few times as far off. Otherwise it may be anything.
} weir_latitude;

/// One set of inputs, and what the module made of them before the pass.
typedef struct weir_trial {
  weir_buffers inputs; ///< Its arena ends with the trial.
  uint32_t groups[3];
  weir_simt_variation variation;
  bool has_extreme_floats;
  weir_outcome expected;
  weir_outcome watched; ///< From the race build, if that has been needed.
  WEIR_VECTOR(weir_latitude) latitudes;
} weir_trial;

/// Leaves the inputs as they are.
weir_outcome weir_execute(const weir_check *check, const weir_executable *program,
                          const weir_trial *trial, weir_simt_variation variation);

// ---- seed.c

enum { WEIR_RECIPE_COUNT = 18 };

/// Adds what the entry point needs and the trial lacks. `added` says whether there was any.
/// Trials go through the recipes in turn, by their `number`.
weir_status weir_seed_inputs(const weir_check *check, weir_trial *trial,
                             const uint32_t local_size[3], unsigned number, bool *added);

// ---- compare.c

typedef struct weir_difference {
  const char *text;          ///< NULL if there is none.
  const weir_buffer *buffer; ///< NULL if the kernel did not finish.
  bool is_undefined;         ///< It shows only with other undefined values than Weir's.
  bool is_race;
} weir_difference;

/// The first difference. `actual` has run.
weir_difference weir_compare(const weir_check *check, const weir_trial *trial, weir_outcome actual);
/// A race of a kind that the trial's `watched` has none of.
weir_difference weir_compare_races(const weir_trial *trial, weir_outcome actual);
/// As spv-run's flags spell it.
const char *weir_place_text(weir_arena *arena, weir_place place);

// ---- judge.c

typedef struct weir_verdict {
  bool differs;      ///< That has been reported.
  const char *doubt; ///< Otherwise, why it could not be checked; NULL if it was.
  unsigned agreements;
  bool ignored_undefined;
  const char *non_finite_difference; ///< The first that the kernel allows, or NULL.
} weir_verdict;

WEIR_MUST_USE weir_status weir_judge(weir_check *check, weir_verdict *verdict);
size_t weir_unreached_count(const weir_check *check);

// ---- bisect.c, reproducer.c

/// Reports the error, and names the rewrites that it can be narrowed to.
void weir_blame(weir_check *check, const weir_trial *trial, weir_difference difference);
void weir_write_reproducer(const weir_check *check, const weir_trial *trial,
                           const weir_module *right, const weir_module *wrong,
                           weir_difference difference);

#endif
