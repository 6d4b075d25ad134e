// Regions, their blocks, and the signatures that name a function's arguments.
//
// A region is read before its op exists, so its blocks wait in a detached one.
#include "parser.h"

weir_parsed_argument weir_expect_argument(weir_parser *p) {
  weir_parsed_argument argument = {
      .name = {.name = p->token.text, .location = weir_parser_location(p)}};
  if (!weir_accept_kind(p, '%')) weir_expected(p, "an argument's name");
  weir_expect(p, ":");
  argument.type = weir_expect_type(p);
  return argument;
}

static void add_argument(weir_parser *p, weir_block *block, const weir_parsed_argument *argument) {
  if (weir_failed(p)) return;
  weir_value *value = weir_block_add_arg(block, argument->type, argument->location.location);
  weir_defer_location(p, (weir_location_fixup){.argument = value, .location = argument->location});
  weir_define_values(p, argument->name, (weir_values){&value, 1});
}

static weir_block *parse_label(weir_parser *p) {
  weir_block *block = weir_expect_block_definition(p);
  bool more = weir_at(p, '(') && weir_list_begin(p, "(", ")");
  for (; more; more = weir_list_next(p, ")")) {
    weir_parsed_argument argument = weir_expect_argument(p);
    argument.location = weir_accept_location(p, argument.name.location);
    add_argument(p, block, &argument);
  }
  weir_expect(p, ":");
  return block;
}

/// The entry block, if the text gives it no label.
static weir_block *begin_region(weir_parser *p, weir_op_draft *owner) {
  size_t count = owner->entry_arguments.count;
  owner->entry_arguments.count = 0;
  if (count && weir_at(p, '^'))
    weir_parser_error(p, "invalid block name in region with named arguments");
  if (!count && (weir_at(p, '^') || weir_at(p, '}'))) return NULL;
  weir_block *entry = weir_block_create(p->scope->region, NULL);
  for (size_t i = 0; i < count; i++) add_argument(p, entry, &owner->entry_arguments.at[i]);
  return entry;
}

/// Adds a region to the op being read, and goes into it. False after an error.
static bool enter_region(weir_parser *p, weir_region_scope *scope, bool is_isolated) {
  if (p->region_depth == WEIR_MAX_NESTING)
    weir_parser_error(p, "regions nest deeper than the limit of %d", WEIR_MAX_NESTING);
  if (weir_failed(p)) return false;
  weir_scope_enter(p, scope, weir_detached_region(p->module), is_isolated);
  weir_push(p->arena, &p->op->regions, scope->region);
  if (!p->op->inner) p->op->inner = weir_op_draft_create(p);
  p->op = p->op->inner;
  p->region_depth++;
  return true;
}

static void leave_region(weir_parser *p, weir_op_draft *owner) {
  p->region_depth--;
  p->op = owner;
  weir_scope_leave(p);
}

void weir_parse_region(weir_parser *p) {
  weir_op_draft *owner = p->op;
  weir_region_scope scope;
  weir_expect(p, "{");
  if (!enter_region(p, &scope, owner->def->traits & WEIR_ISOLATED)) return;
  weir_block *block = begin_region(p, owner);
  while (!weir_accept_kind(p, '}') && !weir_failed(p)) {
    if (weir_at(p, '^')) block = parse_label(p);
    else if (weir_at(p, WEIR_TOKEN_END)) weir_expected(p, "'}'");
    else weir_parse_op(p, block);
  }
  leave_region(p, owner);
}

void weir_expect_wrapped_op(weir_parser *p, const weir_op_def *terminator) {
  weir_op_draft *owner = p->op;
  weir_region_scope scope;
  if (!weir_at(p, '"')) weir_expected(p, "an op in the generic form");
  if (!enter_region(p, &scope, false)) return;
  weir_block *block = weir_block_create(scope.region, NULL);
  weir_parse_op(p, block);
  leave_region(p, owner);
  if (weir_failed(p)) return;

  weir_op_spec spec = {.def = terminator, .operands = weir_op_results(weir_block_first_op(block))};
  weir_op_create(&spec, owner->location, block, NULL);
  for (size_t i = 0; i < spec.operands.count; i++)
    weir_parser_add_result(p, weir_value_type(spec.operands.at[i]));
}

bool weir_accept_region(weir_parser *p) {
  if (!weir_at(p, '{')) {
    weir_push(p->arena, &p->op->regions, NULL);
    return false;
  }
  weir_parse_region(p);
  if (weir_failed(p)) return false;
  // In `module {}` the one block goes without saying.
  weir_traits is_container = WEIR_SINGLE_BLOCK | WEIR_NO_TERMINATOR;
  weir_region *region = p->op->regions.at[p->op->regions.count - 1];
  if ((p->op->def->traits & is_container) == is_container && !weir_region_entry(region))
    weir_block_create(region, NULL);
  return true;
}

void weir_parser_add_region_arg(weir_parser *p, weir_operand_name name, const weir_type *type) {
  weir_push(p->arena, &p->op->entry_arguments,
            (weir_parsed_argument){name, type, {.location = name.location}});
}

void weir_expect_region_ending_in(weir_parser *p, const weir_op_def *terminator) {
  weir_parse_region(p);
  if (weir_failed(p)) return;
  weir_region *region = p->op->regions.at[p->op->regions.count - 1];
  weir_block *last = weir_region_last_block(region);
  if (!last) last = weir_block_create(region, NULL);
  if (!weir_op_has_trait(weir_block_last_op(last), WEIR_TERMINATOR))
    weir_op_create(&(weir_op_spec){.def = terminator}, p->op->location, last, NULL);
}

void weir_parser_move_region_first(weir_parser *p) {
  if (!p->op->regions.count) return;
  weir_region **regions = p->op->regions.at, *last = regions[p->op->regions.count - 1];
  for (size_t i = p->op->regions.count - 1; i > 0; i--) regions[i] = regions[i - 1];
  regions[0] = last;
}

// ---- Signatures

typedef struct signature_side {
  weir_type_vector types;
  weir_attr_vector attrs;
  bool has_attrs;
} signature_side;

static void add_with_attrs(weir_parser *p, signature_side *side, const weir_type *type) {
  const weir_attr *attrs =
      weir_at(p, '{') ? weir_expect_dictionary(p) : weir_dictionary_attr(p->ctx, NULL, 0);
  side->has_attrs |= weir_dictionary_count(attrs) > 0;
  weir_push(p->op->scratch, &side->types, type);
  weir_push(p->op->scratch, &side->attrs, attrs);
}

static signature_side parse_inputs(weir_parser *p) {
  signature_side inputs = {0};
  bool more = weir_list_begin(p, "(", ")"), are_named = weir_at(p, '%');
  for (; more; more = weir_list_next(p, ")")) {
    weir_parsed_argument argument =
        are_named ? weir_expect_argument(p) : (weir_parsed_argument){.type = weir_expect_type(p)};
    add_with_attrs(p, &inputs, argument.type);
    argument.location = weir_accept_location(p, argument.name.location);
    if (are_named) weir_push(p->arena, &p->op->entry_arguments, argument);
  }
  return inputs;
}

static signature_side parse_results(weir_parser *p) {
  signature_side results = {0};
  if (!weir_accept_kind(p, WEIR_TOKEN_ARROW)) return results;
  if (!weir_at(p, '(')) {
    weir_push(p->op->scratch, &results.types, weir_expect_type(p));
    return results;
  }
  for (bool more = weir_list_begin(p, "(", ")"); more; more = weir_list_next(p, ")"))
    add_with_attrs(p, &results, weir_expect_type(p));
  return results;
}

static void set_side_attrs(weir_parser *p, const char *name, const signature_side *side) {
  if (side->has_attrs)
    weir_parser_set_attr(p, name, weir_array_attr(p->ctx, WEIR_AS(weir_attrs, side->attrs)));
}

void weir_expect_signature(weir_parser *p) {
  signature_side inputs = parse_inputs(p);
  signature_side results = parse_results(p);
  const weir_type *type = weir_function_type(p->ctx, WEIR_AS(weir_types, inputs.types),
                                             WEIR_AS(weir_types, results.types));
  weir_parser_set_attr(p, "function_type", weir_type_attr(type));
  set_side_attrs(p, "arg_attrs", &inputs);
  set_side_attrs(p, "res_attrs", &results);
}
