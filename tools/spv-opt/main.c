// spv-opt: Weir's own dialects and passes, and nothing more.
#include <weir/opt.h>

int main(int argc, char **argv) {
  static const weir_opt_tool tool = {.name = "spv-opt"};
  return weir_opt_main(argc, argv, &tool);
}
