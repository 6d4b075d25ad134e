// What making an object and loading one have in common.
#ifndef WEIR_CODEGEN_HOST_H
#define WEIR_CODEGEN_HOST_H

#include <stdbool.h>

/// The host's back end, or with `all` every one.
void weir_register_targets(bool all);

typedef void weir_host_function(void);

/// One of the few functions that a kernel's code may call, or NULL.
weir_host_function *weir_find_host_function(const char *name);

#endif
