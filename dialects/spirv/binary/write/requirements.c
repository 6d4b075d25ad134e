// Checks that the module declares the capabilities, extensions and version that its words need.
#include "writer.h"

#define CAPABILITY(NAME) WEIR_SPIRV_CAPABILITY_##NAME

bool weir_writer_has_capability(const writer *w, weir_spirv_capability capability) {
  return weir_map_get(&w->capabilities, (uint32_t)capability);
}

static bool has_extension(const writer *w, const char *name) {
  return weir_string_map_get(&w->extensions, weir_str(name));
}

static void enable_capability(writer *w, uint32_t capability) {
  const weir_spirv_enumerant *found =
      weir_spirv_enumerant_find(&weir_spirv_capability_attr_def, capability);
  if (!found || weir_map_get(&w->capabilities, capability)) return;
  weir_map_put(w->arena, &w->capabilities, capability, w);
  weir_ints implied = weir_spirv_availability_at(found->availability).capabilities;
  for (size_t i = 0; i < implied.count; i++) enable_capability(w, (uint32_t)implied.at[i]);
}

void weir_writer_enable(writer *w, weir_spirv_vce vce) {
  w->version = vce.version;
  for (size_t i = 0; i < vce.capabilities.count; i++)
    enable_capability(w, (uint32_t)vce.capabilities.at[i]);
  for (size_t i = 0; i < vce.extensions.count; i++)
    *weir_string_map_slot(w->arena, &w->extensions, weir_attr_string(vce.extensions.at[i])) = w;
}

static bool has_any_capability(const writer *w, weir_ints capabilities) {
  for (size_t i = 0; i < capabilities.count; i++)
    if (weir_writer_has_capability(w, (weir_spirv_capability)capabilities.at[i])) return true;
  return capabilities.count == 0;
}

static bool has_any_extension(const writer *w, weir_names extensions) {
  for (size_t i = 0; i < extensions.count; i++)
    if (has_extension(w, extensions.at[i])) return true;
  return false;
}

static bool has_version_or_extension(const writer *w, weir_spirv_availability needs) {
  if (has_any_extension(w, needs.extensions)) return true;
  // With neither to ask for, a capability brings it.
  if (needs.first_version == WEIR_SPIRV_NO_VERSION) return needs.extensions.count == 0;
  return w->version >= needs.first_version;
}

static _Noreturn void fail_to_meet(writer *w, const char *needed, const char *what) {
  weir_writer_fail(w, "needs %s for %s; declare that in the module, or run --spirv-update-vce",
                   needed, what);
}

static void require_capability(writer *w, weir_ints capabilities, const char *what) {
  if (has_any_capability(w, capabilities)) return;
  weir_text_buffer needed = {.arena = w->arena};
  for (size_t i = 0; i < capabilities.count; i++)
    weir_append_format(&needed, "%s%s", i ? " or " : "the capability ",
                       weir_enum_name(&weir_spirv_capability_attr_def, capabilities.at[i]));
  fail_to_meet(w, needed.at, what);
}

static unsigned minor_of(uint32_t version) { return version >> 8 & 0xff; }

static void require_version(writer *w, weir_spirv_availability needs, const char *what) {
  if (w->version > needs.last_version)
    weir_writer_fail(w, "uses %s, which no version after SPIR-V 1.%u has", what,
                     minor_of(needs.last_version));
  if (has_version_or_extension(w, needs)) return;
  weir_text_buffer needed = {.arena = w->arena};
  if (needs.first_version != WEIR_SPIRV_NO_VERSION)
    weir_append_format(&needed, "SPIR-V 1.%u", minor_of(needs.first_version));
  for (size_t i = 0; i < needs.extensions.count; i++)
    weir_append_format(&needed, "%s%s", needed.count ? " or " : "", needs.extensions.at[i]);
  fail_to_meet(w, needed.at, what);
}

static bool is_first_check(writer *w, const void *subject) {
  void **met = weir_map_slot(w->arena, &w->requirements_met, WEIR_KEY(subject));
  bool is_first = !*met;
  *met = w;
  return is_first;
}

bool weir_writer_allows(const writer *w, uint32_t opcode) {
  const weir_spirv_instruction *instruction =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode);
  return has_version_or_extension(w, weir_spirv_availability_at(instruction->availability));
}

/// SPV_AMD_shader_ballot brings its group instructions without the capabilities that they list.
static bool has_amd_ballot(const writer *w) { return has_extension(w, "SPV_AMD_shader_ballot"); }

void weir_require_instruction(writer *w, const weir_spirv_instruction *instruction) {
  if (!instruction)
    weir_writer_fail(w, "needs an instruction that this build's SPIRV-Headers do not have");
  if (!is_first_check(w, instruction)) return;
  weir_spirv_availability needs = weir_spirv_availability_at(instruction->availability);
  const char *what =
      instruction->set == WEIR_SPIRV_SET_CORE
          ? weir_arena_format(w->arena, "Op%s", weir_spirv_opcode_name(instruction->opcode))
          : "its instruction";
  if (needs.capabilities.count == 0) require_version(w, needs, what);
  else if (needs.capabilities.at[0] != CAPABILITY(GROUPS) || !has_amd_ballot(w))
    require_capability(w, needs.capabilities, what);
}

static bool needs_no_capability(const writer *w, const weir_attr_def *def, uint32_t value) {
  if (def == &weir_spirv_built_in_attr_def) // Front ends declare these whether used or not.
    return value == WEIR_SPIRV_BUILT_IN_POINT_SIZE || value == WEIR_SPIRV_BUILT_IN_CLIP_DISTANCE ||
           value == WEIR_SPIRV_BUILT_IN_CULL_DISTANCE;
  if (def == &weir_spirv_group_operation_attr_def)
    return has_amd_ballot(w) || weir_writer_has_capability(w, CAPABILITY(GROUPS));
  return def == &weir_spirv_capability_attr_def;
}

static void require_case(writer *w, const weir_attr_def *def, uint32_t value) {
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(def, value);
  if (!enumerant && def != &weir_spirv_source_language_attr_def)
    weir_writer_fail(w, "has the %s %u, which this build's SPIRV-Headers do not have",
                     weir_spirv_enumeration_name(def), value);
  if (!enumerant || !is_first_check(w, enumerant)) return;
  weir_spirv_availability needs = weir_spirv_availability_at(enumerant->availability);
  const char *what = weir_arena_format(w->arena, "the %s %s", weir_spirv_enumeration_name(def),
                                       weir_enum_name(def, value));
  if (!needs_no_capability(w, def, value)) require_capability(w, needs.capabilities, what);
  require_version(w, needs, what);
}

void weir_require_enumerant(writer *w, const weir_attr_def *def, uint32_t value) {
  if (!def->bit_separator) require_case(w, def, value);
  else
    for (uint32_t bits = value; bits; bits &= bits - 1) require_case(w, def, lowest_bit(bits));
}

void weir_require_scalar_type(writer *w, const weir_type *type) {
  weir_spirv_scalar_needs needs = weir_spirv_scalar_needs_of(type);
  if (has_any_capability(w, needs.capabilities) || has_any_extension(w, needs.extensions)) return;
  require_capability(w, (weir_ints){needs.capabilities.at, 1},
                     weir_arena_format(w->arena, "the type %s", weir_type_text(type)));
}
