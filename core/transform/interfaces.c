// The identities of the interfaces that the generic passes use.
#include <weir/interfaces.h>

const weir_interface weir_fixed_blocks_trait = {.name = "fixed blocks"};
const weir_interface weir_block_local_trait = {.name = "block local"};
const weir_interface weir_memory_read_interface = {.name = "memory read"};
const weir_interface weir_inlining_interface = {.name = "inlining"};
const weir_interface weir_memory_slot_interface = {.name = "memory slot"};
const weir_interface weir_splitting_interface = {.name = "splitting"};
const weir_interface weir_symbol_roots_interface = {.name = "symbol roots"};
