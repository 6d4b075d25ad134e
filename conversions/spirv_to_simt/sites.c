// For the option `check`: keeps what a report needs to know of each access and workgroup variable,
// and what the simt ops leave out, in an attribute "site".
#include "pointer.h"
#include <weir/internal/simt_matrix.h>

static int64_t memory_of(weir_spirv_storage_class storage) {
  switch (storage) {
  case WEIR_SPIRV_STORAGE_CLASS_WORKGROUP: return WEIR_SIMT_SHARED;
  case WEIR_SPIRV_STORAGE_CLASS_IMAGE: return WEIR_SIMT_IMAGES;
  case WEIR_SPIRV_STORAGE_CLASS_FUNCTION:
  case WEIR_SPIRV_STORAGE_CLASS_PRIVATE:
  case WEIR_SPIRV_STORAGE_CLASS_PUSH_CONSTANT:
  case WEIR_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT: return 0;
  default: return WEIR_SIMT_BUFFERS;
  }
}

static void name_variable(weir_lowering *lowering, weir_simt_site *site,
                          const weir_pointer *pointer) {
  const weir_simt_binding *binding = pointer->binding;
  const weir_op *variable = pointer->variable;
  if (variable) {
    bool is_global = weir_op_is(variable, &weir_spirv_global_variable_op);
    const weir_type *type =
        is_global ? weir_spirv_symbol_type(variable) : weir_result_type(variable);
    site->memory = weir_spirv_debug_name(variable);
    site->type = weir_spirv_pointee(weir_as_laid_out(lowering, type));
    site->is_zeroed = weir_op_attr(variable, "initializer") ||
                      (is_global && lowering->has_zeroed_block && weir_may_be_overlaid(variable));
    if (binding && binding->slot.is_array) site->type = weir_without_arrays(site->type);
  } else if (binding && binding->views.count) {
    site->memory = binding->views.at[0].name;
    if (!weir_slot_has_record(&binding->slot)) site->type = binding->views.at[0].type;
  }
  if (binding && binding->slot.kind != WEIR_SLOT_LOCAL)
    site->origin = (uint32_t)binding->number + 1;
}

/// Only Vulkan's memory model lets an atomic say that it acquires. Programs for the older ones
/// count on each doing so.
static void order_atomic(const weir_lowering *lowering, weir_simt_site *site,
                         const weir_op *atomic) {
  weir_ordering ordering = weir_ordering_of(atomic, 0);
  bool is_explicit = weir_attr_int(weir_op_attr(lowering->module, "memory_model")) ==
                     WEIR_SPIRV_MEMORY_MODEL_VULKAN;
  if (!is_explicit && !(ordering.semantics & (WEIR_SIMT_ACQUIRE | WEIR_SIMT_RELEASE)))
    ordering.semantics = WEIR_SIMT_ACQUIRE | WEIR_SIMT_ALL_MEMORY;
  site->scope = ordering.scope;
  site->semantics = (uint32_t)ordering.semantics;
  bool only_stores = weir_op_is(atomic, &weir_spirv_atomic_store_op) ||
                     weir_op_is(atomic, &weir_spirv_atomic_flag_clear_op);
  site->what = weir_str(weir_op_is(atomic, &weir_spirv_atomic_load_op) ? "atomic load"
                        : only_stores                                  ? "atomic store"
                                                                       : "atomic");
}

void weir_note_site(const weir_builder *b, weir_lowering *lowering, weir_op *op,
                    const weir_pointer *pointer) {
  if (!lowering->keeps_sites || b->status) return;
  weir_simt_site site = {.space = (uint32_t)memory_of(pointer->storage)};
  name_variable(lowering, &site, pointer);
  const char *name = pointer->user ? weir_op_def_of(pointer->user)->name : "";
  if (weir_tile_count(op)) {
    site.instruction = weir_str(weir_matrix_place_of(op).is_store ? "OpCooperativeMatrixStoreKHR"
                                                                  : "OpCooperativeMatrixLoadKHR");
  } else if (strrchr(name, '.')) {
    site.instruction = weir_str(weir_arena_format(lowering->arena, "Op%s", strrchr(name, '.') + 1));
  }
  if (strstr(name, ".Atomic")) order_atomic(lowering, &site, pointer->user);
  weir_op_set_attr(op, "site", weir_simt_site_write(b->context, &site));
}
