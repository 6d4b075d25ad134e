// Compiles the simt dialect's definitions, with their verifiers and folders.
#include <weir/dataflow.h>
#include <weir/interfaces.h>
#include <weir/internal/containers.h>
#include <weir/internal/simt_interface.h>
#include <weir/internal/simt_kernel.h>
#include <weir/internal/simt_matrix.h>
#include <weir/internal/simt_target.h>
#include <weir/rewrite.h>

static bool is_numeric(const weir_type *type) {
  const weir_type *element = weir_element_type(type);
  return weir_llvm_is_value_type(type) && (weir_is_integer(element) || weir_is_float(element));
}

static bool is_storable(const weir_type *type) {
  if (weir_is_float(type)) return weir_float_type_format(type) <= WEIR_F64;
  if (weir_llvm_is_ptr(type)) return weir_llvm_address_space(type) == 0;
  unsigned width = weir_bit_width(type);
  return is_numeric(type) && (width == 8 || width == 16 || width == 32 || width == 64);
}

static weir_status verify_kernel(const weir_op *op) {
  weir_ints size = weir_simt_kernel_local_size(op);
  if (size.count != 3 || size.at[0] < 1 || size.at[1] < 1 || size.at[2] < 1)
    return weir_op_error(op, "needs a local size of three positive numbers");
  if (size.at[0] * size.at[1] > WEIR_MAX_INVOCATIONS / size.at[2])
    return weir_op_error(op, "has a workgroup past the limit of %d invocations",
                         WEIR_MAX_INVOCATIONS);
  int32_t joined = weir_simt_kernel_joined_groups(op);
  if (weir_op_attr(op, "joined_groups") && (joined < 1 || size.at[0] % joined))
    return weir_op_error(op, "needs joined_groups to divide its local size along x");
  if (weir_op_attr(op, "subgroup_size") &&
      !weir_is_subgroup_size(weir_simt_kernel_subgroup_size(op)))
    return weir_op_error(op, "needs a subgroup size of 8, 16, 32 or 64");
  weir_arena *arena = weir_arena_create(weir_op_context(op));
  weir_simt_interface interface;
  bool is_readable = weir_simt_interface_read(arena, weir_simt_kernel_interface(op), &interface);
  weir_arena_destroy(arena);
  if (!is_readable) return weir_op_error(op, "has a malformed interface");
  weir_ints sizes = weir_simt_kernel_least_sizes(op);
  for (size_t i = 0; i < sizes.count; i++)
    if (i >= interface.slot_count || sizes.at[i] < 0)
      return weir_op_error(op, "needs least_sizes to have a count of bytes for each slot");
  return weir_simt_verify_target(op) ? WEIR_FAILED : weir_simt_verify_layout(op);
}

static weir_status verify_kernel_body(const weir_op *op) {
  if (!weir_op_body(op) || weir_block_args(weir_op_body(op)).count)
    return weir_op_error(op, "needs an entry block with no arguments");
  return WEIR_OK;
}

static weir_status verify_dimension(const weir_op *op) {
  int64_t dimension = weir_attr_int(weir_op_attr(op, "dimension"));
  if (dimension < 0 || dimension > 2) return weir_op_error(op, "dimension must be 0, 1 or 2");
  return WEIR_OK;
}

static weir_status verify_slot(const weir_op *op) {
  int32_t slot = weir_simt_resource_slot(op);
  if (slot < 0) return weir_op_error(op, "slot %d is negative", slot);
  return WEIR_OK;
}

static weir_status verify_allocate(const weir_op *op) {
  if (weir_simt_allocate_size(op) < 0) return weir_op_error(op, "size is negative");
  const weir_op *parent = weir_op_parent(op);
  if (!weir_op_is(parent, &weir_simt_kernel_op) || weir_op_body(parent) != weir_op_block(op))
    return weir_op_error(op, "must be in the entry block of a kernel");
  return WEIR_OK;
}

static weir_status verify_kind(const weir_op *op, const char *kind, bool is_for_floats) {
  const weir_type *type = weir_element_type(weir_value_type(weir_op_operand(op, 0)));
  if (is_for_floats ? weir_is_float(type) : weir_is_integer(type)) return WEIR_OK;
  return weir_op_error(op, "%s does not apply to %s", kind, weir_type_text(type));
}

static weir_status verify_atomic(const weir_op *op) {
  weir_llvm_atomic_kind kind = weir_simt_atomic_kind(op);
  if (kind == WEIR_LLVM_ATOMIC_XCHG) return WEIR_OK;
  return verify_kind(op, weir_enum_name(&weir_llvm_atomic_kind_attr_def, kind),
                     kind >= WEIR_LLVM_ATOMIC_FADD);
}

static weir_status verify_reduce(const weir_op *op) {
  weir_simt_combine kind = weir_simt_reduce_kind(op);
  return verify_kind(op, weir_enum_name(&weir_simt_combine_attr_def, kind), kind >= WEIR_SIMT_FADD);
}

static weir_status verify_cluster(const weir_op *op) {
  int32_t cluster = weir_simt_reduce_cluster(op);
  if (cluster > 0 && weir_simt_subgroup_size(op) % (unsigned)cluster == 0) return WEIR_OK;
  return weir_op_error(op, "cluster must divide the subgroup size of %u, which %d does not",
                       weir_simt_subgroup_size(op), cluster);
}

static void infer_id(const weir_dataflow *ranges, const weir_value *id, weir_int_range *range) {
  (void)ranges;
  const weir_op *op = weir_value_op(id), *kernel = weir_op_ancestor(op, WEIR_ISOLATED);
  if (!weir_op_is(kernel, &weir_simt_kernel_op)) return;
  if (weir_op_is(op, &weir_simt_local_index_op))
    *range = weir_signed_range(32, 0, weir_simt_invocations(kernel) - 1);
  if (weir_op_is(op, &weir_simt_local_id_op))
    *range = weir_signed_range(
        32, 0, weir_simt_kernel_local_size(kernel).at[weir_simt_local_id_dimension(op)] - 1);
}

static const weir_integer_semantics id_ranges = {.infer = infer_id};

// ---- Watches

static weir_status verify_watch(const weir_op *op) {
  weir_values given = weir_simt_watch_arguments(op);
  const weir_type *i64 = weir_integer_type(weir_op_context(op), 64);
  if (!given.count ||
      ((given.count == 3 || given.count == 4) && weir_llvm_is_ptr(weir_value_type(given.at[0])) &&
       weir_value_type(given.at[1]) == i64 && weir_value_type(given.at[2]) == i64))
    return WEIR_OK;
  return weir_op_error(op, "takes nothing, or a pointer, two i64 and at most one value");
}

static weir_status erase_idle_watch(weir_builder *b, const weir_match *m) {
  const weir_attr *condition = weir_value_constant(weir_simt_watch_condition(m->op));
  return condition && !weir_attr_int(condition) ? weir_erase(b, m->op) : WEIR_NO_MATCH;
}

static const weir_patterns canonical_patterns =
    WEIR_PATTERNS({.root = &weir_simt_watch_op, .rewrite = erase_idle_watch});

// ---- Loads of memory that does not change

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

static weir_folded fold_load(const weir_op *op, weir_attrs constants) {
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

static const weir_memory_read load_read = {.kind = read_kind};

static weir_value *materialize_constant(weir_builder *b, const weir_attr *value,
                                        const weir_type *type) {
  return weir_llvm_dialect.materialize_constant(b, value, type);
}

#include "simt_ops.def"
