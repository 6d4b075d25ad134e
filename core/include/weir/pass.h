// Passes, and the pipelines that run them.
#ifndef WEIR_PASS_H
#define WEIR_PASS_H

#include <weir/ir.h>

WEIR_BEGIN_DECLS

typedef struct weir_pass_def weir_pass_def;

/// One run of a pass.
typedef struct weir_pass {
  const weir_pass_def *def;
  weir_context *context;
  weir_op *root;
  weir_arena *arena;                    ///< Freed when the run ends.
  const struct weir_pass_state *state_; ///< The pass manager's own.
} weir_pass;

typedef enum weir_option_kind {
  WEIR_OPTION_STRING,
  WEIR_OPTION_BOOL,
  WEIR_OPTION_INT,
  WEIR_OPTION_LIST, ///< Strings, separated by commas.
} weir_option_kind;

/// Written --pass="name=value other" or pass{name=value other}.
typedef struct weir_option {
  const char *name;
  weir_option_kind kind;
  const char *summary;
  const char *default_value; ///< As text; NULL is empty, false or 0.
  WEIR_RESERVED(2);
} weir_option;

// clang-format off
typedef struct weir_options { const weir_option *at; size_t count; } weir_options;
typedef struct weir_pass_defs { const weir_pass_def *const *at; size_t count; } weir_pass_defs;
// clang-format on
#define WEIR_OPTIONS(...) WEIR_SLICE(weir_option, __VA_ARGS__)
#define WEIR_PASSES(...) WEIR_SLICE(const weir_pass_def *, __VA_ARGS__)

struct weir_pass_def {
  const char *name;
  const char *summary;
  weir_options options;
  /// The op that the pass runs on. Given anything else, it runs on each such op within. With NULL
  /// it runs on whatever it is given.
  const weir_op_def *anchor;
  /// The dialects whose ops it makes.
  weir_dialect_defs dialects;
  weir_status (*run)(weir_pass *pass);
  /// Without `run`: a named pipeline of these passes. Each of its options goes to those of them
  /// that have one of that name.
  weir_pass_defs pipeline;
  /// Those that `run` applies, so that --prove-rules finds the rules among them.
  const weir_patterns *patterns;
  WEIR_RESERVED(3);
};

WEIR_API bool weir_pass_bool(const weir_pass *pass, const char *option);
WEIR_API int64_t weir_pass_int(const weir_pass *pass, const char *option);
WEIR_API const char *weir_pass_string(const weir_pass *pass, const char *option);
WEIR_API weir_names weir_pass_list(const weir_pass *pass, const char *option);

typedef struct weir_analysis_def {
  const char *name;
  /// Builds the result in `arena`, or reports an error and returns NULL.
  void *(*compute)(weir_op *op, weir_arena *arena);
  WEIR_RESERVED(2);
} weir_analysis_def;

/// The result for `op`, which is kept for later passes until one changes the IR.
WEIR_API void *weir_pass_analysis(weir_pass *pass, const weir_analysis_def *analysis, weir_op *op);
/// For a pass that has changed the IR and will ask again: each result is then computed afresh.
/// Those that it has been given stay readable until it ends.
WEIR_API void weir_pass_invalidate(weir_pass *pass);
/// Keeps the results of `analysis` although this pass changes the IR.
WEIR_API void weir_pass_preserve(weir_pass *pass, const weir_analysis_def *analysis);

/// Adds to a number that --mlir-pass-statistics prints.
WEIR_API void weir_pass_count(const weir_pass *pass, const char *name, uint64_t amount);

// ---- Extension points: places in a pipeline at which others' code runs

/// The patterns are applied as by weir_apply_patterns(), and then the pass runs. Either may be
/// NULL.
typedef struct weir_extension {
  const weir_pass_def *point; ///< Such as those of <weir/pipelines.h>.
  const weir_patterns *patterns;
  const weir_pass_def *pass;
  const char *options; ///< Of the pass, or NULL.
  WEIR_RESERVED(2);
} weir_extension;

// clang-format off
typedef struct weir_extensions { const weir_extension *at; size_t count; } weir_extensions;
// clang-format on
#define WEIR_EXTENSIONS(...) WEIR_SLICE(weir_extension, __VA_ARGS__)

/// For every pipeline of the context, after those added before. What it names must last as long.
WEIR_API WEIR_MUST_USE weir_status weir_context_extend(weir_context *ctx, weir_extension extension);
/// The `run` that makes a pass an extension point.
WEIR_API weir_status weir_run_extensions(weir_pass *pass);

// ---- Pipelines

/// A list of passes with their options. It belongs to a context, and may run many times.
typedef struct weir_pipeline weir_pipeline;

/// NULL if memory ran out.
WEIR_API WEIR_MUST_USE weir_pipeline *weir_pipeline_create(weir_context *ctx);
WEIR_API void weir_pipeline_destroy(weir_pipeline *pipeline);
/// `options` is "name=value other", or NULL. An error leaves the pipeline as it was.
WEIR_API WEIR_MUST_USE weir_status weir_pipeline_add(weir_pipeline *pipeline,
                                                     const weir_pass_def *pass,
                                                     const char *options);
/// Adds what `text` names among `known`: "builtin.module(a, spirv.module(b{x=1}))".
WEIR_API WEIR_MUST_USE weir_status weir_pipeline_parse(weir_pipeline *pipeline, weir_string text,
                                                       weir_pass_defs known);
/// Verifies after each pass, and stops at the first failure. The IR may then only be printed
/// generically and destroyed.
WEIR_API WEIR_MUST_USE weir_status weir_pipeline_run(weir_pipeline *pipeline, weir_op *root);

/// A pipeline of one pass.
WEIR_API WEIR_MUST_USE weir_status weir_run_pass(weir_op *root, const weir_pass_def *pass,
                                                 const char *options);

WEIR_END_DECLS
#endif
