// toy_ops.c: the hooks, and then the definitions that name them.
#include "toy.h"

static const char *verify_fixed(const weir_type *type) {
  int64_t bits = toy_fraction_bits(type);
  return bits >= 0 && bits < 32 ? NULL : "there is room for 0 to 31 bits after the point";
}

#include "toy_ops.def"
