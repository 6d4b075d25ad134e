// Changes to one invocation's code that leave widening fewer cases.
#ifndef WEIR_SIMT_PREPARE_H
#define WEIR_SIMT_PREPARE_H

#include "analysis/gang.h"

/// Also merge and continue blocks, which other passes keep. Every use is then in the schedule.
void weir_erase_unreachable_code(weir_arena *arena, weir_op *kernel);
/// Derives the local ids from the local index, moves raw addresses from bases into offsets, and
/// computes each offset into an allocation as sext(an i32) + a constant.
weir_status weir_prepare_kernel(weir_schedule *schedule, weir_op *kernel);

/// Makes each private allocation serve a whole gang. Where it is only accessed, and never used as
/// an address, the lanes' elements alternate, so that a uniform index reaches one vector.
weir_status weir_share_out_private_memory(weir_schedule *schedule, weir_op *kernel, weir_gang gang);

#endif
