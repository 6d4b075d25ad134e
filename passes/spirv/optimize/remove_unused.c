// spirv-remove-unused: erases the variables, constants and functions that no entry point uses, and
// the instructions that say nothing.
//
// Being listed by an entry point, or described by debug information, is no use of a variable.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>

typedef struct remover {
  weir_pass *pass;
  weir_map used;
  weir_op_vector worklist;
  bool is_in_debug_info;
} remover;

// ---- Within functions

static bool is_same_marker(const weir_op *marker, const weir_op *other) {
  if (!other || weir_op_attr_field(marker, 1) != weir_op_attr_field(other, 1) ||
      weir_op_operands(marker).count != weir_op_operands(other).count)
    return false;
  for (size_t i = 0; i < weir_op_operands(marker).count; i++)
    if (weir_op_operand(marker, i) != weir_op_operand(other, i)) return false;
  return true;
}

// What the memory holds already is as good an undefined value as any.
static bool is_undefined_store(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_store_op) &&
         weir_op_is(weir_value_op(weir_op_operand(op, 1)), &weir_spirv_undef_op) &&
         !weir_spirv_is_volatile(op);
}

// A scope or line goes if the next one comes before any instruction, or if it changes nothing.
static void tidy_block(const weir_block *block) {
  const weir_op *in_force[2] = {0};
  weir_op *pending[2] = {0};
  weir_for_each_op (op, block) {
    int64_t number = weir_spirv_debug_instruction(op);
    bool is_line = number == WEIR_DEBUG_LINE || number == WEIR_DEBUG_NO_LINE;
    if (is_undefined_store(op)) {
      weir_op_erase(op);
    } else if (is_line || number == WEIR_DEBUG_SCOPE || number == WEIR_DEBUG_NO_SCOPE) {
      if (pending[is_line]) weir_op_erase(pending[is_line]);
      pending[is_line] = is_same_marker(op, in_force[is_line]) ? NULL : op;
      if (!pending[is_line]) weir_op_erase(op);
    } else if (weir_op_operands(op).count || !weir_op_has_trait(op, WEIR_PURE)) {
      for (size_t i = 0; i < 2; i++) {
        if (pending[i]) in_force[i] = pending[i];
        pending[i] = NULL;
      }
    }
  }
}

static void tidy(weir_arena *arena, weir_op *function) {
  weir_for_each_block (block, weir_op_region(function, 0)) tidy_block(block);
  weir_op_vector ops = {0};
  weir_for_each_op_within (op, function) weir_push(arena, &ops, op);
  while (ops.count) {
    weir_op *op = weir_pop(&ops);
    if (weir_op_is_dead(op)) weir_op_erase(op);
  }
}

// ---- Symbols

static bool is_variable(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_global_variable_op);
}

// Declaring one of these inputs has a fragment shader run for each sample.
static bool asks_for_sample_shading(const weir_op *input) {
  int64_t built_in = weir_spirv_decoration_word(
      weir_spirv_op_decoration(input, WEIR_SPIRV_DECORATION_BUILT_IN), -1);
  return built_in == WEIR_SPIRV_BUILT_IN_SAMPLE_ID ||
         built_in == WEIR_SPIRV_BUILT_IN_SAMPLE_POSITION ||
         weir_spirv_op_decoration(input, WEIR_SPIRV_DECORATION_SAMPLE);
}

static bool must_stay(const remover *r, const weir_op *op) {
  if (!weir_symbol_name(op) || weir_spirv_is_root(op)) return true;
  if (weir_op_is(op, &weir_spirv_spec_constant_op))
    return weir_pass_bool(r->pass, "preserve-spec-constants");
  if (!is_variable(op)) return false;
  if (weir_op_attr(op, "binding")) return weir_pass_bool(r->pass, "preserve-bindings");
  switch (weir_spirv_pointer_storage_class(weir_spirv_symbol_type(op))) {
  case WEIR_SPIRV_STORAGE_CLASS_INPUT: return asks_for_sample_shading(op);
  case WEIR_SPIRV_STORAGE_CLASS_PRIVATE:
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP:
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM:
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT:
  case WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER:
  case WEIR_SPIRV_STORAGE_CLASS_SHADER_RECORD_BUFFER_KHR:
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return false;
  case WEIR_SPIRV_STORAGE_CLASS_RAY_PAYLOAD_KHR:
  case WEIR_SPIRV_STORAGE_CLASS_CALLABLE_DATA_KHR: // The first extension names these by location.
    return weir_spirv_declares(op, WEIR_SPIRV_CAPABILITY_RAY_TRACING_NV);
  default: return true; // Another stage may rely on it.
  }
}

static void use(remover *r, weir_op *op) {
  void **slot = op ? weir_map_slot(r->pass->arena, &r->used, WEIR_KEY(op)) : NULL;
  if (!slot || *slot) return;
  *slot = op;
  weir_push(r->pass->arena, &r->worklist, op);
}

static void use_symbol(const weir_attr *symbol, void *data) {
  remover *r = data;
  weir_op *op = weir_symbol_lookup(r->pass->root, symbol);
  if (!r->is_in_debug_info || !is_variable(op)) use(r, op);
}

static void find_used(remover *r) {
  bool preserves_interface = weir_pass_bool(r->pass, "preserve-interface");
  weir_op_for_each_symbol_use(r->pass->root, use_symbol, r);
  weir_for_each_op (op, weir_op_body(r->pass->root)) {
    if (weir_op_is(op, &weir_spirv_entry_point_op) && !preserves_interface)
      use_symbol(weir_spirv_entry_point_fn(op), r);
    else if (must_stay(r, op)) use(r, op);
  }
  while (r->worklist.count) {
    const weir_op *user = weir_pop(&r->worklist);
    r->is_in_debug_info = weir_spirv_debug_instruction(user) == WEIR_DEBUG_GLOBAL_VARIABLE;
    weir_op_for_each_symbol_use(user, use_symbol, r);
    weir_for_each_op_within (op, user) weir_op_for_each_symbol_use(op, use_symbol, r);
  }
}

static bool is_going(const remover *r, const weir_attr *operand) {
  return weir_attr_is(operand, &weir_symbol_attr_def) &&
         !weir_map_get(&r->used, WEIR_KEY(weir_symbol_lookup(r->pass->root, operand)));
}

static void shorten_interface(const remover *r, weir_op *entry) {
  weir_attrs listed = weir_attr_elements(weir_spirv_entry_point_interface(entry));
  weir_attr_vector kept = {0};
  for (size_t i = 0; i < listed.count; i++)
    if (!is_going(r, listed.at[i])) weir_push(r->pass->arena, &kept, listed.at[i]);
  if (kept.count < listed.count)
    weir_spirv_entry_point_set_interface(
        entry, weir_array_attr(r->pass->context, WEIR_AS(weir_attrs, kept)));
}

// The description stays, of a variable that was optimised out.
static void forget_variable(const remover *r, weir_op *description) {
  weir_attrs old = weir_attr_elements(weir_spirv_declaration_arguments(description));
  weir_attr_vector arguments = {0};
  for (size_t i = 0; i < old.count; i++)
    weir_push(r->pass->arena, &arguments,
              is_going(r, old.at[i]) ? weir_spirv_no_debug_info(description) : old.at[i]);
  weir_op_set_attr(description, "arguments",
                   weir_array_attr(r->pass->context, WEIR_AS(weir_attrs, arguments)));
}

static weir_status run(weir_pass *pass) {
  weir_block *body = weir_op_body(pass->root);
  weir_for_each_op (op, body) {
    if (weir_op_is(op, &weir_spirv_func_op)) tidy(pass->arena, op);
  }
  if (!weir_spirv_has_entry_point(pass->root)) return WEIR_OK;

  remover r = {.pass = pass};
  find_used(&r);
  weir_op_vector unused = {0}, descriptions = {0};
  weir_for_each_op (op, body) {
    if (weir_op_is(op, &weir_spirv_entry_point_op)) shorten_interface(&r, op);
    else if (!weir_map_get(&r.used, WEIR_KEY(op))) weir_push(pass->arena, &unused, op);
    if (weir_spirv_debug_instruction(op) == WEIR_DEBUG_GLOBAL_VARIABLE)
      weir_push(pass->arena, &descriptions, op);
  }
  for (size_t i = 0; i < descriptions.count; i++) forget_variable(&r, descriptions.at[i]);
  for (size_t i = 0; i < unused.count; i++) weir_op_erase(unused.at[i]);
  return WEIR_OK;
}

const weir_pass_def weir_spirv_remove_unused_pass = {
    .name = "spirv-remove-unused",
    .summary = "Erases the resources, inputs, constants and functions that no entry point uses.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .anchor = &weir_spirv_module_op,
    .run = run,
};
