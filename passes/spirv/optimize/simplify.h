// The patterns that spirv-simplify adds to the canonical ones.
#ifndef WEIR_PASSES_SPIRV_SIMPLIFY_H
#define WEIR_PASSES_SPIRV_SIMPLIFY_H

#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/rewrite.h>

extern const weir_patterns weir_spirv_algebra, weir_spirv_sign_patterns;
extern const weir_patterns weir_spirv_shuffle_patterns, weir_spirv_math_patterns;

#endif
