// An observer that allows only so many rewrites and remarks on each, as bisecting them would.
#ifndef TEST_RATIONING_H
#define TEST_RATIONING_H

#include <weir/pass.h>

#define TEST_ALLOW_OPTION                                                                          \
  {.name = "allow",                                                                                \
   .kind = WEIR_OPTION_INT,                                                                        \
   .default_value = "-1",                                                                          \
   .summary = "Allows this many rewrites, and remarks on each"}

/// Calls `run`, under the observer if the pass has been given the option.
weir_status test_run_rationed(weir_pass *pass, weir_status (*run)(weir_pass *pass));

#endif
