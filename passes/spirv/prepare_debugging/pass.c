// The spirv-prepare-debugging pass. Locations are kept by every later pass. Marks have effects that
// no pass knows, so none moves an access across one, or takes its variable out of memory.
#include "preparer.h"

#include <weir/conversion/flatten_regions.h>

static const char mark_set[] = "weir.debug", variable_key[] = "weir.variable";

bool weir_is_debug_mark(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_ext_inst_op) && !weir_op_results(op).count &&
         weir_string_equal(weir_attr_string(weir_op_attr(op, "set")), weir_str(mark_set));
}

const weir_attr *weir_variable_of_mark(const weir_op *mark) {
  bool has_pointer =
      weir_op_operands(mark).count == 1 && weir_spirv_is_pointer(weir_operand_type(mark, 0));
  return has_pointer ? weir_op_attr(mark, variable_key) : NULL;
}

void weir_build_debug_mark(weir_builder *b, const weir_attr *variable, weir_value *pointer) {
  weir_attrs attrs =
      WEIR_ATTRS(weir_string_attr(b->context, weir_str(mark_set)),
                 weir_integer_attr(weir_integer_type(b->context, 32), variable != NULL));
  weir_op *mark = weir_build(b, &(weir_op_spec){.def = &weir_spirv_ext_inst_op,
                                                .operands = {&pointer, pointer != NULL},
                                                .attrs = attrs});
  if (variable && !b->status) weir_op_set_attr(mark, variable_key, variable);
}

static bool does_something(const weir_op *op) {
  if (weir_op_is(op, &weir_spirv_variable_op) || weir_spirv_debug_instruction(op) >= 0)
    return false;
  return weir_op_operands(op).count || !weir_op_results(op).count ||
         weir_op_has_trait(op, WEIR_CALL) || !weir_op_has_trait(op, WEIR_PURE);
}

static bool is_on_same_line(weir_context *ctx, weir_location a, weir_location b) {
  weir_position first = weir_location_position(ctx, a), second = weir_location_position(ctx, b);
  return first.line == second.line && weir_string_equal(first.file, second.file) &&
         weir_scope_of(a) == weir_scope_of(b);
}

/// A statement also starts where a call returns, so that a debugger is back in the caller.
static void find_statements(weir_preparer *p, const weir_block *block, weir_op_vector *starts) {
  weir_location current = {0};
  weir_for_each_op (op, block) {
    weir_location location = weir_op_location(op);
    if (!does_something(op) || !weir_location_position(p->context, location).line) continue;
    if (!is_on_same_line(p->context, current, location)) weir_push(p->arena, starts, op);
    current = weir_op_has_trait(op, WEIR_CALL) ? (weir_location){0} : location;
  }
}

static void add_marks(weir_preparer *p, weir_op *function) {
  weir_op_vector starts = {0};
  weir_for_each_block (block, weir_op_region(function, 0)) find_statements(p, block, &starts);
  weir_declare_locals(p, function);
  for (size_t i = 0; i < starts.count; i++) {
    weir_builder b = weir_builder_before(starts.at[i]);
    weir_build_debug_mark(&b, NULL, NULL);
  }
}

static void declare_globals(weir_preparer *p) {
  weir_map done = {0};
  weir_for_each_op (op, weir_op_body(p->module)) {
    if (!weir_op_is(op, &weir_spirv_entry_point_op)) continue;
    weir_op *function = weir_symbol_lookup(op, weir_op_attr(op, "fn"));
    if (!weir_op_body(function) || weir_map_get(&done, WEIR_KEY(function))) continue;
    weir_map_put(p->arena, &done, WEIR_KEY(function), function);
    weir_declare_globals(p, function);
  }
}

static weir_status run(weir_pass *pass) {
  const char *level = weir_pass_string(pass, "debug");
  bool is_full = strcmp(level, "full") == 0;
  if (!*level) return WEIR_OK;
  if (!is_full && strcmp(level, "lines") != 0)
    return weir_error(pass->context, (weir_location){0},
                      "debug information is either lines or full, not '%s'", level);
  if (weir_run_pass(pass->root, &weir_spirv_flatten_regions_pass, NULL)) return WEIR_FAILED;
  weir_preparer p = {.context = pass->context, .arena = pass->arena, .module = pass->root};
  weir_for_each_op (op, weir_op_body(pass->root)) {
    if (!weir_op_is(op, &weir_spirv_func_op) || !weir_op_body(op)) continue;
    weir_locate_ops(&p, op);
    if (is_full) add_marks(&p, op);
  }
  if (is_full) declare_globals(&p);
  if (!p.has_lines)
    weir_report(p.context, WEIR_WARNING, weir_op_location(pass->root),
                "the module has no source lines; compile it with glslang -g or dxc -Zi");
  return WEIR_OK;
}

const weir_pass_def weir_spirv_prepare_debugging_pass = {
    .name = "spirv-prepare-debugging",
    .summary = "Keeps lines, scopes and variables in forms that become DWARF.",
    .options = WEIR_OPTIONS(WEIR_DEBUG_OPTION),
    .anchor = &weir_spirv_module_op,
    .run = run,
};
