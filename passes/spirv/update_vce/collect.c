// Collects what the grammar says that each instruction and enumerant of a module needs.
#include "needs.h"

bool weir_first_sight(weir_needs *n, uint64_t key) {
  if (weir_map_get(&n->seen, key)) return false;
  weir_map_put(n->arena, &n->seen, key, n);
  return true;
}

void weir_need_options(weir_needs *n, weir_spirv_availability options) {
  weir_push(n->arena, &n->list, (weir_need){options, n->op});
}

static weir_spirv_availability from_version(uint32_t version) {
  return (weir_spirv_availability){.first_version = version, .last_version = WEIR_SPIRV_NO_VERSION};
}

weir_spirv_availability weir_any_capability(weir_ints capabilities) {
  weir_spirv_availability options = from_version(VERSION(0));
  options.capabilities = capabilities;
  return options;
}

void weir_need_version(weir_needs *n, uint32_t version) {
  weir_need_options(n, from_version(version));
}

void weir_need_capability(weir_needs *n, weir_spirv_capability capability) {
  // No address is this small.
  if (!weir_first_sight(n, (uint32_t)capability)) return;
  const int64_t *kept = weir_arena_copy(n->arena, &(int64_t){capability}, 1, sizeof *kept);
  weir_need_options(n, weir_any_capability((weir_ints){kept, 1}));
}

void weir_need_extension(weir_needs *n, const char *const *name, uint32_t version) {
  weir_spirv_availability options = from_version(version);
  options.extensions = (weir_names){name, 1};
  weir_need_options(n, options);
}

bool weir_declares_capability(const weir_needs *n, weir_spirv_capability capability) {
  for (size_t i = 0; i < n->declared.capabilities.count; i++)
    if (n->declared.capabilities.at[i] == capability) return true;
  return false;
}

bool weir_declares_extension(const weir_needs *n, const char *name) {
  for (size_t i = 0; i < n->declared.extensions.count; i++)
    if (strcmp(weir_attr_string(n->declared.extensions.at[i]).at, name) == 0) return true;
  return false;
}

// ---- The grammar's tables

/// This extension brings the group instructions without their capabilities.
static bool has_amd_ballot(const weir_needs *n) {
  return weir_declares_extension(n, "SPV_AMD_shader_ballot");
}

/// A capability brings its own version or extension.
static weir_spirv_availability by_capability(weir_spirv_availability options) {
  return options.capabilities.count ? weir_any_capability(options.capabilities) : options;
}

static void add_instruction(weir_needs *n, const weir_spirv_instruction *instruction) {
  if (!instruction || !weir_first_sight(n, WEIR_KEY(instruction))) return;
  weir_spirv_availability options = weir_spirv_availability_at(instruction->availability);
  weir_ints capabilities = options.capabilities;
  if (!capabilities.count || capabilities.at[0] != CAPABILITY(GROUPS))
    weir_need_options(n, by_capability(options));
  else if (!has_amd_ballot(n)) weir_need_options(n, options);
}

static void add_opcode(weir_needs *n, uint32_t opcode) {
  add_instruction(n, weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, opcode));
}

/// Front ends write some of these whether they mean anything or not, and validators allow it.
static bool is_excused(const weir_needs *n, const weir_attr_def *def, uint32_t value) {
  if (def == &weir_spirv_memory_semantics_attr_def)
    return value == WEIR_SPIRV_MEMORY_SEMANTICS_ATOMIC_COUNTER_MEMORY;
  if (def == &weir_spirv_group_operation_attr_def)
    return has_amd_ballot(n) || weir_declares_capability(n, CAPABILITY(GROUPS));
  return def == &weir_spirv_built_in_attr_def && n->declared.version &&
         (value == WEIR_SPIRV_BUILT_IN_CLIP_DISTANCE || value == WEIR_SPIRV_BUILT_IN_CULL_DISTANCE);
}

static void add_case(weir_needs *n, const weir_attr_def *def, uint32_t value) {
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(def, value);
  if (!enumerant || is_excused(n, def, value) || !weir_first_sight(n, WEIR_KEY(enumerant))) return;
  weir_spirv_availability options = weir_spirv_availability_at(enumerant->availability);
  // The grammar leaves out the extensions of some scopes and semantics.
  bool is_given_by_id =
      def == &weir_spirv_scope_attr_def || def == &weir_spirv_memory_semantics_attr_def;
  weir_need_options(n, is_given_by_id ? by_capability(options) : options);
}

static void add_enumerant(weir_needs *n, const weir_attr_def *def, int64_t value) {
  if (value < 0) return; // A symbol says it.
  if (def == &weir_spirv_opcode_attr_def) add_opcode(n, (uint32_t)value);
  else if (!def->bit_separator) add_case(n, def, (uint32_t)value);
  else
    for (uint32_t bits = (uint32_t)value; bits; bits &= bits - 1) add_case(n, def, bits & -bits);
}

// ---- Attributes and types

static void add_type(weir_needs *n, const weir_type *type) {
  if (type && weir_first_sight(n, WEIR_KEY(type))) weir_push(n->arena, &n->unexplored, type);
}

static void add_literals(weir_needs *n, weir_attrs operands, weir_spirv_slots slots) {
  for (size_t i = 0; i < operands.count && i < slots.count; i++)
    if (slots.at[i].encoding == WEIR_SPIRV_ENCODE_ENUM)
      add_enumerant(n, weir_spirv_slot_enum(slots.at[i]), weir_attr_int(operands.at[i]));
}

static void add_decoration(weir_needs *n, const weir_attr *decoration) {
  const weir_attr_def *def = &weir_spirv_decoration_attr_def;
  weir_spirv_decoration kind = weir_spirv_decoration_kind(decoration);
  const weir_spirv_enumerant *enumerant = weir_spirv_enumerant_find(def, kind);
  if (!enumerant) return;
  weir_attrs parameters = weir_spirv_decoration_parameters(decoration);
  weir_spirv_slots slots = weir_spirv_enumerant_parameters(enumerant);
  add_case(n, def, kind);
  add_literals(n, parameters, slots);
  if (slots.count && slots.at[0].encoding != WEIR_SPIRV_ENCODE_STRING &&
      slots.at[0].encoding != WEIR_SPIRV_ENCODE_WORD &&
      slots.at[0].encoding != WEIR_SPIRV_ENCODE_ENUM)
    add_opcode(n, WEIR_SPIRV_OPCODE_DECORATE_ID);
}

static void add_attr(weir_needs *n, const weir_attr *attr);

static void add_parts(weir_needs *n, const weir_params *parts) {
  for (size_t i = 0; parts && i < parts->types.count; i++) add_type(n, parts->types.at[i]);
  for (size_t i = 0; parts && i < parts->attrs.count; i++) add_attr(n, parts->attrs.at[i]);
}

static void add_attr(weir_needs *n, const weir_attr *attr) {
  if (!attr || !weir_first_sight(n, WEIR_KEY(attr))) return;
  const weir_attr_def *def = weir_attr_def_of(attr);
  if (def == &weir_spirv_decoration_attr_def) add_decoration(n, attr);
  else if (def->cases.count) add_enumerant(n, def, weir_attr_int(attr));
  // The type of a literal is not written.
  if (def != &weir_integer_attr_def) add_parts(n, weir_attr_params(attr));
}

static void explore_type(weir_needs *n, const weir_type *type) {
  const weir_spirv_instruction *instruction =
      weir_spirv_instruction_find(WEIR_SPIRV_SET_CORE, weir_spirv_type_opcode(type));
  add_instruction(n, instruction);
  if (weir_spirv_is_pointer(type))
    add_enumerant(n, &weir_spirv_storage_class_attr_def, weir_spirv_pointer_storage_class(type));
  if (weir_type_is(type, &weir_spirv_image_type_def) ||
      weir_type_is(type, &weir_spirv_instruction_type_def))
    add_literals(n, weir_spirv_type_operands(type), weir_spirv_instruction_slots(instruction));
  weir_add_type_rules(n, type);
  add_parts(n, weir_type_params(type));
  add_parts(n, weir_type_body(type));
}

// ---- Ops

static void add_values(weir_needs *n, weir_values values) {
  for (size_t i = 0; i < values.count; i++) add_type(n, weir_value_type(values.at[i]));
}

static void add_op(weir_needs *n, const weir_op *op) {
  n->op = op;
  const weir_spirv_instruction *instruction = weir_spirv_instruction_of(weir_op_def_of(op));
  add_instruction(n, instruction);
  weir_attrs attrs = weir_op_attr_fields(op);
  for (size_t i = 0; i < attrs.count; i++) add_attr(n, attrs.at[i]);
  if (weir_op_extra_attrs(op) || weir_symbol_name(op)) {
    weir_attrs decorations = weir_spirv_op_decorations(op);
    for (size_t i = 0; i < decorations.count; i++) add_attr(n, decorations.at[i]);
  }
  add_values(n, weir_op_results(op));
  for (size_t i = 0; i < weir_op_region_count(op); i++)
    weir_for_each_block (block, weir_op_region(op, i)) add_values(n, weir_block_args(block));
  weir_add_op_rules(n, op);
  while (n->unexplored.count) explore_type(n, weir_pop(&n->unexplored));
}

void weir_collect_needs(weir_needs *n) {
  add_op(n, n->module);
  weir_for_each_op_within (op, n->module)
    if (weir_op_dialect(op) == &weir_spirv_dialect) add_op(n, op);
}
