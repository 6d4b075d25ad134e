// What is known about the memory behind a pointer: its variable, and whether it is volatile or
// never changes. Decorations on the variable, on a parameter and on each member on the way count.
#include "semantics.h"

// Code that never runs may derive a pointer from itself.
enum { MAX_DERIVATIONS = 4096 };

static bool derives_pointer(const weir_op *op) {
  return weir_spirv_is_access_chain(op) || weir_op_is(op, &weir_spirv_copy_object_op) ||
         weir_op_is(op, &weir_spirv_ptr_access_chain_op) ||
         weir_op_is(op, &weir_spirv_in_bounds_ptr_access_chain_op);
}

weir_value *weir_spirv_base_of(weir_value *pointer) {
  for (int i = 0; i < MAX_DERIVATIONS && derives_pointer(weir_value_op(pointer)); i++)
    pointer = weir_op_operand(weir_value_op(pointer), 0);
  return pointer;
}

weir_op *weir_spirv_variable_of(const weir_value *base) {
  weir_op *op = weir_value_op(base);
  if (weir_op_is(op, &weir_spirv_addressof_op))
    return weir_symbol_lookup(op, weir_spirv_addressof_variable(op));
  return weir_op_is(op, &weir_spirv_variable_op) ? op : NULL;
}

weir_attrs weir_spirv_decorations_of_parameter(const weir_value *value) {
  const weir_op *function = weir_block_parent(weir_value_block(value));
  if (weir_value_op(value) || weir_value_block(value) != weir_op_body(function))
    return (weir_attrs){0};
  weir_attrs all = weir_attr_elements(weir_op_attr(function, "arg_attrs"));
  size_t index = weir_value_index(value);
  return index < all.count ? weir_spirv_parameter_decorations(all.at[index]) : (weir_attrs){0};
}

static bool enters_decorated_member(const weir_op *chain, weir_spirv_decoration kind) {
  weir_values operands = weir_op_operands(chain);
  const weir_type *type = weir_spirv_pointee(weir_value_type(operands.at[0]));
  for (size_t i = weir_spirv_is_access_chain(chain) ? 1 : 2; type && i < operands.count; i++) {
    int64_t index = 0;
    if (weir_type_is(type, &weir_spirv_struct_type_def) &&
        weir_value_is_int(operands.at[i], &index) &&
        (uint64_t)index < weir_spirv_element_count(type) &&
        weir_spirv_find_decoration(weir_spirv_struct_member(type, (size_t)index).decorations, kind))
      return true;
    type = weir_spirv_element_type(type, (size_t)index);
  }
  return false;
}

static bool pointee_holds(const weir_value *pointer, unsigned content) {
  const weir_type *pointee = weir_spirv_pointee(weir_value_type(pointer));
  return pointee && weir_spirv_contents_of(pointee) & content;
}

/// `content` stands for a member that has this kind of decoration.
static bool is_decorated(const weir_value *pointer, weir_spirv_decoration kind, unsigned content) {
  if (pointee_holds(pointer, content)) return true;
  for (int i = 0; i < MAX_DERIVATIONS && derives_pointer(weir_value_op(pointer)); i++) {
    const weir_op *step = weir_value_op(pointer);
    pointer = weir_op_operand(step, 0);
    if (pointee_holds(pointer, content) && enters_decorated_member(step, kind)) return true;
  }
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(weir_value_type(pointer));
  // Of an image, it is the texels that the decoration is about.
  if (storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT) return false;
  const weir_op *variable = weir_spirv_variable_of(pointer);
  if (variable) return weir_spirv_op_decoration(variable, kind);
  if (weir_spirv_find_decoration(weir_spirv_decorations_of_parameter(pointer), kind)) return true;
  // A logical pointer of unknown origin may lead into any such variable.
  return storage == WEIR_SPIRV_STORAGE_CLASS_STORAGE_BUFFER ||
         storage == WEIR_SPIRV_STORAGE_CLASS_UNIFORM ||
         storage == WEIR_SPIRV_STORAGE_CLASS_WORKGROUP || storage == WEIR_SPIRV_STORAGE_CLASS_INPUT;
}

bool weir_spirv_is_volatile(const weir_op *access) {
  size_t pointers = weir_op_is(access, &weir_spirv_copy_memory_op) ? 2 : 1;
  for (size_t i = 0; i < pointers; i++)
    if (weir_spirv_memory_operands_of(access, i).access & WEIR_SPIRV_MEMORY_ACCESS_VOLATILE ||
        is_decorated(weir_op_operand(access, i), WEIR_SPIRV_DECORATION_VOLATILE,
                     WEIR_SPIRV_HOLDS_VOLATILE))
      return true;
  return false;
}

// ---- Loads

static const weir_type *without_arrays(const weir_type *type) {
  while (weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def))
    type = weir_spirv_element_type(type, 0);
  return type;
}

static bool is_uniform_buffer(const weir_value *base) {
  const weir_type *block = without_arrays(weir_spirv_pointee(weir_value_type(base)));
  return block && weir_spirv_find_decoration(weir_spirv_type_decorations(block),
                                             WEIR_SPIRV_DECORATION_BLOCK);
}

static weir_read_kind load_kind(const weir_op *load) {
  if (weir_spirv_is_volatile(load)) return WEIR_READ_VOLATILE;
  weir_value *pointer = weir_op_operand(load, 0);
  switch (weir_spirv_pointer_storage_class(weir_value_type(pointer))) {
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT:
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return WEIR_READ_INVARIANT;
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM:
    return is_uniform_buffer(weir_spirv_base_of(pointer)) ? WEIR_READ_INVARIANT : WEIR_READ_SHARED;
  // Some inputs change with an effect: a demotion, or a call to another shader.
  case WEIR_SPIRV_STORAGE_CLASS_INPUT:
  case WEIR_SPIRV_STORAGE_CLASS_FUNCTION:
  case WEIR_SPIRV_STORAGE_CLASS_PRIVATE: return WEIR_READ_PLAIN;
  default: return WEIR_READ_SHARED;
  }
}

const weir_memory_read weir_spirv_load_read = {.kind = load_kind};

bool weir_spirv_has_constant_indices(const weir_op *chain) {
  weir_values operands = weir_op_operands(chain);
  const weir_type *type = weir_spirv_pointee(weir_value_type(operands.at[0]));
  for (size_t i = 1; i < operands.count; i++) {
    uint64_t index;
    if (!weir_value_is_uint(operands.at[i], &index) || index >= weir_spirv_element_count(type))
      return false;
    type = weir_spirv_element_type(type, index);
  }
  return true;
}

// A descriptor need not be bound unless it is accessed, so no buffer counts.
bool weir_spirv_is_always_readable(const weir_op *load) {
  const weir_value *pointer = weir_op_operand(load, 0);
  weir_spirv_storage_class storage = weir_spirv_pointer_storage_class(weir_value_type(pointer));
  if (storage != WEIR_SPIRV_STORAGE_CLASS_INPUT &&
      storage != WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT)
    return false;
  const weir_op *chain = weir_value_op(pointer);
  if (weir_spirv_is_access_chain(chain) && weir_spirv_has_constant_indices(chain))
    pointer = weir_op_operand(chain, 0);
  return weir_spirv_variable_of(pointer) && !weir_spirv_is_volatile(load);
}

// ---- The memory model

enum { FUNCTION = WEIR_CONSTANT_PARTITION + 1, PRIVATE, OUTPUT, WORKGROUP, SHARED };

static bool is_coherent(const weir_op *access) {
  // Alignment and the hint Nontemporal say nothing about other invocations.
  uint32_t harmless = WEIR_SPIRV_MEMORY_ACCESS_ALIGNED | WEIR_SPIRV_MEMORY_ACCESS_NONTEMPORAL;
  if (weir_spirv_memory_operands_of(access, 0).access & ~harmless) return true;
  weir_value *pointer = weir_op_operand(access, 0);
  return is_decorated(pointer, WEIR_SPIRV_DECORATION_COHERENT, WEIR_SPIRV_HOLDS_COHERENT);
}

static unsigned partition_of(weir_value *pointer) {
  switch (weir_spirv_pointer_storage_class(weir_value_type(pointer))) {
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT:
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT: return WEIR_CONSTANT_PARTITION;
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM:
    return is_uniform_buffer(weir_spirv_base_of(pointer)) ? WEIR_CONSTANT_PARTITION : SHARED;
  // The other inputs that change, with a call to another shader, have to be volatile.
  case WEIR_SPIRV_STORAGE_CLASS_INPUT:
    return weir_is_bool(weir_spirv_pointee(weir_value_type(pointer))) ? SHARED
                                                                      : WEIR_CONSTANT_PARTITION;
  case WEIR_SPIRV_STORAGE_CLASS_FUNCTION: return FUNCTION;
  case WEIR_SPIRV_STORAGE_CLASS_PRIVATE: return PRIVATE;
  case WEIR_SPIRV_STORAGE_CLASS_OUTPUT: return OUTPUT;
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP: return WORKGROUP;
  default: return SHARED;
  }
}

bool weir_spirv_never_changes(weir_value *pointer) {
  return weir_spirv_pointee(weir_value_type(pointer)) &&
         partition_of(pointer) == WEIR_CONSTANT_PARTITION &&
         !is_decorated(pointer, WEIR_SPIRV_DECORATION_VOLATILE, WEIR_SPIRV_HOLDS_VOLATILE);
}

static weir_op *slot_written_by(const weir_op *op) {
  weir_op *variable = weir_value_op(weir_spirv_base_of(weir_op_operand(op, 0)));
  return weir_op_is(variable, &weir_spirv_variable_op) ? variable : NULL;
}

static weir_access load_or_store(const weir_op *op) {
  weir_value *pointer = weir_op_operand(op, 0);
  const weir_type *type = weir_value_type(pointer);
  if (!weir_spirv_pointee(type) || weir_spirv_is_volatile(op) ||
      weir_spirv_pointer_storage_class(type) == WEIR_SPIRV_STORAGE_CLASS_GENERIC)
    return (weir_access){.kind = WEIR_ACCESS_OTHER};
  weir_access access = {.partition = partition_of(pointer), .address = pointer};
  bool is_ordered = access.partition >= WORKGROUP && is_coherent(op);
  if (weir_op_is(op, &weir_spirv_load_op)) {
    access.kind = is_ordered ? WEIR_ACCESS_OBSERVE : WEIR_ACCESS_LOAD;
    return access;
  }
  if (is_ordered || access.partition == WEIR_CONSTANT_PARTITION)
    return (weir_access){.kind = WEIR_ACCESS_OTHER};
  access.kind = WEIR_ACCESS_STORE;
  if (access.partition == FUNCTION) access.written_slot = slot_written_by(op);
  // Out of a buffer's range, a robust device drops the store and loads 0.
  weir_value *value = weir_op_operand(op, 1);
  if (access.partition != SHARED && !weir_spirv_must_be_stored(weir_value_op(value)))
    access.stored = value;
  return access;
}

static bool reads_volatile_texel(const weir_op *read) {
  const weir_op *load = weir_value_op(weir_op_operand(read, 0));
  const weir_op *variable =
      weir_op_is(load, &weir_spirv_load_op)
          ? weir_spirv_variable_of(weir_spirv_base_of(weir_op_operand(load, 0)))
          : NULL;
  return !variable || weir_spirv_op_decoration(variable, WEIR_SPIRV_DECORATION_VOLATILE) ||
         weir_attr_int(weir_op_attr(read, "image_operands")) &
             WEIR_SPIRV_IMAGE_OPERANDS_VOLATILE_TEXEL;
}

static weir_access access_of(const weir_op *op) {
  if (weir_op_has_trait(op, WEIR_PURE) || weir_op_successor_count(op) ||
      weir_op_is(op, &weir_spirv_variable_op) || weir_spirv_debug_instruction(op) >= 0)
    return (weir_access){.kind = WEIR_ACCESS_NONE};
  if (weir_op_is(op, &weir_spirv_load_op) || weir_op_is(op, &weir_spirv_store_op))
    return load_or_store(op);
  if (weir_op_is(op, &weir_spirv_copy_memory_op) && !weir_spirv_is_volatile(op))
    return (weir_access){.kind = WEIR_ACCESS_OTHER, .written_slot = slot_written_by(op)};
  if ((weir_op_is(op, &weir_spirv_image_read_op) ||
       weir_op_is(op, &weir_spirv_image_sparse_read_op)) &&
      !reads_volatile_texel(op))
    return (weir_access){.kind = WEIR_ACCESS_OBSERVE, .partition = SHARED};
  if (!weir_op_has_trait(op, WEIR_REMOVABLE) || !weir_op_results(op).count ||
      weir_spirv_is_pointer(weir_result_type(op)))
    return (weir_access){.kind = WEIR_ACCESS_OTHER};
  // What is left samples an image, or asks other invocations, unless it reads through a pointer.
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++)
    if (weir_spirv_is_pointer(weir_value_type(operands.at[i])) &&
        weir_spirv_pointer_storage_class(weir_value_type(operands.at[i])) !=
            WEIR_SPIRV_STORAGE_CLASS_INPUT)
      return (weir_access){.kind = WEIR_ACCESS_OTHER};
  return (weir_access){.kind = WEIR_ACCESS_LOAD, .partition = SHARED};
}

static bool take_different_ways(const weir_op *chain, const weir_op *other) {
  if (!weir_spirv_is_access_chain(chain) || !weir_spirv_is_access_chain(other) ||
      weir_op_operand(chain, 0) != weir_op_operand(other, 0))
    return false;
  weir_values a = weir_op_operands(chain), b = weir_op_operands(other);
  for (size_t i = 1; i < a.count && i < b.count; i++) {
    int64_t first, second;
    if (weir_value_is_int(a.at[i], &first) && weir_value_is_int(b.at[i], &second) &&
        first != second)
      return true;
  }
  return false;
}

// A buffer that is only read is taken at its word, unless it says that it has an alias.
static bool is_apart_from(weir_value *read, const weir_op *buffer, const weir_op *written) {
  if (weir_spirv_op_decoration(buffer, WEIR_SPIRV_DECORATION_ALIASED) ||
      weir_spirv_op_decoration(written, WEIR_SPIRV_DECORATION_ALIASED) ||
      (weir_op_attr(buffer, "binding") == weir_op_attr(written, "binding") &&
       weir_op_attr(buffer, "descriptor_set") == weir_op_attr(written, "descriptor_set")))
    return false;
  const weir_op *chain = weir_value_op(read);
  return weir_spirv_op_decoration(buffer, WEIR_SPIRV_DECORATION_NON_WRITABLE) ||
         (weir_spirv_is_access_chain(chain) &&
          enters_decorated_member(chain, WEIR_SPIRV_DECORATION_NON_WRITABLE));
}

// Two descriptors may be one buffer, and the blocks in workgroup memory all overlap.
static bool may_alias(weir_value *written, weir_value *read) {
  weir_value *base = weir_spirv_base_of(written);
  const weir_op *first = weir_spirv_variable_of(base);
  const weir_op *second = weir_spirv_variable_of(weir_spirv_base_of(read));
  const weir_type *content = weir_spirv_pointee(weir_value_type(base));
  unsigned partition = partition_of(written);
  if (first && second && first != second)
    return partition == SHARED ? !is_apart_from(read, second, first)
                               : partition == WORKGROUP && is_uniform_buffer(base);
  if (partition == SHARED && (!content || without_arrays(content) != content)) return true;
  return !take_different_ways(weir_value_op(written), weir_value_op(read));
}

const weir_memory_model weir_spirv_memory = {.access_of = access_of, .may_alias = may_alias};
