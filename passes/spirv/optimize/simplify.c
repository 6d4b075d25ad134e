// spirv-simplify: canonicalize, with the patterns that pay only when optimising, or that use the
// freedom which a device has in its results.
#include "simplify.h"
#include <weir/internal/spirv_optimize.h>

// A narrower load takes an access chain too, so it pays only for a small share of the parts.
enum { PARTS_FOR_EACH_LOAD = 4 };

static bool is_only_taken_apart(const weir_value *aggregate) {
  const weir_type *type = weir_value_type(aggregate);
  if (!weir_type_is(type, &weir_spirv_struct_type_def) &&
      !weir_type_is(type, &weir_spirv_array_type_def))
    return false;
  size_t allowed = WEIR_MAX(weir_spirv_element_count(type) / PARTS_FOR_EACH_LOAD, 1);
  weir_for_each_use (use, aggregate) {
    if (!allowed-- || !weir_op_is(weir_use_op(use), &weir_spirv_composite_extract_op)) return false;
  }
  return weir_value_first_use(aggregate);
}

static weir_status load_only_parts(weir_builder *b, const weir_match *m) {
  weir_value *whole = weir_op_result(m->op, 0), *pointer = m->operands.at[0];
  if (!is_only_taken_apart(whole) || !weir_spirv_pointee(weir_value_type(pointer)) ||
      weir_spirv_memory_operands_of(m->op, 0).access || weir_spirv_is_volatile(m->op) ||
      weir_spirv_is_pinned(m->op) ||
      (weir_value_op(pointer) && weir_spirv_is_pinned(weir_value_op(pointer))))
    return weir_no_match(b, "the whole is needed");
  weir_for_each_use (use, whole) {
    weir_op *extract = weir_use_op(use);
    const weir_attr *words = weir_op_attr_field(extract, 0);
    weir_value *indices[WEIR_MAX_NESTING];
    size_t count = WEIR_MIN(weir_attr_elements(words).count, WEIR_COUNT_OF(indices));
    for (size_t i = 0; i < count; i++)
      indices[i] = weir_spirv_constant_int(b, weir_integer_type(b->context, 32),
                                           weir_spirv_word_at(words, i));
    weir_value *part =
        weir_spirv_load(b, weir_spirv_access_chain(b, pointer, (weir_values){indices, count}));
    if (b->status != WEIR_OK) return b->status;
    weir_op_set_extra_attrs(weir_value_op(part), weir_op_extra_attrs(extract));
    weir_replace(b, extract, part);
  }
  return weir_erase(b, m->op);
}

static weir_status run(weir_pass *pass) {
  weir_patterns patterns = WEIR_PATTERNS(
      {.include = weir_spirv_dialect.canonical_patterns}, {.include = &weir_spirv_algebra},
      {.include = &weir_spirv_sign_patterns}, {.include = &weir_spirv_shuffle_patterns},
      {.include = &weir_spirv_math_patterns},
      {.root = &weir_spirv_load_op, .rewrite = load_only_parts});
  return weir_apply_patterns(pass->root, &patterns,
                             &(weir_greedy_options){.simplify_regions = true});
}

const weir_pass_def weir_spirv_simplify_pass = {
    .name = "spirv-simplify",
    .summary = "Canonicalizes, applies the algebra that the module allows, and joins shuffles.",
    .anchor = &weir_spirv_module_op,
    .run = run,
    .patterns = &weir_spirv_algebra,
};
