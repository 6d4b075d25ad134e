// Writes and reads the dictionary that describes a kernel's interface.
#include <weir/internal/containers.h>
#include <weir/internal/simt_interface.h>

static const char *const kind_names[] = {
    [WEIR_SLOT_STORAGE] = "storage",
    [WEIR_SLOT_UNIFORM] = "uniform",
    [WEIR_SLOT_PUSH] = "push",
    [WEIR_SLOT_REPORT] = "report",
    [WEIR_SLOT_VALUE] = "value",
    [WEIR_SLOT_LOCAL] = "local",
    [WEIR_SLOT_SAMPLER] = "sampler",
    [WEIR_SLOT_COMBINED] = "combined_image_sampler",
    [WEIR_SLOT_SAMPLED_IMAGE] = "sampled_image",
    [WEIR_SLOT_STORAGE_IMAGE] = "storage_image",
};

const char *weir_slot_kind_name(weir_slot_kind kind) { return kind_names[kind]; }

static bool has_binding(weir_slot_kind kind) {
  return kind != WEIR_SLOT_PUSH && kind != WEIR_SLOT_REPORT;
}

// ---- Writing

typedef struct record {
  weir_context *context;
  weir_named_attr entries[16];
  size_t count;
} record;

static void put(record *r, const char *name, const weir_attr *value) {
  r->entries[r->count++] = (weir_named_attr){weir_string_attr(r->context, weir_str(name)), value};
}

static void put_string(record *r, const char *name, weir_string text) {
  put(r, name, weir_string_attr(r->context, text));
}

static void put_number(record *r, const char *name, uint32_t number) {
  put(r, name, weir_integer_attr(weir_integer_type(r->context, 64), number));
}

static void put_list(record *r, const char *name, weir_attr_vector elements) {
  put(r, name, weir_array_attr(r->context, WEIR_AS(weir_attrs, elements)));
}

static const weir_attr *finish(const record *r) {
  return weir_dictionary_attr(r->context, r->entries, r->count);
}

static const weir_attr *write_view(weir_context *ctx, const weir_slot_view *view) {
  record r = {.context = ctx};
  put_string(&r, "name", view->name);
  put(&r, "type", weir_type_attr(view->type));
  return finish(&r);
}

static const weir_attr *write_slot(weir_arena *arena, const weir_slot *slot) {
  record r = {.context = weir_arena_context(arena)};
  put_string(&r, "kind", weir_str(kind_names[slot->kind]));
  if (has_binding(slot->kind)) {
    put_number(&r, "set", slot->set);
    put_number(&r, "binding", slot->binding);
  }
  if (slot->is_array) put_number(&r, "count", slot->count);
  if (slot->size) put_number(&r, "size", slot->size);
  if (slot->offset) put_number(&r, "offset", slot->offset);
  if (slot->image_types) put_number(&r, "image_types", slot->image_types);
  if (slot->numeric_formats) put_number(&r, "numeric_formats", slot->numeric_formats);
  if (slot->is_multisampled) put(&r, "multisampled", weir_bool_attr(r.context, true));
  if (slot->state.count) put_string(&r, "state", slot->state);
  put(&r, "used", weir_bool_attr(r.context, slot->used));
  put(&r, "written", weir_bool_attr(r.context, slot->written));
  weir_attr_vector views = {0};
  for (size_t i = 0; i < slot->view_count; i++)
    weir_push(arena, &views, write_view(r.context, &slot->views[i]));
  put_list(&r, "views", views);
  return finish(&r);
}

const weir_attr *weir_simt_site_write(weir_context *ctx, const weir_simt_site *site) {
  record r = {.context = ctx};
  if (site->what.count) put_string(&r, "what", site->what);
  if (site->file.at) {
    put_string(&r, "file", site->file);
    put_number(&r, "line", site->line);
    put_number(&r, "column", site->column);
  }
  if (site->memory.at) put_string(&r, "memory", site->memory);
  if (site->instruction.count) put_string(&r, "instruction", site->instruction);
  if (site->type) put(&r, "type", weir_type_attr(site->type));
  if (site->space) put_number(&r, "space", site->space);
  if (site->origin) put_number(&r, "origin", site->origin);
  if (site->width) put_number(&r, "width", site->width);
  if (site->rows) put_number(&r, "rows", site->rows);
  if (site->scope) put_number(&r, "scope", site->scope);
  if (site->semantics) put_number(&r, "semantics", site->semantics);
  if (site->is_zeroed) put(&r, "zeroed", weir_bool_attr(ctx, true));
  return finish(&r);
}

const weir_attr *weir_simt_interface_write(weir_arena *arena,
                                           const weir_simt_interface *interface) {
  record r = {.context = weir_arena_context(arena)};
  weir_attr_vector slots = {0}, sites = {0};
  for (size_t i = 0; i < interface->slot_count; i++)
    weir_push(arena, &slots, write_slot(arena, &interface->slots[i]));
  for (size_t i = 0; i < interface->site_count; i++)
    weir_push(arena, &sites, weir_simt_site_write(r.context, &interface->sites[i]));
  put_string(&r, "entry", interface->entry);
  put_list(&r, "resources", slots);
  if (interface->is_opencl) put(&r, "opencl", weir_bool_attr(r.context, true));
  if (interface->needs_local_size) put(&r, "needs_local_size", weir_bool_attr(r.context, true));
  if (interface->checks) put_number(&r, "checks", interface->checks);
  if (sites.count) put_list(&r, "sites", sites);
  return finish(&r);
}

// ---- Reading. An entry that is absent or of another kind reads as zero.

static const weir_attr *get(const weir_attr *from, const char *name, const weir_attr_def *def) {
  if (!weir_attr_is(from, &weir_dictionary_attr_def)) return NULL;
  const weir_attr *value = weir_dictionary_find(from, weir_str(name));
  return weir_attr_is(value, def) ? value : NULL;
}

static weir_string get_string(const weir_attr *from, const char *name) {
  const weir_attr *text = get(from, name, &weir_string_attr_def);
  return text ? weir_attr_string(text) : weir_str("");
}

static uint32_t get_number(const weir_attr *from, const char *name) {
  return (uint32_t)weir_attr_int(get(from, name, &weir_integer_attr_def));
}

static weir_attrs get_list(const weir_attr *from, const char *name) {
  return weir_attr_elements(get(from, name, &weir_array_attr_def));
}

static bool read_kind(weir_string name, weir_slot_kind *kind) {
  for (size_t i = 0; i < WEIR_COUNT_OF(kind_names); i++) {
    *kind = (weir_slot_kind)i;
    if (weir_string_equal(name, weir_str(kind_names[i]))) return true;
  }
  return false;
}

static bool read_slot(weir_arena *arena, const weir_attr *attr, weir_slot *slot) {
  weir_attrs listed = get_list(attr, "views");
  weir_slot_view *views = WEIR_NEW(arena, weir_slot_view, listed.count);
  for (size_t i = 0; i < listed.count; i++) {
    views[i].name = get_string(listed.at[i], "name");
    views[i].type = weir_attr_type(get(listed.at[i], "type", &weir_type_attr_def));
    if (!views[i].type) return false;
  }
  *slot = (weir_slot){.set = get_number(attr, "set"),
                      .binding = get_number(attr, "binding"),
                      .is_array = get(attr, "count", &weir_integer_attr_def) != NULL,
                      .count = get_number(attr, "count"),
                      .size = get_number(attr, "size"),
                      .offset = get_number(attr, "offset"),
                      .used = get_number(attr, "used") != 0,
                      .written = get_number(attr, "written") != 0,
                      .views = views,
                      .view_count = listed.count,
                      .image_types = (uint8_t)get_number(attr, "image_types"),
                      .numeric_formats = (uint8_t)get_number(attr, "numeric_formats"),
                      .is_multisampled = get_number(attr, "multisampled") != 0,
                      .state = get_string(attr, "state")};
  return read_kind(get_string(attr, "kind"), &slot->kind);
}

weir_simt_site weir_simt_site_read(const weir_attr *attr) {
  return (weir_simt_site){.what = get_string(attr, "what"),
                          .file = get_string(attr, "file"),
                          .line = get_number(attr, "line"),
                          .column = get_number(attr, "column"),
                          .memory = get_string(attr, "memory"),
                          .instruction = get_string(attr, "instruction"),
                          .type = weir_attr_type(get(attr, "type", &weir_type_attr_def)),
                          .space = get_number(attr, "space"),
                          .origin = get_number(attr, "origin"),
                          .width = get_number(attr, "width"),
                          .rows = get_number(attr, "rows"),
                          .scope = get_number(attr, "scope"),
                          .semantics = get_number(attr, "semantics"),
                          .is_zeroed = get_number(attr, "zeroed") != 0};
}

bool weir_simt_interface_read(weir_arena *arena, const weir_attr *attr,
                              weir_simt_interface *interface) {
  if (!weir_attr_is(attr, &weir_dictionary_attr_def)) return false;
  weir_attrs listed_slots = get_list(attr, "resources"), listed_sites = get_list(attr, "sites");
  weir_slot *slots = WEIR_NEW(arena, weir_slot, listed_slots.count);
  weir_simt_site *sites = WEIR_NEW(arena, weir_simt_site, listed_sites.count);
  for (size_t i = 0; i < listed_slots.count; i++)
    if (!read_slot(arena, listed_slots.at[i], &slots[i])) return false;
  for (size_t i = 0; i < listed_sites.count; i++)
    sites[i] = weir_simt_site_read(listed_sites.at[i]);
  *interface = (weir_simt_interface){get_string(attr, "entry"),
                                     slots,
                                     listed_slots.count,
                                     sites,
                                     listed_sites.count,
                                     get_number(attr, "opencl") != 0,
                                     get_number(attr, "needs_local_size") != 0,
                                     get_number(attr, "checks")};
  return true;
}
