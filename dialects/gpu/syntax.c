// The custom syntax of functions, launches and ids.
#include "hooks.h"

typedef void add_fn(weir_parser *p, weir_operand_name name, const weir_type *type);

/// `keyword(%a : type, ...)`. Returns how many there are.
static int64_t accept_typed_values(weir_parser *p, const char *keyword, add_fn *add) {
  int64_t count = 0;
  if (!weir_accept(p, keyword)) return 0;
  weir_expect(p, "(");
  for (bool more = !weir_peek(p, ")"); more; more = weir_accept(p, ","), count++) {
    weir_operand_name name = weir_expect_operand(p);
    weir_expect(p, ":");
    add(p, name, weir_expect_type(p));
  }
  weir_expect(p, ")");
  return count;
}

static void print_typed_values(weir_printer *p, const char *opener, weir_values values,
                               void (*print)(weir_printer *p, const weir_value *value)) {
  for (size_t i = 0; i < values.count; i++) {
    weir_print_text(p, i ? ", " : opener);
    print(p, values.at[i]);
    weir_print_text(p, " : ");
    weir_print_type(p, weir_value_type(values.at[i]));
  }
  if (values.count) weir_print_text(p, ")");
}

// ---- gpu.func @f(%a: f32) workgroup(%w : memref<4xf32, 3>) private(...) kernel attributes {...} {
// ... }

weir_status weir_gpu_parse_func(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  weir_parser_set_attr(p, "sym_name", weir_expect_symbol_name(p));
  weir_expect_signature(p);
  int64_t shared = accept_typed_values(p, "workgroup", weir_parser_add_region_arg);
  weir_parser_set_attr(p, "workgroup_attributions",
                       weir_integer_attr(weir_integer_type(ctx, 64), shared));
  accept_typed_values(p, "private", weir_parser_add_region_arg);
  if (weir_accept(p, "kernel")) weir_parser_set_attr(p, "gpu.kernel", weir_unit_attr(ctx));
  weir_accept_attr_dict(p, "attributes");
  weir_accept_region(p);
  return weir_parser_status(p);
}

void weir_gpu_print_func(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_symbol_name(p, weir_symbol_name(op));
  weir_print_signature(p, op);
  print_typed_values(p, " workgroup(", weir_gpu_attributions(op, WEIR_GPU_WORKGROUP),
                     weir_print_region_arg);
  print_typed_values(p, " private(", weir_gpu_attributions(op, WEIR_GPU_PRIVATE),
                     weir_print_region_arg);
  if (weir_gpu_is_kernel(op)) weir_print_text(p, " kernel");
  weir_print_attr_dict(
      p, op, "attributes",
      "sym_name function_type arg_attrs res_attrs workgroup_attributions gpu.kernel");
  weir_print_text(p, " ");
  weir_print_region(p, weir_op_region(op, 0));
}

// ---- gpu.launch_func @m::@f blocks in (%a, %b, %c) threads in (%d, %e, %f) args(%x : f32)

weir_status weir_gpu_parse_launch_func(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  const weir_type *index = weir_index_type(ctx), *i32 = weir_integer_type(ctx, 32);
  int64_t segments[LAUNCH_FIELDS] = {[LAUNCH_SIZES] = 1, 1, 1, 1, 1, 1};
  weir_parser_set_attr(p, "kernel", weir_expect_attr(p, NULL));
  for (int i = 0; i < 2; i++) {
    weir_expect(p, i ? "threads" : "blocks");
    weir_expect(p, "in");
    weir_expect(p, "(");
    weir_parser_add_operands(p, weir_accept_operands(p), WEIR_TYPES(index, index, index));
    weir_expect(p, ")");
  }
  segments[LAUNCH_SHARED_BYTES] = weir_accept(p, "dynamic_shared_memory_size");
  if (segments[LAUNCH_SHARED_BYTES]) weir_parser_add_operand(p, weir_expect_operand(p), i32);
  segments[LAUNCH_ARGUMENTS] = accept_typed_values(p, "args", weir_parser_add_operand);
  weir_parser_set_attr(p, "operandSegmentSizes",
                       weir_int_array_attr(i32, (weir_ints){segments, LAUNCH_FIELDS}));
  weir_accept_attr_dict(p, NULL);
  return weir_parser_status(p);
}

void weir_gpu_print_launch_func(weir_printer *p, const weir_op *op) {
  weir_print_text(p, " ");
  weir_print_attr(p, weir_op_attr(op, "kernel"));
  for (size_t i = 0; i < 2; i++) {
    weir_print_text(p, i ? " threads in (" : " blocks in (");
    weir_print_values(p, (weir_values){weir_op_operands(op).at + 3 * i, 3});
    weir_print_text(p, ")");
  }
  weir_values shared_bytes = weir_op_operand_field(op, LAUNCH_SHARED_BYTES);
  if (shared_bytes.count) weir_print_text(p, " dynamic_shared_memory_size ");
  weir_print_values(p, shared_bytes);
  print_typed_values(p, " args(", weir_op_operand_field(op, LAUNCH_ARGUMENTS), weir_print_value);
  weir_print_attr_dict(p, op, NULL, "kernel");
}

// ---- gpu.thread_id x upper_bound 8
//      gpu.subgroup_id upper_bound 8 : index

static bool shows_type(const weir_op_def *def) {
  return def->attrs.count == 1 && def != &weir_gpu_lane_id_op;
}

weir_status weir_gpu_parse_query(weir_parser *p) {
  weir_context *ctx = weir_parser_context(p);
  const weir_op_def *def = weir_parser_op_def(p);
  if (def->attrs.count > 1) {
    const weir_attr_def *dimensions = def->attrs.at[0].constraint->attr;
    weir_parser_set_attr(p, "dimension",
                         weir_enum_attr(ctx, dimensions, weir_expect_enum(p, dimensions)));
  }
  if (weir_accept(p, "upper_bound"))
    weir_parser_set_attr(p, "upper_bound", weir_expect_attr(p, weir_index_type(ctx)));
  weir_accept_attr_dict(p, NULL);
  if (shows_type(def)) {
    weir_expect(p, ":");
    weir_parser_add_result(p, weir_expect_type(p));
  }
  return weir_parser_status(p);
}

void weir_gpu_print_query(weir_printer *p, const weir_op *op) {
  const weir_attr *dimension = weir_op_attr(op, "dimension"),
                  *bound = weir_op_attr(op, "upper_bound");
  if (weir_op_def_of(op)->attrs.count > 1) {
    weir_print_text(p, " ");
    weir_print_enum(p, weir_attr_def_of(dimension), weir_attr_int(dimension));
  }
  if (bound) {
    weir_print_text(p, " upper_bound ");
    weir_print_attr_without_type(p, bound);
  }
  weir_print_attr_dict(p, op, NULL, "dimension upper_bound");
  if (shows_type(weir_op_def_of(op))) weir_print_text(p, " : index");
}
