// The identities of the interfaces that the generic passes use.
#include <weir/dialect.h>
#include <weir/interfaces.h>
#include <weir/internal/optimizer.h>

static weir_status check_block_local(const weir_op *op, const void *methods) {
  (void)methods;
  weir_values results = weir_op_results(op);
  for (size_t i = 0; i < results.count; i++) {
    weir_for_each_use (use, results.at[i]) {
      if (weir_op_block(weir_use_op(use)) == weir_op_block(op)) continue;
      weir_op_error(op, "result may be used only in its own block");
      weir_op_note(weir_use_op(use), "it is used here");
      return WEIR_FAILED;
    }
  }
  return WEIR_OK;
}

const weir_interface weir_fixed_blocks_trait = {.name = "fixed blocks"};
const weir_interface weir_block_local_trait = {.name = "block local", .verify = check_block_local};
const weir_interface weir_memory_read_interface = {.name = "memory read"};
const weir_interface weir_inlining_interface = {.name = "inlining"};
const weir_interface weir_memory_slot_interface = {.name = "memory slot"};
const weir_interface weir_splitting_interface = {.name = "splitting"};
const weir_interface weir_memory_model_interface = {.name = "memory model"};
const weir_interface weir_nesting_interface = {.name = "nesting"};
const weir_interface weir_symbol_roots_interface = {.name = "symbol roots"};
