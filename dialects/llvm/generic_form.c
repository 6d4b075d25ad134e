// MLIR's generic form of llvm ops, which spells out defaults and has its own type for functions.
#include "hooks.h"

// ---- Properties that are absent here when they are zero

typedef struct defaulted {
  const char *name;
  const weir_op_def *op;            ///< NULL for each op that declares it as optional.
  const weir_attr_def *enumeration; ///< Or else it is an integer of `width` bits.
  unsigned width;
} defaulted;

static const defaulted defaults[] = {
    {.name = "fastmathFlags", .enumeration = &weir_llvm_fastmath_attr_def},
    {.name = "CConv", .enumeration = &weir_llvm_cconv_attr_def},
    {.name = "linkage", .enumeration = &weir_llvm_linkage_attr_def},
    {.name = "overflowFlags", .width = 32},
    {.name = "noWrapFlags", .width = 32},
    {.name = "ordering", .width = 64},
    {.name = "visibility_", .op = &weir_llvm_func_op, .width = 64},
    {.name = "visibility_", .op = &weir_llvm_global_op, .width = 64},
    {.name = "unnamed_addr", .op = &weir_llvm_func_op, .width = 64},
    {.name = "unnamed_addr", .op = &weir_llvm_global_op, .width = 64},
    {.name = "TailCallKind", .op = &weir_llvm_call_op, .enumeration = &weir_llvm_tail_attr_def},
};

/// NULL if `def` has no such property.
static const weir_attr *default_value(weir_context *ctx, const weir_op_def *def,
                                      const defaulted *property) {
  int field = weir_field_index(def->attrs, property->name);
  bool is_optional = field >= 0 && def->attrs.at[field].arity == WEIR_OPTIONAL;
  if (property->op ? property->op != def : !is_optional) return NULL;
  if (property->enumeration) return weir_enum_attr(ctx, property->enumeration, 0);
  return weir_integer_attr(weir_integer_type(ctx, property->width), 0);
}

static const weir_attr *find(const weir_attr *dictionary, const char *name) {
  return weir_dictionary_find(dictionary, weir_str(name));
}

typedef const weir_attr *editor(weir_context *ctx, const weir_attr *dictionary, const char *name,
                                const weir_attr *implied);

static const weir_attr *leave_out(weir_context *ctx, const weir_attr *dictionary, const char *name,
                                  const weir_attr *implied) {
  if (!implied || find(dictionary, name) != implied) return dictionary;
  return weir_dictionary_with(ctx, dictionary, weir_str(name), NULL);
}

static const weir_attr *spell_out(weir_context *ctx, const weir_attr *dictionary, const char *name,
                                  const weir_attr *implied) {
  if (!implied || find(dictionary, name)) return dictionary;
  return weir_dictionary_with(ctx, dictionary, weir_str(name), implied);
}

/// Besides the defaults, it is implied that no operand belongs to a bundle.
static const weir_attr *edit_implied(weir_context *ctx, const weir_op_def *def,
                                     size_t operand_count, const weir_attr *dictionary,
                                     editor *edit) {
  for (size_t i = 0; i < WEIR_COUNT_OF(defaults); i++)
    dictionary = edit(ctx, dictionary, defaults[i].name, default_value(ctx, def, &defaults[i]));

  const weir_type *i32 = weir_integer_type(ctx, 32);
  bool is_call = def == &weir_llvm_call_op || def == &weir_llvm_call_intrinsic_op;
  if (is_call || def == &weir_llvm_assume_op)
    dictionary = edit(ctx, dictionary, "op_bundle_sizes", weir_int_array_attr(i32, (weir_ints){0}));
  if (!is_call) return dictionary;
  const weir_attr *segments = weir_int_array_attr(i32, WEIR_INTS((int64_t)operand_count, 0));
  return edit(ctx, dictionary, "operandSegmentSizes", segments);
}

// ---- !llvm.func<result (inputs)>, which wraps a builtin function type

static const weir_type *func_type(const weir_type *signature, bool is_variadic) {
  weir_params params = {.ints = WEIR_INTS(is_variadic), .types = WEIR_TYPES(signature)};
  return weir_type_get(weir_type_context(signature), &weir_llvm_func_type_def, &params);
}

const weir_type *weir_llvm_parse_func_type(weir_parser *p) {
  weir_expect(p, "<");
  const weir_type *result =
      weir_accept(p, "void") ? NULL : weir_expect_type_in(p, &weir_llvm_dialect);
  weir_type_vector inputs = {0};
  bool is_variadic = false;
  weir_expect(p, "(");
  for (bool more = !weir_peek(p, ")"); more; more = !is_variadic && weir_accept(p, ",")) {
    is_variadic = weir_accept(p, "...");
    if (!is_variadic)
      weir_push(weir_parser_arena(p), &inputs, weir_expect_type_in(p, &weir_llvm_dialect));
  }
  weir_expect(p, ")");
  weir_expect(p, ">");
  weir_types results = {&result, result != NULL};
  return func_type(weir_function_type(weir_parser_context(p), WEIR_AS(weir_types, inputs), results),
                   is_variadic);
}

void weir_llvm_print_func_type(weir_printer *p, const weir_type *type) {
  weir_types inputs = weir_function_inputs(weir_type_type_param(type, 0));
  weir_types results = weir_function_results(weir_type_type_param(type, 0));
  weir_print_text(p, results.count ? "<" : "<void");
  if (results.count) weir_print_type_in(p, &weir_llvm_dialect, results.at[0]);
  weir_print_text(p, " (");
  for (size_t i = 0; i < inputs.count; i++) {
    if (i) weir_print_text(p, ", ");
    weir_print_type_in(p, &weir_llvm_dialect, inputs.at[i]);
  }
  if (weir_type_int_param(type, 0)) weir_print_text(p, inputs.count ? ", ..." : "...");
  weir_print_text(p, ")>");
}

static const weir_attr *with_function_type(const weir_attr *dictionary, const weir_type *type) {
  return weir_dictionary_with(weir_type_context(type), dictionary, weir_str("function_type"),
                              weir_type_attr(type));
}

// ---- The interface

static const weir_attr *read_properties(weir_context *ctx, const weir_op_spec *op,
                                        const weir_attr *properties) {
  const weir_type *type = weir_attr_type(find(properties, "function_type"));
  if (weir_type_is(type, &weir_llvm_func_type_def) && !weir_type_int_param(type, 0))
    properties = with_function_type(properties, weir_type_type_param(type, 0));
  return edit_implied(ctx, op->def, op->operands.count, properties, leave_out);
}

static const weir_attr *write_properties(const weir_op *op, const weir_attr *attrs) {
  const weir_type *type = weir_attr_type(find(attrs, "function_type"));
  if (weir_type_is(type, &weir_function_type_def) && weir_function_results(type).count <= 1)
    attrs = with_function_type(attrs, func_type(type, false));
  return edit_implied(weir_op_context(op), weir_op_def_of(op), weir_op_operands(op).count, attrs,
                      spell_out);
}

static bool covers_types(weir_types types) {
  for (size_t i = 0; i < types.count; i++)
    if (!weir_llvm_is_value_type(types.at[i])) return false;
  return true;
}

static bool covers_attr(const weir_op_def *def, weir_named_attr entry) {
  const char *name = weir_attr_string(entry.name).at;
  bool parts_operands =
      !strcmp(name, "operandSegmentSizes") || !strcmp(name, "case_operand_segments");
  if (weir_field_index(def->attrs, name) < 0) return def->successors.count && parts_operands;
  if (!weir_attr_is(entry.value, &weir_type_attr_def)) return !weir_attr_is_text(entry.value);
  const weir_type *type = weir_attr_type(entry.value);
  if (!weir_type_is(type, &weir_function_type_def)) return weir_llvm_is_value_type(type);
  return covers_types(weir_function_inputs(type)) && covers_types(weir_function_results(type));
}

static bool covers(const weir_op_spec *op, const weir_attr *attrs) {
  for (size_t i = 0; i < weir_dictionary_count(attrs); i++)
    if (!covers_attr(op->def, weir_dictionary_entry(attrs, i))) return false;
  for (size_t i = 0; i < op->operands.count; i++)
    if (!weir_llvm_is_value_type(weir_value_type(op->operands.at[i]))) return false;
  if (op->def == &weir_llvm_call_op && !find(attrs, "callee")) return false;
  bool is_masked_read =
      op->def == &weir_llvm_masked_load_op || op->def == &weir_llvm_masked_gather_op;
  if (is_masked_read && op->operands.count < op->def->operands.count) return false;
  return covers_types(op->results);
}

const weir_generic_form weir_llvm_generic_form = {
    .read = read_properties, .covers = covers, .write = write_properties};
