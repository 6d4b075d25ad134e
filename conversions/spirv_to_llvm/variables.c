// Variables: stack memory in functions, and globals outside them.
#include "lowering.h"

/// What is allocated for a variable.
typedef struct storage {
  const weir_type *type;
  int64_t alignment; ///< 0 if the type is the converted one, and so says it.
} storage;

static weir_status find_storage(weir_builder *b, const weir_match *m, const weir_type *pointer,
                                storage *found) {
  const weir_type *pointee = weir_spirv_pointee(pointer);
  if (!pointee) return weir_no_match(b, "the variable has no type");
  *found = (storage){.type = weir_convert_type(m, pointee)};
  if (!found->type) return WEIR_NO_MATCH;
  weir_memory_layout layout = weir_memory_layout_of(m->data, (weir_spirv_view){.type = pointee});
  if (layout.size >= TOO_LARGE) return weir_no_match(b, "the variable is too large");
  if (!layout.is_native)
    *found = (storage){weir_llvm_array_type(weir_integer_type(b->context, 8), layout.size),
                       (int64_t)layout.scalar_alignment};
  return WEIR_OK;
}

/// In the entry block, since an alloca in a loop takes more stack on each turn.
static weir_value *allocate(weir_builder *b, const weir_match *m, storage memory) {
  weir_block *entry = weir_region_entry(weir_block_region(weir_op_block(m->op)));
  if (entry != weir_op_block(m->op)) weir_builder_move_before(b, weir_block_first_op(entry));
  weir_value *one = weir_llvm_constant_int(b, weir_integer_type(b->context, 32), 1);
  weir_value *address = weir_llvm_alloca(b, weir_converted_result_type(m), one, memory.type);
  if (memory.alignment) weir_llvm_alloca_set_alignment(weir_value_op(address), memory.alignment);
  weir_builder_move_before(b, m->op);
  return address;
}

static weir_status lower_variable(weir_builder *b, const weir_match *m) {
  const weir_type *pointer = type_of(weir_op_result(m->op, 0));
  storage memory;
  if (find_storage(b, m, pointer, &memory) != WEIR_OK) return WEIR_NO_MATCH;
  weir_place place = {.address = allocate(b, m, memory),
                      .view = {.type = weir_spirv_pointee(pointer)}};
  place.alignment = memory.alignment ? (uint64_t)memory.alignment : TOO_LARGE;
  if (m->operands.count)
    weir_store_place(b, m, &place, m->operands.at[0], (weir_spirv_memory_operands){0});
  return weir_replace(b, m->op, place.address);
}

// ---- Globals

static bool is_read_only(weir_spirv_storage_class storage_class) {
  return storage_class == WEIR_SPIRV_STORAGE_CLASS_INPUT ||
         storage_class == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT ||
         storage_class == WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT;
}

static bool belongs_to_module(weir_spirv_storage_class storage_class) {
  return storage_class == WEIR_SPIRV_STORAGE_CLASS_PRIVATE ||
         storage_class == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP ||
         storage_class == WEIR_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP;
}

/// A constant, or the symbol of a variable, or NULL for any other symbol.
static const weir_attr *resolve_initializer(const weir_op *variable, const weir_attr *initializer) {
  if (!weir_attr_is(initializer, &weir_symbol_attr_def)) return weir_spirv_typed_value(initializer);
  const weir_op *source = weir_symbol_lookup(variable, initializer);
  if (weir_op_is(source, &weir_spirv_global_constant_op)) return weir_op_attr(source, "value");
  bool is_variable = weir_op_is(source, &weir_spirv_global_variable_op) ||
                     weir_op_is(source, &weir_llvm_global_op);
  return is_variable ? initializer : NULL;
}

static weir_status find_initial_value(weir_builder *b, const weir_match *m, storage memory,
                                      const weir_attr **value) {
  const weir_attr *initializer = weir_op_attr(m->op, "initializer");
  if (!initializer) return WEIR_OK;
  *value = resolve_initializer(m->op, initializer);
  if (!*value) return weir_refuse_spec_constant(b, initializer);
  if (weir_attr_is(*value, &weir_symbol_attr_def) && !weir_llvm_is_ptr(memory.type))
    return weir_no_match(b, "its initializer is a variable, but it does not hold a pointer");
  if (memory.alignment && !weir_attr_is(*value, &weir_spirv_null_attr_def))
    return weir_no_match(b, "with this explicit layout, its initializer can only be null");
  return WEIR_OK;
}

static void initialize(weir_builder *b, const weir_match *m, weir_op *global,
                       const weir_attr *value) {
  const weir_type *type = weir_llvm_global_global_type(global);
  const weir_type *pointee = weir_spirv_pointee(weir_spirv_symbol_type(m->op));
  weir_start_initializer(b, global);
  weir_value *initial = weir_attr_is(value, &weir_symbol_attr_def)
                            ? weir_llvm_addressof(b, type, value)
                        : weir_attr_is(value, &weir_spirv_null_attr_def)
                            ? weir_llvm_zero(b, type)
                            : weir_build_spirv_constant(b, m, value, pointee, type);
  weir_llvm_return(b, initial);
}

static weir_status lower_global(weir_builder *b, const weir_match *m) {
  const weir_type *pointer = weir_spirv_symbol_type(m->op),
                  *address = weir_convert_type(m, pointer);
  const weir_attr *value = NULL;
  storage memory;
  if (!address || find_storage(b, m, pointer, &memory) != WEIR_OK ||
      find_initial_value(b, m, memory, &value) != WEIR_OK)
    return WEIR_NO_MATCH;

  weir_spirv_storage_class storage_class = weir_spirv_pointer_storage_class(pointer);
  int64_t linkage = weir_linkage_type_of(m->op);
  if (!value && linkage >= 0 && linkage != WEIR_SPIRV_LINKAGE_TYPE_IMPORT)
    value = weir_spirv_null_attr(b->context);
  bool is_private = linkage < 0 && belongs_to_module(storage_class);
  weir_op *global = weir_llvm_global(b, weir_attr_string(weir_symbol_name(m->op)), memory.type,
                                     is_private ? WEIR_LLVM_PRIVATE : weir_llvm_linkage_for(m->op));
  if (b->status != WEIR_OK) return b->status;
  weir_llvm_global_set_addr_space(global, (int32_t)weir_llvm_address_space(address));
  weir_llvm_global_set_constant(global, is_read_only(storage_class));
  if (memory.alignment) weir_llvm_global_set_alignment(global, memory.alignment);
  weir_op_set_attr(global, "location", weir_op_attr(m->op, "location"));
  if (value) initialize(b, m, global, value);
  return weir_erase(b, m->op);
}

static weir_value *address_of_global(weir_builder *b, const weir_formula_args *in) {
  return weir_llvm_addressof(b, in->type, weir_op_attr(in->match->op, "variable"));
}

// clang-format off
const weir_patterns weir_spirv_variables_to_llvm = WEIR_PATTERNS(
    REWRITE(variable, lower_variable),
    REWRITE(global_variable, lower_global),
    FORMULA(addressof, address_of_global));
// clang-format on
