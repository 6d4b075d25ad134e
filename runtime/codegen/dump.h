// A dispatch as files, and a script that repeats it.
#ifndef WEIR_CODEGEN_DUMP_H
#define WEIR_CODEGEN_DUMP_H

#include <weir/internal/jit.h>

/// `settings` are the options of spirv-to-cpu that the dump's options stand for.
weir_status weir_write_dump(weir_arena *arena, const weir_dump *dump, weir_settings settings);

#endif
