// The scalarize pass: a 1:N conversion from each composite type to the scalars in it.
#include "patterns.h"
#include <weir/dialect/simt.h>
#include <weir/internal/containers.h>
#include <weir/internal/llvm.h>
#include <weir/internal/scalarize.h>

/// The scalars in all the composite values of a kernel, which is what the pass takes time for.
enum { MAX_SCALARS = 1 << 21 };

static bool is_composite(const weir_type *type) {
  return weir_is_vector(type) || weir_llvm_is_aggregate(type);
}

/// How many members have a type of their own: the elements of an array share one.
static uint64_t distinct_members(const weir_type *type) {
  return weir_type_is(type, &weir_llvm_struct_type_def) ? weir_llvm_member_count(type) : 1;
}

static uint64_t repetitions(const weir_type *type) {
  return weir_type_is(type, &weir_llvm_struct_type_def) ? 1 : weir_llvm_member_count(type);
}

typedef struct counter {
  weir_arena *arena;
  weir_map counts;
  uint64_t total;
} counter;

static weir_status count_values(counter *c, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    const weir_type *type = weir_value_type(values.at[i]);
    if (is_composite(type)) c->total += weir_llvm_scalar_count(c->arena, &c->counts, type);
    if (c->total > MAX_SCALARS)
      return weir_error(weir_type_context(type), weir_value_location(values.at[i]),
                        "the kernel's vectors, arrays and structs pass the limit of %d scalars in "
                        "values; keep large ones in variables",
                        MAX_SCALARS);
  }
  return WEIR_OK;
}

static weir_status check_growth(const weir_pass *pass) {
  counter c = {.arena = pass->arena};
  weir_for_each_block (block, weir_op_region(pass->root, 0)) {
    if (count_values(&c, weir_block_args(block))) return WEIR_FAILED;
    weir_for_each_op (op, block) {
      if (count_values(&c, weir_op_results(op))) return WEIR_FAILED;
      if (weir_op_successor_count(op) && count_values(&c, weir_op_all_operands(op)))
        return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}

static weir_status split_type(weir_type_query *query, const weir_type *type) {
  if (!is_composite(type)) return WEIR_NO_MATCH;
  for (uint64_t i = 0; repetitions(type) && i < distinct_members(type); i++) {
    weir_types scalars;
    if (weir_type_query_nested(query, weir_llvm_member_type(type, i), &scalars)) return WEIR_FAILED;
    for (uint64_t n = 0; n < repetitions(type) * scalars.count; n++)
      weir_type_becomes(query, scalars.at[n % scalars.count]);
  }
  return WEIR_OK;
}

static const weir_type_converter converter = {.rules = WEIR_TYPE_RULES({.convert = split_type})};

static const weir_conversion conversion = {
    .target = {.rules = WEIR_RULES({.if_types_are_legal = true})},
    .types = &converter,
    .patterns = WEIR_PATTERNS({.include = &weir_scalarize_patterns}),
    .convert_root_blocks = true,
};

static weir_status run(weir_pass *pass) {
  if (check_growth(pass)) return WEIR_FAILED;
  return weir_convert_full(pass->root, &conversion);
}

const weir_pass_def weir_scalarize_pass = {
    .name = "scalarize",
    .summary = "Splits the vectors, arrays and structs in kernels into scalars.",
    .anchor = &weir_simt_kernel_op,
    .dialects = WEIR_DIALECTS(&weir_llvm_dialect),
    .run = run,
};
