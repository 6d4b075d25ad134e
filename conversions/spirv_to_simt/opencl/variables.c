// The memory that only OpenCL has: arguments, constant variables and program-scope variables.
//
// The last two are globals. An address in an initializer becomes a relocation between its bytes.
#include "opencl/opencl.h"

static weir_status lower_argument(weir_builder *b, const weir_match *m) {
  const weir_attr *number = weir_op_attr(m->op, WEIR_ARGUMENT_ATTR);
  weir_lowering *lowering = m->data;
  if (!number || (uint64_t)weir_attr_int(number) >= lowering->bindings.count)
    return weir_no_match(b, "it is not an argument");
  weir_simt_binding *binding = lowering->bindings.at[weir_attr_int(number)];
  const weir_type *type = weir_result_type(m->op);
  if (binding->slot.kind != WEIR_SLOT_LOCAL)
    return weir_replace_with_pointer(b, m, weir_pointer_to_binding(b, lowering, type, binding));
  binding->slot.used = true;
  uint64_t size = WEIR_MAX(binding->slot.size, 1);
  weir_pointer pointer = weir_allocate_variable(b, m, m->op, WEIR_KEY(binding), size);
  pointer.binding = binding;
  return weir_replace_with_pointer(b, m, pointer);
}

// ---- Initializers

/// The address `addend` bytes into `variable`, or without one that number.
typedef struct relocation {
  const weir_op *variable;
  uint64_t addend;
  uint64_t offset; ///< Where the initializer holds it.
} relocation;

typedef struct linker {
  weir_builder *b;
  weir_lowering *lowering;
  WEIR_VECTOR(const weir_op *) pending; ///< Their globals have no value yet.
  char *bytes;                          ///< Of the variable in hand, as are these.
  WEIR_VECTOR(relocation) relocations;
} linker;

static const weir_op *named_by(const linker *l, const weir_attr *operand) {
  if (!weir_attr_is(operand, &weir_symbol_attr_def)) return NULL;
  return weir_symbol_lookup(l->lowering->module, operand);
}

/// NULL unless the operand is a constant with no address in it.
static const weir_attr *plain_value(const linker *l, const weir_attr *operand) {
  const weir_op *symbol = named_by(l, operand);
  if (symbol) return weir_constant_of_symbol(symbol);
  return weir_spirv_typed_value(operand) ? weir_spirv_typed_value(operand) : operand;
}

static bool add_index(const linker *l, const weir_attr *index, weir_spirv_view *view,
                      relocation *address) {
  const weir_attr *value = plain_value(l, index);
  if (!value || !weir_spirv_is_composite(view->type)) return false;
  int64_t number =
      weir_attr_is(value, &weir_integer_attr_def)
          ? weir_sign_extend((uint64_t)weir_attr_int(value), weir_bit_width(weir_attr_type(value)))
          : 0;
  if (!weir_spirv_element_type(view->type, (size_t)number)) return false;
  address->addend += weir_spirv_element_offset(*view, (size_t)number);
  *view = weir_spirv_element_view(*view, (size_t)number);
  return true;
}

/// False if a linker could not work the operand out.
static bool find_address(const linker *l, const weir_attr *operand, relocation *address) {
  for (int depth = 0; depth < WEIR_MAX_NESTING; depth++) {
    const weir_op *symbol = named_by(l, operand);
    const weir_attr *value = plain_value(l, operand);
    if (weir_op_is(symbol, &weir_spirv_global_variable_op)) address->variable = symbol;
    if (weir_attr_is(value, &weir_integer_attr_def))
      address->addend += (uint64_t)weir_attr_int(value);
    if (value || address->variable) return true;

    weir_constant_expression expression = weir_constant_expression_of(symbol);
    if (!expression.arguments.count) return false;
    operand = expression.arguments.at[0];
    const weir_type *base = named_by(l, operand) ? weir_spirv_symbol_type(named_by(l, operand))
                                                 : weir_spirv_typed_type(operand);
    weir_spirv_view view = {.type = base ? weir_spirv_pointee(base) : NULL};
    switch (expression.opcode) {
    case WEIR_SPIRV_OPCODE_PTR_ACCESS_CHAIN:
    case WEIR_SPIRV_OPCODE_IN_BOUNDS_PTR_ACCESS_CHAIN:
      if (view.type) view.type = weir_spirv_runtime_array_type(view.type, 0);
      break;
    case WEIR_SPIRV_OPCODE_IADD: // As a step over bytes.
      view.type = weir_spirv_runtime_array_type(weir_int_type(l->b, 8), 0);
      break;
    case WEIR_SPIRV_OPCODE_ACCESS_CHAIN:
    case WEIR_SPIRV_OPCODE_IN_BOUNDS_ACCESS_CHAIN:
    case WEIR_SPIRV_OPCODE_BITCAST:
    case WEIR_SPIRV_OPCODE_CONVERT_PTR_TO_U:
    case WEIR_SPIRV_OPCODE_CONVERT_U_TO_PTR:
    case WEIR_SPIRV_OPCODE_PTR_CAST_TO_GENERIC:
    case WEIR_SPIRV_OPCODE_GENERIC_CAST_TO_PTR: break;
    default: return false;
    }
    if (weir_spirv_layout_of((weir_spirv_view){.type = weir_spirv_symbol_type(symbol)}).size != 8)
      return false;
    for (size_t i = 1; i < expression.arguments.count; i++)
      if (!view.type || !add_index(l, expression.arguments.at[i], &view, address)) return false;
  }
  return false;
}

static bool write_operand(linker *l, uint64_t offset, weir_spirv_view view,
                          const weir_attr *operand) {
  const weir_attr *value = plain_value(l, operand);
  if (value) {
    weir_write_constant(l->bytes + offset, view, value);
    return true;
  }
  if (!weir_spirv_is_composite(view.type)) {
    relocation address = {.offset = offset};
    size_t count = l->relocations.count;
    if (weir_spirv_layout_of(view).size != 8 || !find_address(l, operand, &address) ||
        (count && offset < l->relocations.at[count - 1].offset + 8))
      return false;
    weir_push(l->lowering->arena, &l->relocations, address);
    return true;
  }
  weir_constant_expression parts = weir_constant_expression_of(named_by(l, operand));
  size_t count = weir_spirv_element_count(view.type);
  bool repeats = parts.opcode == WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT_REPLICATE_EXT;
  if ((!repeats && parts.opcode != WEIR_SPIRV_OPCODE_COMPOSITE_CONSTRUCT) ||
      parts.arguments.count != (repeats ? 1 : count))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!write_operand(l, offset + weir_spirv_element_offset(view, i),
                       weir_spirv_element_view(view, i), parts.arguments.at[repeats ? 0 : i]))
      return false;
  return true;
}

// ---- Globals

static bool is_in_program_scope(const weir_type *type) {
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(type);
  return weir_spirv_pointee(type) && (storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT ||
                                      storage == WEIR_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP);
}

static bool is_constant(const weir_type *type) {
  return weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT;
}

/// NULL after an error.
static weir_op *global_for(linker *l, const weir_op *variable) {
  weir_op *global = weir_map_get(l->lowering->program_variables, WEIR_KEY(variable));
  const weir_type *type = weir_spirv_symbol_type(variable);
  if (global) return global;
  if (weir_linkage_type_of(variable) == WEIR_SPIRV_LINKAGE_TYPE_IMPORT ||
      !is_in_program_scope(type))
    weir_builder_fail(l->b, "the variable %s is not defined in this module",
                      weir_attr_text(weir_symbol_name(variable)));
  uint64_t size = WEIR_MIN(weir_variable_size(type), WEIR_MAX_TABLE_BYTES);
  global = l->b->status ? NULL : weir_define_table(l->b, l->lowering, (weir_string){NULL, size});
  if (!global) return NULL;
  weir_llvm_global_set_constant(global, is_constant(type));
  weir_llvm_global_set_alignment(global, (int64_t)weir_alignment_of(l->b, variable, type));
  weir_map_put(l->lowering->arena, l->lowering->program_variables, WEIR_KEY(variable), global);
  weir_push(l->lowering->arena, &l->pending, variable);
  return global;
}

/// The bytes from `start` to `end`, with relocations from number `first` to `last` among them. It
/// is a balanced tree of packed structs, since LLVM copies a constant for each member that it gets.
static weir_value *build_contents(linker *l, weir_builder *b, uint64_t start, uint64_t end,
                                  size_t first, size_t last) {
  if (first == last)
    return weir_llvm_constant(
        b, weir_llvm_array_type(weir_int_type(b, 8), end - start),
        weir_string_attr(b->context, (weir_string){l->bytes + start, end - start}));
  size_t middle = (first + last) / 2;
  relocation address = l->relocations.at[middle];
  const weir_op *target = address.variable ? global_for(l, address.variable) : NULL;
  weir_value *parts[3];
  parts[0] = build_contents(l, b, start, address.offset, first, middle);
  parts[1] = weir_llvm_i64(b, (int64_t)address.addend);
  if (target) parts[1] = weir_llvm_byte_offset(b, weir_table_address(b, target), parts[1]);
  parts[2] = build_contents(l, b, address.offset + 8, end, middle + 1, last);
  if (b->status) return parts[2];
  weir_types types =
      WEIR_TYPES(weir_value_type(parts[0]), weir_value_type(parts[1]), weir_value_type(parts[2]));
  return weir_llvm_compose(b, weir_llvm_struct_type(b->context, types, true),
                           (weir_values){parts, 3});
}

static void initialize(linker *l, const weir_op *variable) {
  const weir_type *type = weir_spirv_symbol_type(variable);
  const weir_attr *initializer = weir_op_attr(variable, "initializer");
  weir_op *global = global_for(l, variable);
  l->bytes = weir_take_table_bytes(l->b, l->lowering, type);
  l->relocations.count = 0;
  if (l->bytes && initializer &&
      !write_operand(l, 0, weir_pointer_to(type, NULL, NULL).view, initializer))
    weir_builder_fail(l->b, "the initializer of %s is more than numbers and addresses of variables",
                      weir_attr_text(weir_symbol_name(variable)));
  if (l->b->status) return;
  weir_string bytes = {l->bytes, weir_variable_size(type)};
  if (!l->relocations.count) {
    weir_llvm_global_set_value(global, weir_string_attr(l->b->context, bytes));
    return;
  }
  weir_builder inside =
      weir_builder_at_end(weir_block_create(weir_op_region(global, 0), NULL), l->b->location);
  weir_value *contents = build_contents(l, &inside, 0, bytes.count, 0, l->relocations.count);
  weir_llvm_return(&inside, contents);
  if (inside.status) l->b->status = inside.status;
  else weir_llvm_global_set_global_type(global, weir_value_type(contents));
}

static weir_status lower_program_variable(weir_builder *b, const weir_match *m) {
  const weir_type *type = weir_result_type(m->op);
  const weir_op *variable = weir_addressed_variable(m);
  if (!variable || !is_in_program_scope(type))
    return weir_no_match(b, "it is not a variable of the whole program");
  linker l = {.b = b, .lowering = m->data};
  weir_op *global = global_for(&l, variable);
  while (l.pending.count && !b->status) initialize(&l, weir_pop(&l.pending));
  if (b->status) return b->status;
  weir_pointer pointer = weir_pointer_to(type, weir_table_address(b, global), NULL);
  pointer.size = weir_llvm_i64(b, (int64_t)weir_spirv_layout_of(pointer.view).size);
  pointer.is_table = is_constant(type);
  return weir_replace_with_pointer(b, m, pointer);
}

const weir_patterns weir_opencl_variable_patterns =
    WEIR_PATTERNS({.root = &weir_spirv_addressof_op, .rewrite = lower_argument},
                  {.root = &weir_spirv_addressof_op, .rewrite = lower_program_variable});
