// Attributes of functions, calls and arguments, and metadata.
//
// LLVM's C API does not check that an attribute gets the kind of value it needs, so only those
// listed here get through.
#include "exporter.h"

static const char *const plain_function_attributes[] = {
    "alwaysinline", "cold",      "convergent",           "hot",      "inlinehint", "minsize",
    "mustprogress", "nobuiltin", "noduplicate",          "nofree",   "noinline",   "norecurse",
    "noreturn",     "nosync",    "speculatable",         "nounwind", "optnone",    "optsize",
    "willreturn",   "noredzone", "null_pointer_is_valid"};
static const char *const plain_value_attributes[] = {"noalias",   "nonnull",  "noundef", "readonly",
                                                     "writeonly", "readnone", "nofree",  "signext",
                                                     "zeroext",   "returned", "inreg"};
static const char *const counted_value_attributes[] = {"align", "dereferenceable",
                                                       "dereferenceable_or_null"};
static const struct {
  const char *flag, *attribute;
} flags[] = {{"convergent", "convergent"},
             {"no_unwind", "nounwind"},
             {"will_return", "willreturn"},
             {"no_inline", "noinline"},
             {"always_inline", "alwaysinline"}};

#define IS_AMONG(name, list) is_among(name, list, WEIR_COUNT_OF(list))

static bool is_among(const char *name, const char *const *list, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (strcmp(name, list[i]) == 0) return true;
  return false;
}

void weir_export_metadata(const weir_exporter *exporter, LLVMValueRef instruction, const char *kind,
                          LLVMMetadataRef *items, size_t count) {
  LLVMMetadataRef node = LLVMMDNodeInContext2(exporter->llvm, items, count);
  LLVMSetMetadata(instruction,
                  LLVMGetMDKindIDInContext(exporter->llvm, kind, (unsigned)strlen(kind)),
                  LLVMMetadataAsValue(exporter->llvm, node));
}

LLVMAttributeRef weir_export_enum_attribute(const weir_exporter *exporter, const char *name,
                                            uint64_t value) {
  unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
  return LLVMCreateEnumAttribute(exporter->llvm, kind, value);
}

static LLVMAttributeRef unsupported(const weir_exporter *exporter, const weir_attr *name) {
  return weir_export_error(exporter, "has the attribute %s, which cannot be exported to LLVM IR",
                           weir_attr_text(name));
}

static LLVMAttributeRef passthrough_attribute(const weir_exporter *exporter,
                                              const weir_attr *element) {
  bool is_pair = weir_attr_is(element, &weir_array_attr_def);
  weir_attrs parts = is_pair ? weir_attr_elements(element) : (weir_attrs){&element, 1};
  if (parts.count != (is_pair ? 2 : 1)) return unsupported(exporter, element);
  for (size_t i = 0; i < parts.count; i++)
    if (!weir_attr_is(parts.at[i], &weir_string_attr_def)) return unsupported(exporter, element);
  weir_string name = weir_attr_string(parts.at[0]);
  weir_string value = is_pair ? weir_attr_string(parts.at[1]) : weir_str("");
  if (!is_pair && IS_AMONG(name.at, plain_function_attributes))
    return weir_export_enum_attribute(exporter, name.at, 0);
  if (!name.count || LLVMGetEnumAttributeKindForName(name.at, name.count))
    return unsupported(exporter, element);
  return LLVMCreateStringAttribute(exporter->llvm, name.at, (unsigned)name.count, value.at,
                                   (unsigned)value.count);
}

static LLVMAttributeRef value_attribute(const weir_exporter *exporter, weir_named_attr entry) {
  const char *name = weir_attr_string(entry.name).at + strlen("llvm.");
  if (strcmp(name, "nocapture") == 0) return weir_llvm_no_capture_attribute(exporter);
  if (IS_AMONG(name, plain_value_attributes)) return weir_export_enum_attribute(exporter, name, 0);
  int64_t count =
      weir_attr_is(entry.value, &weir_integer_attr_def) ? weir_attr_int(entry.value) : 0;
  bool misaligned = strcmp(name, "align") == 0 && count > 0 && (count & (count - 1)) != 0;
  if (!IS_AMONG(name, counted_value_attributes) || count <= 0 || misaligned)
    return unsupported(exporter, entry.name);
  return weir_export_enum_attribute(exporter, name, (uint64_t)count);
}

static weir_status add(LLVMValueRef target, LLVMAttributeIndex index, LLVMAttributeRef attribute) {
  if (!attribute) return WEIR_FAILED;
  (LLVMIsAFunction(target) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute)(target, index,
                                                                                 attribute);
  return WEIR_OK;
}

/// Attributes of other dialects mean nothing to LLVM, and are left out.
static weir_status add_to_values(const weir_exporter *exporter, LLVMValueRef function,
                                 const char *list, unsigned first, unsigned count) {
  weir_attrs dictionaries = weir_attr_elements(weir_op_attr(exporter->op, list));
  for (unsigned i = 0; i < WEIR_MIN(dictionaries.count, count); i++) {
    if (!weir_attr_is(dictionaries.at[i], &weir_dictionary_attr_def)) continue;
    for (size_t j = 0; j < weir_dictionary_count(dictionaries.at[i]); j++) {
      weir_named_attr entry = weir_dictionary_entry(dictionaries.at[i], j);
      if (strncmp(weir_attr_string(entry.name).at, "llvm.", strlen("llvm.")) != 0) continue;
      if (add(function, first + i, value_attribute(exporter, entry))) return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}

static weir_status add_function_only(const weir_exporter *exporter, LLVMValueRef function) {
  weir_attrs passthrough = weir_attr_elements(weir_op_attr(exporter->op, "passthrough"));
  for (size_t i = 0; i < passthrough.count; i++)
    if (add(function, LLVMAttributeFunctionIndex,
            passthrough_attribute(exporter, passthrough.at[i])))
      return WEIR_FAILED;
  if (add_to_values(exporter, function, "res_attrs", LLVMAttributeReturnIndex, 1))
    return WEIR_FAILED;
  return add_to_values(exporter, function, "arg_attrs", 1, LLVMCountParams(function));
}

weir_status weir_export_attributes(const weir_exporter *exporter, LLVMValueRef target) {
  const weir_op *op = exporter->op;
  for (size_t i = 0; i < WEIR_COUNT_OF(flags); i++)
    if (weir_op_attr(op, flags[i].flag))
      add(target, LLVMAttributeFunctionIndex,
          weir_export_enum_attribute(exporter, flags[i].attribute, 0));
  const weir_attr *effects = weir_op_attr(op, "memory_effects");
  if (effects)
    add(target, LLVMAttributeFunctionIndex, weir_llvm_memory_attribute(exporter, effects));
  bool is_function = LLVMIsAFunction(target) != NULL;
  (is_function ? LLVMSetFunctionCallConv
               : LLVMSetInstructionCallConv)(target, (unsigned)weir_export_int_attr(op, "CConv"));
  return is_function ? add_function_only(exporter, target) : WEIR_OK;
}
