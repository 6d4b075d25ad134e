// test-opt: spv-opt with the dialects and passes of tests/dialects/.
#include <weir/opt.h>

extern const weir_pass_defs test_registered_passes;
extern const weir_dialect_defs test_registered_dialects;

int main(int argc, char **argv) {
  weir_opt_tool tool = {
      .name = "test-opt", .dialects = test_registered_dialects, .passes = test_registered_passes};
  return weir_opt_main(argc, argv, &tool);
}
