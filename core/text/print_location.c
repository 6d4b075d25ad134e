// Locations, always written in place.
#include "ir/location.h"
#include "printer.h"

static void print_instance(weir_printer *p, int64_t bits);

/// A place in a binary file is written as line 0, with its byte offset for a column.
static void print_position(weir_printer *p, weir_location location) {
  weir_position position = weir_location_position(p->ctx, location);
  weir_print_string(p, position.file);
  weir_write_char(p, ':');
  weir_print_unsigned(p, position.line);
  weir_write_char(p, ':');
  weir_print_unsigned(p, position.is_binary ? position.byte_offset : position.column);
}

static void print_range(weir_printer *p, weir_location location, weir_ints parts) {
  print_position(p, location);
  weir_print_text(p, " to ");
  if (parts.at[1] != weir_location_position(p->ctx, location).line) weir_print_int(p, parts.at[1]);
  weir_write_char(p, ':');
  weir_print_int(p, parts.at[2]);
}

static void print_name(weir_printer *p, const weir_params *params) {
  weir_print_string(p, params->text);
  if (!params->ints.at[0]) return;
  weir_write_char(p, '(');
  print_instance(p, params->ints.at[0]);
  weir_write_char(p, ')');
}

static void print_call_site(weir_printer *p, weir_ints parts) {
  weir_print_text(p, "callsite(");
  print_instance(p, parts.at[0]);
  weir_print_text(p, " at ");
  print_instance(p, parts.at[1]);
  weir_write_char(p, ')');
}

static void print_fused(weir_printer *p, const weir_params *params) {
  weir_print_text(p, "fused");
  if (params->attrs.count) {
    weir_write_char(p, '<');
    weir_print_attr(p, params->attrs.at[0]);
    weir_write_char(p, '>');
  }
  weir_write_char(p, '[');
  for (size_t i = 0; i < params->ints.count; i++) {
    weir_write_comma(p, i);
    print_instance(p, params->ints.at[i]);
  }
  weir_write_char(p, ']');
}

static void print_instance(weir_printer *p, int64_t bits) {
  if (!weir_begin_item(p)) return;
  weir_location location = {(uint64_t)bits};
  // Inlining makes chains of any length. One too deep to read back ends in a plain place.
  const weir_attr *attr = p->item_depth < WEIR_MAX_NESTING ? weir_location_attr(location) : NULL;
  const weir_params *params = attr ? weir_attr_params(attr) : NULL;
  if (!bits) weir_print_text(p, "unknown");
  else if (!attr) print_position(p, location);
  else if (weir_attr_is(attr, &weir_call_site_attr_def)) print_call_site(p, params->ints);
  else if (weir_attr_is(attr, &weir_name_location_attr_def)) print_name(p, params);
  else if (weir_attr_is(attr, &weir_range_location_attr_def))
    print_range(p, location, params->ints);
  else print_fused(p, params);
  weir_end_item(p);
}

void weir_print_location(weir_printer *p, weir_location location) {
  weir_print_text(p, "loc(");
  print_instance(p, (int64_t)location.bits);
  weir_write_char(p, ')');
}

void weir_print_trailing_location(weir_printer *p, weir_location location) {
  if (!p->options.locations) return;
  weir_write_char(p, ' ');
  weir_print_location(p, location);
}
