// The pass manager's promises that no tool's text shows.
#include "runner.h"

#include <weir/internal/ir.h>
#include <weir/pass.h>
#include <weir/text.h>

static weir_context *ctx;
static weir_module *module;
static weir_text_buffer trace;

static void record(void *data, const weir_diagnostic *diagnostic) {
  (void)data;
  weir_append_format(&trace, "[%s]", diagnostic->message);
}

static void set_up(void) {
  ctx = weir_context_create(&(weir_context_options){.allow_unregistered_dialects = true});
  trace = (weir_text_buffer){.arena = weir_context_arena(ctx)};
  weir_append(&trace, weir_str(""));
  weir_context_set_handler(ctx, (weir_diagnostic_handler){record, NULL});
  module = weir_parse(
      ctx, weir_str("input"),
      weir_str("%0 = \"x.make\"() : () -> i32\n"
               "\"x.holder\"() ({ module @a { module @b {} } module @c {} }) : () -> ()"));
  ck_assert_ptr_nonnull(module);
}

static void tear_down(void) { weir_context_destroy(ctx); }

static void *compute(weir_op *op, weir_arena *arena) {
  (void)op;
  weir_append(&trace, weir_str("computed "));
  return WEIR_NEW(arena, int, 1);
}

static const weir_analysis_def analysis = {.name = "analysis", .compute = compute};

static weir_status ask(weir_pass *pass) {
  int *uses = weir_pass_analysis(pass, &analysis, pass->root);
  weir_append_format(&trace, "%d ", ++*uses);
  return WEIR_OK;
}

static weir_status change(weir_pass *pass) {
  weir_op_set_attr(pass->root, "x.count",
                   weir_integer_attr(weir_integer_type(ctx, 64), (int64_t)trace.count));
  if (weir_pass_bool(pass, "preserve")) weir_pass_preserve(pass, &analysis);
  return WEIR_OK;
}

static weir_status show(weir_pass *pass) {
  weir_append_format(&trace, "%s|%d|%lld", weir_pass_string(pass, "text"),
                     weir_pass_bool(pass, "flag"), (long long)weir_pass_int(pass, "number"));
  weir_names list = weir_pass_list(pass, "list");
  for (size_t i = 0; i < list.count; i++) weir_append_format(&trace, "<%s>", list.at[i]);
  return WEIR_OK;
}

static weir_status name_root(weir_pass *pass) {
  weir_append(&trace, weir_attr_string(weir_symbol_name(pass->root)));
  return WEIR_OK;
}

static weir_status give_up(weir_pass *pass) { return pass ? WEIR_FAILED : WEIR_OK; }

static weir_status complain(weir_pass *pass) {
  weir_error(ctx, weir_op_location(pass->root), "complaint");
  return WEIR_OK;
}

static weir_status corrupt(weir_pass *pass) {
  weir_block_create(weir_op_region(pass->root, 0), NULL);
  return WEIR_OK;
}

static const weir_pass_def ask_pass = {.name = "ask", .run = ask};
static const weir_pass_def change_pass = {
    .name = "change",
    .options = WEIR_OPTIONS({.name = "preserve", .kind = WEIR_OPTION_BOOL}),
    .run = change};
static const weir_pass_def show_pass = {
    .name = "show",
    .options = WEIR_OPTIONS({.name = "text"}, {.name = "flag", .kind = WEIR_OPTION_BOOL},
                            {.name = "number", .kind = WEIR_OPTION_INT, .default_value = "7"},
                            {.name = "list", .kind = WEIR_OPTION_LIST, .default_value = "d"}),
    .run = show};
static const weir_pass_def named_pass = {
    .name = "named",
    .options = WEIR_OPTIONS({.name = "text", .default_value = "given"},
                            {.name = "list", .kind = WEIR_OPTION_LIST}),
    .pipeline = WEIR_PASSES(&ask_pass, &show_pass)};
static const weir_pass_def anchored_pass = {
    .name = "anchored", .anchor = &weir_builtin_module_op, .run = name_root};
static const weir_pass_def give_up_pass = {.name = "give-up", .run = give_up};
static const weir_pass_def complain_pass = {.name = "complain", .run = complain};
static const weir_pass_def corrupt_pass = {.name = "corrupt", .run = corrupt};
static const weir_pass_defs known =
    WEIR_PASSES(&ask_pass, &change_pass, &show_pass, &named_pass, &anchored_pass, &give_up_pass,
                &complain_pass, &corrupt_pass);

static const struct {
  const char *pipeline, *trace;
  weir_status status;
} cases[] = {
    {"ask,ask,change,ask", "computed 1 2 computed 1 ", WEIR_OK},
    {"ask,change{preserve},ask,change,ask", "computed 1 2 computed 1 ", WEIR_OK},
    {"ask,x.holder(ask),ask", "computed 1 computed 1 2 ", WEIR_OK},
    {"show", "|0|7<d>", WEIR_OK},
    {"show{text='a} b' flag number=-0x10 list=1=2,{x,y} list=z}", "a} b|1|-16<1=2><x,y><z>",
     WEIR_OK},
    {"show{text={a b=\"}\"} flag=false list=}", "a b=\"}\"|0|7", WEIR_OK},
    {"named", "computed 1 given|0|7<d>", WEIR_OK},
    {"named{text=t list=a,b}", "computed 1 t|0|7<a><b>", WEIR_OK},
    {"x.holder(anchored)", "ac", WEIR_OK},
    {"give-up,show", "[pass 'give-up' failed without saying why]", WEIR_FAILED},
    {"complain,show", "[complaint]", WEIR_FAILED},
};

static weir_status run(const char *text) {
  weir_pipeline *pipeline = weir_pipeline_create(ctx);
  ck_assert_int_eq(weir_pipeline_parse(pipeline, weir_str(text), known), WEIR_OK);
  return weir_pipeline_run(pipeline, weir_module_op(module));
}

START_TEST(pipelines_do_what_their_text_says) {
  ck_assert_int_eq(run(cases[_i].pipeline), cases[_i].status);
  ck_assert_str_eq(trace.at, cases[_i].trace);
}
END_TEST

START_TEST(the_pass_that_broke_the_ir_is_named) {
  ck_assert_int_eq(run("corrupt,show"), WEIR_FAILED);
  ck_assert_ptr_nonnull(strstr(trace.at, "[pass 'corrupt' left the IR in this state]"));
  ck_assert_ptr_null(strchr(trace.at, '|'));
}
END_TEST

START_TEST(an_error_leaves_the_pipeline_as_it_was) {
  weir_pipeline *pipeline = weir_pipeline_create(ctx);
  ck_assert_int_eq(weir_pipeline_add(pipeline, &ask_pass, NULL), WEIR_OK);
  ck_assert_int_eq(weir_pipeline_parse(pipeline, weir_str("show,nothing"), known), WEIR_FAILED);
  ck_assert_int_eq(weir_pipeline_add(pipeline, &named_pass, "flag"), WEIR_FAILED);
  trace.count = 0;
  ck_assert_int_eq(weir_pipeline_run(pipeline, weir_module_op(module)), WEIR_OK);
  ck_assert_int_eq(weir_pipeline_run(pipeline, weir_module_op(module)), WEIR_OK);
  ck_assert_str_eq(trace.at, "computed 1 computed 1 ");
}
END_TEST

START_TEST(deep_nesting_is_refused) {
  weir_text_buffer text = {.arena = trace.arena};
  for (int i = 0; i < 100000; i++) weir_append(&text, weir_str("any("));
  ck_assert_int_eq(weir_pipeline_parse(weir_pipeline_create(ctx), weir_str(text.at), known),
                   WEIR_FAILED);
  ck_assert_ptr_nonnull(strstr(trace.at, "deeper than the limit"));
}
END_TEST

int main(void) {
  TCase *tests = tcase_create("pass");
  tcase_add_checked_fixture(tests, set_up, tear_down);
  tcase_add_loop_test(tests, pipelines_do_what_their_text_says, 0, WEIR_COUNT_OF(cases));
  tcase_add_test(tests, the_pass_that_broke_the_ir_is_named);
  tcase_add_test(tests, an_error_leaves_the_pipeline_as_it_was);
  tcase_add_test(tests, deep_nesting_is_refused);
  return run_test_case(tests);
}
