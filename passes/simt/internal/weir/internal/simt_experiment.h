// What --check-semantics and the kernels that it instruments tell each other.
#ifndef WEIR_INTERNAL_SIMT_EXPERIMENT_H
#define WEIR_INTERNAL_SIMT_EXPERIMENT_H

#include <weir/internal/simt_interface.h>
#include <weir/pass.h>

/// One of the ways in which a device may run a kernel. All zero is Weir's own.
typedef struct weir_simt_variation {
  /// An op's chosen bits are `bits`, plus `stride` times a number of its own.
  uint64_t bits, stride;
  bool undefined;  ///< They stand for what SPIR-V leaves undefined.
  bool non_finite; ///< And for what an op with WEIR_FINITE_TAG makes of a NaN or an infinity.
  bool rounding;   ///< They decide how inexact results are rounded.
} weir_simt_variation;

/// The memory of the report slot.
typedef struct weir_simt_experiment {
  weir_simt_report report;
  weir_simt_variation variation;
  bool reached[]; ///< For each mark.
} weir_simt_experiment;

// ---- Tags. Every lowering keeps locations, so a file name says this of the ops made from one.

/// A fence that stands for nothing but a place in the code. Its line is its number, from 1.
#define WEIR_MARK_TAG "<mark>"
/// The op may assume that floats are finite, and ignore the sign of zero.
#define WEIR_FINITE_TAG "<finite>"
/// A variable with no initializer.
#define WEIR_UNSET_TAG "<unset>"

static inline bool weir_has_tag(const weir_op *op, const char *tag) {
  return weir_string_equal(weir_location_position(weir_op_context(op), weir_op_location(op)).file,
                           weir_str(tag));
}

/// Has each mark record that it was reached.
WEIR_API const weir_pass_def weir_simt_record_marks_pass;

#endif
