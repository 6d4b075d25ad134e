// A context with the llvm dialect for each test, and the text of its diagnostics.
#ifndef WEIR_TESTS_FIXTURE_H
#define WEIR_TESTS_FIXTURE_H

#include <weir/dialect/llvm.h>
#include <weir/internal/ir.h>

static weir_context *ctx;
static weir_text_buffer diagnostics;

static void record(void *data, const weir_diagnostic *diagnostic) {
  weir_diagnostic_print(diagnostic, weir_buffer_sink(data));
}

static void set_up(void) {
  ctx = weir_context_create(NULL);
  weir_context_add_dialect(ctx, &weir_llvm_dialect);
  diagnostics = (weir_text_buffer){.arena = weir_arena_create(ctx)};
  weir_append(&diagnostics, weir_str(""));
  weir_context_set_handler(ctx, (weir_diagnostic_handler){record, &diagnostics});
}

static void tear_down(void) { weir_context_destroy(ctx); }

#endif
