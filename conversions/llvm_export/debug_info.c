// DWARF, for a function whose location has a scope.
//
// In one that has `debug_variables`, only llvm.statement starts a line, so that a breakpoint is
// never at code that was moved or shared. Each variable is found through the selected frame.
#include "exporter.h"

#include <llvm-c/DebugInfo.h>
#include <weir/internal/debug_info.h>

enum { DW_OP_DEREF = 0x06, DW_OP_PLUS_UCONST = 0x23, WORD_SIZE = 8 };
enum { DW_ATE_BOOLEAN = 2, DW_ATE_FLOAT = 4, DW_ATE_SIGNED = 5, DW_ATE_UNSIGNED = 7 };

struct weir_debug_function {
  const weir_attr *scope;
  LLVMMetadataRef subprogram;
  weir_map scopes, locations; ///< By attribute; and by location, where that is in no call.
  weir_map variables_of;      ///< From a function's scope, or 0 for the globals.
  weir_map instances;         ///< The places of inlined calls whose variables have been declared.
  LLVMValueRef frame, line;   ///< Stack slots, if it has variables.
  weir_location *entries;     ///< By block id: the last statement that is laid out ahead of it.
};

typedef struct weir_debug_function function_state;

static LLVMMetadataRef export_file(const weir_exporter *exporter, weir_string name) {
  if (!name.count) name = weir_str("<unknown>");
  return LLVMDIBuilderCreateFile(exporter->debug_builder, name.at, name.count, "", 0);
}

// ---- Types

static LLVMMetadataRef export_type(weir_exporter *exporter, const weir_attr *type);

static uint64_t bits_of(int64_t bytes) { return 8 * (uint64_t)bytes; }

static LLVMMetadataRef export_struct(weir_exporter *exporter, weir_debug_entry entry) {
  weir_attrs members = weir_attr_elements(entry.members);
  LLVMMetadataRef *exported = WEIR_NEW(exporter->arena, LLVMMetadataRef, members.count + 1);
  for (size_t i = 0; i < members.count; i++) {
    weir_debug_entry member = weir_debug_entry_of(members.at[i]);
    exported[i] = LLVMDIBuilderCreateMemberType(
        exporter->debug_builder, NULL, member.name.at, member.name.count, NULL, 0,
        bits_of(weir_debug_entry_of(member.type).size), 0, bits_of(member.offset), LLVMDIFlagZero,
        export_type(exporter, member.type));
  }
  return LLVMDIBuilderCreateStructType(
      exporter->debug_builder, NULL, entry.name.at, entry.name.count, NULL, 0, bits_of(entry.size),
      0, LLVMDIFlagZero, NULL, exported, (unsigned)members.count, 0, NULL, "", 0);
}

static LLVMMetadataRef create_type(weir_exporter *exporter, weir_debug_entry entry) {
  LLVMDIBuilderRef builder = exporter->debug_builder;
  LLVMDWARFTypeEncoding encoding;
  switch (entry.tag) {
  case WEIR_TAG_BOOL: encoding = DW_ATE_BOOLEAN; break;
  case WEIR_TAG_FLOAT: encoding = DW_ATE_FLOAT; break;
  case WEIR_TAG_SIGNED: encoding = DW_ATE_SIGNED; break;
  case WEIR_TAG_UNSIGNED: encoding = DW_ATE_UNSIGNED; break;
  case WEIR_TAG_STRUCT: return export_struct(exporter, entry);
  case WEIR_TAG_POINTER:
    return LLVMDIBuilderCreatePointerType(builder,
                                          entry.type ? export_type(exporter, entry.type) : NULL,
                                          bits_of(entry.size), 0, 0, "", 0);
  case WEIR_TAG_ARRAY: {
    LLVMMetadataRef range =
        LLVMDIBuilderGetOrCreateSubrange(builder, 0, entry.number > 0 ? entry.number : -1);
    return LLVMDIBuilderCreateArrayType(builder, bits_of(entry.size), 0,
                                        export_type(exporter, entry.type), &range, 1);
  }
  default: return LLVMDIBuilderCreateUnspecifiedType(builder, "opaque", strlen("opaque"));
  }
  return LLVMDIBuilderCreateBasicType(builder, entry.name.at, entry.name.count, bits_of(entry.size),
                                      encoding, LLVMDIFlagZero);
}

static LLVMMetadataRef export_type(weir_exporter *exporter, const weir_attr *type) {
  LLVMMetadataRef exported = weir_map_get(&exporter->debug_types, WEIR_KEY(type));
  if (!exported) exported = create_type(exporter, weir_debug_entry_of(type));
  weir_map_put(exporter->arena, &exporter->debug_types, WEIR_KEY(type), exported);
  return exported;
}

// ---- Scopes and variables

static LLVMMetadataRef export_scope(weir_exporter *exporter, const weir_attr *scope) {
  function_state *f = exporter->debug_function;
  LLVMMetadataRef exported = weir_map_get(&f->scopes, WEIR_KEY(scope));
  if (exported) return exported;
  LLVMDIBuilderRef builder = exporter->debug_builder;
  weir_debug_entry entry = weir_debug_entry_of(scope);
  LLVMMetadataRef file = export_file(exporter, entry.file);
  unsigned line = (unsigned)entry.line;
  // The prologue has no line, or a breakpoint on it would come before any frame is selected.
  unsigned prologue_line = f->frame ? 0 : line;
  if (entry.tag == WEIR_TAG_BLOCK)
    exported = LLVMDIBuilderCreateLexicalBlock(builder, export_scope(exporter, entry.scope), file,
                                               line, 0);
  else
    exported = LLVMDIBuilderCreateFunction(
        builder, file, entry.name.at, entry.name.count, "", 0, file, line,
        LLVMDIBuilderCreateSubroutineType(builder, file, NULL, 0, LLVMDIFlagZero), true, true,
        prologue_line, LLVMDIFlagZero, !f->frame);
  weir_map_put(exporter->arena, &f->scopes, WEIR_KEY(scope), exported);
  return exported;
}

static void declare_variable(weir_exporter *exporter, weir_debug_entry variable, unsigned argument,
                             LLVMMetadataRef inlined_at) {
  LLVMDIBuilderRef builder = exporter->debug_builder;
  LLVMValueRef frame = exporter->debug_function->frame;
  LLVMMetadataRef scope = export_scope(exporter, variable.scope);
  LLVMMetadataRef file = export_file(exporter, variable.file),
                  type = export_type(exporter, variable.type);
  weir_string name = variable.name;
  unsigned line = (unsigned)variable.line;
  LLVMMetadataRef exported =
      argument ? LLVMDIBuilderCreateParameterVariable(builder, scope, name.at, name.count, argument,
                                                      file, line, type, false, LLVMDIFlagZero)
               : LLVMDIBuilderCreateAutoVariable(builder, scope, name.at, name.count, file, line,
                                                 type, false, LLVMDIFlagZero, 0);
  uint64_t address[] = {DW_OP_DEREF, DW_OP_PLUS_UCONST, (uint64_t)variable.number * WORD_SIZE,
                        DW_OP_DEREF, DW_OP_PLUS_UCONST, (uint64_t)variable.offset};
  LLVMDIBuilderInsertDeclareRecordBefore(
      builder, frame, exported,
      LLVMDIBuilderCreateExpression(builder, address, WEIR_COUNT_OF(address)),
      LLVMDIBuilderCreateDebugLocation(exporter->llvm, line, 0, scope, inlined_at),
      exporter->debug_function->line);
}

/// A global's address differs between threads, so each function has it as one more variable.
static void declare_variables(weir_exporter *exporter, const weir_attr *function,
                              LLVMMetadataRef inlined_at) {
  function_state *f = exporter->debug_function;
  weir_map names = {0};
  unsigned arguments = 0;
  for (int are_globals = 0; are_globals <= 1; are_globals++) {
    const weir_attr_vector *list =
        weir_map_get(&f->variables_of, are_globals ? 0 : WEIR_KEY(function));
    for (size_t i = 0; list && i < list->count; i++) {
      weir_debug_entry variable = weir_debug_entry_of(list->at[i]);
      if (are_globals) variable.scope = function;
      bool is_outermost = variable.scope == function;
      uint64_t name = WEIR_KEY(weir_string_attr(exporter->context, variable.name));
      if (is_outermost && weir_map_get(&names, name)) continue;
      if (is_outermost) weir_map_put(exporter->arena, &names, name, function);
      bool is_argument = is_outermost && variable.tag == WEIR_TAG_PARAMETER;
      declare_variable(exporter, variable, is_argument ? ++arguments : 0, inlined_at);
    }
  }
}

// ---- Locations

static LLVMMetadataRef no_line(const weir_exporter *exporter, LLVMMetadataRef scope,
                               LLVMMetadataRef inlined_at) {
  return LLVMDIBuilderCreateDebugLocation(exporter->llvm, 0, 0, scope, inlined_at);
}

static LLVMMetadataRef export_place(weir_exporter *exporter, weir_location location,
                                    LLVMMetadataRef inlined_at) {
  function_state *f = exporter->debug_function;
  const weir_attr *scope = weir_scope_of(location), *function = weir_function_around(scope);
  if (!scope) return inlined_at ? inlined_at : no_line(exporter, f->subprogram, NULL);
  if (!inlined_at && function != f->scope) inlined_at = no_line(exporter, f->subprogram, NULL);
  uint64_t instance = WEIR_KEY(inlined_at) ^ (uint64_t)weir_attr_id(function) << 48;
  if (f->frame && !weir_map_get(&f->instances, instance)) {
    weir_map_put(exporter->arena, &f->instances, instance, function);
    declare_variables(exporter, function, inlined_at);
  }
  weir_position position = weir_location_position(exporter->context, location);
  LLVMMetadataRef exported = export_scope(exporter, scope);
  if (position.line && !weir_string_equal(position.file, weir_debug_entry_of(scope).file))
    exported = LLVMDIBuilderCreateLexicalBlockFile(exporter->debug_builder, exported,
                                                   export_file(exporter, position.file), 0);
  return LLVMDIBuilderCreateDebugLocation(exporter->llvm, position.line, position.column, exported,
                                          inlined_at);
}

/// Calls that nest deeper than WEIR_MAX_NESTING lose their outermost callers.
static LLVMMetadataRef export_location(weir_exporter *exporter, weir_location location,
                                       LLVMMetadataRef inlined_at, unsigned depth) {
  weir_map *known = &exporter->debug_function->locations;
  LLVMMetadataRef exported = inlined_at ? NULL : weir_map_get(known, location.bits);
  if (exported) return exported;
  weir_location callee, caller;
  if (depth < WEIR_MAX_NESTING && weir_split_call_site(location, &callee, &caller))
    exported = export_location(exporter, callee,
                               export_location(exporter, caller, inlined_at, depth + 1), depth + 1);
  else exported = export_place(exporter, location, inlined_at);
  if (!inlined_at) weir_map_put(exporter->arena, known, location.bits, exported);
  return exported;
}

void weir_export_location(weir_exporter *exporter, const weir_op *op) {
  const function_state *f = exporter->debug_function;
  LLVMMetadataRef location;
  if (!f->frame || weir_op_is(op, &weir_llvm_statement_op)) {
    location = export_location(exporter, weir_op_location(op), NULL, 0);
    // Masks and branches that have no line work for the code just ahead of them.
    if (!LLVMDILocationGetLine(location) && LLVMGetCurrentDebugLocation2(exporter->builder)) return;
  } else if (op == weir_block_first_op(weir_op_block(op))) {
    // The scope runs on unbroken, or a debugger would see calls and returns.
    location = export_location(exporter, f->entries[weir_block_id(weir_op_block(op))], NULL, 0);
    location =
        no_line(exporter, LLVMDILocationGetScope(location), LLVMDILocationGetInlinedAt(location));
  } else {
    return;
  }
  LLVMSetCurrentDebugLocation2(exporter->builder, location);
}

// ---- Functions

static void start_unit(weir_exporter *exporter, const weir_attr *scope, bool is_optimized) {
  static const char producer[] = "Weir", version[] = "Debug Info Version",
                    dwarf[] = "Dwarf Version";
  exporter->debug_builder = LLVMCreateDIBuilder(exporter->module);
  LLVMDIBuilderCreateCompileUnit(exporter->debug_builder, LLVMDWARFSourceLanguageC99,
                                 export_file(exporter, weir_debug_entry_of(scope).file), producer,
                                 strlen(producer), is_optimized, "", 0, 0, "", 0,
                                 LLVMDWARFEmissionFull, 0, false, false, "", 0, "", 0);
  LLVMAddModuleFlag(exporter->module, LLVMModuleFlagBehaviorWarning, version, strlen(version),
                    LLVMValueAsMetadata(weir_export_i32(exporter, LLVMDebugMetadataVersion())));
  LLVMAddModuleFlag(exporter->module, LLVMModuleFlagBehaviorWarning, dwarf, strlen(dwarf),
                    LLVMValueAsMetadata(weir_export_i32(exporter, 4)));
}

static void prepare_variables(weir_exporter *exporter, const weir_op *op, weir_attrs variables) {
  function_state *f = exporter->debug_function;
  weir_arena *arena = exporter->arena;
  f->frame = LLVMBuildAlloca(exporter->builder, LLVMPointerTypeInContext(exporter->llvm, 0), "");
  f->line = LLVMBuildAlloca(exporter->builder, LLVMInt32TypeInContext(exporter->llvm), "");
  for (size_t i = 0; i < variables.count; i++) {
    const weir_attr *function = weir_function_around(weir_debug_entry_of(variables.at[i]).scope);
    void **list = weir_map_slot(arena, &f->variables_of, WEIR_KEY(function));
    if (!*list) *list = WEIR_NEW(arena, weir_attr_vector, 1);
    weir_push(arena, (weir_attr_vector *)*list, variables.at[i]);
  }
  f->entries =
      WEIR_NEW(arena, weir_location, (size_t)weir_module_id_limits(weir_op_module(op)).blocks + 1);
  weir_location last = {0};
  weir_for_each_block (block, weir_op_region(op, 0)) {
    f->entries[weir_block_id(block)] = last;
    weir_for_each_op (each, block) {
      if (weir_op_is(each, &weir_llvm_statement_op)) last = weir_op_location(each);
    }
  }
}

void weir_begin_debug_info(weir_exporter *exporter, const weir_op *op, LLVMValueRef function) {
  const weir_attr *scope = weir_function_around(weir_scope_of(weir_op_location(op)));
  if (!scope || !weir_op_is(op, &weir_llvm_func_op)) return;
  weir_attrs variables = weir_attr_elements(weir_op_attr(op, WEIR_DEBUG_VARIABLES_ATTR));
  if (!exporter->debug_builder) start_unit(exporter, scope, !variables.count);
  function_state *f = exporter->debug_function = WEIR_NEW(exporter->arena, function_state, 1);
  LLVMPositionBuilderAtEnd(exporter->builder, LLVMGetFirstBasicBlock(function));
  if (variables.count) prepare_variables(exporter, op, variables);
  f->scope = scope;
  f->subprogram = export_scope(exporter, scope);
  LLVMSetSubprogram(function, f->subprogram);
}

void weir_end_debug_info(weir_exporter *exporter) {
  exporter->debug_function = NULL;
  LLVMSetCurrentDebugLocation2(exporter->builder, NULL);
}

static LLVMValueRef store_for_debugger(const weir_exporter *exporter, LLVMValueRef value,
                                       LLVMValueRef slot) {
  if (!slot)
    return weir_export_error(exporter, "has lost its function's debug information; print IR with "
                                       "--mlir-print-debuginfo to keep it");
  LLVMValueRef store = LLVMBuildStore(exporter->builder, value, slot);
  LLVMSetVolatile(store, true);
  return store;
}

/// Any instruction that stays in its place would do.
LLVMValueRef weir_export_statement(weir_exporter *exporter, const weir_op *op, LLVMTypeRef type) {
  (void)op, (void)type;
  const function_state *f = exporter->debug_function;
  return store_for_debugger(exporter, weir_export_i32(exporter, 0), f ? f->line : NULL);
}

LLVMValueRef weir_export_select_frame(weir_exporter *exporter, const weir_op *op,
                                      LLVMTypeRef type) {
  (void)op, (void)type;
  const function_state *f = exporter->debug_function;
  return store_for_debugger(exporter, exporter->operands.at[0], f ? f->frame : NULL);
}
