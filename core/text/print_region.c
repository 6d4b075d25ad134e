// Regions, their blocks, and the signatures that show a function's arguments.
#include "printer.h"

#include <stdlib.h>
#include <weir/control_flow.h>

enum { INDENT = 2, FLUSH_THRESHOLD = 1 << 16 };

static int compare_numbers(const void *left, const void *right) {
  int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a > b) - (a < b);
}

static void print_predecessors(weir_printer *p, const weir_block *block, bool is_entry) {
  p->numbers.count = 0;
  weir_for_each_edge (edge, block)
    weir_push(p->arena, &p->numbers, weir_block_number(p, weir_op_block(weir_edge_op(edge))));
  size_t count = p->numbers.count;
  if (count == 0) {
    if (!is_entry) weir_print_text(p, "  // no predecessors");
    return;
  }
  qsort(p->numbers.at, count, sizeof *p->numbers.at, compare_numbers);
  weir_print_text(p, "  // ");
  if (count > 1) weir_print_unsigned(p, count);
  weir_print_text(p, count > 1 ? " preds: " : "pred: ");
  for (size_t i = 0; i < count; i++) {
    weir_print_text(p, i ? ", ^bb" : "^bb");
    weir_print_int(p, p->numbers.at[i]);
  }
}

static void print_attrs_at(weir_printer *p, const weir_attr *list, size_t index) {
  weir_attrs dictionaries = weir_attr_elements(list);
  const weir_attr *attrs = index < dictionaries.count ? dictionaries.at[index] : NULL;
  if (!weir_attr_is(attrs, &weir_dictionary_attr_def) || !weir_dictionary_count(attrs)) return;
  weir_write_char(p, ' ');
  weir_print_attr(p, attrs);
}

static void print_arguments(weir_printer *p, weir_values args, const weir_attr *attrs) {
  weir_write_char(p, '(');
  for (size_t i = 0; i < args.count; i++) {
    weir_write_comma(p, i);
    weir_print_value(p, args.at[i]);
    weir_print_text(p, ": ");
    weir_print_type(p, weir_value_type(args.at[i]));
    print_attrs_at(p, attrs, i);
    weir_print_trailing_location(p, weir_value_location(args.at[i]));
  }
  weir_write_char(p, ')');
}

static void print_label(weir_printer *p, const weir_block *block, bool is_entry) {
  weir_print_newline(p);
  weir_print_block_name(p, block);
  if (weir_block_args(block).count) print_arguments(p, weir_block_args(block), NULL);
  weir_write_char(p, ':');
  print_predecessors(p, block, is_entry);
}

/// `end` may be NULL.
static void print_ops(weir_printer *p, const weir_block *block, const weir_op *end) {
  p->indent += INDENT;
  for (weir_op *op = weir_block_first_op(block); op != end && p->status == WEIR_OK;
       op = weir_op_next(op)) {
    weir_printer_flush(p, FLUSH_THRESHOLD);
    weir_print_newline(p);
    weir_print_op(p, op);
  }
  p->indent -= INDENT;
}

static bool entry_needs_label(const weir_block *entry, bool is_generic) {
  weir_traits traits = is_generic ? 0 : weir_op_def_of(weir_block_parent(entry))->traits;
  if (weir_block_args(entry).count) return !(traits & WEIR_FUNCTION);
  bool is_implied = (traits & WEIR_SINGLE_BLOCK) && (traits & WEIR_NO_TERMINATOR);
  return weir_block_first_reference(entry) || (!weir_block_first_op(entry) && !is_implied);
}

static void print_blocks(weir_printer *p, const weir_region *region, bool labels_entry,
                         const weir_op *omitted) {
  if (p->options.skip_regions) {
    weir_print_text(p, "{...}");
    return;
  }
  weir_name_scope scope = weir_names_enter(p, region);
  weir_write_char(p, '{');
  weir_for_each_block (block, region) {
    bool is_entry = block == weir_region_entry(region);
    if (!is_entry || labels_entry) print_label(p, block, is_entry);
    print_ops(p, block, omitted);
  }
  weir_print_newline(p);
  weir_write_char(p, '}');
  weir_names_leave(p, scope);
}

void weir_print_region_as(weir_printer *p, const weir_region *region, bool is_generic) {
  const weir_block *entry = weir_region_entry(region);
  print_blocks(p, region, entry && entry_needs_label(entry, is_generic), NULL);
}

void weir_print_region_ending_in(weir_printer *p, const weir_region *region,
                                 const weir_op_def *terminator) {
  const weir_block *entry = weir_region_entry(region);
  const weir_op *last = entry && !weir_block_next(entry) ? weir_block_last_op(entry) : NULL;
  bool is_implied =
      weir_op_is(last, terminator) && !weir_op_operands(last).count && !weir_op_extra_attrs(last);
  print_blocks(p, region, false, is_implied ? last : NULL);
}

void weir_print_region_arg(weir_printer *p, const weir_value *arg) {
  weir_name_entry_argument(p, arg);
  weir_print_value(p, arg);
}

void weir_print_region(weir_printer *p, const weir_region *region) {
  weir_print_region_as(p, region, false);
}

// ---- Signatures

static void print_types_with_attrs(weir_printer *p, weir_types types, const weir_attr *attrs) {
  weir_write_char(p, '(');
  for (size_t i = 0; i < types.count; i++) {
    weir_write_comma(p, i);
    weir_print_type(p, types.at[i]);
    print_attrs_at(p, attrs, i);
  }
  weir_write_char(p, ')');
}

void weir_print_signature(weir_printer *p, const weir_op *function) {
  const weir_type *type = weir_attr_type(weir_op_attr(function, "function_type"));
  const weir_attr *input_attrs = weir_op_attr(function, "arg_attrs");
  const weir_block *entry = weir_op_body(function);
  if (entry) {
    weir_values args = weir_block_args(entry);
    if (weir_op_interface(function, &weir_extra_args_trait))
      args.count = WEIR_MIN(args.count, weir_function_inputs(type).count);
    for (size_t i = 0; i < args.count; i++) weir_name_entry_argument(p, args.at[i]);
    print_arguments(p, args, input_attrs);
  } else {
    print_types_with_attrs(p, weir_function_inputs(type), input_attrs);
  }
  weir_types results = weir_function_results(type);
  if (results.count == 0) return;
  weir_print_text(p, " -> ");
  const weir_attr *result_attrs = weir_op_attr(function, "res_attrs");
  if (result_attrs) print_types_with_attrs(p, results, result_attrs);
  else weir_print_result_types(p, results);
}
