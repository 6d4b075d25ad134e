// Replaces the llvm ops that would call libm by code that vectorizes. See docs/maths.md.
#ifndef WEIR_INTERNAL_EXPAND_MATH_H
#define WEIR_INTERNAL_EXPAND_MATH_H

#include <weir/internal/llvm.h>
#include <weir/pass.h>

WEIR_API const weir_pass_def weir_expand_math_pass;

#endif
