// Barriers and group reductions. One invocation's code cannot do these, so as in MLIR they become
// calls of the functions that OpenCL runtimes name after the instructions.
#include "lowering.h"

/// The Itanium C++ name of the type, with integers unsigned; NULL if it has none.
static const char *mangle(weir_arena *arena, const weir_type *type) {
  static const struct {
    unsigned width;
    const char *integer, *real;
  } codes[] = {{1, "b", NULL}, {8, "c", NULL}, {16, "t", "Dh"}, {32, "j", "f"}, {64, "m", "d"}};
  const weir_type *element = weir_element_type(type);
  if (weir_is_float(element) && weir_float_type_format(element) == WEIR_BF16) return NULL;
  for (size_t i = 0; i < WEIR_COUNT_OF(codes); i++) {
    if (codes[i].width != weir_bit_width(element)) continue;
    const char *code = weir_is_float(element) ? codes[i].real : codes[i].integer;
    if (!code || !weir_is_vector(type)) return code;
    return weir_arena_format(arena, "Dv%zu_%s", weir_element_count(type), code);
  }
  return NULL;
}

static weir_status name_callee(weir_builder *b, const weir_match *m, weir_text_buffer *name) {
  const char *instruction = m->pattern->arg_pointer;
  weir_append_format(name, "_Z%zu__spirv_%s", strlen("__spirv_") + strlen(instruction),
                     instruction);
  weir_attrs attrs = weir_op_attr_fields(m->op);
  for (size_t i = 0; i < attrs.count; i++) {
    if (weir_attr_int(attrs.at[i]) < 0) return weir_refuse_spec_constant(b, attrs.at[i]);
    weir_append(name, weir_str("i"));
  }
  for (size_t i = 0; i < m->operands.count; i++) {
    const char *code = mangle(name->arena, type_of(m->operands.at[i]));
    if (!code)
      return weir_no_match(b, "OpenCL has no %s", weir_type_text(type_of(m->operands.at[i])));
    weir_append(name, weir_str(code));
  }
  return WEIR_OK;
}

static void mark_as_group_function(const weir_builder *b, weir_op *op) {
  static const char *const flags[] = {"convergent", "no_unwind", "will_return"};
  if (b->status != WEIR_OK) return;
  weir_op_set_attr(op, "CConv",
                   weir_enum_attr(b->context, &weir_llvm_cconv_attr_def, WEIR_LLVM_SPIR_FUNCCC));
  for (size_t i = 0; i < WEIR_COUNT_OF(flags); i++)
    weir_op_set_attr(op, flags[i], weir_unit_attr(b->context));
}

static void declare(weir_builder *b, const weir_match *m, weir_string name, weir_values arguments,
                    const weir_type *result) {
  const weir_type **inputs = WEIR_NEW(weir_match_arena(m), const weir_type *, arguments.count);
  for (size_t i = 0; i < arguments.count; i++) inputs[i] = type_of(arguments.at[i]);
  const weir_type *type = weir_function_type(b->context, (weir_types){inputs, arguments.count},
                                             (weir_types){&result, result != NULL});
  weir_move_to_top(b, m->op);
  mark_as_group_function(b, weir_llvm_func(b, name, type));
  weir_builder_move_before(b, m->op);
}

static weir_status call_runtime(weir_builder *b, const weir_match *m) {
  weir_arena *arena = weir_match_arena(m);
  weir_text_buffer name = {.arena = arena};
  if (name_callee(b, m, &name) != WEIR_OK) return WEIR_NO_MATCH;

  const weir_type *i32 = weir_integer_type(b->context, 32);
  weir_attrs attrs = weir_op_attr_fields(m->op);
  weir_value_vector arguments = {0};
  for (size_t i = 0; i < attrs.count; i++)
    weir_push(arena, &arguments, weir_llvm_constant_int(b, i32, weir_attr_int(attrs.at[i])));
  for (size_t i = 0; i < m->operands.count; i++) weir_push(arena, &arguments, m->operands.at[i]);

  const weir_type *result = weir_op_results(m->op).count ? weir_converted_result_type(m) : NULL;
  const weir_attr *callee =
      weir_symbol_attr(weir_string_attr(b->context, WEIR_AS(weir_string, name)));
  if (!weir_symbol_lookup(m->op, callee))
    declare(b, m, WEIR_AS(weir_string, name), WEIR_AS(weir_values, arguments), result);
  weir_op *call = weir_llvm_call(b, result, WEIR_AS(weir_values, arguments), callee);
  mark_as_group_function(b, call);
  return weir_replace_with_op(b, m->op, call);
}

#define CALL(op, instruction)                                                                      \
  {.root = &weir_spirv_##op##_op,                                                                  \
   .rewrite = call_runtime,                                                                        \
   .name = "call_runtime",                                                                         \
   .arg_pointer = (instruction)}
#define IN_SUBGROUP(op, name) CALL(group_non_uniform_##op, "GroupNonUniform" name)
#define IN_ANY_GROUP(op, name) IN_SUBGROUP(op, name), CALL(group_##op, "Group" name)

// clang-format off
const weir_patterns weir_spirv_groups_to_llvm = WEIR_PATTERNS(
    CALL(control_barrier, "ControlBarrier"),
    CALL(control_barrier_arrive_intel, "ControlBarrierArriveINTEL"),
    CALL(control_barrier_wait_intel, "ControlBarrierWaitINTEL"),
    IN_ANY_GROUP(iadd, "IAdd"), IN_ANY_GROUP(fadd, "FAdd"),
    IN_ANY_GROUP(smin, "SMin"), IN_ANY_GROUP(umin, "UMin"), IN_ANY_GROUP(fmin, "FMin"),
    IN_ANY_GROUP(smax, "SMax"), IN_ANY_GROUP(umax, "UMax"), IN_ANY_GROUP(fmax, "FMax"),
    IN_SUBGROUP(imul, "IMul"),  IN_SUBGROUP(fmul, "FMul"),
    IN_SUBGROUP(bitwise_and, "BitwiseAnd"), IN_SUBGROUP(logical_and, "LogicalAnd"),
    IN_SUBGROUP(bitwise_or, "BitwiseOr"),   IN_SUBGROUP(logical_or, "LogicalOr"),
    IN_SUBGROUP(bitwise_xor, "BitwiseXor"), IN_SUBGROUP(logical_xor, "LogicalXor"));
// clang-format on
