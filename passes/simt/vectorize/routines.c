// Routines: functions that widened code calls, and that all kernels of a module share.
#include "vectorize/widener.h"

weir_op *weir_call_routine(weir_widener *w, const weir_routine *routine, weir_values args) {
  const weir_attr *name = weir_string_attr(w->b->context, weir_str(routine->name));
  if (!w->b->status && !weir_symbol_lookup(w->kernel, name)) {
    weir_builder b = weir_builder_before(w->kernel);
    const weir_type **types = WEIR_NEW(w->arena, const weir_type *, args.count);
    for (size_t i = 0; i < args.count; i++) types[i] = weir_value_type(args.at[i]);
    weir_op *function = weir_llvm_define_function(
        &b, weir_attr_string(name),
        weir_function_type(b.context, (weir_types){types, args.count}, WEIR_NO_TYPES));
    weir_llvm_func_set_linkage(function, WEIR_LLVM_INTERNAL);
    if (routine->is_rare) weir_llvm_func_set_cconv(function, WEIR_LLVM_PRESERVE_ALLCC);
    weir_llvm_func_set_no_inline(function, true);
    weir_llvm_func_set_no_unwind(function, true);
    weir_builder_move_to_end(&b, weir_op_body(function));
    routine->build(&b, weir_block_args(b.block).at, routine->data);
    weir_llvm_return(&b, NULL);
    if (b.status != WEIR_OK) w->b->status = WEIR_FAILED;
  }
  weir_op *call = weir_llvm_call(w->b, NULL, args, name);
  if (routine->is_rare) weir_llvm_call_set_cconv(call, WEIR_LLVM_PRESERVE_ALLCC);
  return call;
}
