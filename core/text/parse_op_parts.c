// What hooks, formats and the generic form put into the op being read.
#include "parser.h"

const weir_op_def *weir_parser_op_def(const weir_parser *p) { return p->op->def; }

// ---- Operands and results

/// The `#1` of `%name#1`.
static uint32_t accept_result_number(weir_parser *p) {
  if (!weir_at(p, '#') || !weir_is_digit(p->token.text.at[1])) return 0;
  uint64_t number;
  if (!weir_read_count(weir_drop(p->token.text, 1), INT32_MAX, &number))
    weir_parser_error(p, "invalid SSA value result number");
  weir_advance(p);
  return (uint32_t)number;
}

weir_operand_name weir_expect_operand(weir_parser *p) {
  weir_operand_name operand = {.name = p->token.text, .location = weir_parser_location(p)};
  if (weir_accept_kind(p, '%')) operand.result = accept_result_number(p);
  else weir_expected(p, "SSA operand");
  return operand;
}

weir_operand_names weir_accept_operands(weir_parser *p) {
  WEIR_VECTOR(weir_operand_name) operands = {0};
  while (weir_at_operand(p)) {
    weir_push(p->op->scratch, &operands, weir_expect_operand(p));
    if (!weir_at(p, ',') || weir_look_ahead(p).kind != '%') break;
    weir_advance(p);
  }
  return WEIR_AS(weir_operand_names, operands);
}

void weir_parser_add_operand(weir_parser *p, weir_operand_name operand, const weir_type *type) {
  weir_value *value = weir_use_value(p, operand, type);
  if (value) weir_push(p->arena, &p->op->operands, value);
}

static bool check_type_count(weir_parser *p, weir_operand_names operands, weir_types types) {
  if (operands.count != types.count)
    weir_error_at(p, operands.count ? operands.at[0].location : p->op->location,
                  "number of operands and types do not match: got %zu operands and %zu types",
                  operands.count, types.count);
  return !weir_failed(p);
}

void weir_parser_add_operands(weir_parser *p, weir_operand_names operands, weir_types types) {
  if (!check_type_count(p, operands, types)) return;
  for (size_t i = 0; i < operands.count; i++)
    weir_parser_add_operand(p, operands.at[i], types.at[i]);
}

void weir_parser_add_result(weir_parser *p, const weir_type *type) {
  if (type) weir_push(p->arena, &p->op->results, type);
  else weir_error_at(p, p->op->location, "the result type of '%s' is unknown", p->op->def->name);
}

// ---- Attributes

/// The field of that name, or -1. An unregistered op's one field has no name in text.
static int attr_field(const weir_op_def *def, weir_string name) {
  if ((def->traits & WEIR_UNREGISTERED) || strlen(name.at) != name.count) return -1;
  return weir_field_index(def->attrs, name.at);
}

static void set_attr(weir_parser *p, weir_string name, const weir_attr *value) {
  weir_op_draft *op = p->op;
  int field = attr_field(op->def, name);
  const weir_constraint *constraint = field >= 0 ? op->def->attrs.at[field].constraint : NULL;
  if (constraint && constraint->is_default && constraint->is_default(value)) return;
  if (field >= 0 && op->attrs.at[field] && op->attrs.at[field] != value)
    weir_error_at(p, op->location, "attribute '%s' occurs more than once", name.at);
  if (field >= 0) op->attrs.at[field] = value;
  else
    weir_push(p->arena, &op->extra_attrs, (weir_named_attr){weir_string_attr(p->ctx, name), value});
}

void weir_parser_set_attr(weir_parser *p, const char *name, const weir_attr *value) {
  if (value) set_attr(p, weir_str(name), value);
}

void weir_op_draft_add_attrs(weir_parser *p, const weir_attr *dictionary) {
  for (size_t i = 0; i < weir_dictionary_count(dictionary); i++) {
    weir_named_attr entry = weir_dictionary_entry(dictionary, i);
    set_attr(p, weir_attr_string(entry.name), entry.value);
  }
}

const weir_attr *weir_op_draft_take_attr(weir_parser *p, const char *name) {
  for (size_t i = 0; i < p->op->extra_attrs.count; i++) {
    weir_named_attr entry = p->op->extra_attrs.at[i];
    if (!weir_spells(weir_attr_string(entry.name), name)) continue;
    p->op->extra_attrs.at[i] = weir_pop(&p->op->extra_attrs);
    return entry.value;
  }
  return NULL;
}

void weir_accept_attr_dict(weir_parser *p, const char *keyword) {
  if (keyword ? weir_accept(p, keyword) : weir_at(p, '{'))
    weir_op_draft_add_attrs(p, weir_expect_dictionary(p));
}

// ---- Blocks

static weir_values parse_successor_args(weir_parser *p) {
  weir_operand_names names = weir_accept_operands(p);
  weir_types types = WEIR_NO_TYPES;
  if (names.count) {
    weir_expect(p, ":");
    types = weir_expect_types(p);
  }
  weir_expect(p, ")");
  if (!check_type_count(p, names, types)) return WEIR_NO_VALUES;
  weir_value **args = WEIR_NEW(p->op->scratch, weir_value *, names.count);
  for (size_t i = 0; i < names.count; i++) args[i] = weir_use_value(p, names.at[i], types.at[i]);
  return (weir_values){args, names.count};
}

void weir_expect_successor(weir_parser *p) {
  weir_successor successor = {.block = weir_expect_block_use(p)};
  if (weir_accept_kind(p, '(')) successor.args = parse_successor_args(p);
  weir_push(p->arena, &p->op->successors, successor);
}

static void parse_reference(weir_parser *p) {
  weir_fields fields = p->op->def->references;
  size_t field = 0;
  while (field < fields.count && !weir_peek(p, fields.at[field].name)) field++;
  if (field == fields.count || p->op->references.at[field]) {
    weir_expected(p, weir_arena_format(p->arena, "another reference of '%s'", p->op->def->name));
    return;
  }
  weir_advance(p);
  weir_expect(p, ":");
  p->op->references.at[field] = weir_expect_block_use(p);
}

void weir_accept_references(weir_parser *p) {
  if (!weir_accept(p, "refs")) return;
  for (bool more = weir_list_begin(p, "[", "]"); more; more = weir_list_next(p, "]"))
    parse_reference(p);
}
