#include "core/algebra/pattern.hpp"

#include "base/error.hpp"
#include "core/algebra/bench.hpp"
#include "core/algebra/norm.hpp"
#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/matrix.hpp"
#include "core/reduce.hpp"

namespace gpumex::algebra {
namespace {

Array nonzero(const Array& a) { return apply(Op::not_equal, a, constant(a.type(), 0)); }
Array depths(const Array& a) { return depth_below_diagonal(a.shape()[0], a.shape()[1]); }

}  // namespace

Array bandwidth(const Array& a, Half side) {
  const Array zero = constant(Type::f64, 0);
  if (a.count() == 0) return zero;
  const Array distances = where(nonzero(a), side == Half::lower ? depths(a) : apply(Op::negate, depths(a)), zero);
  return apply(Op::abs, extremes(Reducer::Greatest, distances.reshaped({a.count(), 1}), 0, false).values);
}

bool is_banded(const Array& a, double lower, double upper) {
  const Array depth = depths(a);
  const Array outside = apply(Op::logical_or, apply(Op::greater, depth, constant(Type::f64, lower)),
                              apply(Op::less, depth, constant(Type::f64, -upper)));
  return !any_element(apply(Op::logical_and, nonzero(a), outside));
}

bool is_symmetric(const Array& a, Transposition transposition, bool skew, double tolerance) {
  if (tolerance == 0 || a.count() == 0) return equals_its_transpose(a, transposition, skew);
  const Array matrix = a.type() == Type::logical ? convert(a, Type::f32) : a;
  const Array size = matrix_norm(matrix, unbounded);
  const Array gap =
      matrix_norm(apply(skew ? Op::plus : Op::minus, matrix, transposed(matrix, transposition)), unbounded);
  return value_of(size) == 0 || value_of(apply(Op::divide, gap, size)) <= tolerance;
}

bool is_definite(const Array& a, std::optional<double> tolerance) {
  if (!tolerance) tolerance = 100 * epsilon(a.type()) * value_of(vector_norm(as_column(a), 2, 0));
  if (!(*tolerance >= 0)) throw Unsupported("the tolerance");
  if (!is_symmetric(a, Transposition::conjugate_transpose, false, *tolerance)) return false;
  const i64 n = a.shape()[0];
  const Bench bench(Effort::factor, a.count());
  const Array shifted = apply(Op::minus, a, scaled(identity(real_type(a.type()), n, n), *tolerance));
  return bench->factor_cholesky(bench.copy(shifted), Half::upper) == 0;
}

}  // namespace gpumex::algebra
