// Entries of debug information as dictionaries, which leave out what is 0 or empty.
#include "ir/location.h"
#include <weir/internal/debug_info.h>

static const char *const tags[] = {[WEIR_TAG_NONE] = "",
                                   [WEIR_TAG_FUNCTION] = "function",
                                   [WEIR_TAG_BLOCK] = "block",
                                   [WEIR_TAG_VARIABLE] = "variable",
                                   [WEIR_TAG_PARAMETER] = "parameter",
                                   [WEIR_TAG_BOOL] = "bool",
                                   [WEIR_TAG_SIGNED] = "signed",
                                   [WEIR_TAG_UNSIGNED] = "unsigned",
                                   [WEIR_TAG_FLOAT] = "float",
                                   [WEIR_TAG_POINTER] = "pointer",
                                   [WEIR_TAG_ARRAY] = "array",
                                   [WEIR_TAG_STRUCT] = "struct",
                                   [WEIR_TAG_MEMBER] = "member"};

static const weir_attr *text(weir_context *ctx, weir_string string) {
  return string.count ? weir_string_attr(ctx, string) : NULL;
}

static const weir_attr *number(weir_context *ctx, int64_t value) {
  return value ? weir_integer_attr(weir_integer_type(ctx, 64), value) : NULL;
}

const weir_attr *weir_debug_attr(weir_context *ctx, weir_debug_entry entry) {
  const struct {
    const char *name;
    const weir_attr *value;
  } fields[] = {{"tag", text(ctx, weir_str(tags[entry.tag]))},
                {"name", text(ctx, entry.name)},
                {"file", text(ctx, entry.file)},
                {"line", number(ctx, entry.line)},
                {"number", number(ctx, entry.number)},
                {"size", number(ctx, entry.size)},
                {"offset", number(ctx, entry.offset)},
                {"scope", entry.scope},
                {"type", entry.type},
                {"members", entry.members}};
  weir_named_attr given[WEIR_COUNT_OF(fields)];
  size_t count = 0;
  for (size_t i = 0; i < WEIR_COUNT_OF(fields); i++)
    if (fields[i].value)
      given[count++] = (weir_named_attr){text(ctx, weir_str(fields[i].name)), fields[i].value};
  return weir_dictionary_attr(ctx, given, count);
}

static const weir_attr *field(const weir_attr *entry, const char *name) {
  return weir_attr_is(entry, &weir_dictionary_attr_def)
             ? weir_dictionary_find(entry, weir_str(name))
             : NULL;
}

static weir_debug_tag tag_of(const weir_attr *entry) {
  weir_string word = weir_attr_string(field(entry, "tag"));
  for (size_t i = 0; i < WEIR_COUNT_OF(tags); i++)
    if (weir_string_equal(word, weir_str(tags[i]))) return (weir_debug_tag)i;
  return WEIR_TAG_NONE;
}

weir_debug_entry weir_debug_entry_of(const weir_attr *attr) {
  return (weir_debug_entry){.tag = tag_of(attr),
                            .name = weir_attr_string(field(attr, "name")),
                            .file = weir_attr_string(field(attr, "file")),
                            .line = weir_attr_int(field(attr, "line")),
                            .number = weir_attr_int(field(attr, "number")),
                            .size = weir_attr_int(field(attr, "size")),
                            .offset = weir_attr_int(field(attr, "offset")),
                            .scope = field(attr, "scope"),
                            .type = field(attr, "type"),
                            .members = field(attr, "members")};
}

const weir_attr *weir_function_around(const weir_attr *scope) {
  while (tag_of(scope) == WEIR_TAG_BLOCK) scope = field(scope, "scope");
  return tag_of(scope) == WEIR_TAG_FUNCTION ? scope : NULL;
}

weir_location weir_scoped_location(weir_context *ctx, weir_location place, const weir_attr *scope) {
  weir_params params = {.ints = WEIR_INTS((int64_t)place.bits), .attrs = {&scope, 1}};
  return weir_attr_location(weir_attr_get(ctx, &weir_fused_location_attr_def, &params));
}

const weir_attr *weir_scope_of(weir_location location) {
  const weir_attr *fused = weir_location_attr(location);
  if (!weir_attr_is(fused, &weir_fused_location_attr_def)) return NULL;
  weir_attrs metadata = weir_attr_params(fused)->attrs;
  return metadata.count && weir_function_around(metadata.at[0]) ? metadata.at[0] : NULL;
}

bool weir_split_call_site(weir_location location, weir_location *callee, weir_location *caller) {
  const weir_attr *site = weir_location_attr(location);
  if (!weir_attr_is(site, &weir_call_site_attr_def)) return false;
  *callee = (weir_location){(uint64_t)weir_attr_params(site)->ints.at[0]};
  *caller = (weir_location){(uint64_t)weir_attr_params(site)->ints.at[1]};
  return true;
}
