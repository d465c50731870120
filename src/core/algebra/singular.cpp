#include "core/algebra/singular.hpp"

#include <cmath>

#include "base/error.hpp"
#include "core/algebra/bench.hpp"
#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/matrix.hpp"
#include "core/reduce.hpp"

namespace gpumex::algebra {
namespace {

Array threshold(const Array& a, const Array& values, std::optional<double> tolerance) {
  if (tolerance || values.count() == 0) return constant(values.type(), tolerance.value_or(0));
  return scaled(block(values, 1, 1), static_cast<double>(std::max(a.shape()[0], a.shape()[1])) * epsilon(a.type()));
}

Array count_significant(const Array& a, const Array& values, std::optional<double> tolerance) {
  return accumulate(Reducer::Sum, apply(Op::greater, values, threshold(a, values, tolerance)), 0);
}

}  // namespace

Svd svd(const Array& a, Vectors vectors) {
  const Type type = a.type();
  const i64 rows = a.shape()[0], columns = a.shape()[1], count = std::min(rows, columns);
  const i64 left = vectors == Vectors::full ? rows : count, right = vectors == Vectors::full ? columns : count;
  if (count == 0) {
    const Array values = Array::uninitialized(real_type(type), {0, 1});
    if (vectors == Vectors::none) return {values};
    return {values, identity(type, rows, left), identity(type, columns, right)};
  }
  const Bench bench(Effort::diagonalize, std::max(Shape(rows, left).count(), Shape(right, columns).count()));
  if (rows < columns && !bench.on_host()) {
    const Svd other = svd(adjoint_of(a), vectors);
    return {other.values, other.v, other.u};
  }
  // In single precision a GPU's fast method gives up on all but the best conditioned matrices.
  if (is_single(type) && !bench.on_host() && device().info().is_gpu) {
    const Svd precise = svd(convert(a, float_type(false, is_complex(type))), vectors);
    const Array values = convert(precise.values, Type::f32);
    return precise.u ? Svd{values, convert(*precise.u, type), convert(*precise.v, type)} : Svd{values};
  }
  const std::optional<double> scale = safe_scale(a);
  if (!scale) throw Unsupported("the elements must be finite");
  const bool wanted = vectors != Vectors::none;
  const Work values = bench.blank(real_type(type), count, 1);
  const Work u = wanted ? bench.blank(type, rows, left) : Work(),
             v = wanted ? bench.blank(type, right, columns) : Work();
  if (!bench->svd(bench.copy(scaled(a, 1 / *scale)), values, u, v))
    throw Unsupported("the singular values did not converge");
  // LAPACK keeps the sign of a lone zero.
  const Array sizes = scaled(count == 1 ? apply(Op::abs, values.array()) : values.array(), *scale);
  if (!wanted) return {sizes};
  return {sizes, u.array(), adjoint_of(v.array())};
}

Array inverted_values(const Array& values, const Array& tolerance) {
  const Array zero = constant(values.type(), 0);
  const Array kept =
      apply(Op::logical_and, apply(Op::greater_equal, values, tolerance), apply(Op::greater, values, zero));
  return where(kept, apply(Op::divide, constant(values.type(), 1), values), zero);
}

Array pseudoinverse(const Array& a, std::optional<double> tolerance) {
  if (!safe_scale(a)) return filled(a.type(), {a.shape()[1], a.shape()[0]}, std::nan(""));
  const Svd parts = svd(a, Vectors::economy);
  const Array inverses = inverted_values(parts.values, threshold(a, parts.values, tolerance));
  return multiply(apply(Op::times, *parts.v, as_row(inverses)), *parts.u, Transposition::none,
                  Transposition::conjugate_transpose);
}

Array rank(const Array& a, std::optional<double> tolerance) {
  return count_significant(a, svd(a, Vectors::none).values, tolerance);
}

Array null_space(const Array& a, std::optional<double> tolerance) {
  const i64 columns = a.shape()[1];
  const Svd parts = svd(a, a.shape()[0] > columns ? Vectors::economy : Vectors::full);
  const auto rank = static_cast<i64>(value_of(count_significant(a, parts.values, tolerance)));
  const Array basis = block(*parts.v, columns, columns - rank, rank);
  const Array noise = apply(Op::less, apply(Op::abs, basis), constant(parts.values.type(), epsilon(a.type())));
  return where(noise, constant(a.type(), 0), basis);
}

Array column_space(const Array& a, std::optional<double> tolerance) {
  const Svd parts = svd(a, Vectors::economy);
  const auto rank = static_cast<i64>(value_of(count_significant(a, parts.values, tolerance)));
  // With the host's signs, and its class for an empty basis.
  return rank > 0 ? apply(Op::negate, block(*parts.u, a.shape()[0], rank)) : filled(Type::f64, {a.shape()[0], 0}, 0);
}

}  // namespace gpumex::algebra
