// A weir_image_state as text: for options, for a kernel's interface, and for spv-run's samplers.
// docs/images.md lists the words.
#ifndef WEIR_INTERNAL_IMAGE_STATE_H
#define WEIR_INTERNAL_IMAGE_STATE_H

#include <weir/image.h>
#include <weir/support.h>

/// By Vulkan's name, in either case; or NULL.
WEIR_API const weir_format *weir_format_named(const char *name);

/// Words that colons or commas separate. Returns what is wrong with them, or NULL.
WEIR_API const char *weir_parse_image_state(weir_arena *arena, const char *text,
                                            weir_image_state *state);
/// The same after "SET:BINDING=".
WEIR_API const char *weir_parse_bound_state(weir_arena *arena, const char *text,
                                            weir_image_state *state);
/// Without the set and the binding.
WEIR_API const char *weir_image_state_text(weir_arena *arena, const weir_image_state *state);
/// With them: a value of the option `images`.
WEIR_API const char *weir_bound_state_text(weir_arena *arena, const weir_image_state *state);
/// What spv-run's --sampler takes, and what its --image takes ahead of the source.
WEIR_API const char *weir_sampler_text(weir_arena *arena, const weir_sampler *sampler);
WEIR_API const char *weir_image_text(weir_arena *arena, const weir_image *image);

#endif
