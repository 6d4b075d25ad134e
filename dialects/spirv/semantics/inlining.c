// What it takes to inline a spirv.func and keep structured control flow valid.
#include "semantics.h"
#include <weir/internal/cfg.h>
#include <weir/internal/inline.h>
#include <weir/internal/spirv_grammar.h>

typedef struct callee_facts {
  const char *refusal;
  bool ends_invocation; // With Kill or the like.
  bool has_blocks;
  const weir_attr *debug_set; // That of its debug instructions, or NULL.
} callee_facts;

// ---- Variables

static bool may_run_again(const weir_constructs *constructs, const weir_block *block) {
  const weir_construct *construct = weir_spirv_construct_of(constructs, block);
  return !construct || construct->is_in_loop || weir_spirv_continue_of(weir_block_last_op(block));
}

// What the variable's definition did is done by a store, since the definition is about to move.
static void reinitialize(weir_builder *b, weir_op *variable, const weir_constructs *constructs) {
  if (weir_spirv_store_initializer(b, variable)) return;
  const weir_type *type = weir_spirv_pointee(weir_value_type(weir_op_result(variable, 0)));
  if (!may_run_again(constructs, b->block) || !weir_spirv_may_be_phi(variable, type)) return;
  weir_value *nothing = weir_spirv_build_undef(b, type);
  weir_spirv_store(b, weir_op_result(variable, 0), nothing);
}

static weir_status hoist_variables(weir_arena *arena, weir_op *function) {
  weir_constructs constructs = weir_spirv_find_constructs(arena, function);
  weir_block *entry = weir_op_body(function);
  weir_op *first_other = weir_block_first_op(entry);
  while (weir_op_is(first_other, &weir_spirv_variable_op)) first_other = weir_op_next(first_other);
  weir_op_vector variables = {0};
  weir_for_each_op_within (op, function) {
    if (weir_op_is(op, &weir_spirv_variable_op) && weir_op_block(op) != entry)
      weir_push(arena, &variables, op);
  }
  for (size_t i = 0; i < variables.count; i++) {
    weir_builder b = weir_builder_after(variables.at[i]);
    reinitialize(&b, variables.at[i], &constructs);
    if (b.status != WEIR_OK) return b.status;
    weir_op_move(variables.at[i], entry, first_other);
  }
  return WEIR_OK;
}

// ---- The callee

static bool is_passed_by_value(const weir_value *parameter) {
  return weir_spirv_pointee(weir_value_type(parameter)) &&
         weir_spirv_has_parameter_attribute(weir_spirv_decorations_of_parameter(parameter),
                                            WEIR_SPIRV_FUNCTION_PARAMETER_ATTRIBUTE_BY_VAL);
}

// A call copies what a ByVal parameter points to. Once the call is gone, the callee has to.
static weir_status copy_by_value_parameters(weir_op *callee) {
  weir_values parameters = weir_block_args(weir_op_body(callee));
  weir_builder b = weir_builder_before(weir_block_first_op(weir_op_body(callee)));
  for (size_t i = 0; i < parameters.count; i++) {
    if (!is_passed_by_value(parameters.at[i])) continue;
    weir_value *copy = weir_spirv_variable(&b, weir_value_type(parameters.at[i]), NULL,
                                           WEIR_SPIRV_STORAGE_CLASS_FUNCTION);
    if (b.status != WEIR_OK) break;
    weir_value_replace_uses(parameters.at[i], copy);
    weir_spirv_copy_memory(&b, copy, parameters.at[i]);
  }
  return b.status;
}

// Has the uses of a parameter or of a call's result, which are about to go, keep its decoration.
static weir_status keep_non_uniform(weir_builder b, weir_value *value) {
  if (weir_spirv_points_into(weir_value_type(value), WEIR_SPIRV_STORAGE_CLASS_FUNCTION))
    return WEIR_OK; // It names no resource, and a copy would keep the variable in memory.
  weir_value *copy = weir_spirv_build_non_uniform(&b, value);
  if (b.status != WEIR_OK) return b.status;
  weir_for_each_use (use, value) {
    weir_op *user = weir_use_op(use);
    if (user != weir_value_op(copy) && weir_spirv_debug_instruction(user) < 0)
      weir_op_set_operand(user, weir_use_index(use), copy);
  }
  return WEIR_OK;
}

static weir_status keep_non_uniform_parameters(const weir_op *callee) {
  weir_values parameters = weir_block_args(weir_op_body(callee));
  weir_builder b = weir_builder_before(weir_block_first_op(weir_op_body(callee)));
  for (size_t i = 0; i < parameters.count; i++)
    if (weir_spirv_find_decoration(weir_spirv_decorations_of_parameter(parameters.at[i]),
                                   WEIR_SPIRV_DECORATION_NON_UNIFORM) &&
        keep_non_uniform(b, parameters.at[i]) != WEIR_OK)
      return WEIR_FAILED;
  return WEIR_OK;
}

static bool ends_invocation(const weir_op *op) {
  return weir_op_has_trait(op, WEIR_TERMINATOR) && !weir_op_has_trait(op, WEIR_RETURN) &&
         !weir_op_successor_count(op) && !weir_op_is(op, &weir_spirv_unreachable_op) &&
         !weir_op_is(op, &weir_spirv_merge_op) && !weir_op_is(op, &weir_spirv_yield_op);
}

static bool returns_handle(const weir_op *function) {
  weir_types results = weir_function_results(weir_spirv_func_function_type(function));
  return results.count && weir_spirv_contents_of(results.at[0]) & WEIR_SPIRV_HOLDS_OPAQUE;
}

weir_status weir_spirv_merge_returns_of_handles(weir_arena *arena, weir_op *function) {
  if (!weir_op_body(function) || !returns_handle(function)) return WEIR_OK;
  weir_erase_unreachable_blocks(weir_op_region(function, 0));
  weir_constructs constructs = weir_spirv_find_constructs(arena, function);
  if (!weir_spirv_has_early_exits(&constructs)) return WEIR_OK;
  if (weir_spirv_merge_returns(arena, function, &constructs) != WEIR_OK) return WEIR_FAILED;
  return hoist_variables(arena, function);
}

static const char *find_refusal(const weir_op *callee, bool has_early_exits) {
  weir_for_each_op_within (op, callee) {
    if (weir_op_parent(op) != callee && (has_early_exits || weir_op_has_trait(op, WEIR_RETURN)))
      return "the callee returns early and has nested regions; run spirv-flatten-regions first";
  }
  weir_values parameters = weir_block_args(weir_op_body(callee));
  for (size_t i = 0; i < parameters.count; i++)
    if (is_passed_by_value(parameters.at[i]) &&
        weir_spirv_pointer_storage_class(weir_value_type(parameters.at[i])) !=
            WEIR_SPIRV_STORAGE_CLASS_FUNCTION)
      return "the callee has a ByVal parameter outside the storage class Function";
  if (has_early_exits && returns_handle(callee))
    return "the callee returns early, with a type that neither OpPhi nor OpStore takes";
  return NULL;
}

static weir_status prepare_callee(weir_op *callee, weir_arena *arena, const void **found) {
  callee_facts *facts = WEIR_NEW(arena, callee_facts, 1);
  *found = facts;
  weir_erase_unreachable_blocks(weir_op_region(callee, 0));
  weir_for_each_op_within (op, callee) {
    facts->ends_invocation |= ends_invocation(op);
    if (weir_spirv_debug_instruction(op) >= 0) facts->debug_set = weir_op_attr(op, "set");
  }
  weir_constructs constructs = weir_spirv_find_constructs(arena, callee);
  bool has_early_exits = weir_spirv_has_early_exits(&constructs);
  facts->refusal = find_refusal(callee, has_early_exits);
  if (facts->refusal) return WEIR_OK;
  if (has_early_exits && (weir_spirv_merge_returns(arena, callee, &constructs) != WEIR_OK ||
                          hoist_variables(arena, callee) != WEIR_OK))
    return WEIR_FAILED;
  facts->has_blocks = !weir_is_straight_line(callee);
  if (keep_non_uniform_parameters(callee) != WEIR_OK) return WEIR_FAILED;
  return copy_by_value_parameters(callee);
}

static void inherit_facts(void *own, const void *inherited) {
  callee_facts *facts = own;
  const callee_facts *inner = inherited;
  facts->ends_invocation |= inner->ends_invocation;
  facts->has_blocks |= inner->has_blocks;
  if (!facts->debug_set) facts->debug_set = inner->debug_set;
}

// ---- The caller

// The back edge must go on reaching the block that heads the loop, so all else leaves that block.
weir_status weir_spirv_empty_loop_header(weir_block *header) {
  weir_op *branch = weir_block_last_op(header);
  weir_block *body = weir_block_split(header, weir_block_first_op(header));
  weir_builder b = weir_builder_at_end(body, weir_op_location(branch));
  if (weir_spirv_continue_of(branch) == header) {
    weir_block *latch = weir_block_split(body, branch);
    weir_spirv_build_branch(&b, (weir_successor){latch, WEIR_NO_VALUES}, NULL);
    weir_op_set_reference(branch, WEIR_CONTINUE_FIELD, latch);
  }
  weir_builder_move_to_end(&b, header);
  weir_spirv_build_branch(&b, (weir_successor){body, WEIR_NO_VALUES}, branch);
  weir_spirv_stop_heading(branch);
  return b.status;
}

static const char *refusal_at(const weir_call_site *site, const weir_constructs *constructs) {
  const callee_facts *facts = site->facts;
  int64_t control = weir_attr_int(weir_op_attr(site->callee, "function_control"));
  if (!site->is_required && control & WEIR_SPIRV_FUNCTION_CONTROL_DONT_INLINE)
    return "the callee is marked DontInline";
  const weir_construct *around = weir_spirv_construct_of(constructs, weir_op_block(site->call));
  if (facts->ends_invocation && around && around->is_in_continue)
    return "the callee may end the invocation, which a continue construct must not";
  return facts->refusal;
}

static void decorate_parameter(const weir_value *parameter, const weir_attr *decoration) {
  weir_op *function = weir_block_parent(weir_value_block(parameter));
  weir_context *ctx = weir_op_context(function);
  weir_arena *arena = weir_arena_create(ctx);
  weir_attrs old = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  weir_attr_vector all = {0}, decorations = {0};
  for (size_t i = 0; i < weir_block_args(weir_op_body(function)).count; i++)
    weir_push(arena, &all, i < old.count ? old.at[i] : weir_dictionary_attr(ctx, NULL, 0));
  weir_attrs present = weir_spirv_decorations_of_parameter(parameter);
  for (size_t i = 0; i < present.count; i++) weir_push(arena, &decorations, present.at[i]);
  weir_push(arena, &decorations, decoration);
  const weir_attr **own = &all.at[weir_value_index(parameter)];
  *own = weir_spirv_parameter_attrs(ctx, weir_spirv_parameter_name(*own),
                                    WEIR_AS(weir_attrs, decorations));
  weir_op_set_attr(function, "arg_attrs", weir_array_attr(ctx, WEIR_AS(weir_attrs, all)));
  weir_arena_destroy(arena);
}

// A parameter says how its memory is accessed. Once it is gone, the argument's declaration has to.
// Returns false if there is none.
static bool hand_on(weir_value *argument, const weir_attr *decoration) {
  weir_spirv_decoration kind = weir_spirv_decoration_kind(decoration);
  if (kind != WEIR_SPIRV_DECORATION_VOLATILE && kind != WEIR_SPIRV_DECORATION_COHERENT) return true;
  weir_value *base = weir_spirv_base_of(argument);
  weir_op *variable = weir_spirv_variable_of(base);
  if (variable) {
    if (!weir_spirv_op_decoration(variable, kind)) weir_spirv_decorate(variable, decoration);
    return true;
  }
  const weir_block *block = weir_value_block(base);
  if (weir_value_op(base) || block != weir_op_body(weir_block_parent(block))) return false;
  if (!weir_spirv_find_decoration(weir_spirv_decorations_of_parameter(base), kind))
    decorate_parameter(base, decoration);
  return true;
}

static const char *hand_on_memory_decorations(const weir_call_site *site) {
  weir_values parameters = weir_block_args(weir_op_body(site->callee));
  for (size_t i = 0; i < parameters.count; i++) {
    weir_attrs decorations = weir_spirv_decorations_of_parameter(parameters.at[i]);
    for (size_t j = 0; j < decorations.count; j++)
      if (!hand_on(weir_op_operand(site->call, i), decorations.at[j]) && !site->is_required)
        return "a Volatile or Coherent parameter is given a pointer that is computed";
  }
  return NULL;
}

// The sites come in the order of the function, so one walk finds the place of each.
static void mark_places(const weir_call_site *sites, size_t count) {
  const weir_op *op = NULL;
  weir_debug_place place = {0};
  for (size_t i = 0; i < count; i++) {
    const weir_block *block = weir_op_block(sites[i].call);
    if (!op || weir_op_block(op) != block) {
      op = weir_block_first_op(block);
      place = (weir_debug_place){0};
    }
    for (; op != sites[i].call; op = weir_op_next(op)) weir_spirv_follow_debug_place(&place, op);
    const callee_facts *facts = sites[i].facts;
    if (!sites[i].refusal) weir_spirv_mark_call_place(sites[i].call, place, facts->debug_set);
  }
}

static weir_status prepare_caller(weir_op *caller, weir_arena *arena, weir_call_site *sites,
                                  size_t count) {
  weir_constructs constructs = weir_spirv_find_constructs(arena, caller);
  for (size_t i = 0; i < count; i++) {
    sites[i].refusal = refusal_at(&sites[i], &constructs);
    if (!sites[i].refusal) sites[i].refusal = hand_on_memory_decorations(&sites[i]);
  }
  mark_places(sites, count);
  for (size_t i = 0; i < count; i++) {
    weir_op *call = sites[i].call;
    const callee_facts *facts = sites[i].facts;
    if (sites[i].refusal) continue;
    if (weir_op_results(call).count && weir_spirv_is_pinned(call) &&
        keep_non_uniform(weir_builder_after(call), weir_op_result(call, 0)) != WEIR_OK)
      return WEIR_FAILED;
    if (facts->has_blocks && weir_spirv_continue_of(weir_block_last_op(weir_op_block(call))) &&
        weir_spirv_empty_loop_header(weir_op_block(call)) != WEIR_OK)
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

static weir_status finish_caller(weir_op *caller, weir_arena *arena) {
  return hoist_variables(arena, caller);
}

const weir_inlining weir_spirv_inlining = {.build_branch = weir_spirv_build_plain_branch,
                                           .prepare_callee = prepare_callee,
                                           .prepare_caller = prepare_caller,
                                           .finish_caller = finish_caller,
                                           .inherit_facts = inherit_facts,
                                           .adapt_copy = weir_spirv_adapt_debug_info};
