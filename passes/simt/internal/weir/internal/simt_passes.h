// The kernel compiler: from one invocation's code to a workgroup's. docs/vectorizer.md follows a
// kernel through it.
#ifndef WEIR_INTERNAL_SIMT_PASSES_H
#define WEIR_INTERNAL_SIMT_PASSES_H

#include <weir/pass.h>

// ---- prepare/: leaves one invocation's code on scalars, with a result for every input, and does
// what LLVM could not once there are masks and range tests.

WEIR_API const weir_pass_def weir_scalarize_pass, weir_simt_recover_indices_pass,
    weir_totalize_pass, weir_expand_math_pass, weir_simt_hoist_loads_pass,
    weir_simt_simplify_branches_pass, weir_simt_unroll_pass, weir_simt_promote_private_pass,
    weir_simt_fix_words_pass, weir_simt_fold_ranges_pass, weir_simt_extend_halves_pass,
    weir_simt_contract_pass;
#define WEIR_FREED_BINDINGS_OPTION                                                                 \
  {.name = "freed-bindings",                                                                       \
   .kind = WEIR_OPTION_BOOL,                                                                       \
   .summary =                                                                                      \
       "Memory that is bound may be gone if no invocation reads it, so none is read early."}

#define WEIR_FIXED_WORDS_OPTION                                                                    \
  {.name = "fixed",                                                                                \
   .kind = WEIR_OPTION_LIST,                                                                       \
   .summary = "PLACE=VALUE for known words: push+OFFSET, SET:BINDING+OFFSET, groups+OFFSET or "    \
              "size:SET:BINDING."}
/// It pays only if cse follows.
WEIR_API const weir_pass_def weir_simt_split_offsets_pass;

// ---- instrument/: has a scalar kernel record what went wrong, in the weir_simt_report of a
// "report" slot.

/// Goes first, so that an invocation that it stops still reports its accesses.
WEIR_API const weir_pass_def weir_simt_step_budget_pass;
WEIR_API const weir_pass_def weir_simt_report_bounds_pass;
/// Needs the sites that convert-spirv-to-simt notes when it has the same option.
WEIR_API const weir_pass_def weir_simt_watch_pass;
/// Runs ahead of totalize. Its option `bits` is what every undefined value becomes.
WEIR_API const weir_pass_def weir_simt_vary_undefined_pass;

// ---- vectorize/ and barriers/

WEIR_API const weir_pass_def weir_simt_join_groups_pass;
/// Makes a kernel run a gang: several invocations at once, one in each SIMD lane.
WEIR_API const weir_pass_def weir_simt_widen_pass;
/// Makes a widened kernel run every gang of its workgroup, from one barrier to the next.
WEIR_API const weir_pass_def weir_simt_cut_barriers_pass;

#endif
