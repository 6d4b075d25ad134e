// spirv-specialize: gives specialization constants their values and folds all that follows.
//
// Each constant symbol is evaluated after those that it mentions. Then the known ones are replaced
// by their values throughout the module, and erased. An op on addresses, or one whose value depends
// on the entry point's float controls, stays for the kernel to compute.
#include "specializer.h"
#include <weir/internal/spirv_semantics.h>
#include <weir/rewrite.h>
#include <weir/specialize.h>

// Insertions into constants copy them. This bounds the elements of all the copies together.
enum { MAX_EXPANDED_ELEMENTS = 1 << 24 };

typedef struct specializer {
  weir_pass *pass;
  weir_map settings;
  bool freezes;
  weir_symbol_replacer replacer;
  weir_map progress; // From a constant's op to `started` or `finished`.
  weir_op_vector stack;
  size_t element_allowance;
  bool has_cycle;
} specializer;

static const char started, finished;

// ---- Evaluating constants

static bool is_spec_constant(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_spec_constant_op) ||
         weir_op_is(op, &weir_spirv_spec_constant_op_op) ||
         weir_op_is(op, &weir_spirv_spec_constant_composite_op) ||
         weir_op_is(op, &weir_spirv_spec_constant_composite_replicate_ext_op);
}

static weir_status scalar_value(const specializer *s, const weir_op *op, const weir_attr **value) {
  const weir_attr *id = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_SPEC_ID);
  uint32_t number = (uint32_t)weir_spirv_decoration_word(id, 0);
  const char *text = id ? weir_map_get(&s->settings, number) : NULL;
  if (!text) {
    *value = s->freezes ? weir_op_attr(op, "default_value") : NULL;
    return WEIR_OK;
  }
  *value = weir_read_spec_value(op, weir_spirv_symbol_type(op), number, text);
  return *value ? WEIR_OK : WEIR_FAILED;
}

// False if an argument is still a symbol.
static bool take_arguments(const specializer *s, weir_spirv_evaluation *e, weir_attrs arguments) {
  weir_attr_vector operands = {0};
  weir_int_vector literals = {0};
  for (size_t i = 0; i < arguments.count; i++) {
    const weir_attr *argument = arguments.at[i];
    if (weir_spirv_is_literal(argument)) {
      weir_push(e->arena, &literals, weir_attr_int(argument));
      continue;
    }
    if (weir_attr_is(argument, &weir_symbol_attr_def)) {
      const weir_op *named = weir_symbol_lookup(s->pass->root, argument);
      if (!weir_op_is(named, &weir_spirv_global_constant_op)) return false;
      argument = weir_spirv_typed_attr(weir_op_attr(named, "value"), weir_spirv_symbol_type(named));
    }
    if (!weir_spirv_typed_type(argument)) return false;
    weir_push(e->arena, &operands, argument);
  }
  e->operands = WEIR_AS(weir_attrs, operands);
  e->literals = WEIR_AS(weir_ints, literals);
  return true;
}

static bool is_on_pointers(const weir_spirv_evaluation *e) {
  return weir_spirv_is_pointer(e->type) ||
         (e->operands.count && weir_spirv_is_pointer(weir_spirv_typed_type(e->operands.at[0])));
}

static weir_status computed_value(specializer *s, const weir_op *op, const weir_attr **value) {
  weir_spirv_evaluation e = {.arena = s->pass->arena,
                             .opcode = WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT,
                             .type = weir_spirv_symbol_type(op),
                             .max_elements = s->element_allowance};
  const weir_attr *repeated = weir_op_attr(op, "constituent");
  const weir_attr *list = weir_op_attr(op, "constituents");
  if (weir_op_is(op, &weir_spirv_spec_constant_op_op)) {
    e.opcode = (weir_spirv_opcode)weir_attr_int(weir_op_attr(op, "opcode"));
    list = weir_op_attr(op, "arguments");
  }
  if (!take_arguments(s, &e, repeated ? (weir_attrs){&repeated, 1} : weir_attr_elements(list)) ||
      is_on_pointers(&e) || weir_type_is(e.type, &weir_spirv_cooperative_matrix_type_def))
    return WEIR_OK;
  *value = repeated ? weir_spirv_replicate_attr(weir_spirv_typed_value(e.operands.at[0]))
                    : weir_spirv_evaluate(&e);
  s->element_allowance = e.max_elements;
  if (weir_spirv_needs_float_controls(&e, op)) *value = NULL;
  if (*value || e.opcode != WEIR_SPIRV_OPCODE_COMPOSITE_INSERT || !s->freezes) return WEIR_OK;
  return weir_op_error(op, "is out of range, or takes constants past their limit of %d elements",
                       MAX_EXPANDED_ELEMENTS);
}

static weir_status evaluate(specializer *s, weir_op *op) {
  weir_note_sources(&s->replacer, op);
  if (weir_replace_symbols_within(&s->replacer, op) != WEIR_OK) return WEIR_FAILED;
  const weir_attr *value = NULL;
  weir_status status = weir_op_is(op, &weir_spirv_spec_constant_op) ? scalar_value(s, op, &value)
                                                                    : computed_value(s, op, &value);
  if (!value) return status;
  const weir_type *type = weir_spirv_symbol_type(op);
  // An array length or a scope has to be a plain number.
  if (weir_bit_width(type) && !weir_attr_is(value, &weir_integer_attr_def) &&
      !weir_attr_is(value, &weir_float_attr_def))
    value = weir_bits_attr(type, WEIR_INTS(0));
  weir_map_put(s->pass->arena, &s->replacer.values, WEIR_KEY(op),
               weir_spirv_typed_attr(value, type));
  return WEIR_OK;
}

static void push_dependency(const weir_attr *symbol, void *data) {
  specializer *s = data;
  weir_op *op = weir_symbol_lookup(s->pass->root, symbol);
  if (!is_spec_constant(op)) return;
  const void *progress = weir_map_get(&s->progress, WEIR_KEY(op));
  s->has_cycle |= progress == &started;
  if (!progress) weir_push(s->pass->arena, &s->stack, op);
}

static weir_status evaluate_with_dependencies(specializer *s, weir_op *first) {
  weir_push(s->pass->arena, &s->stack, first);
  while (s->stack.count) {
    weir_op *op = s->stack.at[s->stack.count - 1];
    const void *progress = weir_map_get(&s->progress, WEIR_KEY(op));
    weir_map_put(s->pass->arena, &s->progress, WEIR_KEY(op), progress ? &finished : &started);
    if (progress) s->stack.count--;
    else weir_op_for_each_symbol_use(op, push_dependency, s);
    if (s->has_cycle) return weir_op_error(op, "depends on its own value");
    if (progress == &started && evaluate(s, op) != WEIR_OK) return WEIR_FAILED;
  }
  return WEIR_OK;
}

// ---- Using the values

static weir_status replace_reference(const specializer *s, weir_op *op) {
  const weir_attr *known = weir_known_value(&s->replacer, weir_op_attr(op, "spec_const"));
  if (!known) return WEIR_OK;
  weir_builder b = weir_builder_before(op);
  weir_value *constant =
      weir_spirv_constant(&b, weir_spirv_typed_type(known), weir_spirv_typed_value(known));
  return weir_replace(&b, op, constant);
}

// With every constant frozen, the wrapped op is an ordinary one.
static weir_status unwrap(weir_op *wrapper) {
  weir_block *body = weir_op_body(wrapper);
  weir_op *yield = weir_block_last_op(body);
  weir_for_each_op (op, body) {
    if (op != yield) weir_op_move(op, weir_op_block(wrapper), wrapper);
  }
  weir_value_replace_uses(weir_op_result(wrapper, 0), weir_op_operand(yield, 0));
  return weir_op_erase(wrapper);
}

static weir_status replace_references(const specializer *s) {
  weir_op_vector wrappers = {0};
  weir_for_each_op_within (op, s->pass->root) {
    if (s->freezes && weir_op_is(op, &weir_spirv_spec_constant_operation_op))
      weir_push(s->pass->arena, &wrappers, op);
    if (weir_op_is(op, &weir_spirv_referenceof_op) && replace_reference(s, op) != WEIR_OK)
      return WEIR_FAILED;
  }
  for (size_t i = 0; i < wrappers.count; i++)
    if (unwrap(wrappers.at[i]) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

static weir_status check_size(const weir_op *op, int64_t size) {
  if (size >= 1 && size <= UINT32_MAX) return WEIR_OK;
  return weir_op_error(op, "gives a workgroup the size %lld after specialization", (long long)size);
}

// LocalSizeId needs a device feature that LocalSize does not.
static weir_status use_literal_size(weir_op *op) {
  weir_attrs values = weir_attr_elements(weir_op_attr(op, "values"));
  if (weir_attr_int(weir_op_attr(op, "execution_mode")) !=
          WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE_ID ||
      values.count != 3)
    return WEIR_OK;
  int64_t size[3];
  for (size_t i = 0; i < 3; i++) {
    if (!weir_attr_is(values.at[i], &weir_integer_attr_def)) return WEIR_OK;
    size[i] = weir_attr_int(values.at[i]);
    if (check_size(op, size[i]) != WEIR_OK) return WEIR_FAILED;
  }
  weir_builder b = weir_builder_before(op);
  const weir_attr *attrs[] = {weir_op_attr(op, "fn"),
                              weir_enum_attr(b.context, &weir_spirv_execution_mode_attr_def,
                                             WEIR_SPIRV_EXECUTION_MODE_LOCAL_SIZE),
                              weir_spirv_words_attr(b.context, (weir_ints){size, 3})};
  weir_build(&b, &(weir_op_spec){.def = &weir_spirv_execution_mode_op, .attrs = {attrs, 3}});
  return weir_erase(&b, op);
}

// The constant that is WorkgroupSize takes effect by being there, so it stays as a plain one.
static weir_status retire(weir_op *op, const weir_attr *known) {
  weir_builder b = weir_builder_before(op);
  const weir_attr *built_in = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_BUILT_IN);
  if (!built_in) return weir_erase(&b, op);
  const weir_type *type = weir_spirv_typed_type(known);
  const weir_attr *value = weir_spirv_typed_value(known);
  for (size_t i = 0; weir_is_vector(type) && i < weir_element_count(type); i++)
    if (check_size(op, weir_attr_int(weir_spirv_constant_element(value, type, i))) != WEIR_OK)
      return WEIR_FAILED;
  const weir_attr *attrs[] = {weir_type_attr(type), weir_symbol_name(op), value};
  weir_op *constant =
      weir_build(&b, &(weir_op_spec){.def = &weir_spirv_global_constant_op, .attrs = {attrs, 3}});
  if (b.status == WEIR_OK) weir_spirv_decorate(constant, built_in);
  return weir_erase(&b, op);
}

static weir_status use_values(specializer *s) {
  if (replace_references(s) != WEIR_OK) return WEIR_FAILED;
  if (!s->replacer.values.count) return WEIR_OK;
  if (weir_replace_symbols_on_module(&s->replacer) != WEIR_OK) return WEIR_FAILED;
  weir_block *body = weir_op_body(s->pass->root);
  weir_for_each_op (op, body) {
    if (!is_spec_constant(op) && weir_replace_symbols_within(&s->replacer, op) != WEIR_OK)
      return WEIR_FAILED;
  }
  weir_status status = WEIR_OK;
  weir_for_each_op (op, body) {
    const weir_attr *known = weir_map_get(&s->replacer.values, WEIR_KEY(op));
    if (known && is_spec_constant(op)) status = retire(op, known);
    else if (weir_op_is(op, &weir_spirv_execution_mode_id_op)) status = use_literal_size(op);
    if (status != WEIR_OK) break;
  }
  return status;
}

static weir_status run(weir_pass *pass) {
  specializer s = {.pass = pass, .freezes = weir_pass_bool(pass, "freeze")};
  s.element_allowance = MAX_EXPANDED_ELEMENTS;
  if (weir_read_spec_settings(pass, &s.settings) != WEIR_OK) return WEIR_FAILED;
  weir_symbol_replacer_init(&s.replacer, pass->arena, pass->root);
  weir_for_each_op (op, weir_op_body(pass->root)) {
    if (is_spec_constant(op) && evaluate_with_dependencies(&s, op) != WEIR_OK) return WEIR_FAILED;
  }
  if (use_values(&s) != WEIR_OK) return WEIR_FAILED;
  // A constant or an index may not suit the length that its array has now.
  if (!s.replacer.has_changed_arrays || weir_verify(pass->root) == WEIR_OK) return WEIR_OK;
  weir_op_note(pass->root, "this follows from the values of the specialization constants");
  return WEIR_FAILED;
}

const weir_pass_def weir_spirv_specialize_pass = {
    .name = "spirv-specialize",
    .summary = "Sets specialization constants, and folds what depends on them.",
    .options = WEIR_OPTIONS(
        {.name = "spec",
         .kind = WEIR_OPTION_LIST,
         .summary =
             "ID=VALUE pairs. VALUE is read by the constant's type; unknown IDs are ignored."},
        {.name = "freeze",
         .kind = WEIR_OPTION_BOOL,
         .summary = "Gives the other constants their default values.",
         .default_value = "true"}),
    .anchor = &weir_spirv_module_op,
    .run = run,
};
