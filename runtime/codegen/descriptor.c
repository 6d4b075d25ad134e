// Lays out a kernel's weir_kernel_descriptor as a constant beside its code.
#include "unit.h"

#include <weir/dialect/spirv.h>
#include <weir/internal/image_state.h>

// The structs below are built member by member, in the order of <weir/dispatch.h>.
_Static_assert(sizeof(weir_resource) == 56 && sizeof(weir_kernel_descriptor) == 88,
               "the descriptor's layout has changed");

/// A GLSL block with no instance name goes by the name of its type.
static const char *name_of(const weir_slot *slot) {
  if (weir_slot_is_log(slot)) return "messages";
  for (size_t i = 0; i < slot->view_count; i++)
    if (slot->views[i].name.count) return slot->views[i].name.at;
  const weir_type *block =
      slot->view_count && slot->kind != WEIR_SLOT_VALUE ? slot->views[0].type : NULL;
  bool is_struct = weir_type_is(block, &weir_spirv_struct_type_def);
  return is_struct && weir_spirv_struct_name(block).count ? weir_spirv_struct_name(block).at : "";
}

weir_resource weir_resource_of_slot(const weir_slot *slot) {
  static const weir_resource_kind kinds[] = {
      [WEIR_SLOT_STORAGE] = WEIR_RESOURCE_STORAGE,
      [WEIR_SLOT_UNIFORM] = WEIR_RESOURCE_UNIFORM,
      [WEIR_SLOT_PUSH] = WEIR_RESOURCE_PUSH,
      [WEIR_SLOT_REPORT] = WEIR_RESOURCE_STORAGE,
      [WEIR_SLOT_VALUE] = WEIR_RESOURCE_VALUE,
      [WEIR_SLOT_LOCAL] = WEIR_RESOURCE_LOCAL,
      [WEIR_SLOT_SAMPLER] = WEIR_RESOURCE_SAMPLER,
      [WEIR_SLOT_COMBINED] = WEIR_RESOURCE_COMBINED_IMAGE_SAMPLER,
      [WEIR_SLOT_SAMPLED_IMAGE] = WEIR_RESOURCE_SAMPLED_IMAGE,
      [WEIR_SLOT_STORAGE_IMAGE] = WEIR_RESOURCE_STORAGE_IMAGE};
  bool is_report = slot->kind == WEIR_SLOT_REPORT;
  return (weir_resource){.name = is_report ? "report" : name_of(slot),
                         .kind = kinds[slot->kind],
                         .flags = (slot->used ? WEIR_RESOURCE_USED : 0) |
                                  (slot->written ? WEIR_RESOURCE_WRITTEN : 0) |
                                  (slot->is_array ? WEIR_RESOURCE_ARRAY : 0),
                         .set = is_report ? WEIR_REPORT_BINDING : slot->set,
                         .binding = is_report ? WEIR_REPORT_BINDING : slot->binding,
                         .count = slot->count,
                         .size = slot->size,
                         .offset = slot->offset,
                         .image_types = slot->image_types,
                         .numeric_formats = slot->numeric_formats,
                         .is_multisampled = slot->is_multisampled};
}

static LLVMValueRef integer(const weir_unit *unit, unsigned width, uint64_t value) {
  return LLVMConstInt(LLVMIntTypeInContext(unit->llvm, width), value, false);
}

static LLVMValueRef reserved(const weir_unit *unit, uint64_t words) {
  return LLVMConstNull(LLVMArrayType2(LLVMInt64TypeInContext(unit->llvm), words));
}

static LLVMValueRef define(const weir_unit *unit, const char *name, LLVMValueRef value,
                           LLVMLinkage linkage) {
  LLVMValueRef global = LLVMAddGlobal(unit->module, LLVMTypeOf(value), name);
  LLVMSetInitializer(global, value);
  LLVMSetGlobalConstant(global, true);
  LLVMSetLinkage(global, linkage);
  return global;
}

static LLVMValueRef string(const weir_unit *unit, const char *text) {
  LLVMValueRef bytes = LLVMConstStringInContext2(unit->llvm, text, strlen(text), false);
  return define(unit, "weir.name", bytes, LLVMPrivateLinkage);
}

static LLVMValueRef image_state(const weir_unit *unit, const weir_slot *slot) {
  weir_image_state state;
  if (!slot->state.count || weir_parse_image_state(unit->arena, slot->state.at, &state))
    return LLVMConstNull(LLVMPointerTypeInContext(unit->llvm, 0));
  state.set = slot->set;
  state.binding = slot->binding;
  LLVMValueRef bytes =
      LLVMConstStringInContext2(unit->llvm, (const char *)&state, sizeof state, true);
  LLVMValueRef global = define(unit, "weir.state", bytes, LLVMPrivateLinkage);
  LLVMSetAlignment(global, _Alignof(weir_image_state));
  return global;
}

static LLVMValueRef resource_value(const weir_unit *unit, const weir_slot *slot) {
  weir_resource resource = weir_resource_of_slot(slot);
  LLVMValueRef members[] = {
      string(unit, resource.name),
      integer(unit, 32, resource.kind),
      integer(unit, 32, resource.flags),
      integer(unit, 32, resource.set),
      integer(unit, 32, resource.binding),
      integer(unit, 64, resource.count),
      integer(unit, 32, resource.size),
      integer(unit, 32, resource.offset),
      image_state(unit, slot),
      integer(unit, 8, resource.image_types),
      integer(unit, 8, resource.numeric_formats),
      integer(unit, 8, resource.is_multisampled),
      LLVMConstNull(LLVMArrayType2(LLVMInt8TypeInContext(unit->llvm), sizeof resource.reserved_))};
  return LLVMConstStructInContext(unit->llvm, members, WEIR_COUNT_OF(members), false);
}

static LLVMValueRef resource_table(const weir_unit *unit, const weir_simt_interface *interface) {
  if (!interface->slot_count) return LLVMConstNull(LLVMPointerTypeInContext(unit->llvm, 0));
  LLVMValueRef *rows = WEIR_NEW(unit->arena, LLVMValueRef, interface->slot_count);
  for (size_t i = 0; i < interface->slot_count; i++)
    rows[i] = resource_value(unit, &interface->slots[i]);
  LLVMValueRef table = LLVMConstArray2(LLVMTypeOf(rows[0]), rows, interface->slot_count);
  return define(unit, "weir.resources", table, LLVMPrivateLinkage);
}

static LLVMValueRef check_table(const weir_unit *unit, const weir_simt_interface *interface) {
  if (!interface->checks) return LLVMConstNull(LLVMPointerTypeInContext(unit->llvm, 0));
  weir_string table = weir_check_table_of(unit->arena, interface);
  LLVMValueRef bytes = LLVMConstStringInContext2(unit->llvm, table.at, table.count, true);
  LLVMValueRef global = define(unit, "weir.checks", bytes, LLVMPrivateLinkage);
  LLVMSetAlignment(global, sizeof(uint64_t));
  return global;
}

weir_status weir_define_descriptor(weir_unit *unit, size_t index, LLVMValueRef entry) {
  const weir_lowered_kernel *kernel = &unit->kernels.at[index];
  LLVMTargetDataRef layout = LLVMGetModuleDataLayout(unit->module);
  if (LLVMPointerSize(layout) != 8 || LLVMByteOrder(layout) != LLVMLittleEndian)
    return weir_error(unit->context, (weir_location){0},
                      "kernels need a 64-bit little-endian target, which '%s' is not",
                      LLVMGetTarget(unit->module));
  LLVMValueRef name = string(unit, kernel->interface.entry.at);
  LLVMValueRef resources = resource_table(unit, &kernel->interface);
  LLVMValueRef checks = check_table(unit, &kernel->interface);
  uint64_t flags = kernel->interface.is_opencl ? WEIR_KERNEL_OPENCL : 0;
  if (weir_op_attr(kernel->function, "simt.joined_groups")) flags |= WEIR_KERNEL_JOINS_GROUPS;
  LLVMValueRef members[] = {integer(unit, 32, WEIR_KERNEL_ABI_VERSION),
                            integer(unit, 32, kernel->local_size[0]),
                            integer(unit, 32, kernel->local_size[1]),
                            integer(unit, 32, kernel->local_size[2]),
                            entry,
                            name,
                            integer(unit, 64, kernel->scratch_size),
                            resources,
                            integer(unit, 64, kernel->interface.slot_count),
                            integer(unit, 64, flags),
                            integer(unit, 64, kernel->subgroup_size),
                            checks,
                            reserved(unit, WEIR_COUNT_OF((weir_kernel_descriptor){0}.reserved_))};
  LLVMValueRef value = LLVMConstStructInContext(unit->llvm, members, WEIR_COUNT_OF(members), false);
  define(unit, unit->symbols[index], value, LLVMExternalLinkage);
  return WEIR_OK;
}
