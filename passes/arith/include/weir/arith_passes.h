// Passes that rewrite arith's ops in terms of simpler ones.
#ifndef WEIR_ARITH_PASSES_H
#define WEIR_ARITH_PASSES_H

#include <weir/conversion.h>
#include <weir/pass.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_pass_def weir_arith_expand_pass, weir_arith_emulate_wide_int_pass;

/// For divisions that round up or down (index's too), extended arithmetic, minimumf and maximumf.
WEIR_API const weir_patterns weir_arith_expansions;
/// Turns each i64 within `root` into a vector<2xi32>, with the low half first.
WEIR_API WEIR_MUST_USE weir_status weir_emulate_wide_integers(weir_op *root);

WEIR_END_DECLS
#endif
