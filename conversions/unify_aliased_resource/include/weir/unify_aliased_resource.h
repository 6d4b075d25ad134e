// Leaves one variable on each descriptor binding. See docs/unify-aliased-resource.md.
#ifndef WEIR_UNIFY_ALIASED_RESOURCE_H
#define WEIR_UNIFY_ALIASED_RESOURCE_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

/// --spirv-unify-aliased-resource
WEIR_API const weir_pass_def weir_spirv_unify_aliased_resource_pass;

WEIR_END_DECLS
#endif
