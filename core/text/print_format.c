// Prints an op, a type or an attribute by its declarative format.
#include "printer.h"

static void print_space_before(weir_printer *p, const weir_element *element) {
  if (element->space_before) weir_write_char(p, ' ');
}

/// Literals and white space. False for any other element.
static bool print_fixed(weir_printer *p, const weir_element *element) {
  if (element->kind > WEIR_ELEMENT_NEWLINE) return false;
  print_space_before(p, element);
  if (element->kind == WEIR_ELEMENT_NEWLINE) weir_print_newline(p);
  else weir_print_text(p, element->text);
  return true;
}

// ---- Ops

static weir_values values_of(const weir_op *op, const weir_element *element) {
  size_t index = (size_t)element->index;
  if (element->kind == WEIR_ELEMENT_OPERANDS)
    return element->field ? weir_op_operand_field(op, index) : weir_op_operands(op);
  return element->field ? weir_op_result_field(op, index) : weir_op_results(op);
}

/// The successors or the regions of an element.
static weir_range range_of(const weir_op *op, const weir_element *element) {
  const weir_op_def *def = weir_op_def_of(op);
  bool are_regions = element->kind == WEIR_ELEMENT_REGIONS;
  size_t count = are_regions ? weir_op_region_count(op) : weir_op_successor_count(op);
  if (!element->field) return (weir_range){0, count};
  weir_range range =
      weir_field_range(are_regions ? def->regions : def->successors, count, (size_t)element->index);
  return range.first + range.count <= count ? range : (weir_range){0, 0};
}

static bool has_blocks(const weir_op *op, const weir_element *regions) {
  weir_range range = range_of(op, regions);
  return range.count > 1 || (range.count && weir_region_entry(weir_op_region(op, range.first)));
}

/// Whether the element has any text.
static bool is_present(const weir_op *op, const weir_element *element) {
  switch (element->kind) {
  case WEIR_ELEMENT_OPERANDS: return values_of(op, element).count;
  case WEIR_ELEMENT_TYPES: return values_of(op, element->first).count;
  case WEIR_ELEMENT_ATTR: return weir_op_attr_field(op, (size_t)element->index);
  case WEIR_ELEMENT_SUCCESSORS: return range_of(op, element).count;
  case WEIR_ELEMENT_REGIONS:
    return weir_op_has_trait(op, WEIR_FUNCTION) ? has_blocks(op, element)
                                                : range_of(op, element).count;
  default: return true;
  }
}

static bool anchors(const weir_op *op, const weir_element *anchor) {
  if (anchor->kind == WEIR_ELEMENT_REGIONS && anchor->field && anchor->field->arity == WEIR_ONE)
    return has_blocks(op, anchor);
  if (anchor->kind == WEIR_ELEMENT_ATTR && weir_field_defaults_to_zero(anchor->field))
    return weir_attr_int(weir_op_attr_field(op, (size_t)anchor->index));
  return is_present(op, anchor);
}

static bool holds_anything(const weir_op *op, const weir_element *element,
                           const weir_element *anchor) {
  for (; element; element = element->next) {
    if (element->kind == WEIR_ELEMENT_GROUP &&
        (holds_anything(op, element->first, NULL) || holds_anything(op, element->second, NULL)))
      return true;
    if (element != anchor && element->field && anchors(op, element)) return true;
  }
  return false;
}

bool weir_format_fits(const weir_op *op, const weir_element *element) {
  for (; element; element = element->next) {
    if (element->kind != WEIR_ELEMENT_GROUP) continue;
    bool is_taken = anchors(op, element->anchor);
    if (holds_anything(op, is_taken ? element->second : element->first, element->anchor) ||
        !weir_format_fits(op, is_taken ? element->first : element->second))
      return false;
  }
  return true;
}

static void print_plain_attr(weir_printer *p, const weir_element *element, const weir_attr *attr) {
  weir_attr_form form = weir_field_form(element->field);
  bool is_int_array = (form == WEIR_FORM_I32_ARRAY || form == WEIR_FORM_I64_ARRAY) &&
                      weir_attr_is(attr, &weir_int_array_attr_def);
  if (weir_attr_is(attr, weir_stripped_attr_def(element))) {
    weir_print_attr_body(p, attr);
  } else if (is_int_array && element->spelling == WEIR_SPELL_PLAIN) {
    weir_write_char(p, '[');
    weir_print_array_elements(p, attr);
    weir_write_char(p, ']');
  } else if (form == WEIR_FORM_I32 || form == WEIR_FORM_I64 || form == WEIR_FORM_STRING) {
    weir_print_attr_without_type(p, attr);
  } else {
    weir_print_attr(p, attr);
  }
}

static void print_attr_field(weir_printer *p, const weir_element *element, const weir_attr *attr) {
  switch (element->spelling) {
  case WEIR_SPELL_NOTHING: break;
  case WEIR_SPELL_SYMBOL: weir_print_symbol_name(p, attr); break;
  case WEIR_SPELL_QUOTED:
  case WEIR_SPELL_KEYWORD:
    if (element->spelling == WEIR_SPELL_QUOTED) weir_write_char(p, '"');
    weir_print_enum(p, element->field->constraint->attr, weir_attr_int(attr));
    if (element->spelling == WEIR_SPELL_QUOTED) weir_write_char(p, '"');
    break;
  default: print_plain_attr(p, element, attr);
  }
}

static void print_repeated(weir_printer *p, const weir_op *op, const weir_element *element) {
  weir_range range = range_of(op, element);
  for (size_t i = 0; i < range.count; i++) {
    weir_write_comma(p, i);
    if (element->kind == WEIR_ELEMENT_SUCCESSORS) weir_print_successor(p, op, range.first + i);
    else weir_print_region(p, weir_op_region(op, range.first + i));
  }
}

static void print_sequence(weir_printer *p, const weir_op *op, const weir_format *format,
                           const weir_element *element) {
  for (; element; element = element->next) {
    if (print_fixed(p, element) || !is_present(op, element)) continue;
    print_space_before(p, element);
    switch (element->kind) {
    case WEIR_ELEMENT_GROUP:
      print_sequence(p, op, format,
                     anchors(op, element->anchor) ? element->first : element->second);
      break;
    case WEIR_ELEMENT_OPERANDS: weir_print_values(p, values_of(op, element)); break;
    case WEIR_ELEMENT_TYPES: weir_print_value_types(p, values_of(op, element->first)); break;
    case WEIR_ELEMENT_FUNCTIONAL_TYPE:
      weir_print_types_as_function(p, values_of(op, element->first),
                                   values_of(op, element->second));
      break;
    case WEIR_ELEMENT_ATTR:
      print_attr_field(p, element, weir_op_attr_field(op, (size_t)element->index));
      break;
    case WEIR_ELEMENT_ATTR_DICT:
      weir_print_remaining_attrs(p, op, element->text,
                                 format->has_signature ? "function_type arg_attrs res_attrs" : NULL,
                                 format->shows_attr);
      break;
    case WEIR_ELEMENT_REFERENCES: weir_print_references(p, op); break;
    case WEIR_ELEMENT_SIGNATURE: weir_print_signature(p, op); break;
    default: print_repeated(p, op, element);
    }
  }
}

void weir_print_by_format(weir_printer *p, const weir_op *op, const weir_format *format) {
  print_sequence(p, op, format, format->elements);
}

// ---- Types and attributes

static bool has_param(const weir_params *params, const weir_element *element) {
  size_t index = (size_t)element->index;
  switch (element->param_kind) {
  case WEIR_PARAM_INT: return index < params->ints.count && params->ints.at[index];
  case WEIR_PARAM_TYPE: return index < params->types.count && params->types.at[index];
  case WEIR_PARAM_ATTR: return index < params->attrs.count && params->attrs.at[index];
  default: return params->text.count;
  }
}

static void print_param(weir_printer *p, const weir_params *params, const weir_element *element) {
  bool is_set = has_param(params, element);
  print_space_before(p, element);
  switch (element->param_kind) {
  case WEIR_PARAM_INT: weir_print_int(p, is_set ? params->ints.at[element->index] : 0); break;
  case WEIR_PARAM_TYPE: weir_print_type(p, is_set ? params->types.at[element->index] : NULL); break;
  case WEIR_PARAM_ATTR: weir_print_attr(p, is_set ? params->attrs.at[element->index] : NULL); break;
  case WEIR_PARAM_TEXT: weir_print_string(p, params->text); break;
  }
}

static void print_params(weir_printer *p, const weir_params *params, const weir_element *element) {
  for (; element; element = element->next) {
    if (element->kind == WEIR_ELEMENT_PARAM) print_param(p, params, element);
    else if (!print_fixed(p, element))
      print_params(p, params,
                   has_param(params, element->anchor) ? element->first : element->second);
  }
}

void weir_print_params(weir_printer *p, const char *name, const weir_param_list *list,
                       const char *format, const weir_params *params) {
  const weir_format *compiled =
      weir_params_format(p->ctx, name, list, format, weir_printer_location(p));
  if (compiled) print_params(p, params, compiled->elements);
  else p->status = WEIR_FAILED;
}
