// What a debugger is told of a kernel's memory.
#ifndef WEIR_SPIRV_TO_SIMT_DEBUGGING_H
#define WEIR_SPIRV_TO_SIMT_DEBUGGING_H

#include "pointer.h"
#include <weir/internal/debug_info.h>

struct weir_debugging {
  weir_value *frame; ///< A private table of addresses.
  int64_t words;     ///< In the frame.
  weir_map word_of;  ///< From the variable of a mark.
  weir_attr_vector variables;
  weir_map types; ///< To their entries.
};

/// The weir_debug_entry for a type in memory.
const weir_attr *weir_describe_type(weir_lowering *lowering, weir_spirv_view view);
/// The same for an array of descriptors, which is a table of weir_memory.
const weir_attr *weir_describe_table(weir_lowering *lowering, const weir_type *array);

#endif
