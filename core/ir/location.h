// Locations that are more than a place in a file. Each is an attribute, and holds other locations
// as integer parameters: their `bits`.
#ifndef WEIR_IR_LOCATION_H
#define WEIR_IR_LOCATION_H

#include "ir/storage.h"

/// ints: callee, caller.
extern const weir_attr_def weir_call_site_attr_def;
/// text: the name. ints: the location that it names, which may be unknown.
extern const weir_attr_def weir_name_location_attr_def;
/// ints: the locations. attrs: the metadata, if any.
extern const weir_attr_def weir_fused_location_attr_def;
/// ints: the start, the last line, the last column.
extern const weir_attr_def weir_range_location_attr_def;

weir_location weir_attr_location(const weir_attr *attr);
/// NULL if the location is unknown or a place in a file.
const weir_attr *weir_location_attr(weir_location location);

/// The context's record of the file called `name`.
weir_source_file *weir_source_file_named(weir_context *ctx, weir_string name);

#endif
