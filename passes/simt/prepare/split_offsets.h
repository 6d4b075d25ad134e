// The part of simt-split-offsets that widening cannot do without.
#ifndef WEIR_SIMT_SPLIT_OFFSETS_H
#define WEIR_SIMT_SPLIT_OFFSETS_H

#include "analysis/offsets.h"

/// Afterwards every block is reachable, local ids come from the local index, raw addresses are
/// offsets, and an offset into an allocation is sext(an i32) + a constant. NULL after an error.
const weir_schedule *weir_split_offsets(weir_pass *pass);

#endif
