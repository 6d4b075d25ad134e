// What the fuzz targets share. A broken promise aborts, which is how libFuzzer hears of it.
#ifndef WEIR_TESTS_FUZZ_H
#define WEIR_TESTS_FUZZ_H

#include <weir/internal/containers.h>
#include <weir/pass.h>

extern const weir_pass_defs weir_registered_passes;
extern const weir_dialect_defs weir_registered_dialects;

/// The work on one input, in a context of its own.
typedef struct trial {
  weir_context *context;
  weir_arena *arena;
  size_t errors; ///< Since the last call of settle().
  char first_error[512], last_message[512];
  bool blames_weir; ///< A diagnostic said that the fault is not the input's.
} trial;

void trial_begin(trial *self);
void trial_end(trial *self);
void require(const trial *self, bool holds, const char *promise);
/// Requires that a step failed exactly if it reported an error. Returns `succeeded`.
bool settle(trial *self, bool succeeded);

/// Requires that both forms of text read back as the same module.
void exercise_text(trial *self, const weir_module *module);
/// Takes a module, or NULL from a reader that failed, through all that Weir can do with it.
void exercise(trial *self, const weir_module *module, size_t variation);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
