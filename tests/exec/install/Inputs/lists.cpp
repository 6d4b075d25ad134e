// The macros for lists, as C++ uses them: as arguments, and in tables at file scope.
#include <weir/rewrite.h>

static weir_status decline(weir_builder *, const weir_match *) { return WEIR_NO_MATCH; }
static const weir_dialect_defs dialects = WEIR_DIALECTS(&weir_builtin_dialect);
static const weir_patterns patterns = WEIR_PATTERNS({nullptr, 0, decline});

size_t count_all(const weir_type *type, const weir_attr *attr, weir_value *value, int64_t rows) {
  weir_context *ctx = weir_type_context(type);
  weir_function_type(ctx, WEIR_TYPES(type, type), WEIR_NO_TYPES);
  weir_array_attr(ctx, WEIR_ATTRS(attr));
  weir_first_value(WEIR_VALUES(value, nullptr));
  return weir_element_count(weir_tensor_type(type, WEIR_INTS(rows, 2))) + dialects.count +
         patterns.count;
}
