// What a module needs: collected from its ops and types, and then met by choosing among options.
#ifndef WEIR_PASSES_UPDATE_VCE_NEEDS_H
#define WEIR_PASSES_UPDATE_VCE_NEEDS_H

#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>
#include <weir/internal/spirv_grammar.h>

#define CAPABILITY(NAME) WEIR_SPIRV_CAPABILITY_##NAME
#define STORAGE(NAME) WEIR_SPIRV_STORAGE_CLASS_##NAME
#define VERSION(minor) WEIR_SPIRV_VERSION(1, minor)

typedef struct weir_need {
  weir_spirv_availability options;
  const weir_op *op; ///< The first that has this need.
} weir_need;

typedef struct weir_needs {
  weir_arena *arena;
  const weir_op *module, *op;
  weir_spirv_vce declared; ///< What stays whether needed or not. Its version is 0 if nothing does.
  WEIR_VECTOR(weir_need) list;
  weir_map seen, narrow_scalars;
  weir_type_vector unexplored;
} weir_needs;

/// Returns whether `key` is new.
bool weir_first_sight(weir_needs *n, uint64_t key);
void weir_need_capability(weir_needs *n, weir_spirv_capability capability);
void weir_need_version(weir_needs *n, uint32_t version);
/// `version` will do instead, unless it is WEIR_SPIRV_NO_VERSION. `*name` must last.
void weir_need_extension(weir_needs *n, const char *const *name, uint32_t version);
weir_spirv_availability weir_any_capability(weir_ints capabilities);
void weir_need_options(weir_needs *n, weir_spirv_availability options);
bool weir_declares_capability(const weir_needs *n, weir_spirv_capability capability);
bool weir_declares_extension(const weir_needs *n, const char *name);

/// All that the grammar asks for, and by the next two all that it leaves unsaid.
void weir_collect_needs(weir_needs *n);
void weir_add_type_rules(weir_needs *n, const weir_type *type);
void weir_add_op_rules(weir_needs *n, const weir_op *op);

/// What their narrow scalars need. An object is a variable, a parameter or a physical pointer.
void weir_add_object_rules(weir_needs *n, const weir_type *pointer);
void weir_add_value_rules(weir_needs *n, weir_values values);
void weir_add_constant_rules(weir_needs *n, const weir_type *type);

/// `target` limits the choices, unless its version is 0. NULL after an error.
const weir_attr *weir_meet_needs(weir_needs *n, weir_spirv_vce target);

#endif
