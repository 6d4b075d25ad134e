// Keys, and the form in which a kernel is saved under one.
#ifndef WEIR_CODEGEN_SAVED_H
#define WEIR_CODEGEN_SAVED_H

#include <weir/internal/jit.h>

weir_kernel_key weir_digest_request(weir_string code, weir_settings settings, const char *cpu);
weir_string weir_seal_object(weir_arena *arena, const weir_kernel_key *key, weir_object object);
/// `object` then points into `saved`. False unless that is what weir_seal_object() gave for `key`.
bool weir_unseal_object(const weir_kernel_key *key, weir_string saved, weir_object *object);

#endif
