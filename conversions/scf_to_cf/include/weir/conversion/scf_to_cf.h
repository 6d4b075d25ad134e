// Structured control flow as branches.
#ifndef WEIR_CONVERSION_SCF_TO_CF_H
#define WEIR_CONVERSION_SCF_TO_CF_H

#include <weir/conversion.h>
#include <weir/pass.h>

WEIR_BEGIN_DECLS

WEIR_API const weir_pass_def weir_scf_to_cf_pass;

/// Rewrites scf.index_switch as a cf.switch in an scf.execute_region.
WEIR_API weir_rewrite_fn weir_scf_switch_to_region;
/// Lowers the scf ops within `root` to the branches of any dialect that offers weir_branching.
WEIR_API WEIR_MUST_USE weir_status weir_scf_to_branches(weir_op *root,
                                                        const weir_dialect_def *dialect);

WEIR_END_DECLS
#endif
