// Ops in the generic form, and the parts that custom forms share with it.
#include "printer.h"

void weir_print_values(weir_printer *p, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    weir_write_comma(p, i);
    weir_print_value(p, values.at[i]);
  }
}

void weir_print_value_types(weir_printer *p, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    weir_write_comma(p, i);
    weir_print_type(p, values.at[i] ? weir_value_type(values.at[i]) : NULL);
  }
}

void weir_print_types_as_function(weir_printer *p, weir_values inputs, weir_values results) {
  weir_write_char(p, '(');
  weir_print_value_types(p, inputs);
  weir_print_text(p, ") -> ");
  if (results.count == 1) {
    weir_print_result_types(p, WEIR_TYPES(weir_value_type(results.at[0])));
    return;
  }
  weir_write_char(p, '(');
  weir_print_value_types(p, results);
  weir_write_char(p, ')');
}

void weir_print_functional_type(weir_printer *p, const weir_op *op) {
  weir_print_types_as_function(p, weir_op_operands(op), weir_op_results(op));
}

void weir_print_successor(weir_printer *p, const weir_op *op, size_t index) {
  weir_successor successor = weir_op_successor(op, index);
  weir_print_block_name(p, successor.block);
  if (successor.args.count == 0) return;
  weir_write_char(p, '(');
  weir_print_values(p, successor.args);
  weir_print_text(p, " : ");
  weir_print_value_types(p, successor.args);
  weir_write_char(p, ')');
}

void weir_print_references(weir_printer *p, const weir_op *op) {
  weir_fields fields = weir_op_def_of(op)->references;
  bool any = false;
  for (size_t i = 0; i < fields.count; i++) {
    if (!weir_op_reference(op, i)) continue;
    weir_print_text(p, any ? ", " : " refs[");
    weir_print_text(p, fields.at[i].name);
    weir_print_text(p, ": ");
    weir_print_block_name(p, weir_op_reference(op, i));
    any = true;
  }
  if (any) weir_write_char(p, ']');
}

static void print_generic_successors(weir_printer *p, const weir_op *op) {
  size_t count = weir_op_successor_count(op);
  for (size_t i = 0; i < count; i++) {
    weir_print_text(p, i ? ", " : "[");
    weir_print_block_name(p, weir_op_successor(op, i).block);
  }
  if (count) weir_write_char(p, ']');
}

static void print_generic_regions(weir_printer *p, const weir_op *op) {
  size_t count = weir_op_region_count(op);
  for (size_t i = 0; i < count; i++) {
    weir_print_text(p, i ? ", " : " (");
    weir_print_region_as(p, weir_op_region(op, i), true);
  }
  if (count) weir_write_char(p, ')');
}

static void print_generic_form(weir_printer *p, const weir_op *op) {
  weir_print_string(p, weir_str(weir_op_name(op)));
  weir_write_char(p, '(');
  weir_print_values(p, weir_op_all_operands(op));
  weir_write_char(p, ')');
  print_generic_successors(p, op);
  weir_print_references(p, op);
  weir_print_properties(p, op);
  print_generic_regions(p, op);
  weir_print_discardable_attrs(p, op);
  weir_print_text(p, " : ");
  weir_print_types_as_function(p, weir_op_all_operands(op), weir_op_results(op));
}

/// An alias with no dialect in it, such as "return", serves within an op of the same dialect.
static const char *bare_alias(const weir_op *op, const weir_op *outer) {
  const char *alias = weir_bare_alias(weir_op_def_of(op));
  return alias && outer && weir_op_dialect(op) == weir_op_dialect(outer) ? alias : NULL;
}

/// Within a module, as at the top of a file, "builtin." goes without saying.
static const char *custom_name(const weir_op *op, const weir_op *outer) {
  const char *alias = bare_alias(op, outer), *name = alias ? alias : weir_op_name(op);
  bool in_module = outer == op || weir_op_is(outer, &weir_builtin_module_op);
  return in_module && weir_is_builtin_name(name) ? strchr(name, '.') + 1 : name;
}

/// False, with nothing printed, if only the generic form can show the op.
static bool print_custom_form(weir_printer *p, const weir_op *op, const weir_op *outer) {
  const weir_op_def *def = weir_op_def_of(op);
  const weir_format *format = NULL;
  if (!def->print) {
    if (!def->format) return false;
    format = weir_op_format(p->ctx, def, weir_op_location(op));
    if (!format) p->status = WEIR_FAILED;
    if (!format || !weir_format_fits(op, format->elements)) return false;
  }
  weir_print_text(p, custom_name(op, outer));
  if (format) weir_print_by_format(p, op, format);
  else def->print(p, op);
  return true;
}

void weir_print_op(weir_printer *p, const weir_op *op) {
  const weir_op *outer = p->op;
  p->op = op;
  weir_print_result_names(p, op);
  if (p->options.generic || !print_custom_form(p, op, outer)) print_generic_form(p, op);
  weir_print_trailing_location(p, weir_op_location(op));
  p->op = outer;
}
