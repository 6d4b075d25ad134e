// The optimiser's passes that are particular to SPIR-V.
#ifndef WEIR_INTERNAL_SPIRV_OPTIMIZE_H
#define WEIR_INTERNAL_SPIRV_OPTIMIZE_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_spirv_coalesce_variables_pass;

#endif
