// Locations. Nearly every op has its own, so a place in a file is packed into the 64 bits.
#include "ir/location.h"

enum { KIND_SHIFT = 62, FILE_SHIFT = 44, FILE_BITS = 18, LINE_BITS = 28, COLUMN_BITS = 16 };
typedef enum location_kind { UNKNOWN, IN_TEXT, IN_BINARY, ATTRIBUTE } location_kind;

const weir_attr_def weir_call_site_attr_def = {.name = "builtin.callsite_loc"};
const weir_attr_def weir_name_location_attr_def = {.name = "builtin.name_loc"};
const weir_attr_def weir_fused_location_attr_def = {.name = "builtin.fused_loc"};
const weir_attr_def weir_range_location_attr_def = {.name = "builtin.range_loc"};
// A place that does not fit. text: the file. ints: line, column.
static const weir_attr_def distant_place_def = {.name = "builtin.file_loc"};

static location_kind kind_of(weir_location location) {
  return (location_kind)(location.bits >> KIND_SHIFT);
}

static weir_location pack(location_kind kind, uint64_t file, uint64_t place) {
  return (weir_location){(uint64_t)kind << KIND_SHIFT | file << FILE_SHIFT | place};
}

weir_location weir_attr_location(const weir_attr *attr) {
  return pack(ATTRIBUTE, 0, (uintptr_t)attr / 8);
}

static const weir_attr *unpack_attr(weir_location location) {
  if (kind_of(location) != ATTRIBUTE) return NULL;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return (const weir_attr *)(uintptr_t)(weir_zero_extend(location.bits, KIND_SHIFT) * 8);
}

const weir_attr *weir_location_attr(weir_location location) {
  const weir_attr *attr = unpack_attr(location);
  return weir_attr_is(attr, &distant_place_def) ? NULL : attr;
}

weir_source_file *weir_source_file_named(weir_context *ctx, weir_string name) {
  if (ctx->latest_file && weir_string_equal(ctx->latest_file->name, name)) return ctx->latest_file;
  weir_source_file *file = weir_string_map_get(&ctx->files_by_name, name);
  if (!file) {
    file = WEIR_NEW(ctx->arena, weir_source_file, 1);
    file->name = weir_attr_string(weir_string_attr(ctx, name));
    file->index = (uint32_t)ctx->files.count;
    weir_push(ctx->arena, &ctx->files, file);
    *weir_string_map_slot(ctx->arena, &ctx->files_by_name, file->name) = file;
  }
  ctx->latest_file = file;
  return file;
}

weir_location weir_file_location(weir_context *ctx, weir_string file, uint32_t line,
                                 uint32_t column) {
  uint32_t index = weir_source_file_named(ctx, file)->index;
  if (!(index >> FILE_BITS || line >> LINE_BITS || column >> COLUMN_BITS))
    return pack(IN_TEXT, index, (uint64_t)line << COLUMN_BITS | column);
  weir_params params = {.ints = WEIR_INTS(line, column), .text = file};
  return weir_attr_location(weir_attr_get(ctx, &distant_place_def, &params));
}

weir_location weir_binary_location(weir_context *ctx, weir_string file, uint64_t byte_offset) {
  uint32_t index = weir_source_file_named(ctx, file)->index;
  if (index >> FILE_BITS || byte_offset >> FILE_SHIFT) return weir_file_location(ctx, file, 0, 0);
  return pack(IN_BINARY, index, byte_offset);
}

bool weir_location_is_in_binary(weir_location location) { return kind_of(location) == IN_BINARY; }

weir_location weir_location_further(weir_location start, uint32_t bytes) {
  return (weir_location){start.bits + (kind_of(start) == IN_BINARY ? bytes : 0)};
}

weir_location weir_call_site_location(weir_context *ctx, weir_location callee,
                                      weir_location caller) {
  if (!callee.bits || !caller.bits) return callee.bits ? callee : caller;
  weir_params params = {.ints = WEIR_INTS((int64_t)callee.bits, (int64_t)caller.bits)};
  return weir_attr_location(weir_attr_get(ctx, &weir_call_site_attr_def, &params));
}

static weir_location first_known(weir_ints locations) {
  for (size_t i = 0; i < locations.count; i++)
    if (locations.at[i]) return (weir_location){(uint64_t)locations.at[i]};
  return (weir_location){0};
}

weir_position weir_location_position(weir_context *ctx, weir_location location) {
  while (weir_location_attr(location))
    location = first_known(unpack_attr(location)->base.params.ints);
  if (kind_of(location) == UNKNOWN) return (weir_position){.file = {"", 0}};
  if (kind_of(location) == ATTRIBUTE) {
    const weir_params *place = &unpack_attr(location)->base.params;
    return (weir_position){.file = place->text,
                           .line = (uint32_t)place->ints.at[0],
                           .column = (uint32_t)place->ints.at[1]};
  }
  weir_string file = ctx->files.at[weir_zero_extend(location.bits >> FILE_SHIFT, FILE_BITS)]->name;
  uint64_t place = weir_zero_extend(location.bits, FILE_SHIFT);
  if (kind_of(location) == IN_BINARY)
    return (weir_position){.file = file, .is_binary = true, .byte_offset = place};
  return (weir_position){.file = file,
                         .line = (uint32_t)(place >> COLUMN_BITS),
                         .column = (uint32_t)weir_zero_extend(place, COLUMN_BITS)};
}
