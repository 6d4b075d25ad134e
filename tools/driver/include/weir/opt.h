// The whole of spv-opt as a function, for tools that add dialects and passes of their own.
#ifndef WEIR_OPT_H
#define WEIR_OPT_H

#include <weir/pass.h>

WEIR_BEGIN_DECLS

typedef struct weir_opt_tool {
  const char *name; ///< For messages and --help.
  /// Both are offered beside Weir's own. A pass hides one of Weir's with the same name.
  weir_dialect_defs dialects;
  weir_pass_defs passes;
  WEIR_RESERVED(4);
} weir_opt_tool;

/// Does what the command line says, and returns 0, or 1 after a message on stderr. Return that
/// from main(): to save time, memory is left for the end of the process to free.
WEIR_API int weir_opt_main(int argc, char **argv, const weir_opt_tool *tool);

WEIR_END_DECLS
#endif
