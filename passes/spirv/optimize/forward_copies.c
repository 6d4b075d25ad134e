// spirv-forward-copies: removes the writes to variables that no run needs.
//
// A local variable that is written once, with a copy of memory that never changes, is read from
// that memory instead. One that is written once with a constant gets it as its initializer. A
// Private or Workgroup variable that nothing reads is not written.
#include <weir/analysis.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>

enum { MAX_ROUNDS = 4 };

// All that is done with a variable.
typedef struct usage {
  weir_op_vector reads, writes;
  bool escapes; // Or is volatile.
} usage;

static void add_uses(weir_arena *arena, usage *all, weir_value *address) {
  weir_value_vector pointers = {0};
  weir_push(arena, &pointers, address);
  while (pointers.count && !all->escapes) {
    const weir_value *pointer = weir_pop(&pointers);
    weir_for_each_use (use, pointer) {
      weir_op *user = weir_use_op(use);
      if (weir_spirv_is_access_chain(user)) weir_push(arena, &pointers, weir_op_result(user, 0));
      else if (weir_spirv_debug_instruction(user) >= 0) continue;
      else if (!weir_spirv_is_address_use(use) || weir_spirv_is_volatile(user)) all->escapes = true;
      else if (weir_op_is(user, &weir_spirv_load_op) || weir_use_index(use))
        weir_push(arena, &all->reads, user);
      else weir_push(arena, &all->writes, user);
    }
  }
}

// ---- Local variables

/// The pointer whose memory `write` copies, whatever the layouts of the two, or NULL.
static weir_value *copied_memory(const weir_op *write) {
  if (weir_op_is(write, &weir_spirv_copy_memory_op))
    return weir_op_attr(write, "memory_access") ? NULL : weir_op_operand(write, 1);
  const weir_op *load = weir_value_op(weir_op_operand(write, 1));
  if (weir_op_is(load, &weir_spirv_copy_logical_op)) load = weir_value_op(weir_op_operand(load, 0));
  bool is_plain = weir_op_is(load, &weir_spirv_load_op) && !weir_spirv_is_volatile(load) &&
                  !weir_spirv_is_pinned(load) && !weir_spirv_memory_operands_of(load, 0).access;
  return is_plain ? weir_op_operand(load, 0) : NULL;
}

/// The indices from the variable to what `read` loads; false if the source's part has another type.
static bool find_path(weir_arena *arena, const weir_op *read, const weir_value *source,
                      weir_value_vector *path) {
  weir_op_vector chains = {0};
  for (weir_op *op = weir_value_op(weir_op_operand(read, 0)); weir_spirv_is_access_chain(op);
       op = weir_value_op(weir_op_operand(op, 0)))
    weir_push(arena, &chains, op);
  const weir_type *type = weir_spirv_pointee(weir_value_type(source));
  while (chains.count) {
    weir_values operands = weir_op_operands(weir_pop(&chains));
    for (size_t i = 1; type && i < operands.count; i++) {
      uint64_t index = 0;
      weir_value_is_uint(operands.at[i], &index);
      type = weir_spirv_element_type(type, index);
      weir_push(arena, path, operands.at[i]);
    }
  }
  return type == weir_result_type(read);
}

static bool precedes(const weir_dominance *dominance, const weir_op *op, const weir_op *other) {
  if (weir_op_parent(op) != weir_op_parent(other)) return false;
  if (weir_op_block(op) == weir_op_block(other)) return weir_op_is_before(op, other);
  return weir_block_dominates(dominance, weir_op_block(op), weir_op_block(other));
}

static weir_status read_source(weir_pass *pass, const usage *uses, weir_value *source) {
  const weir_op *write = uses->writes.at[0];
  const weir_dominance *dominance =
      weir_pass_dominance(pass, weir_block_region(weir_op_block(write)));
  weir_value_vector *paths = WEIR_NEW(pass->arena, weir_value_vector, uses->reads.count);
  for (size_t i = 0; i < uses->reads.count; i++) {
    const weir_op *read = uses->reads.at[i];
    if (!weir_op_is(read, &weir_spirv_load_op) || !precedes(dominance, write, read) ||
        !find_path(pass->arena, read, source, &paths[i]))
      return WEIR_OK;
  }
  for (size_t i = 0; i < uses->reads.count; i++) {
    weir_builder b = weir_builder_before(uses->reads.at[i]);
    weir_value *part = paths[i].count
                           ? weir_spirv_access_chain(&b, source, WEIR_AS(weir_values, paths[i]))
                           : source;
    if (b.status != WEIR_OK) return b.status;
    // An index into an array of descriptors is marked where it was, on the pointer.
    const weir_op *old = weir_value_op(weir_op_operand(uses->reads.at[i], 0));
    if (paths[i].count) weir_op_set_extra_attrs(weir_value_op(part), weir_op_extra_attrs(old));
    weir_op_set_operand(uses->reads.at[i], 0, part);
  }
  return WEIR_OK;
}

static weir_status forward_local(weir_pass *pass, weir_op *variable) {
  usage uses = {0};
  add_uses(pass->arena, &uses, weir_op_result(variable, 0));
  if (uses.escapes || uses.writes.count != 1 || weir_op_operands(variable).count) return WEIR_OK;
  weir_op *write = uses.writes.at[0];
  if (weir_value_op(weir_op_operand(write, 0)) != variable) return WEIR_OK;

  const weir_attr *constant = weir_value_constant(weir_op_operand(write, 1));
  if (constant && weir_op_is(write, &weir_spirv_store_op) &&
      !weir_attr_is(constant, &weir_spirv_undef_attr_def)) {
    weir_builder b = weir_builder_before(variable);
    weir_value *initializer = weir_spirv_constant(&b, weir_operand_type(write, 1), constant);
    if (b.status != WEIR_OK) return b.status;
    weir_op_set_operand_field(variable, 0, WEIR_VALUES(initializer));
    return weir_op_erase(write);
  }
  weir_value *source = copied_memory(write);
  bool is_pinned = source && weir_value_op(source) && weir_spirv_is_pinned(weir_value_op(source));
  if (!source || is_pinned || !weir_spirv_never_changes(source)) return WEIR_OK;
  return read_source(pass, &uses, source);
}

// ---- Global variables

static bool is_unseen_outside(const weir_op *variable) {
  const weir_type *type = weir_spirv_symbol_type(variable);
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(type);
  // The blocks in workgroup memory overlap, so reading one reads them all.
  return weir_spirv_pointee(type) && !weir_spirv_is_root(variable) &&
         (storage == WEIR_SPIRV_STORAGE_CLASS_PRIVATE ||
          (storage == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP &&
           !weir_spirv_find_decoration(weir_spirv_type_decorations(weir_spirv_pointee(type)),
                                       WEIR_SPIRV_DECORATION_BLOCK)));
}

/// Returns whether there were any.
static bool erase_unread_writes(weir_pass *pass, const weir_symbol_uses *symbols,
                                const weir_op *variable) {
  usage uses = {0};
  weir_ops users = weir_symbol_users(symbols, variable);
  for (size_t i = 0; i < users.count; i++) {
    if (weir_op_is(users.at[i], &weir_spirv_addressof_op))
      add_uses(pass->arena, &uses, weir_op_result(users.at[i], 0));
    else
      uses.escapes |= !weir_op_is(users.at[i], &weir_spirv_entry_point_op) &&
                      weir_spirv_debug_instruction(users.at[i]) < 0;
  }
  if (uses.escapes || uses.reads.count) return false;
  for (size_t i = 0; i < uses.writes.count; i++) {
    weir_op *load = weir_value_op(weir_op_operand(uses.writes.at[i], 1));
    weir_op_erase(uses.writes.at[i]);
    if (weir_op_is(load, &weir_spirv_load_op) && !weir_value_first_use(weir_op_result(load, 0)) &&
        !weir_spirv_is_volatile(load))
      weir_op_erase(load);
  }
  return uses.writes.count;
}

static weir_status run(weir_pass *pass) {
  weir_op_vector locals = {0}, globals = {0};
  weir_for_each_op (op, weir_op_body(pass->root)) {
    if (weir_op_is(op, &weir_spirv_global_variable_op) && is_unseen_outside(op))
      weir_push(pass->arena, &globals, op);
    if (!weir_op_is(op, &weir_spirv_func_op) || !weir_op_body(op)) continue;
    weir_for_each_op (inner, weir_op_body(op)) {
      if (weir_op_is(inner, &weir_spirv_variable_op)) weir_push(pass->arena, &locals, inner);
    }
  }
  const weir_symbol_uses *symbols = globals.count ? weir_pass_symbol_uses(pass, pass->root) : NULL;
  // A variable may be read only to be copied to one that is not.
  bool has_changed = true;
  for (int round = 0; round < MAX_ROUNDS && has_changed; round++) {
    has_changed = false;
    for (size_t i = 0; i < globals.count; i++)
      has_changed |= erase_unread_writes(pass, symbols, globals.at[i]);
  }
  for (size_t i = 0; i < locals.count; i++)
    if (forward_local(pass, locals.at[i]) != WEIR_OK) return WEIR_FAILED;
  return WEIR_OK;
}

const weir_pass_def weir_spirv_forward_copies_pass = {
    .name = "spirv-forward-copies",
    .summary =
        "Reads constant memory in place of copies of it, and drops writes that nothing reads.",
    .anchor = &weir_spirv_module_op,
    .run = run,
};
