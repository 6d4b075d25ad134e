// Follows every pointer into a shared binding from its variable to its uses.
#include "unify.h"
#include <weir/internal/spirv_grammar.h>

void weir_escape(weir_alias *alias, const weir_op *op, const char *reason) {
  if (!alias->escape.reason) alias->escape = (weir_obstacle){reason, op};
  alias->binding->has_escapes = true;
}

void weir_set_place(weir_unifier *unifier, weir_value *value, weir_place *place) {
  weir_place_vector *places = &unifier->places;
  size_t id = weir_value_id(value);
  weir_reserve(unifier->arena, places, id + 1);
  while (places->count <= id) places->at[places->count++] = NULL;
  places->at[id] = place;
  if (place) place->value = value;
}

static weir_place *add_place(weir_unifier *unifier, weir_value *value, const weir_place *content) {
  weir_place *place = weir_arena_copy(unifier->arena, content, 1, sizeof *place);
  weir_set_place(unifier, value, place);
  weir_push(unifier->arena, &unifier->pending, place);
  return place;
}

// ---- Access chains

static bool has_element_operand(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_ptr_access_chain_op) ||
         weir_op_is(op, &weir_spirv_in_bounds_ptr_access_chain_op);
}

bool weir_is_access_chain(const weir_op *op) {
  return weir_op_is(op, &weir_spirv_access_chain_op) || has_element_operand(op) ||
         weir_op_is(op, &weir_spirv_in_bounds_access_chain_op) ||
         weir_op_is(op, &weir_spirv_copy_object_op);
}

/// Indices are signed, whatever their type says.
static bool read_constant(const weir_value *index, uint64_t *number) {
  const weir_attr *constant = weir_value_constant(index);
  *number = (uint64_t)weir_sign_extend((uint64_t)weir_attr_int(constant),
                                       weir_bit_width(weir_value_type(index)));
  return weir_attr_is(constant, &weir_integer_attr_def) ||
         weir_attr_is(constant, &weir_spirv_null_attr_def);
}

static bool step_by(weir_place *place, weir_value *index, uint64_t stride, weir_term_fn *term,
                    void *data) {
  uint64_t number;
  if (read_constant(index, &number)) {
    place->constant += number * stride;
    return stride || !number;
  }
  place->stride_bits |= stride;
  term(data, index, stride);
  return stride != 0;
}

static bool is_non_uniform(const weir_op *op) {
  return op && weir_op_extra_attrs(op) &&
         weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_NON_UNIFORM);
}

static bool is_descriptor_array(const weir_place *place) {
  return place->view.type == place->alias->descriptors;
}

static bool enter(weir_place *place, weir_value *index, weir_term_fn *term, void *data) {
  uint64_t member = 0;
  if (is_descriptor_array(place)) {
    place->descriptor = index;
    place->is_non_uniform |= is_non_uniform(weir_value_op(index));
  } else if (weir_is_struct(place->view.type)) {
    if (!read_constant(index, &member) || member >= weir_spirv_element_count(place->view.type))
      return false;
    if (!member && !place->zero) place->zero = index;
    place->constant += weir_spirv_element_offset(place->view, member);
  } else if (!weir_spirv_is_composite(place->view.type) ||
             !step_by(place, index, weir_spirv_element_stride(place->view), term, data)) {
    return false;
  }
  place->view = weir_spirv_element_view(place->view, member);
  return true;
}

bool weir_follow_chain(weir_place *place, const weir_op *chain, weir_term_fn *term, void *data) {
  weir_values operands = weir_op_operands(chain);
  size_t next = 1;
  place->is_non_uniform |= is_non_uniform(chain);
  if (has_element_operand(chain)) {
    // On a whole buffer, the element would choose among descriptors.
    const weir_type *type = place->view.type;
    bool is_whole = type == place->alias->block || is_descriptor_array(place);
    weir_spirv_view pointer = {.type = weir_value_type(operands.at[0])};
    uint64_t stride = is_whole ? 0 : weir_spirv_element_stride(pointer);
    if (!step_by(place, operands.at[next++], stride, term, data)) return false;
  }
  for (; next < operands.count; next++)
    if (!enter(place, operands.at[next], term, data)) return false;
  return true;
}

static void note_index(void *data, weir_value *index, uint64_t stride) {
  (void)stride;
  ((weir_needs *)data)->has_wide_index |= weir_bit_width(weir_value_type(index)) > 32;
}

static void trace_chain(weir_unifier *unifier, weir_place *parent, const weir_op *chain) {
  weir_place place = *parent;
  weir_needs *needs = &parent->alias->binding->needs;
  place.parent = parent;
  place.is_merge = false;
  if (!weir_follow_chain(&place, chain, note_index, needs)) {
    weir_escape(parent->alias, chain, "the offset that an access chain adds is not known");
    return;
  }
  needs->is_non_uniform |= place.is_non_uniform;
  add_place(unifier, weir_op_result(chain, 0), &place);
}

// ---- Merges

static void trace_merge(weir_unifier *unifier, const weir_place *from, weir_value *merge) {
  weir_needs *needs = &from->alias->binding->needs;
  needs->has_merges = true;
  needs->merge_bits |= from->constant | from->stride_bits;
  if (weir_place_of(unifier, merge)) return;
  weir_place place = {
      .alias = from->alias, .view = from->view, .is_merge = true, .is_after_merge = true};
  weir_push(unifier->arena, &unifier->merges, add_place(unifier, merge, &place));
}

/// The block argument that a branch's operand goes to, or NULL.
static weir_value *receiving_argument(const weir_op *branch, size_t index) {
  weir_value *const *operand = weir_op_all_operands(branch).at + index;
  size_t low = 0, high = weir_op_successor_count(branch);
  if (!high || index < weir_op_operands(branch).count) return NULL;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    *(weir_op_successor(branch, middle).args.at <= operand ? &low : &high) = middle;
  }
  weir_successor successor = weir_op_successor(branch, low);
  return weir_block_arg(successor.block, (size_t)(operand - successor.args.at));
}

static weir_op *callee_of(const weir_op *call) {
  return weir_symbol_lookup(call, weir_op_attr(call, "callee"));
}

static weir_value *merge_behind(const weir_op *user, size_t index) {
  if (weir_op_is(user, &weir_spirv_select_op)) return weir_op_result(user, 0);
  if (!weir_op_is(user, &weir_spirv_function_call_op)) return receiving_argument(user, index);
  const weir_op *callee = callee_of(user);
  if (!callee || !weir_op_body(callee) || weir_op_attr(callee, "linkage_attributes")) return NULL;
  return weir_block_arg(weir_op_body(callee), index);
}

// ---- Uses

bool weir_is_atomic(const weir_op *op) {
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  if (!instruction || instruction->set != WEIR_SPIRV_SET_CORE) return false;
  const char *name = weir_enum_name(&weir_spirv_opcode_attr_def, instruction->opcode);
  return name && strstr(name, "Atomic") && !strstr(name, "Flag");
}

static void trace_onward(weir_unifier *unifier, const weir_place *place, const weir_op *user,
                         size_t index) {
  weir_value *merge = merge_behind(user, index);
  if (merge) trace_merge(unifier, place, merge);
  else if (weir_op_is(user, &weir_spirv_store_op))
    weir_escape(place->alias, user, "a pointer is kept in memory (--mem2reg may help)");
  else weir_escape(place->alias, user, "a pointer goes to an op that needs its type");
}

static void trace_use(weir_unifier *unifier, weir_place *place, const weir_use *use) {
  const weir_op *user = weir_use_op(use);
  size_t index = weir_use_index(use);
  if (weir_is_access_chain(user)) trace_chain(unifier, place, user);
  else if (is_descriptor_array(place))
    weir_escape(place->alias, user, "an array of buffers is used whole");
  else if (weir_op_is(user, &weir_spirv_load_op)) weir_note_access(place, user, false);
  else if (weir_op_is(user, &weir_spirv_copy_memory_op)) weir_note_access(place, user, index == 0);
  else if (weir_op_is(user, &weir_spirv_store_op) && index == 0)
    weir_note_access(place, user, true);
  else if (weir_op_is(user, &weir_spirv_array_length_op)) weir_note_length(place, user);
  else if (weir_is_atomic(user) && index == 0) weir_note_atomic(place, user);
  else trace_onward(unifier, place, user, index);
}

static void trace_address(weir_unifier *unifier, const weir_op *op) {
  weir_alias *alias = weir_map_get(&unifier->aliases, WEIR_KEY(weir_spirv_addressof_variable(op)));
  if (!alias || alias->binding->obstacle.reason) return;
  weir_value *address = weir_op_result(op, 0);
  weir_place root = {
      .alias = alias, .view = {.type = weir_spirv_pointee(alias->pointer_type)}, .base = address};
  add_place(unifier, address, &root);
  weir_alias_group *binding = alias->binding;
  if (!binding->used) binding->used = alias;
  binding->uses_several_types |= alias->pointer_type != binding->used->pointer_type;
  alias->is_used = true;
  while (unifier->pending.count) {
    weir_place *place = weir_pop(&unifier->pending);
    if (!alias->block) continue;
    weir_for_each_use (use, place->value) trace_use(unifier, place, use);
  }
}

static void note_call(weir_unifier *unifier, weir_op *call) {
  void **slot = weir_map_slot(unifier->arena, &unifier->calls, WEIR_KEY(callee_of(call)));
  if (!*slot) *slot = WEIR_NEW(unifier->arena, weir_op_vector, 1);
  weir_push(unifier->arena, (weir_op_vector *)*slot, call);
}

void weir_trace_pointers(weir_unifier *unifier) {
  weir_id_limits limits = weir_module_id_limits(weir_op_module(unifier->module));
  unifier->first_new_op = limits.ops;
  weir_for_each_op_within (op, unifier->module) {
    const weir_op_def *def = weir_op_def_of(op);
    if (def == &weir_spirv_addressof_op) trace_address(unifier, op);
    else if (def == &weir_spirv_function_call_op) note_call(unifier, op);
    else if (def == &weir_spirv_operand_op) weir_push(unifier->arena, &unifier->symbol_users, op);
  }
}
