// reconcile-unrealized-casts: the last step of a conversion, as a pass of its own.
#include <weir/conversion.h>
#include <weir/passes.h>

static weir_status run(weir_pass *pass) { return weir_reconcile_casts(pass->root); }

const weir_pass_def weir_reconcile_unrealized_casts_pass = {
    .name = "reconcile-unrealized-casts",
    .summary = "Removes conversion casts that are unused or that cancel out.",
    .run = run,
};
