// Types and attributes of any dialect. Each is a definition plus parameters, uniqued by its
// context, so `==` compares them and they live as long as the context does.
#ifndef WEIR_TYPES_H
#define WEIR_TYPES_H

#include <weir/context.h>

WEIR_BEGIN_DECLS

/// What tells one type or attribute from another of its kind. Types and attributes may be NULL.
typedef struct weir_params {
  weir_ints ints;
  weir_types types;
  weir_attrs attrs;
  weir_string text; ///< Any bytes. The stored copy is followed by a NUL.
} weir_params;

/// The one type with these parameters, which are copied.
WEIR_API const weir_type *weir_type_get(weir_context *ctx, const weir_type_def *def,
                                        const weir_params *params);
WEIR_API const weir_type_def *weir_type_def_of(const weir_type *type);
WEIR_API weir_context *weir_type_context(const weir_type *type);
WEIR_API const weir_params *weir_type_params(const weir_type *type);
/// One parameter. Past the end these give 0, the none type and NULL, so that code which works on
/// a failed builder's placeholder needs no checks.
WEIR_API int64_t weir_type_int_param(const weir_type *type, size_t index);
WEIR_API const weir_type *weir_type_type_param(const weir_type *type, size_t index);
WEIR_API const weir_attr *weir_type_attr_param(const weir_type *type, size_t index);
/// The type as IR text spells it. Past 1 MiB, what is left of it becomes "...".
WEIR_API const char *weir_type_text(const weir_type *type);
WEIR_API const void *weir_type_interface(const weir_type *type, const weir_interface *interface);

/// Completes a type that may contain itself, whose parameters are then only its identity.
/// Returns false if it already has a different body.
WEIR_API bool weir_type_set_body(const weir_type *type, const weir_params *body);
/// NULL until one is set.
WEIR_API const weir_params *weir_type_body(const weir_type *type);

WEIR_API const weir_attr *weir_attr_get(weir_context *ctx, const weir_attr_def *def,
                                        const weir_params *params);
WEIR_API const weir_attr_def *weir_attr_def_of(const weir_attr *attr);
WEIR_API weir_context *weir_attr_context(const weir_attr *attr);
WEIR_API const weir_params *weir_attr_params(const weir_attr *attr);
WEIR_API const char *weir_attr_text(const weir_attr *attr);
WEIR_API const void *weir_attr_interface(const weir_attr *attr, const weir_interface *interface);

/// Both are false for NULL.
static inline bool weir_type_is(const weir_type *type, const weir_type_def *def) {
  return type && weir_type_def_of(type) == def;
}
static inline bool weir_attr_is(const weir_attr *attr, const weir_attr_def *def) {
  return attr && weir_attr_def_of(attr) == def;
}

WEIR_END_DECLS
#endif
