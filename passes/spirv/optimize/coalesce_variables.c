// spirv-coalesce-variables: gives two arrays or structs one variable if one is a copy of the other.
//
// Front ends copy an aggregate in and out at each call, and those copies outlive inlining. This is
// register coalescing (Chaitin et al., 1981) on variables: two interfere if one is written while
// the other is live, other than by a copy between them, and those that do not are merged.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/ir.h>
#include <weir/internal/spirv_optimize.h>
#include <weir/internal/spirv_semantics.h>

// Liveness and interference are quadratic at worst. Past this many steps the copies stay.
enum { BASE_STEP_LIMIT = 1 << 20, STEPS_FOR_EACH_ACCESS = 64 };

typedef struct variable variable;
typedef WEIR_VECTOR(variable *) variable_vector;

struct variable {
  weir_op *op;
  variable *leader; // NULL unless it has been merged into another.
  variable_vector interfering;
  weir_block_vector read_on_entry, overwritten_in;
  const weir_block *last_overwritten_in;
  size_t last_write; // As a position in the function.
  size_t live_index; // Its place in the live set, plus 1.
  bool is_copied, is_merged;
};

typedef enum access_kind { READ, WRITE_PART, WRITE_ALL, DISCARD } access_kind;

typedef struct access {
  access_kind kind;
  variable *variable;
  variable *source; // Of a copy.
  weir_op *op;
} access;

typedef struct block_facts {
  size_t first_access, access_count;
  variable_vector live_out;
  const variable *stops, *leaves; // Marks of the variable whose liveness is being found.
} block_facts;

typedef struct coalescer {
  weir_arena *arena;
  weir_region *body;
  variable_vector variables;
  weir_id_map variable_of_pointer, position_of_load, blocks;
  WEIR_VECTOR(access) accesses;
  size_t steps;
} coalescer;

static bool is_aggregate(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_struct_type_def);
}

static bool is_past_limit(const coalescer *c) {
  return c->steps > BASE_STEP_LIMIT + STEPS_FOR_EACH_ACCESS * c->accesses.count;
}

// ---- Block arguments

static weir_value *passed_for(const weir_value *arg, const weir_edge *edge) {
  return weir_op_successor(weir_edge_op(edge), weir_edge_index(edge))
      .args.at[weir_value_index(arg)];
}

static bool belongs_in_memory(weir_arena *arena, const weir_value *arg) {
  if (!is_aggregate(weir_value_type(arg))) return false;
  bool is_wanted = !weir_spirv_fits_in_value(weir_value_type(arg));
  weir_map passed = {0};
  weir_for_each_edge (edge, weir_value_block(arg)) {
    void **value = weir_map_slot(arena, &passed, WEIR_KEY(weir_edge_op(edge)));
    if (*value && *value != passed_for(arg, edge)) return false;
    *value = passed_for(arg, edge);
    const weir_op *load = weir_value_op(*value);
    is_wanted |= weir_op_is(load, &weir_spirv_load_op) &&
                 weir_op_is(weir_value_op(weir_op_operand(load, 0)), &weir_spirv_variable_op);
  }
  return is_wanted;
}

// An aggregate that goes from memory through a block argument is a copy like any other.
static weir_status demote_args(const coalescer *c, weir_block *block) {
  weir_values args = weir_block_args(block);
  bool *is_demoted = NULL;
  for (size_t i = 0; i < args.count; i++) {
    if (!belongs_in_memory(c->arena, args.at[i])) continue;
    weir_builder b = weir_builder_before(weir_block_first_op(weir_region_entry(c->body)));
    weir_value *memory = weir_spirv_build_variable(&b, weir_value_type(args.at[i]), NULL);
    weir_for_each_edge (edge, block) {
      weir_builder_move_before(&b, weir_edge_op(edge));
      weir_spirv_store(&b, memory, passed_for(args.at[i], edge));
    }
    weir_builder_move_before(&b, weir_block_first_op(block));
    weir_value *loaded = weir_spirv_load(&b, memory);
    if (b.status != WEIR_OK) return b.status;
    weir_value_replace_uses(args.at[i], loaded);
    if (!is_demoted) is_demoted = WEIR_NEW(c->arena, bool, args.count);
    is_demoted[i] = true;
  }
  if (is_demoted) weir_block_erase_args(block, is_demoted);
  return WEIR_OK;
}

// ---- Accesses

static void add_if_only_accessed(coalescer *c, weir_op *op) {
  weir_value_vector pointers = {0};
  weir_push(c->arena, &pointers, weir_op_result(op, 0));
  for (size_t i = 0; i < pointers.count; i++) {
    weir_for_each_use (use, pointers.at[i]) {
      const weir_op *user = weir_use_op(use);
      if (weir_block_region(weir_op_block(user)) != c->body) return;
      if (weir_spirv_is_access_chain(user)) weir_push(c->arena, &pointers, weir_op_result(user, 0));
      else if (weir_spirv_is_address_use(use) ? weir_spirv_is_volatile(user)
                                              : weir_spirv_debug_instruction(user) < 0)
        return;
    }
  }
  variable *added = WEIR_NEW(c->arena, variable, 1);
  added->op = op;
  weir_push(c->arena, &c->variables, added);
  for (size_t i = 0; i < pointers.count; i++)
    weir_id_map_put(c->arena, &c->variable_of_pointer, weir_value_id(pointers.at[i]), added);
}

static variable *variable_at(const coalescer *c, const weir_op *op, size_t operand) {
  return weir_id_map_get(&c->variable_of_pointer, weir_value_id(weir_op_operand(op, operand)));
}

static variable *whole_variable_at(const coalescer *c, const weir_op *op, size_t operand) {
  variable *found = variable_at(c, op, operand);
  return found && weir_value_op(weir_op_operand(op, operand)) == found->op ? found : NULL;
}

static void note_read(coalescer *c, variable *read, weir_op *op) {
  if (!read) return;
  weir_push(c->arena, &c->accesses, (access){READ, read, NULL, op});
  if (read->last_overwritten_in != weir_op_block(op))
    weir_push(c->arena, &read->read_on_entry, weir_op_block(op));
}

// The variable that still holds all that is stored.
static variable *source_of(const coalescer *c, const weir_op *write) {
  if (weir_op_is(write, &weir_spirv_copy_memory_op)) return whole_variable_at(c, write, 1);
  const weir_op *load = weir_value_op(weir_op_operand(write, 1));
  if (!weir_op_is(load, &weir_spirv_load_op) || weir_op_block(load) != weir_op_block(write))
    return NULL;
  variable *source = whole_variable_at(c, load, 0);
  const size_t *position = weir_id_map_get(&c->position_of_load, weir_op_id(load));
  return source && position && source->last_write < *position ? source : NULL;
}

static void note_write(coalescer *c, weir_op *op) {
  access write = {WRITE_PART, variable_at(c, op, 0), NULL, op};
  if (!write.variable) return;
  if (whole_variable_at(c, op, 0)) {
    bool is_undefined = weir_op_is(weir_value_op(weir_op_operand(op, 1)), &weir_spirv_undef_op);
    write.kind = is_undefined ? DISCARD : WRITE_ALL;
    write.source = source_of(c, op);
    note_read(c, write.source, op);
    if (write.source) write.source->is_copied = write.variable->is_copied = true;
    write.variable->last_overwritten_in = weir_op_block(op);
    weir_push(c->arena, &write.variable->overwritten_in, weir_op_block(op));
  }
  weir_push(c->arena, &c->accesses, write);
  write.variable->last_write = c->accesses.count;
}

static void note_accesses(coalescer *c, const weir_block *block) {
  block_facts *facts = WEIR_NEW(c->arena, block_facts, 1);
  weir_id_map_put(c->arena, &c->blocks, weir_block_id(block), facts);
  facts->first_access = c->accesses.count;
  weir_for_each_op (op, block) {
    if (weir_op_is(op, &weir_spirv_load_op) && variable_at(c, op, 0)) {
      if (!weir_value_first_use(weir_op_result(op, 0))) {
        weir_op_erase(op);
        continue;
      }
      note_read(c, variable_at(c, op, 0), op);
      weir_id_map_put(c->arena, &c->position_of_load, weir_op_id(op),
                      weir_arena_copy(c->arena, &c->accesses.count, 1, sizeof(size_t)));
    } else if (weir_op_is(op, &weir_spirv_copy_memory_op)) {
      note_read(c, variable_at(c, op, 1), op);
      note_write(c, op);
    } else if (weir_op_is(op, &weir_spirv_store_op)) {
      note_write(c, op);
    }
  }
  facts->access_count = c->accesses.count - facts->first_access;
}

// ---- Interference

static block_facts *facts_of(const coalescer *c, const weir_block *block) {
  return weir_id_map_get(&c->blocks, weir_block_id(block));
}

static void find_liveness(coalescer *c, variable *v) {
  for (size_t i = 0; i < v->overwritten_in.count; i++)
    facts_of(c, v->overwritten_in.at[i])->stops = v;
  while (v->read_on_entry.count && !is_past_limit(c)) {
    const weir_block *block = weir_pop(&v->read_on_entry);
    weir_for_each_edge (edge, block) {
      weir_block *source = weir_op_block(weir_edge_op(edge));
      block_facts *facts = facts_of(c, source);
      c->steps++;
      if (facts->leaves == v) continue;
      facts->leaves = v;
      weir_push(c->arena, &facts->live_out, v);
      if (facts->stops != v) weir_push(c->arena, &v->read_on_entry, source);
    }
  }
}

static void find_interference(coalescer *c, block_facts *facts) {
  variable_vector *live = &facts->live_out;
  for (size_t i = 0; i < live->count; i++) live->at[i]->live_index = i + 1;
  for (size_t i = facts->access_count; i-- > 0 && !is_past_limit(c);) {
    access a = c->accesses.at[facts->first_access + i];
    variable *v = a.variable;
    if (!v->is_copied) continue;
    if (a.kind == READ) {
      if (!v->live_index) weir_push(c->arena, live, v);
      if (!v->live_index) v->live_index = live->count;
      continue;
    }
    for (size_t j = 0; j < live->count && a.kind != DISCARD; j++, c->steps++) {
      variable *other = live->at[j];
      if (other == v || other == a.source || weir_result_type(other->op) != weir_result_type(v->op))
        continue;
      weir_push(c->arena, &v->interfering, other);
      weir_push(c->arena, &other->interfering, v);
    }
    if (a.kind == WRITE_PART || !v->live_index) continue;
    variable *last = weir_pop(live);
    live->at[v->live_index - 1] = last;
    last->live_index = v->live_index;
    v->live_index = 0;
  }
  for (size_t i = 0; i < live->count; i++) live->at[i]->live_index = 0;
}

// ---- Merging

static variable *leader_of(variable *v) {
  for (; v->leader; v = v->leader)
    if (v->leader->leader) v->leader = v->leader->leader;
  return v;
}

static bool is_relaxed(const variable *v) {
  return weir_spirv_op_decoration(v->op, WEIR_SPIRV_DECORATION_RELAXED_PRECISION);
}

static void merge_unless_interfering(coalescer *c, variable *kept, variable *other) {
  if (kept == other || weir_result_type(kept->op) != weir_result_type(other->op) ||
      is_relaxed(kept) != is_relaxed(other))
    return;
  bool has_fewer = kept->interfering.count < other->interfering.count;
  variable_vector few = (has_fewer ? kept : other)->interfering;
  variable_vector many = (has_fewer ? other : kept)->interfering;
  c->steps += few.count;
  for (size_t i = 0; i < few.count; i++)
    if (leader_of(few.at[i]) == (has_fewer ? other : kept)) return;
  for (size_t i = 0; i < few.count; i++) weir_push(c->arena, &many, few.at[i]);
  kept->interfering = many;
  other->leader = kept;
  kept->is_merged = other->is_merged = true;
}

static bool is_needless(access write) {
  if (write.source) return leader_of(write.source) == leader_of(write.variable);
  // Only promotion has a use for knowing that a variable is undefined.
  return write.kind == DISCARD &&
         (write.variable->is_merged || !weir_spirv_fits_in_value(weir_operand_type(write.op, 1)));
}

static void rewrite(const coalescer *c) {
  for (size_t i = 0; i < c->accesses.count; i++) {
    if (!is_needless(c->accesses.at[i])) continue;
    weir_op *load = weir_value_op(weir_op_operand(c->accesses.at[i].op, 1));
    weir_op_erase(c->accesses.at[i].op);
    if (weir_op_is(load, &weir_spirv_load_op) && !weir_value_first_use(weir_op_result(load, 0)))
      weir_op_erase(load);
  }
  weir_block *entry = weir_region_entry(c->body);
  for (size_t i = 0; i < c->variables.count; i++) {
    variable *v = c->variables.at[i];
    if (v->leader) {
      weir_for_each_use (use, weir_op_result(v->op, 0)) {
        if (weir_spirv_debug_instruction(weir_use_op(use)) >= 0) weir_op_erase(weir_use_op(use));
      }
      weir_value_replace_uses(weir_op_result(v->op, 0), weir_op_result(leader_of(v)->op, 0));
      weir_op_erase(v->op);
    } else if (v->is_merged && v->op != weir_block_first_op(entry)) {
      weir_op_move(v->op, entry, weir_block_first_op(entry));
    }
  }
}

static weir_status run(weir_pass *pass) {
  coalescer c = {.arena = pass->arena, .body = weir_op_region(pass->root, 0)};
  weir_block *entry = weir_region_entry(c.body);
  if (!entry) return WEIR_OK;
  weir_for_each_block (block, c.body) {
    if (block != entry && demote_args(&c, block) != WEIR_OK) return WEIR_FAILED;
  }
  weir_for_each_op (op, entry) {
    if (weir_op_is(op, &weir_spirv_variable_op) && !weir_op_operands(op).count &&
        is_aggregate(weir_spirv_pointee(weir_result_type(op))))
      add_if_only_accessed(&c, op);
  }
  if (!c.variables.count) return WEIR_OK;

  weir_for_each_block (block, c.body) note_accesses(&c, block);
  for (size_t i = 0; i < c.variables.count; i++)
    if (c.variables.at[i]->is_copied) find_liveness(&c, c.variables.at[i]);
  weir_for_each_block (block, c.body) find_interference(&c, facts_of(&c, block));
  for (size_t i = 0; i < c.accesses.count && !is_past_limit(&c); i++) {
    access a = c.accesses.at[i];
    if (a.source) merge_unless_interfering(&c, leader_of(a.source), leader_of(a.variable));
  }
  rewrite(&c);
  return WEIR_OK;
}

const weir_pass_def weir_spirv_coalesce_variables_pass = {
    .name = "spirv-coalesce-variables",
    .summary = "Removes copies between arrays and structs that can share one variable.",
    .anchor = &weir_spirv_func_op,
    .run = run,
};
