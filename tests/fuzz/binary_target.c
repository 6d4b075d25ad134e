// The fuzz target of the SPIR-V reader.
#include "fuzz.h"

#include <weir/dialect/spirv_binary.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weir_string bytes = {(const char *)data, size};
  trial self;
  trial_begin(&self);
  exercise(&self, weir_spirv_read(self.context, weir_str("input"), bytes), size / 4);
  trial_end(&self);
  return 0;
}
