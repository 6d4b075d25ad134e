// A host program that takes its locale from the environment, then specializes and prints a module
// that has been through assembly.
#include "fuzz.h"

#include <locale.h>
#include <stdio.h>
#include <weir/dialect/spirv_binary.h>
#include <weir/passes.h>
#include <weir/specialize.h>
#include <weir/text.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  setlocale(LC_ALL, "");
  trial self;
  trial_begin(&self);
  weir_text_buffer text = {.arena = self.arena};
  weir_module *module =
      weir_parse(self.context, weir_str("input"), (weir_string){(const char *)data, size});
  require(&self, module, "the input parses");
  weir_text_buffer assembly = {.arena = self.arena};
  require(&self, !weir_spirv_write_assembly(weir_module_op(module), weir_buffer_sink(&assembly)),
          "it is written as assembly");
  module = weir_spirv_read_assembly(self.context, weir_str("assembly"),
                                    WEIR_AS(weir_string, assembly), NULL);
  require(&self, module, "that assembly reads");
  weir_op *root = weir_module_op(module);
  require(&self,
          !weir_run_pass(root, &weir_spirv_specialize_pass, "spec=0=0.75") &&
              !weir_run_pass(root, &weir_canonicalize_pass, NULL) &&
              !weir_print(root, weir_buffer_sink(&text), NULL),
          "it is specialized and printed");
  printf("the locale writes %.1f\n%s", 0.5, text.at);
  trial_end(&self);
  return 0;
}
