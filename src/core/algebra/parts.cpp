#include "core/algebra/parts.hpp"

#include <cmath>

#include "base/error.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/matrix.hpp"
#include "core/reduce.hpp"
#include "core/structure.hpp"

namespace gpumex::algebra {

Array float_matrix(const Array& x) { return as_float(x).reshaped(Shape(folded_extents(x.shape(), 2))); }

Array square_matrix(const Array& x) {
  if (x.shape().rank() > 2 || x.shape()[0] != x.shape()[1]) throw Unsupported("the matrix must be square");
  return float_matrix(x);
}

Array adjoint_of(const Array& x) { return transposed(x, Transposition::conjugate_transpose); }

Array block(const Array& x, i64 rows, i64 columns, i64 first_column) {
  if (x.shape() == Shape(rows, columns)) return x;
  return index(x, std::array{Subscript::range(0, 1, rows), Subscript::range(first_column, 1, columns)});
}

Array depth_below_diagonal(i64 rows, i64 columns) { return apply(Op::minus, counting(rows), counting(columns, 1)); }

Array pick(const Array& x, int dimension, std::span<const i64> offsets) {
  std::array subscripts{Subscript::colon(), Subscript::colon()};
  subscripts[dimension] = Subscript::list({std::ssize(offsets), 1}, offsets);
  return index(x, subscripts);
}

Array scaled(const Array& x, double factor) {
  return factor == 1 ? x : apply(Op::times, x, constant(real_type(x.type()), factor));
}

double value_of(const Array& real_scalar) { return read_scalar(*real_scalar.node()).real_part(); }

std::optional<double> safe_scale(const Array& x) {
  const double size = value_of(vector_norm(as_column(x), 2, 0));
  if (std::isnan(size) || (std::isinf(size) && any_element(apply(Op::is_inf, x)))) return std::nullopt;
  const int safe = is_single(x.type()) ? 20 : 200, most = is_single(x.type()) ? 126 : 1022;
  const int exponent = size == 0 ? 0 : std::clamp(std::ilogb(size), -most, most);
  return std::abs(exponent) < safe ? 1 : std::ldexp(1.0, exponent);
}

}  // namespace gpumex::algebra
