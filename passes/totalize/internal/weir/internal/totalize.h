// Gives the ops of the llvm dialect a defined result for every input.
#ifndef WEIR_INTERNAL_TOTALIZE_H
#define WEIR_INTERNAL_TOTALIZE_H

#include <weir/pass.h>

WEIR_API const weir_pass_def weir_totalize_pass;

#endif
