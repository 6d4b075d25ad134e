// simt-recover-indices. OpenCL's kernels have been through LLVM's optimizer, which widens 32-bit
// indices and turns their sums and products into bit operations. The vectorizer wants them back.
#include "analysis/offsets.h"
#include <weir/dialect/simt.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_passes.h>
#include <weir/rules.h>

/// How far into an expression a pattern looks, and so copies.
enum { DEEPEST_TERM = 5 };

static unsigned width_of(const weir_value *value) {
  const weir_type *type = weir_value_type(value);
  return weir_is_integer(type) ? weir_bit_width(type) : 0;
}

static bool is_number(const weir_value *value, uint64_t *number) {
  return width_of(value) && weir_value_is_uint(value, number);
}

static bool is_with_number(const weir_op *op, const weir_op_def *def, uint64_t *number) {
  return weir_op_is(op, def) && is_number(weir_op_operand(op, 1), number);
}

static bool is_extension(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_zext_op) || weir_op_is(op, &weir_llvm_sext_op);
}

static bool is_sum(const weir_op *op) {
  return weir_op_is(op, &weir_llvm_add_op) || weir_op_is(op, &weir_llvm_sub_op);
}

static const weir_rule_set rules =
    WEIR_RULE_SET(&weir_llvm_dialect, "shl(x, #n) => mul(x, #(1 << n)) if n < width(x)");

/// Setting bits that are known to be clear is adding them.
static weir_status bits_to_sum(weir_builder *b, const weir_match *m) {
  uint64_t bits;
  if (!is_number(m->operands.at[1], &bits) ||
      weir_zero_extend(bits, weir_low_zeros_of(m->data, m->operands.at[0])) != bits)
    return WEIR_NO_MATCH;
  return weir_replace(b, m->op, weir_llvm_add(b, m->operands.at[0], m->operands.at[1]));
}

// ---- The halves of 64-bit values

static bool is_ring_op(const weir_op *op) {
  return is_sum(op) || weir_op_is(op, &weir_llvm_mul_op);
}

/// Whether it is made of sums and products of narrower values alone.
static bool has_narrow_terms(const weir_value *value, unsigned depth) {
  const weir_op *op = weir_value_op(value);
  if (weir_value_constant(value) || is_extension(op)) return true;
  return depth < DEEPEST_TERM && is_ring_op(op) &&
         has_narrow_terms(weir_op_operand(op, 0), depth + 1) &&
         has_narrow_terms(weir_op_operand(op, 1), depth + 1);
}

static weir_value *low_half(weir_builder *b, weir_value *value) {
  const weir_op *op = weir_value_op(value);
  if (!is_ring_op(op) || !has_narrow_terms(value, 0))
    return weir_llvm_trunc(b, weir_int_type(b, 32), value);
  weir_value *lhs = low_half(b, weir_op_operand(op, 0));
  return weir_llvm_binary(b, weir_op_def_of(op), lhs, low_half(b, weir_op_operand(op, 1)));
}

/// Whether it is a sum of multiples of 2^32.
static bool is_high_half(const weir_value *value, unsigned depth) {
  const weir_op *op = depth < DEEPEST_TERM ? weir_value_op(value) : NULL;
  uint64_t number;
  if (is_number(value, &number) || is_with_number(op, &weir_llvm_mul_op, &number))
    return !(uint32_t)number;
  return is_sum(op) && is_high_half(weir_op_operand(op, 0), depth + 1) &&
         is_high_half(weir_op_operand(op, 1), depth + 1);
}

static weir_value *high_half(weir_builder *b, const weir_value *value) {
  uint64_t number;
  if (is_number(value, &number)) return weir_llvm_i32(b, (int64_t)(number >> 32));
  const weir_op *op = weir_value_op(value);
  weir_value *first = weir_op_operand(op, 0);
  weir_value *lhs = is_sum(op) ? high_half(b, first) : low_half(b, first);
  return weir_llvm_binary(b, weir_op_def_of(op), lhs, high_half(b, weir_op_operand(op, 1)));
}

static weir_status narrow_truncation(weir_builder *b, const weir_match *m) {
  weir_value *wide = m->operands.at[0];
  if (width_of(wide) != 64 || width_of(weir_op_result(m->op, 0)) != 32 ||
      !is_ring_op(weir_value_op(wide)) || !has_narrow_terms(wide, 0))
    return WEIR_NO_MATCH;
  return weir_replace(b, m->op, low_half(b, wide));
}

static weir_status mask_to_extension(weir_builder *b, const weir_match *m) {
  uint64_t mask;
  if (width_of(m->operands.at[0]) != 64 || !is_number(m->operands.at[1], &mask) || mask >> 32)
    return WEIR_NO_MATCH;
  weir_value *low = low_half(b, m->operands.at[0]);
  low = weir_llvm_and_imm(b, low, (int64_t)mask);
  return weir_replace(b, m->op, weir_llvm_zext(b, weir_result_type(m->op), low));
}

static weir_status shifts_to_extension(weir_builder *b, const weir_match *m) {
  uint64_t amount;
  if (width_of(m->operands.at[0]) != 64 || !is_number(m->operands.at[1], &amount) || amount != 32 ||
      !is_high_half(m->operands.at[0], 0))
    return WEIR_NO_MATCH;
  weir_value *high = high_half(b, m->operands.at[0]);
  return weir_replace(b, m->op, weir_llvm_sext(b, weir_result_type(m->op), high));
}

static const weir_patterns patterns =
    WEIR_PATTERNS({.rules = &rules}, {.root = &weir_llvm_or_op, .rewrite = bits_to_sum},
                  {.root = &weir_llvm_trunc_op, .rewrite = narrow_truncation},
                  {.root = &weir_llvm_and_op, .rewrite = mask_to_extension},
                  {.root = &weir_llvm_ashr_op, .rewrite = shifts_to_extension});

static weir_status run(weir_pass *pass) {
  weir_simt_interface interface;
  if (!weir_simt_interface_read(pass->arena, weir_simt_kernel_interface(pass->root), &interface) ||
      !interface.is_opencl)
    return WEIR_OK;
  return weir_apply_patterns(pass->root, &patterns,
                             &(weir_greedy_options){.data = weir_offsets_of(pass, NULL)});
}

const weir_pass_def weir_simt_recover_indices_pass = {
    .name = "simt-recover-indices",
    .summary = "Turns the bit operations in OpenCL kernels back into 32-bit sums and products.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
    .patterns = &patterns,
};
