// Finds the lowered kernels of a module, and gives each a symbol.
#include "unit.h"

#include <weir/dialect/llvm.h>
#include <weir/dialect/simt.h>

typedef WEIR_VECTOR(weir_lowered_kernel) kernel_vector;

static bool has_entry_type(const weir_op *function) {
  weir_context *ctx = weir_op_context(function);
  const weir_type *pointer = weir_llvm_ptr_type(ctx), *i64 = weir_integer_type(ctx, 64);
  return weir_attr_type(weir_op_attr(function, "function_type")) ==
         weir_function_type(ctx, WEIR_TYPES(pointer, pointer, pointer, i64, i64), WEIR_NO_TYPES);
}

static weir_status read_kernel(weir_arena *arena, const weir_op *function,
                               weir_lowered_kernel *kernel) {
  const weir_attr *local_size = weir_op_attr(function, "simt.local_size");
  const weir_attr *scratch_size = weir_op_attr(function, "simt.scratch_size");
  if (!weir_op_body(function) || !has_entry_type(function))
    return weir_op_error(function, "is a kernel, so it needs a body and the type "
                                   "(!llvm.ptr, !llvm.ptr, !llvm.ptr, i64, i64) -> ()");
  if (!weir_simt_interface_read(arena, weir_op_attr(function, "simt.interface"),
                                &kernel->interface) ||
      !weir_attr_is(local_size, &weir_int_array_attr_def) ||
      weir_attr_ints(local_size).count != 3 ||
      !weir_attr_is(scratch_size, &weir_integer_attr_def) || weir_attr_int(scratch_size) < 0)
    return weir_op_error(function, "is a kernel, so it needs a valid simt.interface, "
                                   "simt.local_size and simt.scratch_size");
  kernel->function = function;
  for (size_t i = 0; i < 3; i++) kernel->local_size[i] = (uint32_t)weir_attr_ints(local_size).at[i];
  const weir_attr *subgroup_size = weir_op_attr(function, "simt.subgroup_size");
  kernel->subgroup_size =
      subgroup_size ? (uint32_t)weir_attr_int(subgroup_size) : WEIR_DEFAULT_SUBGROUP_SIZE;
  kernel->scratch_size = (uint64_t)weir_attr_int(scratch_size);
  return WEIR_OK;
}

static weir_status collect(weir_arena *arena, const weir_op *op, kernel_vector *found) {
  if (weir_op_is(op, &weir_llvm_func_op) && weir_op_attr(op, "simt.interface")) {
    weir_push(arena, found, (weir_lowered_kernel){0});
    return read_kernel(arena, op, &found->at[found->count - 1]);
  }
  if (!weir_op_is(op, &weir_builtin_module_op)) return WEIR_OK;
  weir_for_each_op (child, weir_op_body(op)) {
    if (collect(arena, child, found)) return WEIR_FAILED;
  }
  return WEIR_OK;
}

weir_status weir_find_kernels(weir_arena *arena, const weir_op *module,
                              weir_lowered_kernels *kernels) {
  kernel_vector found = {0};
  weir_status status = collect(arena, module, &found);
  *kernels = WEIR_AS(weir_lowered_kernels, found);
  return status;
}

static void report_no_choice(weir_arena *arena, weir_lowered_kernels kernels, const char *entry) {
  weir_context *ctx = weir_arena_context(arena);
  weir_text_buffer names = {.arena = arena};
  for (size_t i = 0; i < kernels.count; i++) {
    const weir_attr *name = weir_string_attr(ctx, kernels.at[i].interface.entry);
    weir_append_format(&names, "%s%s", i ? ", " : "", weir_attr_text(name));
  }
  const weir_location nowhere = {0};
  if (!kernels.count) weir_error(ctx, nowhere, "the module has no compute entry point");
  else if (entry)
    weir_error(ctx, nowhere, "no entry point is called \"%s\"; there is %s", entry, names.at);
  else weir_error(ctx, nowhere, "the module has several entry points, so name one: %s", names.at);
}

const weir_lowered_kernel *weir_choose_kernel(weir_arena *arena, const weir_op *module,
                                              const char *entry) {
  weir_lowered_kernels kernels;
  if (weir_find_kernels(arena, module, &kernels)) return NULL;
  for (size_t i = 0; i < kernels.count; i++)
    if (entry ? weir_string_equal(kernels.at[i].interface.entry, weir_str(entry))
              : kernels.count == 1)
      return &kernels.at[i];
  report_no_choice(arena, kernels, entry);
  return NULL;
}

static void append_identifier(weir_text_buffer *buffer, weir_string text) {
  weir_append(buffer, weir_str("_"));
  for (size_t i = 0; i < text.count; i++) {
    char character = text.at[i];
    bool is_letter = (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    bool is_digit = character >= '0' && character <= '9';
    weir_append(buffer, is_letter || is_digit ? (weir_string){&character, 1} : weir_str("_"));
  }
}

/// The fixed start keeps a module's names apart from those of the program that links it.
void weir_name_kernels(weir_unit *unit) {
  weir_string_map taken = {0};
  unit->symbols = WEIR_NEW(unit->arena, const char *, unit->kernels.count + 1);
  for (size_t i = 0; i < unit->kernels.count; i++) {
    weir_text_buffer symbol = {.arena = unit->arena};
    weir_append(&symbol, weir_str("weir_aot"));
    if (unit->options.name && *unit->options.name)
      append_identifier(&symbol, weir_str(unit->options.name));
    append_identifier(&symbol, unit->kernels.at[i].interface.entry);
    while (weir_string_map_get(&taken, weir_str(symbol.at))) weir_append_format(&symbol, "_%zu", i);
    *weir_string_map_slot(unit->arena, &taken, weir_str(symbol.at)) = symbol.at;
    unit->symbols[i] = symbol.at;
  }
}
