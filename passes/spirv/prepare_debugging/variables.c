// Declares the variables that a debugger may ask for. The mark that does so keeps each in memory.
// Their types come later, from the layout that the memory is given.
#include "preparer.h"

#include <ctype.h>

static bool is_identifier(weir_string name) {
  for (size_t i = 0; i < name.count; i++)
    if (!isalnum((unsigned char)name.at[i]) && name.at[i] != '_') return false;
  return name.count;
}

/// Handles, logical pointers and cooperative matrices have no bytes that would mean anything.
static bool can_be_shown(weir_preparer *p, const weir_type *type) {
  static const bool answers[] = {false, true};
  const bool *known = weir_map_get(&p->shown, WEIR_KEY(type));
  if (known) return *known;
  bool can = weir_is_integer(type) || weir_is_float(type);
  if (weir_spirv_is_pointer(type)) {
    can = weir_spirv_pointer_storage_class(type) ==
              WEIR_SPIRV_STORAGE_CLASS_PHYSICAL_STORAGE_BUFFER ||
          weir_attr_int(weir_op_attr(p->module, "memory_model")) == WEIR_SPIRV_MEMORY_MODEL_OPEN_CL;
  } else if (weir_spirv_is_composite(type)) {
    can = !weir_type_is(type, &weir_spirv_cooperative_matrix_type_def);
    size_t count =
        weir_type_is(type, &weir_spirv_struct_type_def) ? weir_spirv_element_count(type) : 1;
    for (size_t i = 0; can && i < count; i++)
      can = can_be_shown(p, weir_spirv_element_type(type, i));
  }
  weir_map_put(p->arena, &p->shown, WEIR_KEY(type), &answers[can]);
  return can;
}

static bool points_to_what_can_be_shown(weir_preparer *p, const weir_type *type) {
  return weir_spirv_pointee(type) && can_be_shown(p, weir_spirv_pointee(type));
}

static weir_builder at_start(const weir_op *function) {
  return weir_builder_before(weir_block_first_op(weir_op_body(function)));
}

/// As early as can be, so that a debugger never finds a variable with no memory.
static void declare(weir_preparer *p, const weir_builder *start, weir_debug_entry variable,
                    weir_value *pointer) {
  if (!points_to_what_can_be_shown(p, weir_value_type(pointer))) return;
  weir_builder b = weir_value_op(pointer) ? weir_builder_after(weir_value_op(pointer)) : *start;
  weir_build_debug_mark(&b, weir_debug_attr(p->context, variable), pointer);
}

/// For a variable that the module has only as values.
static weir_value *declare_copy(weir_preparer *p, weir_builder *start, weir_debug_entry variable,
                                const weir_type *type) {
  if (!can_be_shown(p, type)) return NULL;
  weir_value *copy = weir_spirv_build_variable(start, type, NULL);
  declare(p, start, variable, copy);
  return copy;
}

// ---- Variables of one name

static uint32_t line_of(const weir_op *op) {
  return weir_location_position(weir_op_context(op), weir_op_location(op)).line;
}

static bool is_in_range(const weir_op *op, uint32_t first, uint32_t last) {
  return line_of(op) >= first && line_of(op) <= last;
}

/// Returns a block that reaches from the variable's first use to its last, or NULL.
static const weir_attr *enclose_uses(weir_preparer *p, const weir_op *function,
                                     const weir_op *variable) {
  size_t unseen = 0;
  weir_for_each_use (use, weir_op_result(variable, 0)) unseen++;
  weir_op_vector ops = {0};
  uint32_t first = UINT32_MAX, last = 0;
  weir_for_each_op_within (op, function) {
    weir_push(p->arena, &ops, op);
    size_t uses = 0;
    for (size_t i = 0; i < weir_op_operands(op).count; i++)
      uses += weir_value_op(weir_op_operand(op, i)) == variable;
    if (!line_of(op) || !(uses || (last && unseen))) continue;
    unseen -= uses;
    if (uses) first = WEIR_MIN(first, line_of(op));
    last = WEIR_MAX(last, line_of(op));
  }
  const weir_attr *outer = NULL, *block = NULL;
  for (size_t i = 0; i < ops.count; i++) {
    weir_location location = weir_op_location(ops.at[i]);
    if (!is_in_range(ops.at[i], first, last)) continue;
    weir_position place = weir_location_position(p->context, location);
    if (!outer) {
      outer = weir_scope_of(location);
      if (!outer || !weir_may_nest_in(outer)) return NULL;
      block = weir_debug_attr(p->context, (weir_debug_entry){.tag = WEIR_TAG_BLOCK,
                                                             .scope = outer,
                                                             .file = place.file,
                                                             .line = first,
                                                             .number = weir_op_id(variable)});
    }
    location = weir_file_location(p->context, place.file, place.line, place.column);
    weir_op_set_location(ops.at[i], weir_scoped_location(p->context, location, block));
  }
  return block;
}

typedef struct scope_names {
  weir_map seen;
  size_t blocks;
} scope_names;

/// OpName tells nothing of scopes, and older compilers give a `for` none. So a variable that
/// repeats a name gets a block of its own. NULL if it cannot.
static const weir_attr *scope_for(weir_preparer *p, scope_names *names, const weir_op *function,
                                  weir_debug_entry entry, const weir_op *variable) {
  enum { MOST_BLOCKS = 64 }; // Each costs a walk over the function.
  uint64_t name = WEIR_KEY(weir_string_attr(p->context, entry.name));
  void **seen = weir_map_slot(p->arena, &names->seen, weir_hash_mix(name, WEIR_KEY(entry.scope)));
  if (!*seen) *seen = (void *)variable;
  if (*seen == variable) return entry.scope;
  return names->blocks++ < MOST_BLOCKS ? enclose_uses(p, function, variable) : NULL;
}

// ---- From DebugDeclare and DebugValue

/// It is empty, or it is how clang names an address space: Constu, Swap, Xderef.
static bool is_plain_expression(const weir_op *expression) {
  enum { XDEREF = 6 };
  if (!weir_debug_operand(expression, 0)) return true;
  const weir_attr *last = weir_debug_operand(weir_debug_referent(expression, 2), 0);
  return last && weir_attr_int(last) == XDEREF && !weir_debug_operand(expression, 3);
}

/// Not one for a part of a variable, or for what an expression derives.
static bool describes_whole_variable(const weir_op *op) {
  int64_t number = weir_spirv_debug_instruction(op);
  return (number == WEIR_DEBUG_DECLARE || number == WEIR_DEBUG_VALUE) &&
         weir_op_operands(op).count == 3 && is_plain_expression(weir_described_by(op, 2)) &&
         !weir_op_is(weir_value_op(weir_op_operand(op, 1)), &weir_spirv_operand_op);
}

static bool declare_described(weir_preparer *p, const weir_op *function) {
  weir_builder start = at_start(function);
  weir_map copies = {0};
  scope_names names = {0};
  bool has_any = false;
  weir_for_each_op_within (op, function) {
    if (!describes_whole_variable(op)) continue;
    weir_debug_entry variable = weir_read_local_variable(p, weir_described_by(op, 0));
    if (!variable.tag) continue;
    has_any = true;
    weir_value *subject = weir_op_operand(op, 1);
    weir_builder b = weir_builder_before(op);
    if (weir_spirv_debug_instruction(op) == WEIR_DEBUG_VALUE) {
      void **copy = weir_map_slot(p->arena, &copies, (uint64_t)variable.number);
      if (!*copy) *copy = declare_copy(p, &start, variable, weir_value_type(subject));
      if (*copy && weir_spirv_pointee(weir_value_type(*copy)) == weir_value_type(subject))
        weir_spirv_store(&b, *copy, subject);
    } else if (weir_scope_of(b.location)) {
      if (weir_op_is(weir_value_op(subject), &weir_spirv_variable_op))
        variable.scope = scope_for(p, &names, function, variable, weir_value_op(subject));
      if (variable.scope) declare(p, &start, variable, subject);
    } else if (points_to_what_can_be_shown(p, weir_value_type(subject))) {
      // Each inlined copy of a function has memory of its own.
      weir_build_debug_mark(&b, weir_debug_attr(p->context, variable), subject);
    }
  }
  return has_any;
}

// ---- From OpName

static void declare_parameters(weir_preparer *p, const weir_op *function, weir_debug_entry entry) {
  weir_builder start = at_start(function);
  weir_values parameters = weir_block_args(weir_op_body(function));
  weir_attrs attrs = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  for (size_t i = 0; i < parameters.count && i < attrs.count; i++) {
    entry.name = weir_spirv_parameter_name(attrs.at[i]);
    const weir_type *type = weir_value_type(parameters.at[i]);
    if (!is_identifier(entry.name)) continue;
    if (weir_spirv_is_pointer(type) && !can_be_shown(p, type)) {
      declare(p, &start, entry, parameters.at[i]);
      continue;
    }
    weir_value *copy = declare_copy(p, &start, entry, type);
    if (copy) weir_spirv_store(&start, copy, parameters.at[i]);
  }
}

/// glslang names its own copies of arguments and of constant arrays.
static bool is_from_the_source(weir_string name) {
  return is_identifier(name) && !weir_string_equal(name, weir_str("param")) &&
         !weir_string_equal(name, weir_str("indexable"));
}

static void declare_named(weir_preparer *p, const weir_op *function) {
  const weir_attr *own = weir_scope_of(weir_op_location(function));
  weir_debug_entry entry = weir_debug_entry_of(own);
  entry.tag = WEIR_TAG_PARAMETER;
  entry.scope = own;
  weir_op_vector variables = {0};
  weir_for_each_op (op, weir_op_body(function)) {
    if (weir_op_is(op, &weir_spirv_variable_op) && is_from_the_source(weir_spirv_debug_name(op)))
      weir_push(p->arena, &variables, op);
  }
  declare_parameters(p, function, entry);
  entry.tag = WEIR_TAG_VARIABLE;
  scope_names names = {0};
  for (size_t i = 0; i < variables.count; i++) {
    entry.name = weir_spirv_debug_name(variables.at[i]);
    entry.scope = own;
    entry.scope = scope_for(p, &names, function, entry, variables.at[i]);
    if (entry.scope) declare(p, NULL, entry, weir_op_result(variables.at[i], 0));
  }
}

void weir_declare_locals(weir_preparer *p, weir_op *function) {
  if (!declare_described(p, function)) declare_named(p, function);
}

// ---- Globals

static void declare_global(weir_preparer *p, weir_builder *start, const weir_op *address,
                           const weir_op *global) {
  weir_string name = weir_spirv_debug_name(global);
  if (!points_to_what_can_be_shown(p, weir_result_type(address))) return;
  weir_debug_entry entry = {.tag = WEIR_TAG_VARIABLE,
                            .name = is_identifier(name) ? name : weir_str(""),
                            .number = weir_op_id(global)};
  weir_op *copy = weir_clone(start, address, NULL);
  weir_op_set_location(copy, start->location);
  weir_build_debug_mark(start, weir_debug_attr(p->context, entry), weir_op_result(copy, 0));
}

static bool is_only_described(const weir_op *address) {
  weir_for_each_use (use, weir_op_result(address, 0)) {
    if (weir_spirv_debug_instruction(weir_use_op(use)) < 0) return false;
  }
  return true;
}

void weir_declare_globals(weir_preparer *p, weir_op *function) {
  weir_op_vector pending = {0}, addresses = {0}, globals = {0};
  weir_map seen = {0};
  weir_push(p->arena, &pending, function);
  while (pending.count) {
    const weir_op *next = weir_pop(&pending);
    weir_for_each_op_within (op, next) {
      bool is_call = weir_op_is(op, &weir_spirv_function_call_op);
      if (!is_call && (!weir_op_is(op, &weir_spirv_addressof_op) || is_only_described(op)))
        continue;
      weir_op *symbol = weir_symbol_lookup(op, weir_op_attr(op, is_call ? "callee" : "variable"));
      if (!symbol || weir_map_get(&seen, WEIR_KEY(symbol))) continue;
      weir_map_put(p->arena, &seen, WEIR_KEY(symbol), symbol);
      weir_push(p->arena, is_call ? &pending : &globals, symbol);
      if (!is_call) weir_push(p->arena, &addresses, op);
    }
  }
  weir_builder start = at_start(function);
  start.location = weir_op_location(function);
  for (size_t i = 0; i < globals.count; i++)
    declare_global(p, &start, addresses.at[i], globals.at[i]);
}
