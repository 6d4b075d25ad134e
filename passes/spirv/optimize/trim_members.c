// spirv-trim-members: takes the members that nothing reads out of uniform buffers, push constants
// and shader records. The others keep their offsets, so the same bytes suit them.
#include <weir/analysis.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>

static const weir_type *read_only_block(const weir_op *op) {
  if (!weir_op_is(op, &weir_spirv_global_variable_op) || weir_spirv_is_root(op)) return NULL;
  const weir_type *pointer = weir_spirv_symbol_type(op), *block = weir_spirv_pointee(pointer);
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(pointer);
  bool is_read_only = storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM ||
                      storage == WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT ||
                      storage == WEIR_SPIRV_STORAGE_CLASS_SHADER_RECORD_BUFFER_KHR;
  return is_read_only && weir_type_is(block, &weir_spirv_struct_type_def) &&
                 weir_spirv_find_decoration(weir_spirv_type_decorations(block),
                                            WEIR_SPIRV_DECORATION_BLOCK)
             ? block
             : NULL;
}

static uint64_t member_of(const weir_op *chain) {
  uint64_t member = UINT64_MAX;
  if (weir_spirv_is_access_chain(chain) && weir_op_operands(chain).count > 1)
    weir_value_is_uint(weir_op_operand(chain, 1), &member);
  return member;
}

/// False unless every use picks one member.
static bool find_chains(weir_arena *arena, weir_ops users, weir_op_vector *chains) {
  for (size_t i = 0; i < users.count; i++) {
    if (weir_op_is(users.at[i], &weir_spirv_entry_point_op)) continue;
    if (!weir_op_is(users.at[i], &weir_spirv_addressof_op)) return false;
    weir_for_each_use (use, weir_op_result(users.at[i], 0)) {
      if (member_of(weir_use_op(use)) == UINT64_MAX) return false;
      weir_push(arena, chains, weir_use_op(use));
    }
  }
  return chains->count;
}

static weir_status trim(weir_pass *pass, weir_op *variable, weir_ops users) {
  const weir_type *block = read_only_block(variable);
  weir_op_vector chains = {0};
  if (!find_chains(pass->arena, users, &chains)) return WEIR_OK;
  size_t count = weir_spirv_element_count(block);
  bool *is_used = WEIR_NEW(pass->arena, bool, count);
  for (size_t i = 0; i < chains.count; i++) is_used[member_of(chains.at[i])] = true;
  int64_t *new_index = WEIR_NEW(pass->arena, int64_t, count);
  WEIR_VECTOR(weir_spirv_member) kept = {0};
  for (size_t i = 0; i < count; i++) {
    new_index[i] = (int64_t)kept.count;
    if (is_used[i]) weir_push(pass->arena, &kept, weir_spirv_struct_member(block, i));
  }
  if (kept.count == count) return WEIR_OK;

  weir_spirv_struct_body body = {
      .members = kept.at, .count = kept.count, .decorations = weir_spirv_type_decorations(block)};
  weir_spirv_type_spec pointer = weir_spirv_type_spec_of(weir_spirv_symbol_type(variable));
  pointer.element =
      weir_spirv_struct_is_identified(block)
          ? weir_spirv_named_struct_type(pass->context, weir_spirv_struct_name(block), 0, &body)
          : weir_spirv_struct_type(pass->context, &body);
  const weir_type *type = weir_spirv_type_from_spec(&pointer);
  weir_spirv_global_variable_set_type(variable, type);
  for (size_t i = 0; i < chains.count; i++) {
    weir_builder b = weir_builder_before(chains.at[i]);
    weir_op_set_operand(chains.at[i], 1,
                        weir_spirv_constant_int(&b, weir_operand_type(chains.at[i], 1),
                                                new_index[member_of(chains.at[i])]));
    if (b.status != WEIR_OK) return b.status;
  }
  for (size_t i = 0; i < users.count; i++)
    if (weir_op_is(users.at[i], &weir_spirv_addressof_op))
      weir_value_set_type(weir_op_result(users.at[i], 0), type);
  return WEIR_OK;
}

static weir_status run(weir_pass *pass) {
  if (weir_pass_bool(pass, "preserve-bindings") || weir_pass_bool(pass, "preserve-interface"))
    return WEIR_OK;
  // A block that several variables have would be written once for each.
  weir_map owners = {0};
  weir_op_vector variables = {0};
  weir_for_each_op (op, weir_op_body(pass->root)) {
    if (!read_only_block(op)) continue;
    void **owner = weir_map_slot(pass->arena, &owners, WEIR_KEY(read_only_block(op)));
    *owner = *owner ? pass->root : op;
    weir_push(pass->arena, &variables, op);
  }
  const weir_symbol_uses *uses = variables.count ? weir_pass_symbol_uses(pass, pass->root) : NULL;
  for (size_t i = 0; i < variables.count; i++) {
    weir_op *variable = variables.at[i];
    if (weir_map_get(&owners, WEIR_KEY(read_only_block(variable))) == variable &&
        trim(pass, variable, weir_symbol_users(uses, variable)) != WEIR_OK)
      return WEIR_FAILED;
  }
  return WEIR_OK;
}

const weir_pass_def weir_spirv_trim_members_pass = {
    .name = "spirv-trim-members",
    .summary = "Removes the members of read-only blocks that nothing reads.",
    .options = WEIR_OPTIONS(WEIR_PRESERVING_OPTIONS),
    .anchor = &weir_spirv_module_op,
    .run = run,
};
