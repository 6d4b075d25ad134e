// --prove-rules. A claim becomes one SMT-LIB query for each choice of types, and each query asks z3
// for inputs on which the claim fails. This follows Alive (Lopes et al., PLDI 2015).
#ifndef WEIR_DRIVER_PROVE_H
#define WEIR_DRIVER_PROVE_H

#include "session.h"
#include <weir/internal/rules.h>

/// A scalar type. A Boolean is an integer of one bit.
typedef struct weir_sort {
  bool is_float;
  unsigned width;
} weir_sort;

/// What a tree of ops computes. The conditions are as in weir_meaning, and cover the whole tree.
typedef struct weir_smt_term {
  weir_sort sort;
  const char *value, *defined, *safe, *valid;
} weir_smt_term;

typedef struct weir_query {
  weir_text_buffer text; ///< Declarations and assertions.
  unsigned needs;        ///< Of weir_relaxation. With WEIR_REASSOC, floats are real numbers.
  unsigned name_count;
} weir_query;

typedef WEIR_VECTOR(weir_query) weir_queries;

typedef struct weir_prover {
  const weir_tool *tool; ///< Its context knows every dialect.
  weir_arena *arena;     ///< Lasts for one claim.
  uint64_t seconds;      ///< For one claim.
} weir_prover;

typedef enum weir_proof_outcome { WEIR_PROVED, WEIR_NOT_PROVED, WEIR_REFUTED } weir_proof_outcome;

typedef struct weir_proof {
  weir_proof_outcome outcome;
  const char *detail; ///< Why it is not proved, or the counterexample.
} weir_proof;

// ---- terms.c

/// Steps `*sort` through those that a class of `kind` ('i', 'f', 'b' or 0) may have, from {0}.
/// After the last it starts again, and returns false.
bool weir_next_sort(weir_sort *sort, char kind, const weir_rule_semantics *semantics);
const weir_type *weir_type_of_sort(weir_context *ctx, weir_sort sort);
weir_smt_term weir_smt_input(weir_query *q, weir_sort sort, bool may_be_poison);
weir_smt_term weir_smt_number(weir_query *q, weir_sort sort, uint64_t bits);
weir_smt_term weir_smt_apply(weir_query *q, const weir_meaning *meaning,
                             const weir_smt_term *operands, weir_sort sort);
/// A Boolean term: `result` may not stand for `source`.
const char *weir_smt_violation(weir_query *q, weir_smt_term source, weir_smt_term result);

// ---- solver.c

/// Stops at the first query that is not unsatisfiable, and leaves its index in `*index`.
weir_status weir_solve(const weir_prover *prover, weir_queries queries, weir_proof *proof,
                       size_t *index);
/// The values of `terms` in z3's solution of a query.
weir_status weir_solution(const weir_prover *prover, const weir_query *q, weir_names terms,
                          const char ***values);
/// One of those values, as people write it.
const char *weir_value_text(const weir_prover *prover, const char *value, weir_sort sort);

// ---- refinement.c, folders.c. They fail only if z3 cannot be run.

weir_status weir_prove_rule(const weir_prover *prover, const weir_rule_tree *rule,
                            weir_proof *proof);
/// That the folder of `def` agrees with `meaning`, on edge values and where it finds an identity.
weir_status weir_prove_folder(const weir_prover *prover, const weir_dialect_def *dialect,
                              const weir_op_def *def, const weir_meaning *meaning,
                              weir_proof *proof);

#endif
