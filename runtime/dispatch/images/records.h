// What the records of images and samplers are compared by.
#ifndef WEIR_DISPATCH_RECORDS_H
#define WEIR_DISPATCH_RECORDS_H

#include <stdbool.h>
#include <weir/image.h>

/// A null descriptor goes with any state.
bool weir_is_null_record(const weir_resource *resource, weir_memory record);
/// The parts of the state that are fixed, and that the record does not have.
uint32_t weir_state_differences(const weir_image_state *state, const void *record);
/// Along an axis of a level.
uint64_t weir_blocks_along(const weir_image *image, int axis, uint32_t level);

#endif
