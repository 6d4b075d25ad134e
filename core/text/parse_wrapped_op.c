// A region that is written as the one op in it, without braces or a terminator.
#include "parser.h"

void weir_expect_wrapped_op(weir_parser *p, const weir_op_def *terminator) {
  if (!weir_at(p, '"')) weir_expected(p, "an op in the generic form");
  if (p->region_depth == WEIR_MAX_NESTING)
    weir_parser_error(p, "regions nest deeper than the limit of %d", WEIR_MAX_NESTING);
  if (weir_failed(p)) return;
  weir_op_draft *owner = p->op;
  weir_region *region = weir_detached_region(p->module);
  weir_block *block = weir_block_create(region, NULL);
  weir_push(p->arena, &owner->regions, region);

  weir_region_scope scope;
  weir_scope_enter(p, &scope, region, false);
  if (!owner->inner) owner->inner = weir_op_draft_create(p);
  p->op = owner->inner;
  p->region_depth++;
  weir_parse_op(p, block);
  p->region_depth--;
  p->op = owner;
  weir_scope_leave(p);
  if (weir_failed(p)) return;

  weir_values results = weir_op_results(weir_block_first_op(block));
  weir_op_create(&(weir_op_spec){.def = terminator, .operands = results}, owner->location, block,
                 NULL);
  for (size_t i = 0; i < results.count; i++)
    weir_parser_add_result(p, weir_value_type(results.at[i]));
}
