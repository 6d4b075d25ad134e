// spirv-strip-debug and spirv-strip-non-semantic: what a module can be shipped without.
#include <weir/dialect/spirv_ops.h>
#include <weir/internal/specialize.h>
#include <weir/internal/spirv_semantics.h>
#include <weir/internal/spirv_substitution.h>
#include <weir/passes.h>

static void erase_declarations(const weir_op *module, bool (*goes)(const weir_op *declaration)) {
  weir_for_each_op (op, weir_op_body(module)) {
    if (weir_op_is(op, &weir_spirv_declaration_op) && goes(op)) weir_op_erase(op);
  }
}

// ---- Debug information

static bool is_for_debugging(const weir_op *declaration) {
  int64_t opcode = weir_attr_int(weir_op_attr(declaration, "opcode"));
  return opcode == WEIR_SPIRV_OPCODE_SOURCE || opcode == WEIR_SPIRV_OPCODE_SOURCE_CONTINUED ||
         opcode == WEIR_SPIRV_OPCODE_SOURCE_EXTENSION ||
         opcode == WEIR_SPIRV_OPCODE_MODULE_PROCESSED ||
         weir_spirv_debug_instruction(declaration) >= 0;
}

static weir_status strip_debug(weir_pass *pass) {
  if (weir_drop_non_semantic(pass->arena, pass->root, true)) return WEIR_FAILED;
  erase_declarations(pass->root, is_for_debugging);
  // Symbols and structs are known by their names, so it falls to the writer to leave those out.
  weir_op_set_attr(pass->root, WEIR_SPIRV_NAMELESS_ATTR, weir_unit_attr(pass->context));
  return weir_run_pass(pass->root, &weir_strip_debuginfo_pass, NULL);
}

const weir_pass_def weir_spirv_strip_debug_pass = {
    .name = "spirv-strip-debug",
    .summary = "Removes names, lines, sources and debug information, but not debugPrintfEXT.",
    .anchor = &weir_spirv_module_op,
    .run = strip_debug,
};

// ---- Reflection and non-semantic instructions

static const weir_spirv_decoration reflection[] = {WEIR_SPIRV_DECORATION_COUNTER_BUFFER,
                                                   WEIR_SPIRV_DECORATION_USER_SEMANTIC,
                                                   WEIR_SPIRV_DECORATION_USER_TYPE_GOOGLE};

static bool is_reflection(const weir_attr *attr, void *data) {
  (void)data;
  for (size_t i = 0;
       weir_attr_is(attr, &weir_spirv_decoration_attr_def) && i < WEIR_COUNT_OF(reflection); i++)
    if (weir_spirv_decoration_kind(attr) == reflection[i]) return true;
  return false;
}

static const weir_type *strip_members(const weir_type *type, void *data) {
  return weir_spirv_substitute_struct(data, type);
}

static bool is_non_semantic(const weir_op *declaration) {
  weir_attrs arguments = weir_attr_elements(weir_spirv_declaration_arguments(declaration));
  const char *set = weir_attr_string(arguments.count ? arguments.at[0] : NULL).at;
  return weir_spirv_debug_instruction(declaration) >= 0 ||
         (weir_symbol_name(declaration) && set &&
          strncmp(set, "NonSemantic.", strlen("NonSemantic.")) == 0);
}

static void remove_extensions(weir_arena *arena, weir_op *module) {
  static const char *const unneeded[] = {"SPV_KHR_non_semantic_info", "SPV_GOOGLE_user_type",
                                         "SPV_GOOGLE_hlsl_functionality1",
                                         "SPV_KHR_relaxed_extended_instruction"};
  if (!weir_op_attr(module, "vce_triple")) return;
  weir_spirv_vce vce = weir_spirv_vce_of(weir_op_attr(module, "vce_triple"));
  weir_attr_vector kept = {0};
  for (size_t i = 0; i < vce.extensions.count; i++) {
    bool stays = true;
    for (size_t j = 0; j < WEIR_COUNT_OF(unneeded); j++)
      stays &= strcmp(weir_attr_string(vce.extensions.at[i]).at, unneeded[j]) != 0;
    if (stays) weir_push(arena, &kept, vce.extensions.at[i]);
  }
  vce.extensions = WEIR_AS(weir_attrs, kept);
  weir_op_set_attr(module, "vce_triple", weir_spirv_vce_attr(weir_op_context(module), vce));
}

static weir_status strip_non_semantic(weir_pass *pass) {
  if (weir_drop_non_semantic(pass->arena, pass->root, false)) return WEIR_FAILED;
  erase_declarations(pass->root, is_non_semantic);
  remove_extensions(pass->arena, pass->root);
  weir_for_each_op_within (op, pass->root) {
    for (size_t i = 0; weir_op_extra_attrs(op) && i < WEIR_COUNT_OF(reflection); i++)
      weir_spirv_undecorate(op, reflection[i]);
  }
  weir_spirv_substitution members = {.changes = is_reflection, .current = pass->root};
  members.core = (weir_substitution){.arena = pass->arena, .type = strip_members, .data = &members};
  weir_substitute_within(&members.core, pass->root);
  return members.status;
}

const weir_pass_def weir_spirv_strip_non_semantic_pass = {
    .name = "spirv-strip-non-semantic",
    .summary = "Removes NonSemantic instructions, HLSL's reflection, and their extensions.",
    .anchor = &weir_spirv_module_op,
    .run = strip_non_semantic,
};
