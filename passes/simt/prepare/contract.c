// simt-contract: decides which products fuse into sums, and forbids the rest.
//
// Left to LLVM, that would depend on what is unrolled and what folds, and so a kernel would round
// differently once it is specialized.
#include <weir/dialect/simt.h>
#include <weir/internal/llvm_build.h>
#include <weir/internal/rewrite.h>
#include <weir/internal/simt_passes.h>

static bool may_be_contracted(const weir_op *op) {
  return weir_llvm_fastmath(op) & WEIR_LLVM_CONTRACT;
}

/// A product from elsewhere would have to keep both of its factors alive.
static const weir_op *own_product(const weir_op *sum, const weir_value *term) {
  const weir_op *op = weir_value_op(term);
  bool fuses = weir_op_is(op, &weir_llvm_fmul_op) && may_be_contracted(op) &&
               weir_value_has_one_use(term) && weir_op_block(op) == weir_op_block(sum);
  return fuses ? op : NULL;
}

static weir_status fuse(weir_builder *b, const weir_match *m) {
  size_t side = own_product(m->op, m->operands.at[0]) ? 0 : 1;
  const weir_op *product = own_product(m->op, m->operands.at[side]);
  if (!product || !may_be_contracted(m->op)) return WEIR_NO_MATCH;
  weir_value *factor = weir_op_operand(product, 0), *addend = m->operands.at[1 - side];
  if (weir_op_is(m->op, &weir_llvm_fsub_op)) {
    weir_value **subtracted = side ? &factor : &addend;
    *subtracted = weir_llvm_fneg(b, *subtracted);
  }
  return weir_replace(b, m->op, weir_llvm_fmuladd(b, factor, weir_op_operand(product, 1), addend));
}

static const weir_patterns patterns = WEIR_PATTERNS({.root = &weir_llvm_fadd_op, .rewrite = fuse},
                                                    {.root = &weir_llvm_fsub_op, .rewrite = fuse});

static weir_status run(weir_pass *pass) {
  if (weir_apply_patterns_once(pass->root, &patterns, NULL)) return WEIR_FAILED;
  weir_for_each_op_within (op, pass->root)
    if (weir_op_dialect(op) == &weir_llvm_dialect && may_be_contracted(op))
      weir_op_set_attr(op, "fastmathFlags", NULL);
  return WEIR_OK;
}

const weir_pass_def weir_simt_contract_pass = {
    .name = "simt-contract",
    .summary =
        "Fuses each product that may be contracted into its one sum, and lets no other fuse.",
    .anchor = &weir_simt_kernel_op,
    .run = run,
    .patterns = &patterns,
};
