// Output that replaces a regular file all at once or not at all, and goes straight to anything
// else. The path "-" is standard output.
#ifndef WEIR_INTERNAL_OUTPUT_FILE_H
#define WEIR_INTERNAL_OUTPUT_FILE_H

#include <weir/support.h>

typedef struct weir_output weir_output;

/// NULL after an error, which goes to the arena's context. Otherwise the output must be closed.
WEIR_API weir_output *weir_output_open(weir_arena *arena, const char *path);
/// A failed write is reported when the output is flushed or closed.
WEIR_API weir_sink weir_output_sink(weir_output *output);
WEIR_API bool weir_output_is_terminal(const weir_output *output);
WEIR_API weir_status weir_output_flush(weir_output *output);
/// Keeps what was written only if `outcome` is WEIR_OK. Returns the outcome of it all.
WEIR_API weir_status weir_output_close(weir_output *output, weir_status outcome);
/// Opens, writes and closes.
WEIR_API weir_status weir_write_file(weir_arena *arena, const char *path, weir_string bytes);

#endif
