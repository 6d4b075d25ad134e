// Follows pointers and images back to all their origins, in time linear in the module.
//
// Qualifiers flow forward along a graph, and each node changes at most twice. A value that holds
// references has two nodes: one for what it refers to, and one for what the references kept in that
// memory refer to. Pointers that may alias share the second, by edges in both directions.
#include <weir/internal/ir.h>
#include <weir/internal/spirv_semantics.h>

#include "upgrade.h"

typedef struct node {
  qualifiers found;
  struct edge *edges;
} node;

typedef struct edge {
  node *to;
  struct edge *next;
} edge;

typedef struct type_facts {
  qualifiers nested;     ///< Of the members within it.
  bool holds_references; ///< It is or contains a pointer or an image.
  bool has_content;      ///< One of those points to more.
  node unknown;          ///< What a value of unknown origin may refer to.
} type_facts;

typedef struct holder {
  node target, content;
} holder;

struct weir_origins {
  weir_arena *arena;
  const weir_spirv_calls *calls;
  holder **values; ///< By weir_value_id().
  weir_map symbols, storage_classes, types;
  WEIR_VECTOR(node *) changed;
};

qualifiers weir_qualifier_of(const weir_attr *decoration) {
  weir_spirv_decoration kind = weir_spirv_decoration_kind(decoration);
  if (kind == WEIR_SPIRV_DECORATION_COHERENT) return COHERENT;
  return kind == WEIR_SPIRV_DECORATION_VOLATILE ? VOLATILE : 0;
}

static qualifiers qualifiers_in(weir_attrs decorations) {
  qualifiers found = 0;
  for (size_t i = 0; i < decorations.count; i++) found |= weir_qualifier_of(decorations.at[i]);
  return found;
}

static qualifiers op_qualifiers(const weir_op *op) {
  return weir_op_extra_attrs(op) ? qualifiers_in(weir_spirv_op_decorations(op)) : 0;
}

// ---- The graph

static void mark(weir_origins *o, node *marked, qualifiers found) {
  if (!(found & ~marked->found)) return;
  marked->found |= found;
  weir_push(o->arena, &o->changed, marked);
}

static void connect(weir_origins *o, node *from, node *to) {
  edge *added = WEIR_NEW(o->arena, edge, 1);
  *added = (edge){to, from->edges};
  from->edges = added;
}

static void unite(weir_origins *o, node *first, node *second) {
  connect(o, first, second);
  connect(o, second, first);
}

static holder *keyed_holder(weir_origins *o, weir_map *map, uint64_t key) {
  void **slot = weir_map_slot(o->arena, map, key);
  if (!*slot) *slot = WEIR_NEW(o->arena, holder, 1);
  return *slot;
}

/// A variable's address, or a function's result.
static holder *of_symbol(weir_origins *o, const weir_op *symbol) {
  return keyed_holder(o, &o->symbols, WEIR_KEY(symbol));
}

static node *any_object_in(weir_origins *o, weir_spirv_storage_class storage) {
  return &keyed_holder(o, &o->storage_classes, (uint32_t)storage)->target;
}

static holder *of_value(weir_origins *o, const weir_value *value) {
  holder **slot = &o->values[weir_value_id(value)];
  if (!*slot) *slot = WEIR_NEW(o->arena, holder, 1);
  return *slot;
}

// ---- Types

static type_facts *facts_of(weir_origins *o, const weir_type *type);

static void add_part(weir_origins *o, type_facts *whole, const weir_type *type) {
  type_facts *part = facts_of(o, type);
  whole->nested |= part->nested;
  whole->holds_references |= part->holds_references;
  whole->has_content |= part->has_content;
  if (part->holds_references) connect(o, &part->unknown, &whole->unknown);
}

/// Pointees are not entered, so this recurses no deeper than aggregates nest.
static void describe_pointer(weir_origins *o, type_facts *facts, const weir_type *type) {
  const weir_type *pointee = weir_spirv_pointee(type);
  facts->holds_references = true;
  facts->has_content = weir_spirv_points_into(type, STORAGE(FUNCTION)) ||
                       weir_spirv_points_into(type, STORAGE(PRIVATE));
  // A physical buffer has no variable: the pointer to its block is where it starts.
  if (weir_spirv_points_into(type, STORAGE(PHYSICAL_STORAGE_BUFFER)) && pointee &&
      weir_spirv_find_decoration(weir_spirv_type_decorations(pointee), WEIR_SPIRV_DECORATION_BLOCK))
    return;
  connect(o, any_object_in(o, weir_spirv_pointer_storage_class(type)), &facts->unknown);
}

static type_facts *facts_of(weir_origins *o, const weir_type *type) {
  void **slot = weir_map_slot(o->arena, &o->types, WEIR_KEY(type));
  if (*slot) return *slot;
  type_facts *facts = *slot = WEIR_NEW(o->arena, type_facts, 1);
  if (!type) return facts;
  if (weir_spirv_is_pointer(type)) describe_pointer(o, facts, type);
  else if (weir_type_is(type, &weir_spirv_image_type_def) ||
           weir_type_is(type, &weir_spirv_sampled_image_type_def)) {
    facts->holds_references = true;
    connect(o, any_object_in(o, STORAGE(UNIFORM_CONSTANT)), &facts->unknown);
  } else if (weir_type_is(type, &weir_spirv_struct_type_def)) {
    facts->nested = qualifiers_in(weir_spirv_type_decorations(type));
    for (size_t i = 0; i < weir_spirv_struct_member_types(type).count; i++) {
      weir_spirv_member member = weir_spirv_struct_member(type, i);
      facts->nested |= qualifiers_in(member.decorations);
      add_part(o, facts, member.type);
    }
  } else if (weir_spirv_is_composite(type)) add_part(o, facts, weir_spirv_element_type(type, 0));
  return facts;
}

static type_facts *value_facts(weir_origins *o, const weir_value *value) {
  return facts_of(o, weir_value_type(value));
}

static type_facts *pointee_facts(weir_origins *o, const weir_value *pointer) {
  return facts_of(o, weir_spirv_pointee(weir_value_type(pointer)));
}

// ---- Flow

static void flow(weir_origins *o, holder *from, holder *to, const type_facts *facts) {
  connect(o, &from->target, &to->target);
  if (facts->has_content) unite(o, &from->content, &to->content);
}

static void copy(weir_origins *o, const weir_value *from, const weir_value *to) {
  const type_facts *facts = value_facts(o, from);
  if (facts->holds_references) flow(o, of_value(o, from), of_value(o, to), facts);
}

static void copy_all(weir_origins *o, weir_values from, weir_values to) {
  for (size_t i = 0; i < from.count && i < to.count; i++) copy(o, from.at[i], to.at[i]);
}

static void assume_any_content(weir_origins *o, const weir_value *value) {
  if (value_facts(o, value)->has_content)
    connect(o, &pointee_facts(o, value)->unknown, &of_value(o, value)->content);
}

static void assume_any_origin(weir_origins *o, const weir_value *value) {
  if (!value_facts(o, value)->holds_references) return;
  connect(o, &value_facts(o, value)->unknown, &of_value(o, value)->target);
  assume_any_content(o, value);
}

/// A variable of the invocation's own gives its qualifiers to the references in it. What other
/// memory holds may have come from anywhere.
static void read_references(weir_origins *o, const weir_value *pointer, type_facts *read,
                            node *into) {
  if (!value_facts(o, pointer)->has_content &&
      !weir_spirv_points_into(weir_value_type(pointer), STORAGE(UNIFORM_CONSTANT))) {
    connect(o, &read->unknown, into);
    return;
  }
  connect(o, &of_value(o, pointer)->content, into);
  connect(o, &of_value(o, pointer)->target, into);
  mark(o, into, read->nested);
}

static void trace_load(weir_origins *o, const weir_value *pointer, const weir_value *loaded) {
  type_facts *facts = value_facts(o, loaded);
  read_references(o, pointer, facts, &of_value(o, loaded)->target);
  if (facts->has_content) unite(o, &of_value(o, pointer)->content, &of_value(o, loaded)->content);
}

static void trace_store(weir_origins *o, const weir_value *pointer, const weir_value *stored) {
  type_facts *facts = value_facts(o, stored);
  if (!facts->holds_references) return;
  node *content = &of_value(o, pointer)->content;
  connect(o, &of_value(o, stored)->target, content);
  if (facts->has_content) unite(o, content, &of_value(o, stored)->content);
}

static void trace_copy(weir_origins *o, const weir_value *target, const weir_value *source) {
  type_facts *facts = pointee_facts(o, source);
  if (!facts->holds_references) return;
  read_references(o, source, facts, &of_value(o, target)->content);
  if (facts->has_content) unite(o, &of_value(o, source)->content, &of_value(o, target)->content);
}

/// Those of the members that the indices from operand `first` on select.
static qualifiers path_qualifiers(weir_origins *o, weir_values operands, size_t first) {
  const weir_type *type = weir_spirv_pointee(weir_value_type(operands.at[0]));
  qualifiers found = 0;
  for (size_t i = first; i < operands.count && facts_of(o, type)->nested; i++) {
    const weir_attr *index = weir_value_constant(operands.at[i]);
    size_t member = weir_attr_is(index, &weir_integer_attr_def) ? (size_t)weir_attr_int(index) : 0;
    if (weir_type_is(type, &weir_spirv_struct_type_def)) {
      if (!index) return found | facts_of(o, type)->nested;
      found |= qualifiers_in(weir_spirv_type_decorations(type)) |
               qualifiers_in(weir_spirv_struct_member(type, member).decorations);
    }
    type = weir_spirv_element_type(type, member);
  }
  return found;
}

/// Any other op may hand on any reference that it takes. One that takes none makes its own.
static void trace_derived(weir_origins *o, const weir_op *op, const weir_value *result) {
  weir_values operands = weir_op_operands(op);
  node *target = &of_value(o, result)->target;
  bool has_source = false;
  for (size_t i = 0; i < operands.count; i++) {
    const weir_value *operand = operands.at[i];
    if (weir_op_is(weir_value_op(operand), &weir_spirv_operand_op)) // The type of an untyped chain.
      mark(o, target,
           facts_of(o, weir_attr_type(weir_spirv_operand_value(weir_value_op(operand))))->nested);
    if (!value_facts(o, operand)->holds_references) continue;
    has_source = true;
    copy(o, operand, result);
    if (weir_value_type(operand) != weir_value_type(result))
      mark(o, target, pointee_facts(o, operand)->nested);
    if (weir_spirv_points_into(weir_value_type(result), STORAGE(IMAGE)))
      connect(o, &of_value(o, operand)->content, target);
  }
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = 0; i < attrs.count; i++)
    if (weir_attr_is(attrs.at[i], &weir_type_attr_def))
      mark(o, target, facts_of(o, weir_attr_type(attrs.at[i]))->nested);
  if (!has_source) assume_any_origin(o, result);
}

static void trace_result(weir_origins *o, const weir_op *op, const weir_value *result) {
  const weir_op_def *def = weir_op_def_of(op);
  holder *own = of_value(o, result);
  weir_values operands = weir_op_operands(op);
  mark(o, &own->target, op_qualifiers(op));
  if (weir_spirv_points_into(weir_value_type(result), STORAGE(PHYSICAL_STORAGE_BUFFER))) {
    node *any = any_object_in(o, STORAGE(PHYSICAL_STORAGE_BUFFER));
    connect(o, &own->target, any);
    mark(o, any, pointee_facts(o, result)->nested);
  }
  bool has_element =
      def == &weir_spirv_ptr_access_chain_op || def == &weir_spirv_in_bounds_ptr_access_chain_op;
  if (has_element || weir_spirv_is_access_chain(op)) {
    copy(o, operands.at[0], result);
    mark(o, &own->target, path_qualifiers(o, operands, has_element ? 2 : 1));
  } else if (def == &weir_spirv_addressof_op || def == &weir_spirv_function_call_op) {
    const weir_op *symbol = weir_symbol_lookup(op, weir_op_attr_field(op, 0));
    flow(o, of_symbol(o, symbol), own, value_facts(o, result));
  } else if (def == &weir_spirv_load_op) trace_load(o, operands.at[0], result);
  else if (def == &weir_spirv_variable_op) {
    if (operands.count) trace_store(o, result, operands.at[0]);
  } else if (def != &weir_spirv_constant_op && def != &weir_spirv_undef_op &&
             !weir_op_region_count(op))
    trace_derived(o, op, result);
}

static void trace_call(weir_origins *o, const weir_op *call) {
  const weir_block *body = weir_op_body(weir_spirv_callee(call));
  weir_values arguments = weir_op_operands(call);
  if (body) {
    copy_all(o, arguments, weir_block_args(body));
    return;
  }
  for (size_t i = 0; i < arguments.count; i++) assume_any_content(o, arguments.at[i]);
  if (weir_op_results(call).count) assume_any_origin(o, weir_op_result(call, 0));
}

static void trace_op(weir_origins *o, const weir_op *function, const weir_op *op) {
  const weir_op_def *def = weir_op_def_of(op);
  weir_values results = weir_op_results(op), operands = weir_op_operands(op);
  for (size_t i = 0; i < results.count; i++)
    if (value_facts(o, results.at[i])->holds_references) trace_result(o, op, results.at[i]);
  for (size_t i = 0; i < weir_op_successor_count(op); i++) {
    weir_successor successor = weir_op_successor(op, i);
    copy_all(o, successor.args, weir_block_args(successor.block));
  }
  if (def == &weir_spirv_store_op) trace_store(o, operands.at[0], operands.at[1]);
  else if (def == &weir_spirv_copy_memory_op || def == &weir_spirv_copy_memory_sized_op)
    trace_copy(o, operands.at[0], operands.at[1]);
  else if (def == &weir_spirv_function_call_op) trace_call(o, op);
  else if (def == &weir_spirv_merge_op) copy_all(o, operands, weir_op_results(weir_op_parent(op)));
  else if (def == &weir_spirv_return_value_op)
    flow(o, of_value(o, operands.at[0]), of_symbol(o, function), value_facts(o, operands.at[0]));
}

static void trace_function(weir_origins *o, const weir_op *function) {
  if (!weir_op_body(function)) return;
  weir_values parameters = weir_block_args(weir_op_body(function));
  weir_attrs attrs = weir_attr_elements(weir_spirv_func_arg_attrs(function));
  bool has_unknown_callers = weir_op_attr(function, "linkage_attributes") ||
                             !weir_spirv_calls_to(o->calls, function).count;
  for (size_t i = 0; i < parameters.count; i++) {
    if (has_unknown_callers) assume_any_origin(o, parameters.at[i]);
    if (i < attrs.count)
      mark(o, &of_value(o, parameters.at[i])->target,
           qualifiers_in(weir_spirv_parameter_decorations(attrs.at[i])));
  }
  weir_for_each_op_within (op, function) trace_op(o, function, op);
}

static void trace_variable(weir_origins *o, const weir_op *variable) {
  const weir_type *type = weir_spirv_global_variable_type(variable);
  const weir_attr *initializer = weir_spirv_global_variable_initializer(variable);
  holder *own = of_symbol(o, variable);
  // An untyped pointer does not say which members it covers.
  qualifiers found = op_qualifiers(variable) |
                     facts_of(o, weir_attr_type(weir_op_attr(variable, "data_type")))->nested;
  type_facts *pointee = facts_of(o, weir_spirv_pointee(type));
  mark(o, &own->target, found);
  mark(o, any_object_in(o, weir_spirv_pointer_storage_class(type)), found | pointee->nested);
  if (weir_attr_is(initializer, &weir_symbol_attr_def) && pointee->holds_references) {
    holder *initial = of_symbol(o, weir_symbol_lookup(variable, initializer));
    connect(o, &initial->target, &own->content);
    unite(o, &initial->content, &own->content);
  }
}

weir_origins *weir_trace_origins(const weir_spirv_calls *calls, weir_op *module) {
  weir_origins *o = WEIR_NEW(calls->arena, weir_origins, 1);
  *o = (weir_origins){.arena = calls->arena, .calls = calls};
  o->values = WEIR_NEW(o->arena, holder *, weir_module_id_limits(weir_op_module(module)).values);
  weir_for_each_op (op, weir_op_body(module)) {
    if (weir_op_is(op, &weir_spirv_global_variable_op)) trace_variable(o, op);
    else if (weir_op_is(op, &weir_spirv_func_op)) trace_function(o, op);
  }
  while (o->changed.count) {
    const node *from = weir_pop(&o->changed);
    for (const edge *next = from->edges; next; next = next->next) mark(o, next->to, from->found);
  }
  return o;
}

qualifiers weir_access_qualifiers(weir_origins *o, const weir_value *reference) {
  return of_value(o, reference)->target.found | pointee_facts(o, reference)->nested;
}
