// spv-reduce: shrinks a module while a script still holds for it.
#ifndef WEIR_DRIVER_REDUCE_REDUCE_H
#define WEIR_DRIVER_REDUCE_REDUCE_H

#include "session.h"
#include <weir/analysis.h>

// ---- edits.c

/// One way to make one op smaller. It may leave the IR invalid, and the candidate is then dropped.
typedef struct weir_edit {
  bool (*suits)(const weir_op *op, const weir_symbol_uses *uses);
  /// Touches no op that comes ahead of `op` in a walk, except to give it other operands.
  void (*apply)(weir_op *op, int variant);
  int variant;
} weir_edit;

// clang-format off
typedef struct weir_edits { const weir_edit *at; size_t count; } weir_edits;
// clang-format on

/// Those that remove most come first.
extern const weir_edits weir_reducing_edits;

// ---- script.c

typedef struct weir_script {
  const weir_tool *tool;
  WEIR_VECTOR(char *) arguments; ///< The script, its own arguments, the candidate and NULL.
  const char *folder, *candidate;
  double seconds; ///< After which a run counts as not holding. 0 is no limit.
  size_t runs;
} weir_script;

/// `name` is what the candidate's file is called.
weir_status weir_script_open(weir_script *script, const char *path, weir_setting_vector arguments,
                             const char *name);
/// WEIR_OK if it holds for what `candidate` has now, and WEIR_NO_MATCH if not.
weir_status weir_script_run(weir_script *script, bool shows_output);
void weir_script_close(const weir_script *script);

#endif
