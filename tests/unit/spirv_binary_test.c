// The promises of <weir/dialect/spirv_binary.h> that text cannot show.
#include "runner.h"
#include <stdlib.h>
#include <weir/dialect/spirv.h>
#include <weir/dialect/spirv_binary.h>
#include <weir/optimize.h>
#include <weir/text.h>

static const char source[] =
    "spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {\n"
    "  spirv.SpecConstant @n spec_id(1) = 4 : i32\n"
    "  spirv.GlobalVariable @data bind(0, 0) : !spirv.ptr<!spirv.struct<Data, (\n"
    "      !spirv.array<@n x f32, stride=4> [0]), Block>, StorageBuffer>\n"
    "  spirv.func @main() \"None\" {\n"
    "    %one = spirv.Constant 1 : i32\n"
    "    spirv.Branch ^header(%one : i32)\n"
    "  ^header(%i: i32):\n"
    "    %next = spirv.IAdd %i, %one : i32\n"
    "    %more = spirv.ULessThan %next, %i : i32\n"
    "    spirv.BranchConditional %more, ^header(%next : i32), ^done\n"
    "        refs[merge: ^done, continue: ^header]\n"
    "  ^done:\n"
    "    spirv.Return\n"
    "  }\n"
    "  spirv.EntryPoint \"GLCompute\" @main\n"
    "}\n";

typedef struct bytes {
  char at[2048];
  size_t count;
} bytes;

static bool append(void *data, weir_string more) {
  bytes *all = data;
  if (more.count > sizeof all->at - all->count) return false;
  memcpy(all->at + all->count, more.at, more.count);
  all->count += more.count;
  return true;
}

static weir_status write_to(bytes *output, const weir_module *module) {
  return weir_spirv_write(weir_module_op(module), (weir_sink){append, output});
}

static long allowed, alive;
static int errors;
static bytes binary;
static weir_context *ctx;

static void *reallocate_rationed(void *allocator, void *memory, size_t size) {
  (void)allocator;
  if (size && allowed-- <= 0) return NULL;
  alive += (size != 0) - (memory != NULL);
  if (size) return realloc(memory, size);
  free(memory);
  return NULL;
}

static void count_error(void *data, const weir_diagnostic *diagnostic) {
  (void)data;
  errors += diagnostic->severity == WEIR_ERROR;
}

static void renew_context(void) {
  weir_context_destroy(ctx);
  ck_assert_int_eq(alive, 0);
  allowed = INT32_MAX;
  errors = 0;
  ctx = weir_context_create(&(weir_context_options){.reallocate = reallocate_rationed});
  weir_context_set_handler(ctx, (weir_diagnostic_handler){count_error, NULL});
}

static void set_up(void) {
  renew_context();
  ck_assert_int_eq(weir_context_add_dialect(ctx, &weir_spirv_dialect), WEIR_OK);
  weir_module *module = weir_parse(ctx, weir_str("source"), weir_str(source));
  binary.count = 0;
  ck_assert_ptr_nonnull(module);
  ck_assert_int_eq(write_to(&binary, module), WEIR_OK);
  renew_context();
}

static void tear_down(void) {
  weir_context_destroy(ctx);
  ctx = NULL;
}

static weir_module *read_from(const char *at, size_t count) {
  return weir_spirv_read(ctx, weir_str("binary"), (weir_string){at, count});
}

START_TEST(bytes_need_no_alignment_and_are_not_kept) {
  bytes shifted = {0}, again = {0};
  memcpy(shifted.at + 1, binary.at, binary.count);
  weir_module *module = read_from(shifted.at + 1, binary.count);
  memset(shifted.at, 0, sizeof shifted.at);
  ck_assert_ptr_nonnull(module);
  ck_assert_int_eq(write_to(&again, module), WEIR_OK);
  ck_assert_uint_eq(again.count, binary.count);
  ck_assert_mem_eq(again.at, binary.at, binary.count);
}
END_TEST

START_TEST(every_truncation_is_an_error_and_the_context_lives_on) {
  for (size_t count = 0; count < binary.count; count++) {
    int before = errors;
    // Ahead of the entry point, what has been read is a whole module.
    if (!read_from(binary.at, count)) ck_assert_int_gt(errors, before);
    else ck_assert_uint_lt(count, 48);
  }
  ck_assert_ptr_nonnull(read_from(binary.at, binary.count));
}
END_TEST

START_TEST(any_flipped_bit_gives_a_module_or_an_error) {
  for (size_t bit = 0; bit < binary.count * 8; bit++) {
    bytes flipped = binary, output = {0};
    flipped.at[bit / 8] = (char)(flipped.at[bit / 8] ^ 1 << bit % 8);
    errors = 0;
    weir_module *module = read_from(flipped.at, flipped.count);
    bool is_written = module && write_to(&output, module) == WEIR_OK;
    ck_assert_int_eq(is_written, errors == 0);
    ck_assert_int_eq(is_written, output.count != 0);
    weir_module_destroy(module);
  }
}
END_TEST

static weir_status optimize_to(bytes *output, size_t size, const weir_optimize_options *options) {
  uint32_t words[sizeof binary.at / sizeof(uint32_t)];
  memcpy(words, binary.at, sizeof words);
  return weir_spirv_optimize(ctx, words, size / sizeof *words, options,
                             (weir_sink){append, output});
}

START_TEST(optimizing_drops_what_is_unused_unless_it_is_preserved) {
  bytes least = {0}, preserved = {0}, none = {0};
  ck_assert_int_eq(optimize_to(&least, binary.count, NULL), WEIR_OK);
  weir_optimize_options options = {
      .for_size = true, .legalize_hlsl = true, .preserve_bindings = true};
  ck_assert_int_eq(optimize_to(&preserved, binary.count, &options), WEIR_OK);
  ck_assert_uint_lt(least.count, preserved.count);
  ck_assert_uint_lt(preserved.count, binary.count);
  ck_assert_ptr_nonnull(read_from(least.at, least.count));
  ck_assert_int_eq(optimize_to(&none, binary.count - 4, NULL), WEIR_FAILED);
  ck_assert_uint_eq(none.count, 0);
}
END_TEST

START_TEST(optimizing_survives_each_failed_allocation) {
  for (long ration = 0, is_done = false; !is_done; ration++) {
    renew_context();
    allowed = ration;
    bytes output = {0};
    is_done = optimize_to(&output, binary.count, NULL) == WEIR_OK;
    ck_assert_int_eq(is_done, errors == 0);
  }
}
END_TEST

START_TEST(a_full_sink_is_an_error) {
  bytes nearly_full = {.count = sizeof nearly_full.at - 100};
  ck_assert_int_eq(write_to(&nearly_full, read_from(binary.at, binary.count)), WEIR_FAILED);
  ck_assert_int_eq(errors, 1);
}
END_TEST

START_TEST(failed_allocations_are_errors_and_leak_nothing) {
  bool is_written = false;
  for (long ration = 0; !is_written; ration++) {
    renew_context();
    allowed = ration;
    bytes output = {0};
    weir_module *module = read_from(binary.at, binary.count);
    is_written = module && write_to(&output, module) == WEIR_OK;
    ck_assert_int_eq(is_written, errors == 0);
    ck_assert_uint_eq(output.count, is_written ? binary.count : 0);
  }
}
END_TEST

static bytes assembly_of_binary(void) {
  bytes text = {0};
  weir_op *module = weir_module_op(read_from(binary.at, binary.count));
  ck_assert_int_eq(weir_spirv_write_assembly(module, (weir_sink){append, &text}), WEIR_OK);
  return text;
}

// From a copy of just that size, so that a sanitizer sees any read past its end.
static weir_module *assemble(const bytes *text, size_t count) {
  char *copy = memcpy(malloc(count + !count), text->at, count);
  weir_module *module =
      weir_spirv_read_assembly(ctx, weir_str("assembly"), (weir_string){copy, count}, NULL);
  ck_assert(weir_spirv_is_assembly((weir_string){copy, count}) || !module);
  free(copy);
  return module;
}

START_TEST(cut_or_changed_assembly_gives_a_module_or_an_error) {
  bytes text = assembly_of_binary();
  for (size_t i = 0; i < text.count; i++) {
    errors = 0;
    ck_assert_int_eq(assemble(&text, i) == NULL, errors > 0);
    bytes changed = text;
    changed.at[i + !i] = "\"\\!%=|;-0 "[i % 11];
    errors = 0;
    ck_assert_int_eq(assemble(&changed, text.count) == NULL, errors > 0);
  }
}
END_TEST

START_TEST(assembly_survives_failed_allocations) {
  bytes text = assembly_of_binary();
  bool is_written = false;
  for (long ration = 0; !is_written; ration++) {
    renew_context();
    allowed = ration;
    bytes output = {0};
    weir_module *module = assemble(&text, text.count);
    is_written = module && weir_spirv_write_assembly(weir_module_op(module),
                                                     (weir_sink){append, &output}) == WEIR_OK;
    ck_assert_int_eq(is_written, errors == 0);
    ck_assert_uint_eq(output.count, is_written ? text.count : 0);
  }
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("SPIR-V binaries");
  tcase_set_timeout(tests, 120);
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_test(tests, bytes_need_no_alignment_and_are_not_kept);
  tcase_add_test(tests, every_truncation_is_an_error_and_the_context_lives_on);
  tcase_add_test(tests, any_flipped_bit_gives_a_module_or_an_error);
  tcase_add_test(tests, optimizing_drops_what_is_unused_unless_it_is_preserved);
  tcase_add_test(tests, optimizing_survives_each_failed_allocation);
  tcase_add_test(tests, a_full_sink_is_an_error);
  tcase_add_test(tests, failed_allocations_are_errors_and_leak_nothing);
  tcase_add_test(tests, cut_or_changed_assembly_gives_a_module_or_an_error);
  tcase_add_test(tests, assembly_survives_failed_allocations);
  return run_test_case(tests);
}
