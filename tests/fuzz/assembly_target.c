// The fuzz target of the SPIR-V assembler.
#include "fuzz.h"

#include <weir/dialect/spirv_binary.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weir_string text = {(const char *)data, size};
  trial self;
  trial_begin(&self);
  exercise(&self, weir_spirv_read_assembly(self.context, weir_str("input"), text, NULL), size);
  trial_end(&self);
  return 0;
}
