// Opens the library that needs LLVM. Loading LLVM takes longer than most whole runs, so a build
// with shared libraries does it only on demand.
#include "session.h"

#if defined(WEIR_CODEGEN_FILE)
#include <dlfcn.h>
#include <unistd.h>

/// The file beside the driver's library. If the driver is part of the program, the program's run
/// path finds it.
static const char *library_path(weir_arena *arena) {
  Dl_info self;
  const char *path = dladdr(&weir_registered_passes, &self) ? self.dli_fname : "";
  const char *slash = strrchr(path, '/');
  if (!slash) return WEIR_CODEGEN_FILE;
  const char *beside =
      weir_arena_format(arena, "%.*s/%s", (int)(slash - path), path, WEIR_CODEGEN_FILE);
  return access(beside, F_OK) == 0 ? beside : WEIR_CODEGEN_FILE;
}

const weir_codegen *weir_load_codegen(const weir_tool *tool) {
  void *library = dlopen(library_path(tool->arena), RTLD_LAZY | RTLD_LOCAL);
  const weir_codegen *codegen = library ? dlsym(library, "weir_codegen_functions") : NULL;
  if (!codegen) {
    weir_tool_error(tool, "cannot load the code generator: %s", dlerror());
    return NULL;
  }
  codegen->exit_when_llvm_fails();
  return codegen;
}

#elif defined(WEIR_CODEGEN_LINKED)

const weir_codegen *weir_load_codegen(const weir_tool *tool) {
  (void)tool;
  weir_exit_when_llvm_fails();
  return &weir_codegen_functions;
}

#else

const weir_codegen *weir_load_codegen(const weir_tool *tool) {
  weir_tool_error(tool, "this needs LLVM, and Weir was built without it");
  return NULL;
}

#endif
