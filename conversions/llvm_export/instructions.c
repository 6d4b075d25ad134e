// The table that takes each op to its instruction, and the instructions that only compute.
#include "exporter.h"

typedef struct instruction {
  const weir_op_def *def;
  weir_export_fn *build;
  int opcode; ///< The LLVMOpcode of a binary instruction or a cast.
} instruction;

static const instruction *instruction_of(const weir_exporter *exporter, const weir_op *op) {
  return weir_map_get(&exporter->instructions, WEIR_KEY(weir_op_def_of(op)));
}

/// Defines a weir_export_fn that is one expression of `builder`, `operands`, `op` and `type`.
#define EXPORT_AS(name, expression)                                                                \
  static LLVMValueRef name(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {         \
    LLVMBuilderRef builder = exporter->builder;                                                    \
    const LLVMValueRef *operands = exporter->operands.at;                                          \
    (void)builder, (void)operands, (void)op, (void)type;                                           \
    return expression;                                                                             \
  }

static const LLVMIntPredicate integer_predicates[] = {
    [WEIR_LLVM_EQ] = LLVMIntEQ,   [WEIR_LLVM_NE] = LLVMIntNE,   [WEIR_LLVM_SLT] = LLVMIntSLT,
    [WEIR_LLVM_SLE] = LLVMIntSLE, [WEIR_LLVM_SGT] = LLVMIntSGT, [WEIR_LLVM_SGE] = LLVMIntSGE,
    [WEIR_LLVM_ULT] = LLVMIntULT, [WEIR_LLVM_ULE] = LLVMIntULE, [WEIR_LLVM_UGT] = LLVMIntUGT,
    [WEIR_LLVM_UGE] = LLVMIntUGE};

#define REAL(name) [WEIR_LLVM_FCMP_##name] = LLVMReal##name
static const LLVMRealPredicate float_predicates[] = {[WEIR_LLVM_FCMP_FALSE] =
                                                         LLVMRealPredicateFalse,
                                                     [WEIR_LLVM_FCMP_TRUE] = LLVMRealPredicateTrue,
                                                     // clang-format off
    REAL(OEQ), REAL(OGT), REAL(OGE), REAL(OLT), REAL(OLE), REAL(ONE), REAL(ORD),
    REAL(UEQ), REAL(UGT), REAL(UGE), REAL(ULT), REAL(ULE), REAL(UNE), REAL(UNO)};
// clang-format on

EXPORT_AS(build_binary, LLVMBuildBinOp(builder, instruction_of(exporter, op)->opcode, operands[0],
                                       operands[1], ""))
EXPORT_AS(build_cast,
          LLVMBuildCast(builder, instruction_of(exporter, op)->opcode, operands[0], type, ""))
EXPORT_AS(build_icmp, LLVMBuildICmp(builder, integer_predicates[weir_llvm_icmp_predicate(op)],
                                    operands[0], operands[1], ""))
EXPORT_AS(build_fcmp, LLVMBuildFCmp(builder, float_predicates[weir_llvm_fcmp_predicate(op)],
                                    operands[0], operands[1], ""))
EXPORT_AS(build_fneg, LLVMBuildFNeg(builder, operands[0], ""))
EXPORT_AS(build_select, LLVMBuildSelect(builder, operands[0], operands[1], operands[2], ""))
EXPORT_AS(build_freeze, LLVMBuildFreeze(builder, operands[0], ""))
EXPORT_AS(build_extractelement, LLVMBuildExtractElement(builder, operands[0], operands[1], ""))
EXPORT_AS(build_insertelement,
          LLVMBuildInsertElement(builder, operands[0], operands[1], operands[2], ""))
EXPORT_AS(build_constant, weir_export_constant(exporter, weir_op_attr(op, "value"),
                                               weir_value_type(weir_op_result(op, 0))))
EXPORT_AS(build_zero, LLVMConstNull(type))
EXPORT_AS(build_undef, LLVMGetUndef(type))
EXPORT_AS(build_poison, LLVMGetPoison(type))
EXPORT_AS(build_addressof, weir_export_symbol_use(exporter, "global_name"))
EXPORT_AS(build_return,
          exporter->operands.count ? LLVMBuildRet(builder, operands[0]) : LLVMBuildRetVoid(builder))
EXPORT_AS(build_unreachable, LLVMBuildUnreachable(builder))

static LLVMValueRef build_shufflevector(weir_exporter *exporter, const weir_op *op,
                                        LLVMTypeRef type) {
  (void)type;
  weir_ints mask = weir_attr_ints(weir_op_attr(op, "mask"));
  LLVMValueRef *indices = WEIR_NEW(exporter->arena, LLVMValueRef, mask.count);
  LLVMValueRef poison = LLVMGetPoison(LLVMInt32TypeInContext(exporter->llvm));
  for (size_t i = 0; i < mask.count; i++)
    indices[i] = mask.at[i] < 0 ? poison : weir_export_i32(exporter, mask.at[i]);
  const LLVMValueRef *operands = exporter->operands.at;
  return LLVMBuildShuffleVector(exporter->builder, operands[0], operands[1],
                                LLVMConstVector(indices, (unsigned)mask.count), "");
}

// The C API takes one index at a time.

static LLVMValueRef extract(LLVMBuilderRef builder, LLVMValueRef container, weir_ints position) {
  for (size_t i = 0; i < position.count; i++)
    container = LLVMBuildExtractValue(builder, container, (unsigned)position.at[i], "");
  return container;
}

static LLVMValueRef insert(LLVMBuilderRef builder, LLVMValueRef container, LLVMValueRef member,
                           weir_ints position) {
  if (!position.count) return member;
  if (position.count > 1) {
    LLVMValueRef inner = extract(builder, container, (weir_ints){position.at, 1});
    member = insert(builder, inner, member, (weir_ints){position.at + 1, position.count - 1});
  }
  return LLVMBuildInsertValue(builder, container, member, (unsigned)position.at[0], "");
}

static weir_ints position_of(const weir_op *op) {
  return weir_attr_ints(weir_op_attr(op, "position"));
}

EXPORT_AS(build_extractvalue, extract(builder, operands[0], position_of(op)))
EXPORT_AS(build_insertvalue, insert(builder, operands[0], operands[1], position_of(op)))

#define BINARY(name, opcode) {&weir_llvm_##name##_op, build_binary, LLVM##opcode}
#define CAST(name, opcode) {&weir_llvm_##name##_op, build_cast, LLVM##opcode}
#define HERE(name) {.def = &weir_llvm_##name##_op, .build = build_##name}
#define ELSEWHERE(name) {.def = &weir_llvm_##name##_op, .build = weir_export_##name}

// clang-format off
static const instruction instructions[] = {
    BINARY(add, Add), BINARY(sub, Sub), BINARY(mul, Mul),
    BINARY(udiv, UDiv), BINARY(sdiv, SDiv), BINARY(urem, URem), BINARY(srem, SRem),
    BINARY(and, And), BINARY(or, Or), BINARY(xor, Xor),
    BINARY(shl, Shl), BINARY(lshr, LShr), BINARY(ashr, AShr),
    BINARY(fadd, FAdd), BINARY(fsub, FSub), BINARY(fmul, FMul), BINARY(fdiv, FDiv), BINARY(frem, FRem),
    CAST(trunc, Trunc), CAST(zext, ZExt), CAST(sext, SExt), CAST(fptrunc, FPTrunc), CAST(fpext, FPExt),
    CAST(fptoui, FPToUI), CAST(fptosi, FPToSI), CAST(uitofp, UIToFP), CAST(sitofp, SIToFP),
    CAST(ptrtoint, PtrToInt), CAST(inttoptr, IntToPtr), CAST(addrspacecast, AddrSpaceCast),
    CAST(bitcast, BitCast),
    HERE(icmp), HERE(fcmp), HERE(fneg), HERE(select), HERE(freeze),
    HERE(constant), HERE(zero), HERE(undef), HERE(poison), HERE(addressof),
    HERE(extractelement), HERE(insertelement), HERE(shufflevector),
    HERE(extractvalue), HERE(insertvalue), HERE(return), HERE(unreachable),
    ELSEWHERE(alloca), ELSEWHERE(getelementptr), ELSEWHERE(load), ELSEWHERE(store),
    ELSEWHERE(atomicrmw), ELSEWHERE(cmpxchg), ELSEWHERE(fence),
    ELSEWHERE(call), ELSEWHERE(call_indirect),
    ELSEWHERE(call_intrinsic), ELSEWHERE(libm), ELSEWHERE(clock),
    ELSEWHERE(statement), ELSEWHERE(select_frame),
    ELSEWHERE(br), ELSEWHERE(cond_br), ELSEWHERE(switch),
};
// clang-format on

void weir_export_index_instructions(weir_exporter *exporter) {
  for (size_t i = 0; i < WEIR_COUNT_OF(instructions); i++)
    weir_map_put(exporter->arena, &exporter->instructions, WEIR_KEY(instructions[i].def),
                 &instructions[i]);
}

static void set_fastmath(LLVMValueRef built, int64_t flags) {
  static const struct {
    int64_t from;
    LLVMFastMathFlags to;
  } bits[] = {{WEIR_LLVM_NNAN, LLVMFastMathNoNaNs},
              {WEIR_LLVM_NINF, LLVMFastMathNoInfs},
              {WEIR_LLVM_NSZ, LLVMFastMathNoSignedZeros},
              {WEIR_LLVM_ARCP, LLVMFastMathAllowReciprocal},
              {WEIR_LLVM_CONTRACT, LLVMFastMathAllowContract},
              {WEIR_LLVM_AFN, LLVMFastMathApproxFunc},
              {WEIR_LLVM_REASSOC, LLVMFastMathAllowReassoc}};
  LLVMFastMathFlags exported = LLVMFastMathNone;
  for (size_t i = 0; i < WEIR_COUNT_OF(bits); i++)
    if (flags & bits[i].from) exported |= bits[i].to;
  if (LLVMCanValueUseFastMathFlags(built)) LLVMSetFastMathFlags(built, exported);
}

/// Looks at declared attributes alone: those that the op's definition allows suit its instruction.
static void set_flags(LLVMValueRef built, const weir_op *op) {
  weir_attrs values = weir_op_attr_fields(op);
  for (size_t i = 0; i < values.count; i++) {
    if (!values.at[i]) continue;
    const char *name = weir_op_def_of(op)->attrs.at[i].name;
    if (strcmp(name, "fastmathFlags") == 0) set_fastmath(built, weir_attr_int(values.at[i]));
    else if (strcmp(name, "isExact") == 0) LLVMSetExact(built, true);
    else if (strcmp(name, "isDisjoint") == 0) LLVMSetIsDisjoint(built, true);
    else if (strcmp(name, "nonNeg") == 0) LLVMSetNNeg(built, true);
    else if (strcmp(name, "overflowFlags") == 0) {
      LLVMSetNSW(built, (weir_attr_int(values.at[i]) & WEIR_LLVM_NSW) != 0);
      LLVMSetNUW(built, (weir_attr_int(values.at[i]) & WEIR_LLVM_NUW) != 0);
    }
  }
}

LLVMValueRef weir_export_op(weir_exporter *exporter, const weir_op *op) {
  exporter->op = op;
  const instruction *row = instruction_of(exporter, op);
  if (!row && !weir_llvm_intrinsic_of(op)) return weir_export_foreign_op(exporter);
  weir_values operands = weir_op_operands(op), results = weir_op_results(op);
  exporter->operands.count = 0;
  for (size_t i = 0; i < operands.count; i++)
    weir_push(exporter->arena, &exporter->operands, weir_exported(exporter, operands.at[i]));
  LLVMTypeRef type = results.count ? weir_export_type(exporter, weir_value_type(results.at[0]))
                                   : LLVMVoidTypeInContext(exporter->llvm);
  LLVMValueRef built = type ? (row ? row->build : weir_export_intrinsic)(exporter, op, type) : NULL;
  if (!built) return NULL;
  // The builder folds an instruction of constants into a constant, which has no flags.
  if (LLVMIsAInstruction(built)) set_flags(built, op);
  if (results.count) exporter->values[weir_value_id(results.at[0])] = built;
  return built;
}
