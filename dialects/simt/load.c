// Lets folding and cse simplify loads of memory that does not change.
#include "load.h"
#include <weir/dialect/simt.h>

/// The bytes of the constant global that `base` is the address of; none for other memory.
static weir_string constant_bytes(const weir_value *base) {
  const weir_op *address = weir_value_op(base);
  if (!weir_op_is(address, &weir_llvm_addressof_op)) return (weir_string){0};
  const weir_op *global = weir_symbol_lookup(address, weir_op_attr(address, "global_name"));
  if (!weir_op_is(global, &weir_llvm_global_op) || !weir_op_attr(global, "constant"))
    return (weir_string){0};
  const weir_attr *value = weir_op_attr(global, "value");
  return weir_attr_string(weir_attr_is(value, &weir_string_attr_def) ? value : NULL);
}

static bool is_within(uint64_t offset, uint64_t width, uint64_t size) {
  return offset <= size && width <= size - offset;
}

weir_folded weir_simt_fold_load(const weir_op *op, weir_attrs constants) {
  const weir_type *type = weir_value_type(weir_op_result(op, 0));
  const weir_attr *size = constants.count > 2 ? constants.at[2] : NULL;
  if (!constants.at[1] || (constants.count > 2 && !size) || weir_llvm_is_ptr(type))
    return (weir_folded){0};
  weir_string bytes = constant_bytes(weir_simt_load_base(op));
  uint64_t offset = (uint64_t)weir_attr_int(constants.at[1]), width = weir_bit_width(type) / 8;
  if (!is_within(offset, width, bytes.count) ||
      (size && !is_within(offset, width, (uint64_t)weir_attr_int(size))))
    return (weir_folded){0};

  uint64_t bits = 0;
  for (uint64_t i = 0; i < width; i++) bits |= (uint64_t)(uint8_t)bytes.at[offset + i] << 8 * i;
  return (weir_folded){.constant = weir_bits_attr(type, WEIR_INTS((int64_t)bits))};
}

static weir_read_kind read_kind(const weir_op *op) {
  if (weir_simt_load_is_volatile(op)) return WEIR_READ_VOLATILE;
  return weir_simt_load_invariant(op) ? WEIR_READ_INVARIANT : WEIR_READ_PLAIN;
}

const weir_memory_read weir_simt_load_read = {.kind = read_kind};
