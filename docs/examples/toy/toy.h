// toy.h: what the dialect offers beyond its generated header.
#ifndef TOY_H
#define TOY_H

#include "toy_ops.h"
#include <weir/pass.h>

extern const weir_type_def toy_fixed_type_def;
extern const weir_pass_def toy_to_arith_pass;

static inline int64_t toy_fraction_bits(const weir_type *fixed) {
  return weir_type_int_param(fixed, 0);
}

#endif
