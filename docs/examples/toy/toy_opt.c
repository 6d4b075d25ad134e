// toy_opt.c: all of spv-opt, with the dialect and its pass.
#include "toy.h"
#include <weir/opt.h>

int main(int argc, char **argv) {
  weir_opt_tool tool = {.name = "toy-opt",
                        .dialects = WEIR_DIALECTS(&toy_dialect),
                        .passes = WEIR_PASSES(&toy_to_arith_pass)};
  return weir_opt_main(argc, argv, &tool);
}
