// Keeps LLVM's time and a kernel's stack within bounds. docs/limits.md states the figures.
//
// LLVM's optimising register allocator is worse than linear in the size of a function, in the
// blocks that its values are live through, and in the values that meet at a join. So is its
// combiner in the size of an aggregate. Without optimisation it uses neither.
#include "unit.h"

#include <weir/dialect/llvm.h>
#include <weir/internal/llvm.h>

enum { OP_LIMIT = 2000000, SCALAR_LIMIT = 32768, SCALARS_IN_A_REGISTER = 16 };
static const char stack_limit[] = "2097152";

enum { OPS, LIVE_RANGES, MEETING_VALUES, WIDEST_VALUE, MEASURE_COUNT };

static const struct {
  uint64_t most_optimized;
  const char *unit;
} measures[MEASURE_COUNT] = {
    [OPS] = {40000, "ops and block arguments"},
    [LIVE_RANGES] = {2000000, "blocks in the live ranges of its values"},
    [MEETING_VALUES] = {8000000, "pairs of values that meet at its joins"},
    [WIDEST_VALUE] = {512, "scalars in one value"},
};

typedef struct sizer {
  weir_arena *arena;
  weir_map scalar_counts;
  weir_id_map places; ///< Of each block, its element of the reverse post-order.
  uint64_t found[MEASURE_COUNT];
  const weir_value *widest;
} sizer;

static weir_block *const *place_of(const sizer *s, const weir_block *block) {
  return (weir_block *const *)weir_id_map_get(&s->places, weir_block_id(block));
}

/// LLVM takes an array or a struct apart wherever it is made or used.
static void measure_width(sizer *s, const weir_value *value) {
  uint64_t scalars = weir_llvm_scalar_count(s->arena, &s->scalar_counts, weir_value_type(value));
  if (scalars > s->found[WIDEST_VALUE]) {
    s->found[WIDEST_VALUE] = scalars;
    s->widest = value;
  }
  if (scalars > SCALARS_IN_A_REGISTER) s->found[OPS] += scalars / SCALARS_IN_A_REGISTER;
}

/// A live range is taken to run from the definition to the last use.
static void measure_values(sizer *s, weir_values values) {
  for (size_t i = 0; i < values.count; i++) {
    weir_block *const *first = place_of(s, weir_value_block(values.at[i])), *const *last = first;
    weir_for_each_use (use, values.at[i]) {
      weir_block *const *user = place_of(s, weir_op_block(weir_use_op(use)));
      if (user && user > last) last = user;
    }
    s->found[LIVE_RANGES] += (uint64_t)(last - first);
    measure_width(s, values.at[i]);
  }
}

static void measure_block(sizer *s, const weir_block *block) {
  uint64_t edges = 0, args = weir_block_args(block).count;
  weir_for_each_edge (edge, block) edges++;
  s->found[MEETING_VALUES] += edges * args * (edges + args);
  s->found[OPS] += args;
  measure_values(s, weir_block_args(block));
  weir_for_each_op (op, block) {
    weir_values operands = weir_op_all_operands(op);
    for (size_t i = 0; i < operands.count; i++) measure_width(s, operands.at[i]);
    if (weir_op_has_trait(op, WEIR_CONSTANT)) continue;
    s->found[OPS]++;
    measure_values(s, weir_op_results(op));
  }
}

static sizer measure(const weir_op *function) {
  weir_arena *arena = weir_arena_create(weir_op_context(function));
  weir_blocks order =
      weir_dominance_order(weir_dominance_compute(arena, weir_op_region(function, 0)));
  sizer s = {.arena = arena};
  for (size_t i = 0; i < order.count; i++)
    weir_id_map_put(arena, &s.places, weir_block_id(order.at[i]), (const void *)&order.at[i]);
  for (size_t i = 0; i < order.count; i++) measure_block(&s, order.at[i]);
  weir_arena_destroy(arena);
  return s;
}

static weir_status measure_function(weir_unit *unit, const weir_op *function) {
  sizer size = measure(function);
  if (size.found[WIDEST_VALUE] > SCALAR_LIMIT)
    return weir_error(
        unit->context, weir_value_location(size.widest),
        "this value is past the code generator's limit of %d scalars; keep it in memory",
        SCALAR_LIMIT);
  if (size.found[OPS] > OP_LIMIT)
    return weir_op_error(function, "has %llu ops, past the limit of %d",
                         (unsigned long long)size.found[OPS], OP_LIMIT);
  unit->largest_function = WEIR_MAX(unit->largest_function, size.found[OPS]);
  unit->skips_optimization |= weir_op_attr(function, WEIR_DEBUG_VARIABLES_ATTR) != NULL;
  for (size_t i = 0; i < MEASURE_COUNT && !unit->skips_optimization; i++) {
    unit->skips_optimization = size.found[i] > measures[i].most_optimized;
    if (unit->skips_optimization)
      weir_op_warning(function,
                      "this function is too large to optimise, and will run slowly: it has %llu "
                      "%s, and the limit is %llu",
                      (unsigned long long)size.found[i], measures[i].unit,
                      (unsigned long long)measures[i].most_optimized);
  }
  return WEIR_OK;
}

weir_status weir_measure_functions(weir_unit *unit) {
  weir_for_each_op_within (op, unit->root) {
    if (weir_op_is(op, &weir_llvm_func_op) && measure_function(unit, op)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

void weir_watch_stack_size(const weir_unit *unit, LLVMValueRef function) {
  static const char key[] = "warn-stack-size";
  LLVMAddAttributeAtIndex(
      function, LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(unit->llvm, key, strlen(key), stack_limit, strlen(stack_limit)));
}

bool weir_is_stack_size_warning(const char *message) { return strstr(message, "stack frame size"); }
