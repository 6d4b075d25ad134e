// spirv-resolve-input-refs: an InterpolateAt op is legal exactly when it takes an Input pointer.
#include <weir/conversion.h>
#include <weir/dialect/spirv_chain.h>
#include <weir/internal/ir.h>
#include <weir/resolve_input_refs.h>

#include "resolve.h"

/// Where the operand comes from, and which components of that it is, if not simply all.
typedef struct source {
  weir_trace trace;
  const weir_attr *components;
} source;

static const weir_type *result_type(const weir_op *op) {
  return weir_value_type(weir_op_result(op, 0));
}

/// Takes the last step off a path that has one.
static const weir_path *without_last(weir_resolver *r, const weir_path *path, weir_path *last) {
  *last = *path;
  if (!path->rest) return NULL;
  weir_path step = *path;
  step.rest = without_last(r, path->rest, last);
  return weir_intern_path(r, step);
}

/// A bit for each component of the vector that something looks at.
static uint32_t used_components(const weir_value *vector) {
  uint32_t used = 0;
  weir_for_each_use (use, vector) {
    const weir_op *user = weir_use_op(use);
    bool is_shuffle = weir_op_is(user, &weir_spirv_vector_shuffle_op);
    if (!is_shuffle && !weir_op_is(user, &weir_spirv_composite_extract_op)) return UINT32_MAX;
    const weir_attr *picked = weir_op_attr_field(user, 0);
    size_t first = weir_use_index(use) ? weir_element_count(weir_operand_type(user, 0)) : 0;
    for (size_t i = 0; i < weir_attr_elements(picked).count; i++) {
      size_t component = weir_spirv_word_at(picked, i) - first;
      if (component < weir_element_count(weir_value_type(vector))) used |= 1U << component;
    }
  }
  return used ? used : UINT32_MAX;
}

/// A swizzle is a vector whose components all come from one input vector, as far as they are used.
static source trace_components(weir_resolver *r, weir_op *consumer, weir_trace failure) {
  weir_int_vector components = {0};
  weir_place vector = {0};
  uint32_t used = used_components(weir_op_result(consumer, 0));
  for (size_t i = 0; i < weir_element_count(result_type(consumer)); i++) {
    weir_push(r->arena, &components, 0);
    if (!(used >> i & 1)) continue;
    weir_trace part =
        weir_trace_operand(r, consumer, weir_intern_path(r, (weir_path){.literal = i}));
    if (!part.input.base) return (source){part, NULL};
    if (!part.input.path) return (source){failure, NULL};
    weir_path last;
    part.input.path = without_last(r, part.input.path, &last);
    if (last.index || (vector.base && !weir_is_same_input(vector, part.input)))
      return (source){failure, NULL};
    vector = part.input;
    components.at[i] = (int64_t)last.literal;
  }
  if (!vector.base) return (source){failure, NULL};
  const weir_type *type = weir_spirv_pointee(weir_value_type(vector.base));
  for (const weir_path *step = vector.path; step && type; step = step->rest)
    type = weir_spirv_element_type(type, step->literal);
  if (!type || !weir_is_vector(type)) return (source){failure, NULL};
  return (source){{.input = vector},
                  weir_spirv_words_attr(weir_op_context(consumer), WEIR_AS(weir_ints, components))};
}

static source find_source(weir_resolver *r, weir_op *consumer) {
  weir_trace whole = weir_trace_operand(r, consumer, NULL);
  if (whole.input.base || !weir_is_vector(result_type(consumer))) return (source){whole, NULL};
  return trace_components(r, consumer, whole);
}

static void add_step(weir_resolver *r, weir_spirv_chain *chain, const weir_path *step) {
  if (!step->index) weir_spirv_chain_literal(chain, (uint32_t)step->literal);
  else if (!step->swizzle) weir_spirv_chain_index(chain, step->index);
  else {
    weir_int_vector components = {0};
    for (size_t i = 0; i < weir_attr_elements(step->swizzle).count; i++)
      weir_push(r->arena, &components, weir_spirv_word_at(step->swizzle, i));
    weir_spirv_chain_swizzle(chain, WEIR_AS(weir_ints, components));
    weir_spirv_chain_component(chain, step->index);
  }
}

static weir_value *build_pointer(weir_resolver *r, weir_builder *b, weir_place input) {
  const weir_op *address = weir_value_op(input.base);
  // The address that the trace found need not dominate the consumer.
  if (weir_op_is(address, &weir_spirv_addressof_op))
    input.base = weir_spirv_addressof(b, weir_value_type(input.base),
                                      weir_spirv_addressof_variable(address));
  weir_spirv_chain chain = weir_spirv_chain_from(r->arena, input.base);
  for (const weir_path *step = input.path; step; step = step->rest) add_step(r, &chain, step);
  return weir_spirv_chain_pointer(b, &chain);
}

/// The op stays, with the input's whole vector as its result.
static weir_status shuffle_result(weir_builder *b, weir_op *op, const weir_type *whole_type,
                                  const weir_attr *components) {
  weir_value *result = weir_op_result(op, 0);
  weir_builder_move_before(b, weir_op_next(op));
  const weir_type *type = weir_value_type(result);
  weir_value_set_type(result, whole_type);
  weir_value *shuffled = weir_spirv_vector_shuffle(b, type, result, result, components);
  if (b->status) return b->status;
  weir_for_each_use (use, result)
    if (weir_use_op(use) != weir_value_op(shuffled))
      weir_op_set_operand(weir_use_op(use), weir_use_index(use), shuffled);
  const weir_attr *relaxed = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_RELAXED_PRECISION);
  if (relaxed) weir_spirv_decorate(weir_value_op(shuffled), relaxed);
  return WEIR_OK;
}

static weir_value *loaded_input(const weir_value *operand) {
  const weir_op *load = weir_value_op(operand);
  weir_value *pointer = weir_op_is(load, &weir_spirv_load_op) ? weir_op_operand(load, 0) : NULL;
  return pointer && weir_points_into(pointer, WEIR_SPIRV_STORAGE_CLASS_INPUT) ? pointer : NULL;
}

static weir_status resolve(weir_builder *b, const weir_match *m) {
  weir_resolver *r = m->data;
  source found = find_source(r, m->op);
  if (!found.trace.input.base) {
    weir_op_error(m->op, "needs an input, or an unchanged copy of one, to interpolate");
    weir_op_note(found.trace.obstacle, "%s", found.trace.reason);
    return WEIR_FAILED;
  }
  weir_value *pointer = loaded_input(weir_op_operand(m->op, 0));
  if (!pointer) pointer = build_pointer(r, b, found.trace.input);
  if (b->status) return b->status;
  const weir_type *type = weir_spirv_pointee(weir_value_type(pointer));
  if (!type || (found.components ? weir_element_type(type) != weir_element_type(result_type(m->op))
                                 : type != result_type(m->op)))
    return weir_op_error(m->op, "gives %s, but its input is %s", weir_type_text(result_type(m->op)),
                         weir_type_text(type ? type : weir_value_type(pointer)));
  weir_op_set_operand(m->op, 0, pointer);
  return found.components ? shuffle_result(b, m->op, type, found.components) : WEIR_OK;
}

static weir_legality takes_input(const weir_op *op, void *data) {
  (void)data;
  return weir_points_into(weir_op_operand(op, 0), WEIR_SPIRV_STORAGE_CLASS_INPUT) ? WEIR_LEGAL
                                                                                  : WEIR_ILLEGAL;
}

static const weir_conversion resolve_input_refs = {
    .target = {.rules = WEIR_RULES(
                   {.op = &weir_spirv_gl_interpolate_at_centroid_op, .decide = takes_input},
                   {.op = &weir_spirv_gl_interpolate_at_sample_op, .decide = takes_input},
                   {.op = &weir_spirv_gl_interpolate_at_offset_op, .decide = takes_input})},
    .patterns =
        WEIR_PATTERNS({.root = &weir_spirv_gl_interpolate_at_centroid_op, .rewrite = resolve},
                      {.root = &weir_spirv_gl_interpolate_at_sample_op, .rewrite = resolve},
                      {.root = &weir_spirv_gl_interpolate_at_offset_op, .rewrite = resolve}),
};

static bool interpolates(const weir_op *module) {
  weir_for_each_op_within (op, module)
    if (weir_is_interpolation(op)) return true;
  return false;
}

static weir_status run(weir_pass *pass) {
  if (!interpolates(pass->root)) return WEIR_OK;
  weir_resolver r = {.arena = pass->arena, .module = pass->root};
  weir_index_module(&r);
  weir_conversion conversion = resolve_input_refs;
  conversion.data = &r;
  if (weir_convert_partial(pass->root, &conversion)) return WEIR_FAILED;
  weir_spirv_require_capability(pass->root, WEIR_SPIRV_CAPABILITY_INTERPOLATION_FUNCTION);
  weir_spirv_complete_interfaces(&r.calls, pass->root, WEIR_SPIRV_VERSION(1, 0));
  return WEIR_OK;
}

const weir_pass_def weir_spirv_resolve_input_refs_pass = {
    .name = "spirv-resolve-input-refs",
    .summary = "Points InterpolateAt instructions at the inputs that their operands are copies of.",
    .anchor = &weir_spirv_module_op,
    .dialects = WEIR_DIALECTS(&weir_spirv_dialect),
    .run = run,
};
