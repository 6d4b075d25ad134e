// Branches and loops that are decided or unrolled while compiling, where their operands are known.
#include "images.h"

enum { DEEPEST_OPERAND = 8 };

static const weir_attr *evaluate(const weir_value *value, unsigned depth) {
  const weir_op *op = weir_value_op(value);
  const weir_attr *constants[3];
  if (weir_value_constant(value)) return weir_value_constant(value);
  if (!op || depth == DEEPEST_OPERAND || !weir_op_has_trait(op, WEIR_PURE) ||
      !weir_op_def_of(op)->fold || weir_op_operands(op).count > WEIR_COUNT_OF(constants))
    return NULL;
  weir_values operands = weir_op_operands(op);
  for (size_t i = 0; i < operands.count; i++) constants[i] = evaluate(operands.at[i], depth + 1);
  weir_folded folded = weir_op_def_of(op)->fold(op, (weir_attrs){constants, operands.count});
  for (size_t i = 0; i < operands.count; i++)
    if (operands.at[i] == folded.value) return constants[i];
  return folded.constant;
}

bool weir_is_known(const weir_value *value, int64_t *number) {
  const weir_attr *constant = evaluate(value, 0);
  *number = weir_attr_int(constant);
  return constant != NULL;
}

bool weir_may_hold(const weir_value *condition) {
  int64_t holds;
  return !weir_is_known(condition, &holds) || holds;
}

weir_value *weir_pick(weir_builder *b, weir_value *index, weir_value *const *values, size_t count) {
  int64_t known;
  if (weir_is_known(index, &known)) return values[WEIR_MIN((uint64_t)known, count - 1)];
  weir_value *picked = values[count - 1];
  for (size_t i = 0; i + 1 < count; i++)
    picked = weir_llvm_select(b, weir_llvm_icmp_imm(b, WEIR_LLVM_EQ, index, (int64_t)i), values[i],
                              picked);
  return picked;
}

static weir_values values_of(weir_texel *texel) {
  return texel ? (weir_values){texel->at, WEIR_COUNT_OF(texel->at)} : WEIR_NO_VALUES;
}

static void set_texel(weir_texel *texel, weir_values values) {
  for (size_t i = 0; i < values.count; i++) texel->at[i] = values.at[i];
}

weir_stage weir_when(weir_builder *b, weir_value *condition, weir_texel *texel) {
  int64_t holds;
  if (weir_is_known(condition, &holds)) return (weir_stage){.b = b, .copies = holds != 0};
  weir_stage stage = {.b = b, .texel = texel, .copies = 1, .form = WEIR_BRANCH};
  const weir_type *types[4];
  for (size_t i = 0; i < WEIR_COUNT_OF(types); i++)
    types[i] = weir_value_type(stage.before.at[i] = texel->at[i]);
  stage.structure =
      weir_if_begin(b, &weir_llvm_dialect, condition, (weir_types){types, WEIR_COUNT_OF(types)});
  return stage;
}

weir_stage weir_repeat(weir_builder *b, weir_value *count, bool unrolls, weir_texel *texel) {
  int64_t known;
  if (weir_is_known(count, &known) && (unrolls || known == 1))
    return (weir_stage){.b = b, .copies = known};
  weir_stage stage = {.b = b, .texel = texel, .copies = 1, .form = WEIR_LOOP};
  weir_loop_bounds bounds = {.lower = weir_llvm_i32(b, 0), .upper = count};
  bounds.step = weir_llvm_i32(b, 1);
  stage.structure = weir_for_begin(b, &weir_llvm_dialect, bounds, values_of(texel));
  stage.index = stage.structure.counter;
  set_texel(texel, stage.structure.carried);
  return stage;
}

bool weir_stage_runs(weir_stage *stage) {
  weir_builder *b = stage->b;
  if (b->status) return false;
  if (stage->built < stage->copies) {
    if (stage->form == WEIR_UNROLLED) stage->index = weir_llvm_i32(b, stage->built);
    stage->built++;
    return true;
  }
  weir_values changed = values_of(stage->texel);
  if (stage->form == WEIR_LOOP) {
    set_texel(stage->texel, weir_loop_end(b, &stage->structure, changed));
  } else if (stage->form == WEIR_BRANCH) {
    weir_if_else(b, &stage->structure, changed);
    weir_values unchanged = {stage->before.at, changed.count};
    set_texel(stage->texel, weir_if_end(b, &stage->structure, unchanged));
  }
  return false;
}
