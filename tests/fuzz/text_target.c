// The fuzz target of the text parser.
#include "fuzz.h"

#include <weir/text.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weir_string text = {(const char *)data, size};
  trial self;
  trial_begin(&self);
  weir_context_add_source(self.context, weir_str("input"), text);
  exercise(&self, weir_parse(self.context, weir_str("input"), text), size);
  trial_end(&self);
  return 0;
}
