// Traces a value backward, through memory too, along every route at once.
//
// It is a search over questions of the form "what is this part of that value or variable?". Every
// route must end at the same part of the same input. So one answer holds for all the questions of a
// search, and later searches stop where they meet one.
//
// A run-time index in the answer needs no check of its own. If it could change between a copy and
// the consumer, some route would reach the consumer from its first definition, and disagree.
#include "resolve.h"

typedef struct question {
  weir_value *value;
  weir_op *variable; ///< Instead of `value`: as it is in `block` ahead of `before`, or at its end.
  weir_block *block;
  weir_op *before;
  const weir_path *path;
  /// Whether each write so far dominates its reader. A whole word, since questions are hashed.
  uintptr_t is_direct;
} question;

typedef struct visit {
  question asked;
  const weir_trace *trace; ///< Of the search that came here last.
  unsigned search;
  size_t copies; ///< On the way from the consumer.
  bool is_open;
} visit;

typedef struct task {
  question asked;
  const weir_op *via;
  size_t copies;
  visit *closes; ///< Instead of asking.
} task;

typedef struct search {
  weir_resolver *r;
  weir_trace *trace;
  WEIR_VECTOR(task) tasks;
  task current;
} search;

static void stop(search *s, const weir_op *obstacle, const char *reason) {
  if (!s->trace->reason) *s->trace = (weir_trace){.obstacle = obstacle, .reason = reason};
}

bool weir_is_same_input(weir_place first, weir_place second) {
  const weir_op *variable = weir_spirv_variable_of(first.base);
  return first.path == second.path &&
         (variable ? variable == weir_spirv_variable_of(second.base) : first.base == second.base);
}

static void arrive(search *s, weir_place input, const weir_op *via) {
  if (s->trace->input.base && !weir_is_same_input(s->trace->input, input))
    stop(s, via, "this supplies one input, and another route supplies a different one");
  if (!s->trace->reason) s->trace->input = input;
}

static void ask(search *s, question asked, const weir_op *via, bool is_copy) {
  weir_push(s->r->arena, &s->tasks, (task){asked, via, s->current.copies + is_copy, NULL});
}

static void ask_value(search *s, weir_value *value, const weir_path *path, const weir_op *via) {
  ask(s, (question){.value = value, .path = path, .is_direct = s->current.asked.is_direct}, via,
      true);
}

static void ask_pointee(search *s, weir_value *pointer, const weir_path *path, weir_op *reader) {
  weir_place place = weir_split_pointer(s->r, pointer, path);
  weir_op *variable = weir_spirv_variable_of(place.base);
  if (weir_points_into(pointer, WEIR_SPIRV_STORAGE_CLASS_INPUT)) arrive(s, place, reader);
  else if (!weir_points_into(pointer, WEIR_SPIRV_STORAGE_CLASS_FUNCTION) &&
           !weir_points_into(pointer, WEIR_SPIRV_STORAGE_CLASS_PRIVATE))
    stop(s, reader, "this reads memory that is neither an input nor a local copy");
  else if (variable)
    ask(s,
        (question){NULL, variable, weir_op_block(reader), reader, place.path,
                   s->current.asked.is_direct},
        reader, true);
  else if (weir_value_op(place.base))
    stop(s, weir_value_op(place.base), "the pointer is computed here");
  else
    stop(s, weir_block_parent(weir_value_block(place.base)),
         "the pointer is a parameter or a block argument; inline the function first");
}

static const weir_dominance *dominance_of(weir_resolver *r, const weir_block *block) {
  const weir_region *region = weir_block_region(block);
  void **slot = weir_map_slot(r->arena, &r->dominance, WEIR_KEY(region));
  if (!*slot) *slot = (void *)weir_dominance_compute(r->arena, region);
  return *slot;
}

/// Routes that never run do not count, except in code that never runs itself.
static bool can_be_taken(weir_resolver *r, const weir_op *branch, const weir_block *to) {
  const weir_dominance *dominance = dominance_of(r, to);
  return weir_block_is_reachable(dominance, weir_op_block(branch)) ||
         !weir_block_is_reachable(dominance, to);
}

// ---- Memory

static void ask_earlier(search *s, weir_block *block, weir_op *before, bool dominates) {
  question asked = s->current.asked;
  asked.block = block;
  asked.before = before;
  asked.is_direct &= dominates;
  ask(s, asked, s->current.via, false);
}

static void ask_predecessors(search *s, weir_block *block) {
  weir_op *parent = weir_block_parent(block);
  if (block == weir_region_entry(weir_block_region(block))) {
    if (weir_op_has_trait(parent, WEIR_ISOLATED))
      stop(s, s->current.asked.variable, "on some route, nothing in the function writes to this");
    else ask_earlier(s, weir_op_block(parent), parent, true);
  }
  const weir_block *dominator = weir_immediate_dominator(dominance_of(s->r, block), block);
  weir_for_each_edge (edge, block) {
    weir_block *from = weir_op_block(weir_edge_op(edge));
    if (can_be_taken(s->r, weir_edge_op(edge), block))
      ask_earlier(s, from, NULL, from == dominator);
  }
}

static void follow_write(search *s, weir_op *write, const weir_path *rest) {
  if (weir_op_is(write, &weir_spirv_copy_memory_op))
    ask_pointee(s, weir_op_operand(write, 1), rest, write);
  else if (weir_op_is(write, &weir_spirv_store_op))
    ask_value(s, weir_op_operand(write, 1), rest, write);
  else if (weir_op_operands(write).count) ask_value(s, weir_op_operand(write, 0), rest, write);
  else stop(s, write, "on some route, nothing in the function writes to this");
}

static void answer_memory(search *s, question asked) {
  weir_write_vector writes = weir_writes_before(s->r, asked.variable, asked.block, asked.before);
  while (writes.count) {
    weir_write write = weir_pop(&writes);
    const weir_path *rest = asked.path;
    weir_overlap overlap = weir_compare_paths(write.path, &rest, asked.is_direct);
    if (overlap == WEIR_APART) continue;
    if (weir_op_region_count(write.op))
      ask_earlier(s, weir_region_last_block(weir_op_region(write.op, 0)), NULL, false);
    else if (overlap == WEIR_CONTAINS && write.is_exact) follow_write(s, write.op, rest);
    else stop(s, write.op, "this may overwrite the copy, or a part of it");
    return;
  }
  ask_predecessors(s, asked.block);
}

// ---- Values

static void ask_alternative(search *s, weir_value *value, const weir_op *via) {
  ask(s, (question){.value = value, .path = s->current.asked.path}, via, true);
}

static void answer_argument(search *s, const weir_value *argument) {
  const weir_block *block = weir_value_block(argument);
  if (block == weir_region_entry(weir_block_region(block)))
    stop(s, weir_block_parent(block), "the value is a parameter; inline the function first");
  weir_for_each_edge (edge, block) {
    const weir_op *branch = weir_edge_op(edge);
    weir_values passed = weir_op_successor(branch, weir_edge_index(edge)).args;
    if (can_be_taken(s->r, branch, block))
      ask_alternative(s, passed.at[weir_value_index(argument)], branch);
  }
}

/// For component `position` of the scalars and vectors that are the op's operands, end to end.
static void ask_component(search *s, const weir_op *op, uint64_t position) {
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) {
    const weir_type *type = weir_value_type(operands.at[i]);
    if (position < weir_element_count(type)) {
      const weir_path *path = weir_intern_path(s->r, (weir_path){.literal = position});
      ask_value(s, operands.at[i], weir_is_vector(type) ? path : NULL, op);
      return;
    }
    position -= weir_element_count(type);
  }
  stop(s, op, "the component is undefined");
}

static void answer_construct(search *s, const weir_op *op, const weir_path *path) {
  if (!path || path->index) stop(s, op, "the value is put together here from several parts");
  else if (weir_is_vector(weir_value_type(weir_op_result(op, 0))))
    ask_component(s, op, path->literal);
  else if (path->literal >= weir_op_operands(op).count) stop(s, op, "the index is out of range");
  else ask_value(s, weir_op_operand(op, path->literal), path->rest, op);
}

static void answer_shuffle(search *s, const weir_op *op, const weir_path *path) {
  const weir_attr *components = weir_spirv_vector_shuffle_components(op);
  size_t count = weir_attr_elements(components).count;
  weir_value *first = weir_op_operand(op, 0);
  bool is_swizzle = true;
  for (size_t i = 0; i < count; i++)
    is_swizzle &= weir_spirv_word_at(components, i) < weir_element_count(weir_value_type(first));
  if (path && !path->index && path->literal < count)
    ask_component(s, op, weir_spirv_word_at(components, path->literal));
  else if (path && path->index && !path->swizzle && is_swizzle)
    ask_value(s, first,
              weir_intern_path(s->r, (weir_path){.index = path->index, .swizzle = components}), op);
  else stop(s, op, "the value is put together here from several parts");
}

static void answer_insert(search *s, const weir_op *op, const weir_path *path) {
  const weir_path *set = weir_prepend_literals(s->r, weir_spirv_composite_insert_indices(op), NULL);
  weir_overlap overlap = weir_compare_paths(set, &path, false);
  if (overlap == WEIR_MAY_OVERLAP) stop(s, op, "this may overwrite the copy, or a part of it");
  else ask_value(s, weir_op_operand(op, overlap == WEIR_APART), path, op);
}

static void answer_value(search *s, const weir_value *value, const weir_path *path) {
  weir_op *op = weir_value_op(value);
  weir_value *first = op ? weir_first_value(weir_op_operands(op)) : NULL;
  if (!op) answer_argument(s, value);
  else if (weir_op_is(op, &weir_spirv_load_op)) ask_pointee(s, first, path, op);
  else if (weir_op_is(op, &weir_spirv_copy_object_op) ||
           weir_op_is(op, &weir_spirv_copy_logical_op))
    ask_value(s, first, path, op);
  else if (weir_op_is(op, &weir_spirv_composite_extract_op))
    ask_value(s, first, weir_prepend_literals(s->r, weir_spirv_composite_extract_indices(op), path),
              op);
  else if (weir_op_is(op, &weir_spirv_vector_extract_dynamic_op))
    ask_value(s, first, weir_prepend_index(s->r, weir_op_operand(op, 1), path), op);
  else if (weir_op_is(op, &weir_spirv_composite_construct_op)) answer_construct(s, op, path);
  else if (weir_op_is(op, &weir_spirv_composite_insert_op)) answer_insert(s, op, path);
  else if (weir_op_is(op, &weir_spirv_vector_shuffle_op)) answer_shuffle(s, op, path);
  else if (weir_op_is(op, &weir_spirv_select_op))
    for (size_t i = 1; i <= 2; i++) ask_alternative(s, weir_op_operand(op, i), op);
  else if (weir_op_is(op, &weir_spirv_selection_op) || weir_op_is(op, &weir_spirv_loop_op)) {
    const weir_op *merge = weir_block_last_op(weir_region_last_block(weir_op_region(op, 0)));
    ask_alternative(s, weir_op_operand(merge, weir_value_index(value)), op);
  } else stop(s, op, "the value is computed here");
}

// ---- The search

static visit *visit_of(weir_resolver *r, question asked) {
  visit *known = weir_string_map_get(&r->traced, (weir_string){(const char *)&asked, sizeof asked});
  if (known) return known;
  known = weir_arena_copy(r->arena, &(visit){.asked = asked}, 1, sizeof *known);
  *weir_string_map_slot(r->arena, &r->traced,
                        (weir_string){(const char *)&known->asked, sizeof asked}) = known;
  return known;
}

static void perform(search *s, task next) {
  visit *here = visit_of(s->r, next.asked);
  if (here->search == s->r->trace_count) {
    // Going round a loop of blocks is harmless. Going round a loop of copies is not accepted.
    if (here->is_open && here->copies < next.copies)
      stop(s, next.via, "the value is copied in a cycle");
    return;
  }
  if (here->trace && here->trace->input.base) {
    arrive(s, here->trace->input, next.via);
    return;
  }
  *here = (visit){next.asked, s->trace, s->r->trace_count, next.copies, true};
  weir_push(s->r->arena, &s->tasks, (task){.closes = here});
  s->current = next;
  if (next.asked.variable) answer_memory(s, next.asked);
  else answer_value(s, next.asked.value, next.asked.path);
}

weir_trace weir_trace_operand(weir_resolver *r, weir_op *consumer, const weir_path *path) {
  search s = {.r = r, .trace = WEIR_NEW(r->arena, weir_trace, 1), .current.asked.is_direct = true};
  r->trace_count++;
  weir_value *operand = weir_op_operand(consumer, 0);
  if (weir_spirv_is_pointer(weir_value_type(operand))) ask_pointee(&s, operand, path, consumer);
  else ask_value(&s, operand, path, consumer);
  while (s.tasks.count && !s.trace->reason) {
    task next = weir_pop(&s.tasks);
    if (next.closes) next.closes->is_open = false;
    else perform(&s, next);
  }
  if (!s.trace->input.base) stop(&s, consumer, "no write reaches this");
  return *s.trace;
}
