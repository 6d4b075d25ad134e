// The access-chain builder: a test for each rule of docs/access-chains.md.
#include "runner.h"
#include <weir/dialect/spirv_chain.h>
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/containers.h>
#include <weir/text.h>

#define VEC4 "vector<4xf32>"
#define RECORD                                                                                     \
  "!spirv.struct<(f32 [0], !spirv.array<4 x " VEC4 ", stride=32> [16], "                           \
  "!spirv.matrix<2 x vector<2xf32>> [152, ColMajor, MatrixStride=8], f32 [172])>"
#define POINTER(pointee, storage) "!spirv.ptr<" pointee ", " storage ">"

static weir_context *ctx;
static weir_arena *arena;
static weir_module *module;
static weir_builder b;
static weir_text_buffer errors;
static weir_value *base, *i, *j;

static void keep_error(void *data, const weir_diagnostic *diagnostic) {
  weir_append_format(data, "%s\n", diagnostic->message);
}

/// Starts a function of (base, i, j), with the builder in its second block.
static weir_spirv_chain begin_in(const char *version, const char *base_type) {
  ctx = weir_context_create(NULL);
  weir_context_add_dialect(ctx, &weir_spirv_dialect);
  arena = weir_arena_create(ctx);
  const char *text =
      weir_arena_format(arena,
                        "spirv.module Logical GLSL450 requires #spirv.vce<%s, [Shader], []> {\n"
                        "spirv.SpecConstant @n = 1 : i32\n"
                        "spirv.func @f(%%base: %s, %%i: i32, %%j: i32) \"None\" {\n"
                        "spirv.Branch ^body\n^body: spirv.Return } }",
                        version, base_type);
  module = weir_parse(ctx, weir_str("test"), weir_str(text));
  ck_assert_ptr_nonnull(module);
  errors = (weir_text_buffer){.arena = arena};
  weir_append(&errors, weir_str(""));
  weir_context_set_handler(ctx, (weir_diagnostic_handler){keep_error, &errors});

  weir_op *spirv_module = weir_block_first_op(weir_op_body(weir_module_op(module)));
  weir_block *entry = weir_op_body(weir_block_last_op(weir_op_body(spirv_module)));
  base = weir_block_arg(entry, 0);
  i = weir_block_arg(entry, 1);
  j = weir_block_arg(entry, 2);
  b = weir_builder_before(weir_block_last_op(weir_block_next(entry)));
  return weir_spirv_chain_from(arena, base);
}

static weir_spirv_chain begin(const char *base_type) { return begin_in("v1.3", base_type); }

static void end(void) { weir_context_destroy(ctx); }

/// A constant's number, "i" or "j", or else the op that defines the value.
static const char *sketch_of(const weir_value *value) {
  if (value == i || value == j) return value == i ? "i" : "j";
  const weir_attr *constant = weir_value_constant(value);
  if (weir_attr_is(constant, &weir_integer_attr_def))
    return weir_arena_format(arena, "%d", (int)weir_attr_int(constant));
  if (constant) return weir_attr_text(constant);
  return weir_value_op(value) ? weir_op_name(weir_value_op(value)) + strlen("spirv.") : "base";
}

static void sketch_op(weir_text_buffer *text, const weir_op *op) {
  weir_append_format(text, "%s%s(", text->count ? " " : "", weir_op_name(op) + strlen("spirv."));
  weir_values operands = weir_op_operands(op);
  for (size_t k = 0; k < operands.count; k++)
    weir_append_format(text, "%s%s", k ? "," : "", sketch_of(operands.at[k]));
  const weir_attr *words = weir_op_attr(op, "indices");
  if (!words) words = weir_op_attr(op, "components");
  for (size_t k = 0; k < weir_attr_elements(words).count; k++)
    weir_append_format(text, "%c%u", k ? ',' : ';', weir_spirv_word_at(words, k));
  weir_append(text, weir_str(")"));
}

/// The ops of a block but for constants and its terminator, once the module has been verified.
static const char *sketch(const weir_block *block) {
  ck_assert_str_eq(errors.at, "");
  ck_assert_int_eq(weir_verify(weir_module_op(module)), WEIR_OK);
  weir_text_buffer text = {.arena = arena};
  weir_append(&text, weir_str(""));
  weir_for_each_op (op, block)
    if (!weir_op_has_trait(op, WEIR_CONSTANT | WEIR_TERMINATOR)) sketch_op(&text, op);
  return text.at;
}

#define assert_emitted(expected) ck_assert_str_eq(sketch(b.block), expected)
#define assert_type(chain, expected)                                                               \
  ck_assert_str_eq(weir_type_text(weir_spirv_chain_type(&(chain))), expected)

/// Also readies the builder for another attempt.
static void assert_failed(const char *message) {
  ck_assert_int_eq(b.status, WEIR_FAILED);
  ck_assert_str_eq(errors.at, weir_arena_format(arena, "an access chain %s\n", message));
  errors.at[errors.count = 0] = '\0';
  b.status = WEIR_OK;
}

static weir_spirv_chain swizzled(weir_spirv_chain chain, weir_ints components) {
  weir_spirv_chain_swizzle(&chain, components);
  return chain;
}

static weir_spirv_chain indexed(weir_spirv_chain chain, weir_value *index) {
  weir_spirv_chain_index(&chain, index);
  return chain;
}

static weir_spirv_chain member(weir_spirv_chain chain, uint32_t index) {
  weir_spirv_chain_literal(&chain, index);
  return chain;
}

static weir_spirv_chain component(weir_spirv_chain chain, weir_value *index) {
  weir_spirv_chain_component(&chain, index);
  return chain;
}

static weir_value *load(weir_spirv_chain chain) { return weir_spirv_chain_load(&b, &chain); }

static weir_value *pointer(weir_spirv_chain chain) { return weir_spirv_chain_pointer(&b, &chain); }

/// Stores ones, and returns the last op.
static weir_op *store(weir_spirv_chain chain) {
  weir_spirv_chain_store(&b, &chain,
                         weir_spirv_constant_float(&b, weir_spirv_chain_type(&chain), 1));
  return weir_op_previous(b.before);
}

static weir_spirv_memory_operands operands_of_load(weir_spirv_chain chain) {
  return weir_spirv_memory_operands_of(weir_value_op(load(chain)), 0);
}

static bool is_decorated(const weir_value *value, weir_spirv_decoration kind) {
  return weir_spirv_op_decoration(weir_value_op(value), kind) != NULL;
}

START_TEST(rule_1_indices_enter_composites) {
  weir_spirv_chain record = begin(POINTER(RECORD, "StorageBuffer"));
  weir_spirv_chain element = indexed(indexed(member(record, 1), i), j);
  weir_spirv_chain cell = member(indexed(member(record, 2), i), 1);
  assert_emitted("");
  pointer(element);
  pointer(cell);
  assert_emitted("AccessChain(base,1,i,j) AccessChain(base,2,i,1)");

  const char *text = weir_type_text(weir_spirv_chain_type(&record));
  const weir_attr *name = weir_symbol_attr(weir_string_attr(ctx, weir_str("n")));
  load(indexed(record, weir_spirv_referenceof(&b, weir_value_type(i), name)));
  assert_failed(weir_arena_format(arena, "needs a constant to index %s", text));
  load(member(member(record, 4), 0));
  assert_failed(weir_arena_format(arena, "has an index past the end of %s", text));
  load(member(member(record, 0), 0));
  assert_failed("cannot index f32");
  end();
}
END_TEST

START_TEST(rule_2_swizzles_compose) {
  weir_spirv_chain vector = begin(VEC4);
  load(swizzled(swizzled(vector, WEIR_INTS(2, 1, 0)), WEIR_INTS(0, 2)));
  load(swizzled(vector, WEIR_INTS(0, 1)));
  ck_assert_ptr_eq(load(swizzled(vector, WEIR_INTS(0, 1, 2, 3))), base);
  weir_spirv_chain reversed = swizzled(vector, WEIR_INTS(3, 2, 1, 0));
  ck_assert_ptr_eq(load(swizzled(reversed, WEIR_INTS(3, 2, 1, 0))), base);
  assert_emitted("VectorShuffle(base,base;2,0) VectorShuffle(base,base;0,1)");
  load(swizzled(swizzled(vector, WEIR_INTS(0, 1)), WEIR_INTS(2)));
  assert_failed("has a component past the end of vector<2xf32>");
  end();
}
END_TEST

START_TEST(rule_3_a_component_picks_from_the_swizzle) {
  weir_spirv_chain vector = begin(VEC4);
  load(component(swizzled(vector, WEIR_INTS(3, 1)), i));
  load(component(swizzled(vector, WEIR_INTS(2)), i));
  assert_emitted("VectorShuffle(base,base;3,1) VectorExtractDynamic(VectorShuffle,i) "
                 "CompositeExtract(base;2)");
  end();
}
END_TEST

START_TEST(rule_4_queries_emit_nothing) {
  weir_spirv_chain record = begin(POINTER(RECORD, "StorageBuffer"));
  weir_spirv_chain vector = indexed(member(record, 1), i);
  weir_spirv_chain pair = swizzled(vector, WEIR_INTS(2, 0)), one = component(pair, j);
  weir_spirv_chain value = weir_spirv_chain_from(arena, i), wrong = member(one, 0);
  assert_type(vector, VEC4);
  assert_type(pair, "vector<2xf32>");
  assert_type(one, "f32");
  ck_assert_ptr_null(weir_spirv_chain_type(&wrong));
  ck_assert(weir_spirv_chain_is_addressable(&vector) && weir_spirv_chain_is_addressable(&one));
  ck_assert(!weir_spirv_chain_is_addressable(&pair) && !weir_spirv_chain_is_addressable(&value));
  assert_emitted("");
  end();
}
END_TEST

START_TEST(rule_5_components_become_indices) {
  weir_spirv_chain vector = begin(POINTER(VEC4, "Function"));
  pointer(swizzled(vector, WEIR_INTS(2)));
  pointer(component(vector, i));
  pointer(component(swizzled(vector, WEIR_INTS(2, 0)), i));
  assert_emitted("AccessChain(base,2) AccessChain(base,i) "
                 "VectorExtractDynamic(dense<[2, 0]> : vector<2xi32>,i) "
                 "AccessChain(base,VectorExtractDynamic)");
  pointer(swizzled(vector, WEIR_INTS(2, 0)));
  assert_failed("has no pointer to a swizzle");
  pointer(weir_spirv_chain_from(arena, i));
  assert_failed("has no pointer to an r-value");
  end();
}
END_TEST

START_TEST(rule_6_the_pointer_is_kept_until_the_next_step) {
  weir_spirv_chain chain = begin(POINTER(RECORD, "Workgroup"));
  ck_assert_ptr_eq(pointer(chain), base);
  chain = indexed(member(chain, 1), i);
  weir_spirv_chain_store(&b, &chain, weir_spirv_chain_load(&b, &chain));
  chain = component(swizzled(chain, WEIR_INTS(1, 0)), j);
  weir_spirv_chain_store(&b, &chain, weir_spirv_chain_load(&b, &chain));
  ck_assert_str_eq(weir_type_text(weir_value_type(pointer(chain))), POINTER("f32", "Workgroup"));
  assert_emitted("AccessChain(base,1,i) Load(AccessChain) Store(AccessChain,Load) "
                 "VectorExtractDynamic(dense<[1, 0]> : vector<2xi32>,j) "
                 "AccessChain(base,1,i,VectorExtractDynamic) Load(AccessChain) "
                 "Store(AccessChain,Load)");
  end();
}
END_TEST

START_TEST(rule_7_an_lvalue_is_loaded_once) {
  weir_spirv_chain vector = begin(POINTER(VEC4, "Private"));
  load(swizzled(vector, WEIR_INTS(1, 1, 3)));
  load(swizzled(vector, WEIR_INTS(3)));
  assert_emitted("Load(base) VectorShuffle(Load,Load;1,1,3) AccessChain(base,3) Load(AccessChain)");
  end();
}
END_TEST

START_TEST(rule_8_an_rvalue_is_taken_apart) {
  weir_spirv_chain record = begin(RECORD), vector = member(member(record, 1), 3);
  ck_assert_ptr_eq(load(record), base);
  load(member(vector, 2));
  load(indexed(vector, i));
  assert_emitted("CompositeExtract(base;1,3,2) CompositeExtract(base;1,3) "
                 "VectorExtractDynamic(CompositeExtract,i)");
  end();
}
END_TEST

START_TEST(rule_9_an_rvalue_is_copied_once_to_be_indexed) {
  weir_spirv_chain array = begin("!spirv.array<4 x " VEC4 ">");
  load(indexed(array, i));
  load(member(indexed(weir_spirv_chain_from(arena, base), j), 1));
  ck_assert_str_eq(sketch(weir_value_block(base)), "Variable() Store(Variable,base)");
  assert_emitted("AccessChain(Variable,i) Load(AccessChain) AccessChain(Variable,j,1) "
                 "Load(AccessChain)");
  end();
}
END_TEST

START_TEST(rule_9_a_constant_is_a_table_from_version_1_4) {
  bool is_table = _i;
  begin_in(is_table ? "v1.4" : "v1.3", "f32");
  const weir_type *type = weir_spirv_array_type(weir_value_type(base), 2, 0);
  weir_value *zeros = weir_spirv_constant(&b, type, weir_spirv_null_attr(ctx));
  load(indexed(weir_spirv_chain_from(arena, zeros), i));
  weir_op *chain = weir_value_op(
      weir_op_operand(weir_value_op(load(indexed(weir_spirv_chain_from(arena, zeros), j))), 0));
  ck_assert_str_eq(sketch(weir_value_block(base)),
                   is_table ? "Variable(#spirv.null)" : "Variable()");
  ck_assert_int_eq(strstr(sketch(b.block), "Store") == NULL, is_table);
  ck_assert_int_eq(is_decorated(weir_op_operand(chain, 0), WEIR_SPIRV_DECORATION_NON_WRITABLE),
                   is_table);
  end();
}
END_TEST

START_TEST(rule_10_precision_goes_on_new_results_only) {
  weir_value *array = load(begin(POINTER("!spirv.array<2 x " VEC4 ">", "Private")));
  weir_spirv_chain chain = weir_spirv_chain_from(arena, array);
  weir_spirv_chain_flag(&chain, WEIR_SPIRV_CHAIN_RELAXED_PRECISION);
  load(chain);
  load(component(swizzled(member(chain, 1), WEIR_INTS(3, 0)), i));
  assert_emitted("Load(base) CompositeExtract(Load;1) "
                 "VectorShuffle(CompositeExtract,CompositeExtract;3,0) "
                 "VectorExtractDynamic(VectorShuffle,i)");
  for (weir_op *op = weir_value_op(array); op != b.before; op = weir_op_next(op))
    ck_assert_int_eq(is_decorated(weir_op_result(op, 0), WEIR_SPIRV_DECORATION_RELAXED_PRECISION),
                     op != weir_value_op(array));
  end();
}
END_TEST

START_TEST(rule_11_a_store_touches_only_what_it_names) {
  weir_spirv_chain vector = begin(POINTER("vector<3xf32>", "Workgroup"));
  weir_value *value = load(vector),
             *pair = load(swizzled(weir_spirv_chain_from(arena, value), WEIR_INTS(0, 1)));
  weir_spirv_chain some = swizzled(vector, WEIR_INTS(2, 0)),
                   all = swizzled(vector, WEIR_INTS(1, 2, 0));
  weir_spirv_chain_store(&b, &vector, value);
  weir_spirv_chain_store(&b, &some, pair);
  weir_spirv_chain_store(&b, &all, value);
  assert_emitted("Load(base) VectorShuffle(Load,Load;0,1) Store(base,Load) "
                 "CompositeExtract(VectorShuffle;0) AccessChain(base,2) "
                 "Store(AccessChain,CompositeExtract) "
                 "CompositeExtract(VectorShuffle;1) AccessChain(base,0) "
                 "Store(AccessChain,CompositeExtract) "
                 "VectorShuffle(Load,Load;2,0,1) Store(base,VectorShuffle)");

  store(swizzled(vector, WEIR_INTS(1, 1)));
  assert_failed("cannot store to a swizzle that repeats a component");
  store(weir_spirv_chain_from(arena, value));
  assert_failed("cannot store to an r-value");
  weir_spirv_chain_store(&b, &some, value);
  assert_failed("cannot store vector<3xf32> to vector<2xf32>");
  end();
}
END_TEST

START_TEST(rule_12_flags_become_memory_operands) {
  bool is_shared = _i;
  weir_spirv_chain chain =
      begin(is_shared ? POINTER(RECORD, "StorageBuffer") : POINTER(RECORD, "Private"));
  weir_spirv_chain_flag(&chain, WEIR_SPIRV_CHAIN_NONTEMPORAL);
  weir_spirv_chain_coherent(&chain, WEIR_SPIRV_SCOPE_QUEUE_FAMILY);
  chain = member(member(chain, 1), 0);
  weir_spirv_chain_flag(&chain, WEIR_SPIRV_CHAIN_VOLATILE);
  weir_spirv_chain_coherent(&chain, WEIR_SPIRV_SCOPE_WORKGROUP);
  weir_spirv_memory_operands read = operands_of_load(chain);
  weir_spirv_memory_operands written =
      weir_spirv_memory_operands_of(store(swizzled(chain, WEIR_INTS(3, 2, 1, 0))), 0);

  // Volatile is 1, Nontemporal 4, MakePointerAvailable 8, ...Visible 16, NonPrivatePointer 32.
  ck_assert_uint_eq(read.access, is_shared ? 1 + 4 + 16 + 32 : 1 + 4);
  ck_assert_uint_eq(written.access, is_shared ? 1 + 4 + 8 + 32 : 1 + 4);
  ck_assert_int_eq(weir_attr_int(read.visible_scope),
                   is_shared ? WEIR_SPIRV_SCOPE_QUEUE_FAMILY : 0);
  ck_assert_ptr_eq(written.available_scope, read.visible_scope);
  end();
}
END_TEST

START_TEST(rule_13_physical_accesses_are_aligned) {
  weir_spirv_chain record = begin(POINTER(RECORD, "PhysicalStorageBuffer"));
  ck_assert_uint_eq(operands_of_load(member(member(record, 1), 0)).alignment, 4);
  weir_spirv_chain_align(&record, 64);
  weir_spirv_chain vector = indexed(member(record, 1), i);
  ck_assert_uint_eq(operands_of_load(member(record, 0)).access, WEIR_SPIRV_MEMORY_ACCESS_ALIGNED);
  ck_assert_uint_eq(operands_of_load(member(record, 0)).alignment, 64);
  ck_assert_uint_eq(operands_of_load(vector).alignment, 16);
  ck_assert_uint_eq(operands_of_load(swizzled(vector, WEIR_INTS(2))).alignment, 8);
  ck_assert_uint_eq(operands_of_load(component(vector, j)).alignment, 4);
  ck_assert_uint_eq(operands_of_load(indexed(member(record, 2), i)).alignment, 8);
  weir_op *last = store(swizzled(vector, WEIR_INTS(0, 1)));
  ck_assert_uint_eq(weir_spirv_memory_operands_of(last, 0).alignment, 4);

  weir_spirv_chain_flag(&vector, WEIR_SPIRV_CHAIN_NON_UNIFORM);
  weir_value *loaded = load(vector);
  ck_assert(is_decorated(loaded, WEIR_SPIRV_DECORATION_NON_UNIFORM));
  ck_assert(
      is_decorated(weir_op_operand(weir_value_op(loaded), 0), WEIR_SPIRV_DECORATION_NON_UNIFORM));
  end();
}
END_TEST

int main(void) {
  TCase *rules = tcase_create("rules");
  tcase_add_test(rules, rule_1_indices_enter_composites);
  tcase_add_test(rules, rule_2_swizzles_compose);
  tcase_add_test(rules, rule_3_a_component_picks_from_the_swizzle);
  tcase_add_test(rules, rule_4_queries_emit_nothing);
  tcase_add_test(rules, rule_5_components_become_indices);
  tcase_add_test(rules, rule_6_the_pointer_is_kept_until_the_next_step);
  tcase_add_test(rules, rule_7_an_lvalue_is_loaded_once);
  tcase_add_test(rules, rule_8_an_rvalue_is_taken_apart);
  tcase_add_test(rules, rule_9_an_rvalue_is_copied_once_to_be_indexed);
  tcase_add_loop_test(rules, rule_9_a_constant_is_a_table_from_version_1_4, 0, 2);
  tcase_add_test(rules, rule_10_precision_goes_on_new_results_only);
  tcase_add_test(rules, rule_11_a_store_touches_only_what_it_names);
  tcase_add_loop_test(rules, rule_12_flags_become_memory_operands, 0, 2);
  tcase_add_test(rules, rule_13_physical_accesses_are_aligned);
  return run_test_case(rules);
}
