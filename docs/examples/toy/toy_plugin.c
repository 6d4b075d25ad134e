// toy_plugin.c: the same two, for spv-opt itself.
#include "toy.h"
#include <weir/plugin.h>

WEIR_PLUGIN(.dialects = WEIR_DIALECTS(&toy_dialect), .passes = WEIR_PASSES(&toy_to_arith_pass));
