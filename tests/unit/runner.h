// The main() of a unit test.
#ifndef WEIR_TESTS_RUNNER_H
#define WEIR_TESTS_RUNNER_H

#include <check.h>

/// Runs and frees `tests`, and returns the exit status.
static inline int run_test_case(TCase *tests) {
  Suite *suite = suite_create("weir");
  suite_add_tcase(suite, tests);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  return failed != 0;
}

#endif
