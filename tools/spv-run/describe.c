// --describe: the entry points of a module, what each needs, and the specialization constants.
#include "run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <weir/dialect/simt.h>
#include <weir/dialect/spirv_ops.h>

typedef struct describer {
  weir_arena *arena;
  weir_map expanded; ///< The structs whose members this view has shown already.
} describer;

typedef struct constant {
  int64_t id;
  weir_string name;
  const weir_attr *value;
} constant;

typedef WEIR_VECTOR(constant) constant_vector;

static bool is_array(const weir_type *type) {
  return weir_type_is(type, &weir_spirv_array_type_def) ||
         weir_type_is(type, &weir_spirv_runtime_array_type_def);
}

/// Spelled as --buffer spells scalars: f32, f32x4, f32x4x3 (three columns), u32[].
static void print_type(const weir_type *type) {
  const weir_type *element = type;
  while (is_array(element)) element = weir_spirv_element_type(element, 0);
  if (weir_type_is(element, &weir_spirv_struct_type_def)) {
    fputs(weir_spirv_struct_name(element).count ? "struct " : "struct", stdout);
    print_name(weir_spirv_struct_name(element));
  } else if (weir_spirv_is_composite(element)) {
    print_type(weir_spirv_element_type(element, 0));
    printf("x%zu", weir_spirv_element_count(element));
  } else if (weir_spirv_is_pointer(element)) fputs("address", stdout);
  else if (weir_is_bool(element)) fputs("bool", stdout);
  else if (weir_is_integer(element))
    printf("%c%u", weir_scalar_letter(element), weir_bit_width(element));
  else fputs(weir_type_text(element), stdout);
  for (; is_array(type); type = weir_spirv_element_type(type, 0))
    printf(weir_spirv_element_count(type) ? "[%zu]" : "[]", weir_spirv_element_count(type));
}

static void print_members(describer *state, const weir_type *type, int indent) {
  while (is_array(type)) type = weir_spirv_element_type(type, 0);
  if (!weir_type_is(type, &weir_spirv_struct_type_def) ||
      weir_map_get(&state->expanded, WEIR_KEY(type)))
    return;
  weir_map_put(state->arena, &state->expanded, WEIR_KEY(type), type);
  weir_spirv_view view = {.type = type};
  for (size_t i = 0; i < weir_spirv_element_count(type); i++) {
    weir_spirv_view member = weir_spirv_element_view(view, i);
    weir_string name = weir_spirv_struct_member(type, i).name;
    printf("%*s+%" PRIu64 " ", indent, "", weir_spirv_element_offset(view, i));
    print_name(name);
    fputs(name.count ? ": " : "", stdout);
    print_type(member.type);
    if (is_array(member.type)) printf(", stride %" PRIu64, weir_spirv_element_stride(member));
    if (member.matrix_stride)
      printf(", %s stride %" PRIu32, member.row_major ? "row" : "column", member.matrix_stride);
    putchar('\n');
    print_members(state, member.type, indent + 2);
  }
}

const char *slot_noun(const weir_slot *slot) {
  bool holds_texels = slot->image_types == 1 << WEIR_IMAGE_BUFFER;
  switch (slot->kind) {
  case WEIR_SLOT_UNIFORM: return "uniform buffer";
  case WEIR_SLOT_SAMPLER: return "sampler";
  case WEIR_SLOT_COMBINED: return "combined image sampler";
  case WEIR_SLOT_SAMPLED_IMAGE: return holds_texels ? "uniform texel buffer" : "sampled image";
  case WEIR_SLOT_STORAGE_IMAGE: return holds_texels ? "storage texel buffer" : "storage image";
  default: return "storage buffer";
  }
}

static void print_image(weir_arena *arena, const weir_slot *slot) {
  if (slot->kind == WEIR_SLOT_SAMPLER) {
    fputs("sampler", stdout);
  } else {
    weir_image image = weir_image_for(arena, slot);
    const weir_format *format = weir_declared_format(arena, slot);
    printf("%s%s of ", slot->is_multisampled ? "multisampled " : "", image_type_name(image.type));
    fputs(format                                     ? format->name
          : image.format.numeric < WEIR_NUMERIC_UINT ? "floats"
                                                     : "integers",
          stdout);
  }
  if (slot->is_array)
    printf(slot->count ? ", %" PRIu32 " of them" : ", any number of them", slot->count);
}

static void print_slot(weir_arena *arena, const weir_slot *slot) {
  if (slot->kind == WEIR_SLOT_REPORT || weir_slot_is_log(slot)) return;
  if (slot->kind == WEIR_SLOT_PUSH) printf("  push constants");
  else printf("  %s %" PRIu32 ":%" PRIu32, slot_noun(slot), slot->set, slot->binding);
  printf(", %s\n", slot->written ? "written" : slot->used ? "read" : "unused");
  for (size_t i = 0; i < slot->view_count; i++) {
    printf("    ");
    print_name(slot->views[i].name);
    fputs(slot->views[i].name.count ? ": " : "", stdout);
    if (weir_slot_has_record(slot)) print_image(arena, slot);
    else print_type(slot->views[i].type);
    putchar('\n');
    print_members(&(describer){.arena = arena}, slot->views[i].type, 6);
  }
}

static void print_argument(weir_arena *arena, const weir_slot *slot) {
  static const char *const spaces[] = {[WEIR_SLOT_STORAGE] = "global ",
                                       [WEIR_SLOT_UNIFORM] = "constant ",
                                       [WEIR_SLOT_VALUE] = "",
                                       [WEIR_SLOT_LOCAL] = "local "};
  if (weir_slot_has_record(slot) || !spaces[slot->kind] || !slot->view_count) return;
  weir_slot_view view = slot->views[0];
  printf("  argument %" PRIu32 "%s", slot->binding, view.name.count ? " " : "");
  print_name(view.name);
  printf(": %s", spaces[slot->kind]);
  print_type(view.type);
  if (slot->size) printf(", %" PRIu32 " bytes", slot->size);
  if (slot->kind == WEIR_SLOT_VALUE) printf(" at push offset %" PRIu32, slot->offset);
  if (slot->kind == WEIR_SLOT_LOCAL) puts(slot->size ? "" : ", sized at launch");
  else printf(", %s\n", slot->written ? "written" : slot->used ? "read" : "unused");
  print_members(&(describer){.arena = arena}, view.type, 4);
}

/// By set and binding, with the push constants last.
static int compare_slots(const void *left, const void *right) {
  const weir_slot *a = left, *b = right;
  if ((a->kind == WEIR_SLOT_PUSH) != (b->kind == WEIR_SLOT_PUSH))
    return a->kind == WEIR_SLOT_PUSH ? 1 : -1;
  if (a->set != b->set) return a->set < b->set ? -1 : 1;
  return (a->binding > b->binding) - (a->binding < b->binding);
}

static void print_kernel(weir_arena *arena, const weir_lowered_kernel *kernel) {
  printf("entry ");
  print_name(kernel->interface.entry);
  if (kernel->subgroup_size != WEIR_DEFAULT_SUBGROUP_SIZE)
    printf(", subgroup size %" PRIu32, kernel->subgroup_size);
  if (kernel->interface.needs_local_size) puts(", local size chosen at launch");
  else
    printf(", local size %" PRIu32 ",%" PRIu32 ",%" PRIu32 "\n", kernel->local_size[0],
           kernel->local_size[1], kernel->local_size[2]);
  size_t count = kernel->interface.slot_count;
  if (!count) return;
  weir_slot *sorted = weir_arena_copy(arena, kernel->interface.slots, count, sizeof *sorted);
  qsort(sorted, count, sizeof *sorted, compare_slots);
  for (size_t i = 0; i < count; i++)
    (kernel->interface.is_opencl ? print_argument : print_slot)(arena, &sorted[i]);
}

static constant_vector find_constants(weir_arena *arena, weir_op *module) {
  constant_vector found = {0};
  weir_for_each_op_within (op, module) {
    if (!weir_op_is(op, &weir_spirv_spec_constant_op)) continue;
    const weir_attr *id = weir_spirv_op_decoration(op, WEIR_SPIRV_DECORATION_SPEC_ID);
    if (id)
      weir_push(arena, &found,
                (constant){weir_spirv_decoration_word(id, 0), weir_spirv_debug_name(op),
                           weir_op_attr(op, "default_value")});
  }
  return found;
}

static void print_constant(constant each) {
  const weir_type *type = weir_attr_type(each.value);
  int64_t bits = weir_attr_int(each.value);
  printf("spec %" PRId64 "%s", each.id, each.name.count ? " " : "");
  print_name(each.name);
  printf(": ");
  print_type(type);
  printf(" = ");
  if (weir_is_bool(type)) fputs(bits ? "true" : "false", stdout);
  else if (weir_is_scalar(type)) fputs(weir_format_scalar(type, (const char *)&bits).at, stdout);
  putchar('\n');
}

weir_status describe_module(session *run, weir_op *module, weir_settings settings) {
  weir_arena *arena = run->tool.arena;
  constant_vector constants = find_constants(arena, module);
  weir_lowered_kernels kernels;
  if (weir_lower_kernels(arena, module, settings, run->flags.cpu) ||
      weir_find_kernels(arena, module, &kernels))
    return WEIR_FAILED;
  if (run->flags.entry || !kernels.count)
    kernels = (weir_lowered_kernels){weir_choose_kernel(arena, module, run->flags.entry), 1};
  if (!kernels.at) return WEIR_FAILED;
  for (size_t i = 0; i < kernels.count; i++) print_kernel(arena, &kernels.at[i]);
  for (size_t i = 0; i < constants.count; i++) print_constant(constants.at[i]);
  return WEIR_OK;
}
