// What making an object and loading one have in common.
#ifndef WEIR_CODEGEN_HOST_H
#define WEIR_CODEGEN_HOST_H

void weir_register_host(void);
/// A unit with a triple needs these first.
void weir_register_back_ends(void);

typedef void weir_host_function(void);

/// One of the few functions that a kernel's code may call, or NULL.
weir_host_function *weir_find_host_function(const char *name);

#endif
