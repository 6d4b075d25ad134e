// The SPIR-V dialect's C API: layout, constants, decorations, the grammar, and flattening.
#include <weir/conversion.h>
#include <weir/conversion/flatten_regions.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/spirv_grammar.h>
#include <weir/text.h>

#include "runner.h"

static weir_context *ctx;

static void set_up(void) {
  ctx = weir_context_create(NULL);
  ck_assert_int_eq(weir_context_add_dialect(ctx, &weir_spirv_dialect), WEIR_OK);
}

static void tear_down(void) { weir_context_destroy(ctx); }

static weir_op *first_op_in(const weir_op *op) { return weir_block_first_op(weir_op_body(op)); }

static weir_op *parse_op(const char *text) {
  weir_module *module = weir_parse(ctx, weir_str("test"), weir_str(text));
  ck_assert_ptr_nonnull(module);
  return first_op_in(weir_module_op(module));
}

static weir_spirv_view view_of(const char *type) {
  const char *text = weir_arena_format(weir_arena_create(ctx),
                                       "spirv.GlobalVariable @g : !spirv.ptr<%s, Private>", type);
  return (weir_spirv_view){.type = weir_spirv_pointee(weir_spirv_symbol_type(parse_op(text)))};
}

// ---- Layout

static const struct {
  const char *type;
  uint64_t size, extent, alignment, second_offset;
} layouts[] = {
    {"vector<3xf32>", 16, 12, 16, 4},
    {"vector<2xi1>", 2, 2, 2, 1},
    {"!spirv.array<3 x vector<3xf16>>", 24, 22, 8, 8},
    {"!spirv.array<3 x f32, stride=16>", 48, 36, 4, 16},
    {"!spirv.matrix<2 x vector<3xf64>>", 64, 56, 32, 32},
    {"!spirv.struct<(i8, f64, i16)>", 24, 18, 8, 8},
    {"!spirv.struct<(i8, f64, i16), CPacked>", 11, 11, 1, 1},
    {"!spirv.struct<(vector<3xf32>, f32)>", 32, 20, 16, 16},
    {"!spirv.struct<(vector<3xf32> [0], f32 [12])>", 16, 16, 16, 12},
    {"!spirv.struct<(i32 [8], i32 [0])>", 12, 12, 4, 0},
    {"!spirv.struct<(i8, !spirv.rtarray<i32>)>", 4, 4, 4, 4},
    {"!spirv.struct<Node, (i8, !spirv.ptr<!spirv.struct<Node>, Generic>)>", 16, 16, 8, 8},
};

START_TEST(layout_is_declared_or_natural) {
  weir_spirv_view view = view_of(layouts[_i].type);
  weir_spirv_layout layout = weir_spirv_layout_of(view);
  ck_assert(layout.is_known);
  ck_assert_uint_eq(layout.size, layouts[_i].size);
  ck_assert_uint_eq(layout.extent, layouts[_i].extent);
  ck_assert_uint_eq(layout.alignment, layouts[_i].alignment);
  ck_assert_uint_eq(weir_spirv_element_offset(view, 1), layouts[_i].second_offset);
}
END_TEST

START_TEST(members_give_matrices_their_layout) {
  weir_spirv_view block =
      view_of("!spirv.struct<(!spirv.matrix<2 x vector<3xf32>> [0, ColMajor, MatrixStride=32], "
              "!spirv.array<2 x !spirv.matrix<2 x vector<3xf32>>, stride=48> [64, RowMajor, "
              "MatrixStride=16])>");
  weir_spirv_view by_column = weir_spirv_element_view(block, 0);
  ck_assert_uint_eq(weir_spirv_element_stride(by_column), 32);
  ck_assert_uint_eq(weir_spirv_element_stride(weir_spirv_element_view(by_column, 0)), 4);

  weir_spirv_view by_row = weir_spirv_element_view(weir_spirv_element_view(block, 1), 1);
  ck_assert_uint_eq(weir_spirv_element_stride(by_row), 4);
  ck_assert_uint_eq(weir_spirv_element_stride(weir_spirv_element_view(by_row, 0)), 16);
  ck_assert_uint_eq(weir_spirv_layout_of(by_row).extent, 2 * 16 + 2 * 4);
  ck_assert_uint_eq(weir_spirv_layout_of(block).extent, 64 + 48 + 40);
}
END_TEST

START_TEST(opaque_and_huge_types_have_no_layout) {
  ck_assert(!weir_spirv_layout_of(view_of("!spirv.struct<(!spirv.type<Sampler>)>")).is_known);
  const weir_type *type = weir_integer_type(ctx, 32);
  for (size_t i = 0; i < 2; i++) type = weir_spirv_array_type(type, UINT32_MAX, 0);
  ck_assert(!weir_spirv_layout_of((weir_spirv_view){.type = type}).is_known);
}
END_TEST

START_TEST(shared_members_are_laid_out_once) {
  const weir_type *type = weir_integer_type(ctx, 8);
  for (size_t i = 0; i < 60; i++) type = weir_spirv_plain_struct_type(ctx, WEIR_TYPES(type, type));
  ck_assert_uint_eq(weir_spirv_layout_of((weir_spirv_view){.type = type}).size, UINT64_C(1) << 60);
}
END_TEST

// ---- Constants

static const struct {
  const char *constant, *second_element;
} constants[] = {
    {"dense<[1, 2]> : vector<2xi32>", "2 : i32"},
    {"[1 : i8, 2.5 : f32] : !spirv.struct<(i8, f32)>", "2.500000e+00 : f32"},
    {"#spirv.null : !spirv.array<2 x vector<2xi16>>", "dense<0> : vector<2xi16>"},
    {"#spirv.null : !spirv.array<2 x !spirv.struct<()>>", "#spirv.null"},
    {"#spirv.replicate<true> : !spirv.array<9 x i1>", "true"},
    {"dense<[1, 2, 3, 4]> : tensor<4xi8> : !spirv.array<2 x vector<2xi8>>",
     "dense<[3, 4]> : vector<2xi8>"},
    {"dense<[[1, 2], [3, 4]]> : tensor<2x2xi8> : !spirv.array<2 x !spirv.array<2 x i8>>",
     "dense<[3, 4]> : tensor<2xi8>"},
};

START_TEST(every_form_of_constant_has_elements) {
  const weir_op *op = parse_op(
      weir_arena_format(weir_arena_create(ctx), "%%0 = spirv.Constant %s", constants[_i].constant));
  const weir_attr *element = weir_spirv_constant_element(weir_spirv_constant_value(op),
                                                         weir_value_type(weir_op_result(op, 0)), 1);
  ck_assert_str_eq(weir_attr_text(element), constants[_i].second_element);
}
END_TEST

// ---- Decorations and memory operands

static weir_op *parse_load(void) {
  return first_op_in(parse_op("spirv.func @f(%p: !spirv.ptr<i32, Generic>) \"None\" {\n"
                              "  %0 = spirv.Load \"Generic\" %p [\"Aligned\", 4] : i32\n"
                              "  spirv.Return\n}"));
}

START_TEST(decorations_repeat_and_keep_clear_of_fields) {
  weir_op *load = parse_load();
  const weir_attr *alignment =
      weir_spirv_decoration_with_word(ctx, WEIR_SPIRV_DECORATION_ALIGNMENT, 64);
  weir_spirv_decorate(load, alignment);
  for (uint32_t i = 1; i <= 2; i++)
    weir_spirv_decorate(load,
                        weir_spirv_decoration_with_word(ctx, WEIR_SPIRV_DECORATION_OFFSET, i));
  ck_assert_ptr_eq(weir_spirv_op_decoration(load, WEIR_SPIRV_DECORATION_ALIGNMENT), alignment);
  ck_assert_int_eq(weir_spirv_load_alignment(load), 4);
  ck_assert_str_eq(weir_attr_text(weir_op_attr(load, "offset")), "1 : i32");
  ck_assert_uint_eq(weir_spirv_op_decorations(load).count, 3);

  weir_spirv_undecorate(load, WEIR_SPIRV_DECORATION_OFFSET);
  ck_assert_uint_eq(weir_spirv_op_decorations(load).count, 1);
}
END_TEST

START_TEST(a_symbol_is_its_own_debug_name_unless_made_up) {
  weir_op *named = parse_op("spirv.SpecConstant @size = true");
  weir_op *made_up = parse_op("spirv.SpecConstant @spirv_7 = true");
  ck_assert_str_eq(weir_spirv_debug_name(named).at, "size");
  ck_assert_uint_eq(weir_spirv_debug_name(made_up).count, 0);
  weir_spirv_set_debug_name(named, weir_str(""));
  ck_assert_uint_eq(weir_spirv_debug_name(named).count, 0);
}
END_TEST

START_TEST(memory_operands_keep_their_scopes) {
  weir_op *load = parse_load();
  weir_spirv_memory_operands operands = weir_spirv_memory_operands_of(load, 0);
  const weir_attr *device =
      weir_enum_attr(ctx, &weir_spirv_scope_attr_def, WEIR_SPIRV_SCOPE_DEVICE);
  operands.access |= WEIR_SPIRV_MEMORY_ACCESS_MAKE_POINTER_VISIBLE;
  operands.visible_scope = device;
  weir_spirv_set_memory_operands(load, 0, &operands);
  ck_assert_int_eq(weir_verify(weir_op_parent(load)), WEIR_OK);

  operands = weir_spirv_memory_operands_of(load, 0);
  ck_assert_uint_eq(operands.alignment, 4);
  ck_assert_ptr_eq(operands.visible_scope, device);
  ck_assert_ptr_null(operands.available_scope);
}
END_TEST

// ---- The grammar

START_TEST(every_op_is_found_by_its_opcode) {
  size_t instructions = 0;
  for (size_t i = 0; i < weir_spirv_dialect.ops.count; i++) {
    const weir_op_def *def = weir_spirv_dialect.ops.at[i];
    const weir_spirv_instruction *instruction = weir_spirv_instruction_of(def);
    if (!instruction) continue;
    instructions++;
    ck_assert_ptr_eq(weir_spirv_instruction_find(instruction->set, instruction->opcode),
                     instruction);
    ck_assert_ptr_eq(weir_spirv_instruction_op_def(instruction), def);
  }
  ck_assert_uint_gt(instructions, 800);
  ck_assert_ptr_null(weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, UINT16_MAX));
}
END_TEST

// ---- Flattening as patterns

START_TEST(a_conversion_flattens_nested_constructs) {
  weir_op *function =
      parse_op("spirv.func @f(%c: i1) \"None\" {\n"
               "  spirv.mlir.loop { spirv.Branch ^h\n"
               "  ^h: spirv.BranchConditional %c, ^next, ^m\n"
               "  ^next: spirv.mlir.selection { spirv.BranchConditional %c, ^e, ^e\n"
               "         ^e: spirv.mlir.merge }\n"
               "    spirv.Branch ^h\n"
               "  ^m: spirv.mlir.merge }\n"
               "  spirv.Return }");
  weir_conversion conversion = {
      .target.illegal_ops =
          WEIR_OPS(&weir_spirv_loop_op, &weir_spirv_selection_op, &weir_spirv_merge_op),
      .patterns = WEIR_PATTERNS({.include = &weir_spirv_flatten_regions_patterns})};
  ck_assert_int_eq(weir_convert_partial(function, &conversion), WEIR_OK);
  ck_assert_int_eq(weir_verify(function), WEIR_OK);
  weir_block *header = weir_block_next(weir_op_body(function));
  ck_assert_ptr_eq(weir_spirv_branch_conditional_continue(weir_block_last_op(header)),
                   weir_block_next(header));
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("spirv");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_loop_test(tests, layout_is_declared_or_natural, 0, WEIR_COUNT_OF(layouts));
  tcase_add_test(tests, members_give_matrices_their_layout);
  tcase_add_test(tests, opaque_and_huge_types_have_no_layout);
  tcase_add_test(tests, shared_members_are_laid_out_once);
  tcase_add_loop_test(tests, every_form_of_constant_has_elements, 0, WEIR_COUNT_OF(constants));
  tcase_add_test(tests, decorations_repeat_and_keep_clear_of_fields);
  tcase_add_test(tests, a_symbol_is_its_own_debug_name_unless_made_up);
  tcase_add_test(tests, memory_operands_keep_their_scopes);
  tcase_add_test(tests, every_op_is_found_by_its_opcode);
  tcase_add_test(tests, a_conversion_flattens_nested_constructs);
  return run_test_case(tests);
}
