#include "octave/algebra/operators.hpp"

#include <octave/lo-array-errwarn.h>

#include "base/error.hpp"
#include "core/algebra/factors.hpp"
#include "core/algebra/parts.hpp"
#include "core/algebra/power.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/matrix.hpp"
#include "core/structure.hpp"

namespace gpumex::binding {
namespace {

using enum Transposition;

Array diagonal_of(const octave_value& matrix, Transposition transposition) {
  const Array elements = to_array(matrix.diag());
  return transposition == conjugate_transpose ? apply(Op::conj, elements) : elements;
}

// Multiplies or divides `x` by a structured matrix: on the left if `dimension` is 0, else on the right.
Array apply_structured(Op op, const octave_value& matrix, Transposition transposition, const Array& x, int dimension) {
  if (is_integer(x.type()) || x.shape().rank() > 2) throw Unsupported("this operand of a structured matrix");
  // The side of the matrix that meets `x` changes with each of these.
  const bool meets_rows = ((dimension == 1) != (transposition != none)) != (op == Op::divide);
  const i64 met = meets_rows ? matrix.rows() : matrix.columns(), made = meets_rows ? matrix.columns() : matrix.rows();
  if (x.shape()[dimension] != met) throw Unsupported("the sizes do not agree");
  if (matrix.is_perm_matrix()) {
    const auto columns = matrix.perm_matrix_value().col_perm_vec();
    const algebra::Permutation order(columns.data(), columns.data() + met);
    return algebra::pick(algebra::float_matrix(x), dimension, meets_rows ? order : algebra::inverted(order));
  }
  const auto with_extent = [dimension](const Array& y, i64 extent) {
    if (y.shape()[dimension] == extent) return y;
    return resized(y, dimension == 0 ? Shape(extent, y.shape()[1]) : Shape(y.shape()[0], extent));
  };
  const Array scales = along(diagonal_of(matrix, transposition), dimension);
  Array result = apply(op, with_extent(x, std::min(met, made)), scales);
  // Dividing by a zero gives the solution of least norm.
  if (op == Op::divide)
    result = where(apply(Op::equal, scales, constant(scales.type(), 0)), constant(result.type(), 0), result);
  return with_extent(result, made);
}

Array scaled_diagonal(Op op, const octave_value& matrix, const Array& scalar) {
  if (is_integer(scalar.type())) throw Unsupported("a diagonal matrix and an integer");
  return with_diagonal(apply(op, diagonal_of(matrix, none), scalar), matrix.rows(), matrix.columns());
}

}  // namespace

void warn_singular(double reciprocal_condition) {
  octave_quit();
  octave::warn_singular_matrix(reciprocal_condition);
}

Array matrix_product(const octave_value& a, const octave_value& b, Transposition of_a, Transposition of_b) {
  if (is_structured(a) && b.numel() != 1) return apply_structured(Op::times, a, of_a, transposed(to_array(b), of_b), 0);
  if (is_structured(b) && a.numel() != 1) return apply_structured(Op::times, b, of_b, transposed(to_array(a), of_a), 1);
  if (of_a == none && of_b == none && (a.is_diag_matrix() || b.is_diag_matrix()))
    return scaled_diagonal(Op::times, a.is_diag_matrix() ? a : b, to_array(a.is_diag_matrix() ? b : a));
  return multiply(to_array(a), to_array(b), of_a, of_b);
}

Array matrix_left_divide(const octave_value& a, const octave_value& b, Transposition of_a) {
  if (is_structured(a)) return apply_structured(Op::divide, a, of_a, to_array(b), 0);
  if (b.is_diag_matrix() && a.numel() == 1) return scaled_diagonal(Op::divide, b, transposed(to_array(a), of_a));
  return algebra::left_divide(to_array(a), to_array(b), of_a, warn_singular);
}

Array matrix_divide(const octave_value& a, const octave_value& b) {
  if (is_structured(b)) return apply_structured(Op::divide, b, none, to_array(a), 1);
  if (a.is_diag_matrix() && b.numel() == 1) return scaled_diagonal(Op::divide, a, to_array(b));
  return algebra::right_divide(to_array(a), to_array(b), warn_singular);
}

Array matrix_power(const octave_value& a, const octave_value& b) {
  return algebra::matrix_power(to_array(a), to_array(b), [](double reciprocal_condition) {
    warning("inverse: matrix singular to machine precision, rcond = %g", reciprocal_condition);
  });
}

}  // namespace gpumex::binding
