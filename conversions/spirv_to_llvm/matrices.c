// Matrices, which are arrays of columns.
#include "formula.h"

static size_t column_count(const weir_type *matrix) { return weir_llvm_member_count(matrix); }
static const weir_type *column_type(const weir_type *matrix) {
  return weir_llvm_member_type(matrix, 0);
}

/// Builds column or component number `index` of the result.
typedef weir_value *part_builder(weir_builder *b, const weir_formula_args *in, size_t index);

static weir_value *build_by_parts(weir_builder *b, const weir_formula_args *in,
                                  part_builder *part) {
  weir_value *result = weir_llvm_poison(b, in->type);
  for (size_t i = 0; i < weir_llvm_member_count(in->type); i++) {
    weir_value *built = part(b, in, i);
    result = weir_llvm_insert(b, result, built, i);
  }
  return result;
}

static weir_value *combine_columns(weir_builder *b, weir_value *matrix, weir_value *weights) {
  weir_value *sum = NULL;
  for (size_t i = 0; i < column_count(type_of(matrix)); i++) {
    weir_value *column = weir_llvm_extract(b, matrix, i);
    weir_value *weight = weir_llvm_extract(b, weights, i);
    weir_value *term = weir_scale(b, column, weight);
    sum = sum ? weir_llvm_fadd(b, sum, term) : term;
  }
  return sum;
}

static weir_value *scaled_column(weir_builder *b, const weir_formula_args *in, size_t index) {
  weir_value *column = weir_llvm_extract(b, in->x, index);
  return weir_scale(b, column, in->y);
}

static weir_value *dot_with_column(weir_builder *b, const weir_formula_args *in, size_t index) {
  weir_value *column = weir_llvm_extract(b, in->y, index);
  return weir_dot(b, in->x, column);
}

static weir_value *product_column(weir_builder *b, const weir_formula_args *in, size_t index) {
  weir_value *weights = weir_llvm_extract(b, in->y, index);
  return combine_columns(b, in->x, weights);
}

static weir_value *outer_column(weir_builder *b, const weir_formula_args *in, size_t index) {
  weir_value *factor = weir_llvm_extract(b, in->y, index);
  return weir_scale(b, in->x, factor);
}

static weir_value *row(weir_builder *b, const weir_formula_args *in, size_t index) {
  weir_value *result = weir_llvm_poison(b, column_type(in->type));
  for (size_t i = 0; i < column_count(type_of(in->x)); i++) {
    weir_value *column = weir_llvm_extract(b, in->x, i);
    weir_value *entry = weir_llvm_extract(b, column, index);
    result = weir_llvm_insert(b, result, entry, i);
  }
  return result;
}

enum { TIMES_SCALAR, VECTOR_TIMES, TIMES_MATRIX, OUTER, TRANSPOSE };

static weir_value *part_by_part(weir_builder *b, const weir_formula_args *in) {
  static part_builder *const parts[] = {[TIMES_SCALAR] = scaled_column,
                                        [VECTOR_TIMES] = dot_with_column,
                                        [TIMES_MATRIX] = product_column,
                                        [OUTER] = outer_column,
                                        [TRANSPOSE] = row};
  return build_by_parts(b, in, parts[in->variant]);
}

static weir_value *matrix_times_vector(weir_builder *b, const weir_formula_args *in) {
  return combine_columns(b, in->x, in->y);
}

// ---- Determinants and inverses, by expansion into minors that are each built once

enum { MAX_ORDER = 4, SUBSET_COUNT = 1 << MAX_ORDER };

typedef struct expansion {
  unsigned order, all;
  /// By the sets of their columns and rows.
  weir_value *minors[SUBSET_COUNT][SUBSET_COUNT];
} expansion;

static void start_expansion(weir_builder *b, expansion *e, weir_value *matrix) {
  unsigned order = (unsigned)column_count(type_of(matrix));
  *e = (expansion){.order = order, .all = (1u << order) - 1};
  if (order > MAX_ORDER) weir_builder_fail(b, "a matrix may have %d columns at most", MAX_ORDER);
  for (unsigned i = 0; i < order && b->status == WEIR_OK; i++) {
    weir_value *column = weir_llvm_extract(b, matrix, i);
    for (unsigned j = 0; j < order; j++)
      e->minors[1u << i][1u << j] = weir_llvm_extract(b, column, j);
  }
}

static weir_value *minor_of(weir_builder *b, expansion *e, unsigned columns, unsigned rows) {
  if (e->minors[columns][rows]) return e->minors[columns][rows];
  unsigned first = columns & -columns;
  weir_value *sum = NULL;
  bool subtracts = false;
  for (unsigned left = rows; left; left &= left - 1, subtracts = !subtracts) {
    unsigned pivot = left & -left;
    weir_value *rest = minor_of(b, e, columns ^ first, rows ^ pivot);
    weir_value *term = weir_llvm_fmul(b, e->minors[first][pivot], rest);
    if (!sum) sum = term;
    else sum = subtracts ? weir_llvm_fsub(b, sum, term) : weir_llvm_fadd(b, sum, term);
  }
  return e->minors[columns][rows] = sum;
}

static weir_value *determinant(weir_builder *b, const weir_formula_args *in) {
  expansion e;
  start_expansion(b, &e, in->x);
  return b->status == WEIR_OK ? minor_of(b, &e, e.all, e.all) : in->x;
}

static weir_value *adjugate_column(weir_builder *b, expansion *e, const weir_type *type,
                                   unsigned index) {
  weir_value *column = weir_llvm_poison(b, type);
  for (unsigned i = 0; i < e->order; i++) {
    weir_value *cofactor = minor_of(b, e, e->all ^ 1u << i, e->all ^ 1u << index);
    if ((i + index) % 2) cofactor = weir_llvm_fneg(b, cofactor);
    column = weir_llvm_insert(b, column, cofactor, i);
  }
  return column;
}

static weir_value *inverse(weir_builder *b, const weir_formula_args *in) {
  expansion e;
  start_expansion(b, &e, in->x);
  if (b->status != WEIR_OK) return in->x;
  weir_value *whole = minor_of(b, &e, e.all, e.all);
  weir_value *one = weir_llvm_float_like(b, whole, 1);
  weir_value *reciprocal = weir_llvm_fdiv(b, one, whole);
  weir_value *columns[MAX_ORDER];
  for (unsigned i = 0; i < e.order; i++) {
    weir_value *column = adjugate_column(b, &e, column_type(in->type), i);
    columns[i] = weir_scale(b, column, reciprocal);
  }
  return weir_llvm_compose(b, in->type, (weir_values){columns, e.order});
}

// clang-format off
const weir_patterns weir_spirv_matrices_to_llvm = WEIR_PATTERNS(
    CONTRACTING(matrix_times_scalar, part_by_part, TIMES_SCALAR),
    CONTRACTING(vector_times_matrix, part_by_part, VECTOR_TIMES),
    CONTRACTING(matrix_times_matrix, part_by_part, TIMES_MATRIX),
    CONTRACTING(outer_product, part_by_part, OUTER),
    FORMULA(transpose, part_by_part, TRANSPOSE),
    CONTRACTING(matrix_times_vector, matrix_times_vector),
    CONTRACTING(gl_determinant, determinant),
    CONTRACTING(gl_matrix_inverse, inverse));
// clang-format on
