// The builtin ops, and the constraints that most dialects need.
#include <weir/define.h>
#include <weir/ir.h>

static const weir_type *make_i1(weir_context *ctx) { return weir_integer_type(ctx, 1); }
static const weir_type *make_i32(weir_context *ctx) { return weir_integer_type(ctx, 32); }
static const weir_type *make_i64(weir_context *ctx) { return weir_integer_type(ctx, 64); }
static const weir_type *make_f32(weir_context *ctx) { return weir_float_type(ctx, WEIR_F32); }

static const weir_type *scalar_of(const weir_type *type) {
  return weir_is_vector(type) ? weir_element_type(type) : type;
}

static bool holds_bools(const weir_type *type) { return weir_is_bool(scalar_of(type)); }
static bool holds_integers(const weir_type *type) { return weir_is_integer(scalar_of(type)); }
static bool holds_floats(const weir_type *type) { return weir_is_float(scalar_of(type)); }
static bool holds_i32(const weir_type *type) {
  return scalar_of(type) == make_i32(weir_type_context(type));
}

static bool holds_function_type(const weir_attr *attr) {
  return weir_type_is(weir_attr_type(attr), &weir_function_type_def);
}

const weir_constraint weir_i1 = {"i1", .only_type = make_i1};
const weir_constraint weir_i32 = {"i32", .only_type = make_i32};
const weir_constraint weir_i64 = {"i64", .only_type = make_i64};
const weir_constraint weir_index = {"index", .only_type = weir_index_type};
const weir_constraint weir_f32 = {"f32", .only_type = make_f32};
const weir_constraint weir_any_integer = {"an integer", .type = &weir_integer_type_def};
const weir_constraint weir_any_float = {"a float", .type = &weir_float_type_def};
const weir_constraint weir_any_vector = {"a vector", .accepts_type = weir_is_vector};
const weir_constraint weir_i1_or_vector = {"i1 or a vector of i1", .accepts_type = holds_bools};
const weir_constraint weir_i32_or_vector = {"i32 or a vector of i32", .accepts_type = holds_i32};
const weir_constraint weir_integer_or_vector = {"an integer or a vector of integers",
                                                .accepts_type = holds_integers};
const weir_constraint weir_float_or_vector = {"a float or a vector of floats",
                                              .accepts_type = holds_floats};

const weir_constraint weir_i32_attr = {"an i32", .form = WEIR_FORM_I32};
const weir_constraint weir_i64_attr = {"an i64", .form = WEIR_FORM_I64};
const weir_constraint weir_i32_array_attr = {"an array<i32>", .form = WEIR_FORM_I32_ARRAY};
const weir_constraint weir_i64_array_attr = {"an array<i64>", .form = WEIR_FORM_I64_ARRAY};
const weir_constraint weir_flag_attr = {"a unit attribute", .form = WEIR_FORM_FLAG};
const weir_constraint weir_any_bool_attr = {"true or false", .form = WEIR_FORM_BOOL};
const weir_constraint weir_any_string_attr = {"a string", .form = WEIR_FORM_STRING};
const weir_constraint weir_any_symbol_attr = {"a symbol", .form = WEIR_FORM_SYMBOL};
const weir_constraint weir_any_type_attr = {"a type", .form = WEIR_FORM_TYPE};
const weir_constraint weir_any_array_attr = {"an array", .attr = &weir_array_attr_def};
const weir_constraint weir_function_type_attr = {"a function type", .form = WEIR_FORM_TYPE,
                                                 .accepts_attr = holds_function_type};

static weir_status verify_module(const weir_op *op) {
  weir_block *body = weir_op_body(op);
  if (!body) return weir_op_error(op, "needs a block");
  if (weir_block_args(body).count) return weir_op_error(op, "region should have no arguments");
  return WEIR_OK;
}

const weir_op_def weir_builtin_module_op = {
    .name = "builtin.module",
    .summary = "Holds other ops, and their symbols.",
    .traits = WEIR_SYMBOL | WEIR_SYMBOL_TABLE | WEIR_ISOLATED | WEIR_SINGLE_BLOCK |
              WEIR_NO_TERMINATOR | WEIR_GRAPH_REGIONS,
    .attrs = WEIR_FIELDS({"sym_name", &weir_any_string_attr, WEIR_OPTIONAL},
                         {"sym_visibility", &weir_any_string_attr, WEIR_OPTIONAL}),
    .regions = WEIR_FIELDS({"body"}),
    .format = "(symbol($sym_name)^)? attr-dict-with-keyword $body",
    .verify_in_place = verify_module,
};

const weir_op_def weir_builtin_cast_op = {
    .name = "builtin.unrealized_conversion_cast",
    .summary = "Stands between values of one type system and their users in another.",
    .traits = WEIR_PURE,
    .operands = WEIR_FIELDS({"inputs", NULL, WEIR_VARIADIC}),
    .results = WEIR_FIELDS({"outputs", NULL, WEIR_VARIADIC}),
    .format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
};

const weir_dialect_def weir_builtin_dialect = {
    .name = "builtin",
    .summary = "The types, attributes and ops that every dialect shares.",
    .ops = WEIR_OPS(&weir_builtin_module_op, &weir_builtin_cast_op),
};
