// Meets the needs with as little as it can: what has one option goes first, and may settle the
// rest.
#include "needs.h"

typedef struct capability_set {
  weir_int_vector listed;
  weir_map enabled; ///< Those, and what they imply.
} capability_set;

typedef struct chooser {
  weir_needs *needs;
  weir_spirv_vce target;
  capability_set offered, chosen;
  uint32_t version;
  weir_attr_vector extensions;
} chooser;

static weir_spirv_availability availability_of(int64_t capability) {
  const weir_spirv_enumerant *found =
      weir_spirv_enumerant_find(&weir_spirv_capability_attr_def, (uint32_t)capability);
  return weir_spirv_availability_at(found ? found->availability : 0);
}

static bool has_capability(const capability_set *set, int64_t capability) {
  return weir_map_get(&set->enabled, (uint32_t)capability);
}

static void enable(chooser *c, capability_set *set, int64_t capability, bool is_listed) {
  if (has_capability(set, capability)) return;
  weir_map_put(c->needs->arena, &set->enabled, (uint32_t)capability, set);
  if (is_listed) weir_push(c->needs->arena, &set->listed, capability);
  weir_ints implied = availability_of(capability).capabilities;
  // For a target, MLIR lists the implied ones too.
  for (size_t i = 0; i < implied.count; i++) enable(c, set, implied.at[i], c->target.version != 0);
}

static weir_status refuse(const chooser *c, weir_need need, const char *what, weir_names options) {
  weir_text_buffer list = {.arena = c->needs->arena};
  for (size_t i = 0; i < options.count; i++)
    weir_append_format(&list, "%s%s", i ? ", " : "", options.at[i]);
  return weir_op_error(need.op,
                       "requires at least one %s in [%s] but none allowed in target environment",
                       what, list.at);
}

// ---- Capabilities

static void choose(chooser *c, int64_t capability, const weir_op *op) {
  enable(c, &c->chosen, capability, true);
  weir_spirv_availability own = availability_of(capability);
  own.capabilities.count = 0;
  weir_push(c->needs->arena, &c->needs->list, (weir_need){own, op});
}

static bool implies_kernel(int64_t capability) {
  weir_ints implied = availability_of(capability).capabilities;
  return capability == CAPABILITY(KERNEL) || capability == CAPABILITY(ADDRESSES) ||
         (implied.count && implies_kernel(implied.at[0]));
}

/// Best is one that the target offers, that suits a shader or a kernel, and that is no extension's.
static int merit_of(const chooser *c, int64_t capability) {
  if (c->target.version) return has_capability(&c->offered, capability);
  bool suits = !implies_kernel(capability) || has_capability(&c->chosen, CAPABILITY(KERNEL));
  return 1 + 2 * suits + (availability_of(capability).first_version <= c->version);
}

static weir_status meet_capabilities(chooser *c, weir_need need) {
  weir_ints options = need.options.capabilities;
  const char **names = WEIR_NEW(c->needs->arena, const char *, options.count);
  size_t best = 0;
  for (size_t i = 0; i < options.count; i++) {
    if (has_capability(&c->chosen, options.at[i])) return WEIR_OK;
    if (merit_of(c, options.at[i]) > merit_of(c, options.at[best])) best = i;
    names[i] = weir_enum_name(&weir_spirv_capability_attr_def, options.at[i]);
  }
  if (!merit_of(c, options.at[best]))
    return refuse(c, need, "capability", (weir_names){names, options.count});
  choose(c, options.at[best], need.op);
  return WEIR_OK;
}

// ---- Versions and extensions

static bool lists(weir_attrs extensions, const char *name) {
  for (size_t i = 0; i < extensions.count; i++)
    if (strcmp(weir_attr_string(extensions.at[i]).at, name) == 0) return true;
  return false;
}

static bool is_khronos(const char *extension) { return strncmp(extension, "SPV_KHR_", 8) == 0; }

static weir_status raise_version(chooser *c, uint32_t version, const weir_op *op) {
  if (c->target.version && version > c->target.version)
    return weir_op_error(op, "requires min version v1.%u but target environment allows up to v1.%u",
                         version >> 8 & 0xff, c->target.version >> 8 & 0xff);
  c->version = WEIR_MAX(c->version, version);
  return WEIR_OK;
}

static weir_status add_extension(chooser *c, const char *name, const weir_op *op) {
  static const struct {
    const char *name;
    uint32_t version;
  } prerequisites[] = {
      {"SPV_KHR_vulkan_memory_model", VERSION(3)},
      {"SPV_KHR_workgroup_memory_explicit_layout", VERSION(4)},
      {"SPV_KHR_ray_tracing", VERSION(4)},
      {"SPV_EXT_mesh_shader", VERSION(4)},
      {"SPV_NV_shader_invocation_reorder", VERSION(4)},
  };
  weir_push(c->needs->arena, &c->extensions, weir_string_attr(weir_op_context(op), weir_str(name)));
  for (size_t i = 0; i < WEIR_COUNT_OF(prerequisites); i++)
    if (strcmp(prerequisites[i].name, name) == 0)
      return raise_version(c, prerequisites[i].version, op);
  return WEIR_OK;
}

static weir_status meet_extensions(chooser *c, weir_need need) {
  weir_names options = need.options.extensions;
  if (c->version >= need.options.first_version) return WEIR_OK;
  const char *best = NULL;
  for (size_t i = 0; i < options.count; i++) {
    if (lists(WEIR_AS(weir_attrs, c->extensions), options.at[i])) return WEIR_OK;
    bool is_offered = !c->target.version || c->target.version >= need.options.first_version ||
                      lists(c->target.extensions, options.at[i]);
    if (is_offered && (!best || is_khronos(options.at[i]) > is_khronos(best))) best = options.at[i];
  }
  return best ? add_extension(c, best, need.op) : refuse(c, need, "extension", options);
}

// ---- All together

typedef enum stage {
  VERSIONS,
  SOLE_CAPABILITIES,
  OTHER_CAPABILITIES,
  SOLE_EXTENSIONS,
  OTHER_EXTENSIONS,
  LAST_VERSIONS
} stage;

static weir_status meet(chooser *c, weir_need need, stage now) {
  weir_spirv_availability options = need.options;
  switch (now) {
  case VERSIONS:
    if (options.extensions.count || options.first_version == WEIR_SPIRV_NO_VERSION) return WEIR_OK;
    return raise_version(c, options.first_version, need.op);
  case SOLE_CAPABILITIES:
    return options.capabilities.count == 1 ? meet_capabilities(c, need) : WEIR_OK;
  case OTHER_CAPABILITIES:
    return options.capabilities.count > 1 ? meet_capabilities(c, need) : WEIR_OK;
  case SOLE_EXTENSIONS: return options.extensions.count == 1 ? meet_extensions(c, need) : WEIR_OK;
  case OTHER_EXTENSIONS: return options.extensions.count > 1 ? meet_extensions(c, need) : WEIR_OK;
  default:
    if (c->version <= options.last_version) return WEIR_OK;
    return weir_op_error(need.op, "requires max version v1.%u but the module needs v1.%u",
                         options.last_version >> 8 & 0xff, c->version >> 8 & 0xff);
  }
}

static void keep_declared(chooser *c, weir_spirv_vce declared) {
  weir_arena *arena = c->needs->arena;
  c->version = WEIR_MAX(declared.version, VERSION(0));
  for (size_t i = 0; i < declared.capabilities.count; i++)
    choose(c, declared.capabilities.at[i], c->needs->module);
  c->chosen.listed.count = 0;
  for (size_t i = 0; i < declared.capabilities.count; i++)
    weir_push(arena, &c->chosen.listed, declared.capabilities.at[i]);
  for (size_t i = 0; i < declared.extensions.count; i++)
    weir_push(arena, &c->extensions, declared.extensions.at[i]);
}

const weir_attr *weir_meet_needs(weir_needs *n, weir_spirv_vce target) {
  // A capability may need a version, so versions come again.
  static const stage order[] = {VERSIONS,        SOLE_CAPABILITIES, OTHER_CAPABILITIES, VERSIONS,
                                SOLE_EXTENSIONS, OTHER_EXTENSIONS,  LAST_VERSIONS};
  chooser c = {.needs = n, .target = target};
  for (size_t i = 0; i < target.capabilities.count; i++)
    enable(&c, &c.offered, target.capabilities.at[i], false);
  keep_declared(&c, n->declared);
  for (size_t i = 0; i < WEIR_COUNT_OF(order); i++)
    for (size_t j = 0; j < n->list.count; j++)
      if (meet(&c, n->list.at[j], order[i])) return NULL;
  return weir_spirv_vce_attr(weir_op_context(n->module),
                             (weir_spirv_vce){c.version, WEIR_AS(weir_ints, c.chosen.listed),
                                              WEIR_AS(weir_attrs, c.extensions)});
}
