// An op's attributes as a dictionary, and the sizes that the generic form adds to them.
#include "printer.h"

#include <stdlib.h>

static void add_entry(weir_printer *p, weir_string name, const weir_attr *value) {
  weir_push(p->arena, &p->entries, (weir_printed_attr){name, value});
}

static int compare_names(const void *left, const void *right) {
  weir_string a = ((const weir_printed_attr *)left)->name;
  weir_string b = ((const weir_printed_attr *)right)->name;
  int order = memcmp(a.at, b.at, WEIR_MIN(a.count, b.count));
  return order ? order : (a.count > b.count) - (a.count < b.count);
}

static void print_entries(weir_printer *p) {
  qsort(p->entries.at, p->entries.count, sizeof *p->entries.at, compare_names);
  weir_write_char(p, '{');
  for (size_t i = 0; i < p->entries.count; i++) {
    weir_write_comma(p, i);
    weir_print_entry(p, p->entries.at[i].name, p->entries.at[i].value);
  }
  weir_write_char(p, '}');
  p->entries.count = 0;
}

static bool is_listed(weir_string name, const char *list) {
  while (list && *list) {
    size_t length = strcspn(list, " ");
    if (weir_string_equal(name, (weir_string){list, length})) return true;
    list += length + (list[length] != 0);
  }
  return false;
}

static void add_declared(weir_printer *p, const weir_op *op, const char *omit,
                         const bool *is_shown) {
  weir_attrs values = weir_op_attr_fields(op);
  for (size_t i = 0; i < values.count; i++) {
    if (!values.at[i] || (is_shown && is_shown[i])) continue;
    weir_string name = weir_str(weir_op_def_of(op)->attrs.at[i].name);
    if (!is_listed(name, omit)) add_entry(p, name, values.at[i]);
  }
}

void weir_print_remaining_attrs(weir_printer *p, const weir_op *op, const char *keyword,
                                const char *omit, const bool *is_shown) {
  add_declared(p, op, omit, is_shown);
  const weir_attr *extra = weir_op_extra_attrs(op);
  for (size_t i = 0; extra && i < weir_dictionary_count(extra); i++) {
    weir_named_attr entry = weir_dictionary_entry(extra, i);
    weir_string name = weir_attr_string(entry.name);
    if (!is_listed(name, omit)) add_entry(p, name, entry.value);
  }
  if (p->entries.count == 0) return;
  weir_write_char(p, ' ');
  if (keyword) {
    weir_print_text(p, keyword);
    weir_write_char(p, ' ');
  }
  print_entries(p);
}

void weir_print_attr_dict(weir_printer *p, const weir_op *op, const char *keyword,
                          const char *omit) {
  weir_print_remaining_attrs(p, op, keyword, omit, NULL);
}

// ---- The generic form

/// Adds the numbers collected since `first` as an entry, and drops them.
static void add_sizes(weir_printer *p, const char *name, size_t first) {
  weir_ints sizes = {p->numbers.count ? p->numbers.at + first : NULL, p->numbers.count - first};
  add_entry(p, weir_str(name), weir_int_array_attr(weir_integer_type(p->ctx, 32), sizes));
  p->numbers.count = first;
}

/// Returns the number of arguments of all the field's successors.
static int64_t add_successor_sizes(weir_printer *p, const weir_op *op, size_t index) {
  weir_fields fields = weir_op_def_of(op)->successors;
  weir_range range = weir_field_range(fields, weir_op_successor_count(op), index);
  size_t first = p->numbers.count;
  int64_t total = 0;
  for (size_t i = range.first; i < WEIR_MIN(range.first + range.count, weir_op_successor_count(op));
       i++) {
    int64_t size = (int64_t)weir_op_successor(op, i).args.count;
    weir_push(p->arena, &p->numbers, size);
    total += size;
  }
  const weir_field *field = &fields.at[index];
  if (field->arity == WEIR_VARIADIC && (field->segments || total))
    add_sizes(p, weir_successor_segments_name(field), first);
  p->numbers.count = first;
  return total;
}

static void add_segment_sizes(weir_printer *p, const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  bool has_sizes = weir_has_segment_sizes(def);
  p->numbers.count = 0;
  for (size_t i = 0; has_sizes && i < def->operands.count; i++)
    weir_push(p->arena, &p->numbers, (int64_t)weir_op_operand_field(op, i).count);
  for (size_t i = 0; i < def->successors.count; i++)
    weir_push(p->arena, &p->numbers, add_successor_sizes(p, op, i));
  if (has_sizes) add_sizes(p, WEIR_SEGMENT_SIZES, 0);
}

/// Takes the entries, and gives the dictionary that the dialect makes of them, or NULL if empty.
static const weir_attr *respell_entries(weir_printer *p, const weir_op *op,
                                        const weir_generic_form *form) {
  const weir_attr *attrs = NULL;
  while (p->entries.count) {
    weir_printed_attr entry = weir_pop(&p->entries);
    attrs = weir_dictionary_with(p->ctx, attrs, entry.name, entry.value);
  }
  attrs = form->write(op, attrs);
  return weir_dictionary_count(attrs) ? attrs : NULL;
}

static bool is_discardable(const weir_field *field) {
  return field->constraint && field->constraint->is_discardable;
}

void weir_print_discardable_attrs(weir_printer *p, const weir_op *op) {
  weir_fields fields = weir_op_def_of(op)->attrs;
  const weir_attr *all = weir_op_extra_attrs(op);
  for (size_t i = 0; i < fields.count; i++)
    if (is_discardable(&fields.at[i]))
      all =
          weir_dictionary_with(p->ctx, all, weir_str(fields.at[i].name), weir_op_attr_field(op, i));
  if (!weir_dictionary_count(all)) return;
  weir_write_char(p, ' ');
  weir_print_attr(p, all);
}

void weir_print_properties(weir_printer *p, const weir_op *op) {
  const weir_attr *whole = NULL;
  if (weir_op_has_trait(op, WEIR_UNREGISTERED)) {
    whole = weir_op_attr_field(op, 0);
  } else {
    weir_fields fields = weir_op_def_of(op)->attrs;
    for (size_t i = 0; i < fields.count; i++)
      if (weir_op_attr_field(op, i) && !is_discardable(&fields.at[i]))
        add_entry(p, weir_str(fields.at[i].name), weir_op_attr_field(op, i));
    add_segment_sizes(p, op);
    const weir_generic_form *form = weir_generic_form_of(p->ctx, weir_op_def_of(op));
    if (form && form->write) whole = respell_entries(p, op, form);
  }
  if (!whole && p->entries.count == 0) return;
  weir_print_text(p, " <");
  if (whole) weir_print_attr(p, whole);
  else print_entries(p);
  weir_write_char(p, '>');
}
