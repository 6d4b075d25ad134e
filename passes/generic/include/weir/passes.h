// The passes that work on any dialect, through its traits and <weir/interfaces.h>.
#ifndef WEIR_PASSES_H
#define WEIR_PASSES_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_pass_def weir_adce_pass;
WEIR_API const weir_pass_def weir_canonicalize_pass;
WEIR_API const weir_pass_def weir_cse_pass;
WEIR_API const weir_pass_def weir_gvn_pass;
WEIR_API const weir_pass_def weir_if_convert_pass;
/// Leaves recursive calls, and those that the dialect refuses.
WEIR_API const weir_pass_def weir_inline_pass;
/// Fails, with the reason, where weir_inline_pass would leave a call to a function with a body.
WEIR_API const weir_pass_def weir_inline_all_pass;
WEIR_API const weir_pass_def weir_licm_pass;
WEIR_API const weir_pass_def weir_mem2reg_pass;
WEIR_API const weir_pass_def weir_reconcile_unrealized_casts_pass;
WEIR_API const weir_pass_def weir_sccp_pass;
WEIR_API const weir_pass_def weir_sroa_pass;
WEIR_API const weir_pass_def weir_strip_debuginfo_pass;
WEIR_API const weir_pass_def weir_symbol_dce_pass;
/// Writes Graphviz text to the file in its option "output", or else to stderr.
WEIR_API const weir_pass_def weir_view_op_graph_pass;

WEIR_END_DECLS
#endif
