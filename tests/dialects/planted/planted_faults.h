// SPIR-V passes that compute the wrong thing, for --check-semantics to find.
#ifndef TEST_PLANTED_FAULTS_H
#define TEST_PLANTED_FAULTS_H

#include <weir/pass.h>

WEIR_API const weir_pass_def test_reduce_strength_pass;
WEIR_API const weir_pass_def test_narrow_integers_pass;
WEIR_API const weir_pass_def test_drop_increments_pass;
WEIR_API const weir_pass_def test_mutate_pass;
WEIR_API const weir_pass_def test_blunder_pass;

#endif
