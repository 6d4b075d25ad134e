// What is known of the integers that offsets are made of, whatever the kernel's inputs: their
// linear form, their low zero bits and their range.
//
// Facts are found on demand and kept. They stay true while ops are added and dead ones erased.
#ifndef WEIR_SIMT_OFFSETS_H
#define WEIR_SIMT_OFFSETS_H

#include "analysis/schedule.h"

typedef struct weir_offsets weir_offsets;

extern const weir_analysis_def weir_offsets_analysis;
/// Of the pass's kernel, from the cache. Only known bits can be had without a schedule.
weir_offsets *weir_offsets_of(weir_pass *pass, const weir_schedule *schedule);

static inline bool weir_is_index_type(const weir_type *type) {
  return weir_is_integer(type) && !weir_is_bool(type) && weir_bit_width(type) <= 64;
}

/// For a pass that has replaced values which an earlier one may have asked about.
void weir_forget_offsets(weir_offsets *offsets);

// ---- Counted loops

/// for (counter = start; counter < limit; counter += step), signed or not.
typedef struct weir_count {
  const weir_node *tester;
  weir_value *counter, *start, *step, *limit;
} weir_count;

bool weir_find_count(const weir_offsets *offsets, const weir_simt_loop *loop, weir_count *found);

// ---- Linear forms

enum { WEIR_MAX_TERMS = 6 };

typedef struct weir_term {
  weir_value *value;
  int64_t scale;
  weir_value *index; ///< The integer of at most 32 bits that `value` extends, or NULL.
  bool is_signed;    ///< Of that extension.
} weir_term;

/// A sum of terms and a constant, modulo the value's width. Terms from outer loops come first.
typedef struct weir_linear_form {
  weir_term terms[WEIR_MAX_TERMS];
  size_t count;
  int64_t constant;
  weir_value *root; ///< The sum of the terms alone, if the kernel computes that.
} weir_linear_form;

/// In values that `user` can see: it never reaches back into a loop that has ended.
weir_linear_form weir_linear_form_at(weir_offsets *offsets, weir_value *value, const weir_op *user);
/// The form's root, or else a new sum of its terms; NULL if it has none.
weir_value *weir_build_root(weir_builder *b, const weir_linear_form *form);

/// Whether the form's only term is a signed 32-bit index times a positive stride, as most are.
static inline bool weir_is_indexed(const weir_linear_form *form) {
  const weir_term *term = &form->terms[0];
  return form->count == 1 && term->index && term->is_signed && term->scale > 0 &&
         term->scale <= INT32_MAX && weir_bit_width(weir_value_type(term->index)) == 32;
}

/// If `value` grows by a multiple of some value that is not constant in each iteration of the loop
/// around `user`: that value, with `scale` multiplied by the factor. Otherwise NULL.
weir_value *weir_find_stride(weir_offsets *offsets, weir_value *value, const weir_op *user,
                             int64_t *scale);

// ---- Known bits

static inline unsigned weir_low_zeros_in(int64_t number) {
  return number ? (unsigned)__builtin_ctzll((uint64_t)number) : 64;
}

/// The low bits that are zero in the op's result, given those of its first three operands.
unsigned weir_low_zeros_after(const weir_op *op, const unsigned operands[3]);
unsigned weir_low_zeros_of(weir_offsets *offsets, const weir_value *value);

// ---- Ranges

/// Signed and inclusive.
typedef struct weir_interval {
  int64_t low, high;
} weir_interval;

/// It also holds in lanes that are switched off, as long as the value is uniform or linear: such a
/// lane computes from the same ids, and stays in step with the others in a loop.
weir_interval weir_interval_of(weir_offsets *offsets, const weir_value *value);
/// Narrows the ranges, once it is known how many lanes a workgroup's gangs have in all.
void weir_settle_lanes(weir_offsets *offsets, int64_t lane_count);

#endif
