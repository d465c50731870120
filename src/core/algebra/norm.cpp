#include "core/algebra/norm.hpp"

#include <cmath>
#include <utility>

#include "base/error.hpp"
#include "core/algebra/bench.hpp"
#include "core/algebra/eigen.hpp"
#include "core/algebra/parts.hpp"
#include "core/algebra/singular.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/matrix.hpp"
#include "core/rearrange.hpp"
#include "core/reduce.hpp"

namespace gpumex::algebra {
namespace {

using enum Transposition;

Array greatest_sum(const Array& a, int dimension) {
  const Array sums = vector_norm(a, 1, dimension);
  return vector_norm(sums, unbounded, 1 - dimension);
}

Array spectral_norm(const Array& a) {
  if (Bench(Effort::diagonalize, a.count()).on_host()) return block(svd(a, Vectors::none).values, 1, 1);
  // Squaring loses only the small singular values, and eigenvalues come several times faster.
  const bool tall = a.shape()[0] >= a.shape()[1];
  const Array gram = multiply(a, a, tall ? conjugate_transpose : none, tall ? none : conjugate_transpose);
  return apply(Op::sqrt, vector_norm(eigen(gram, Sides::none).values, unbounded, 0));
}

// For each column y, the direction in which the p-norm grows fastest at y.
Array duals(const Array& y, double p) {
  const Type real = real_type(y.type());
  const Array tiny = constant(real, is_single(real) ? 0x1p-126 : 0x1p-1022);
  const Array shares = apply(Op::divide, apply(Op::abs, y), apply(Op::maximum, vector_norm(y, p, 0), tiny));
  return apply(Op::times, apply(Op::sign, y), defer(Op::power, shares, constant(real, p - 1), y.shape()));
}

// Boyd's power method. It climbs to a local maximum, so it starts from many vectors at once.
Array estimated_norm(const Array& a, double p) {
  constexpr i64 max_starts = 64;
  constexpr int max_steps = 256;
  const i64 n = a.shape()[1], units = std::min(n, max_starts - 1);
  const Array even = filled(a.type(), {n, 1}, std::pow(static_cast<double>(n), -1 / p));
  Array x = concatenate(std::array{even, identity(a.type(), n, units)}, 1, {n, units + 1});
  double total = 0;
  for (int step = 1;; ++step) {
    const Array y = multiply(a, x), norms = vector_norm(y, p, 0);
    const double before = std::exchange(total, value_of(vector_norm(norms, 1, 1)));
    if (step == max_steps || !(total > before * (1 + 4 * epsilon(a.type())))) return vector_norm(norms, unbounded, 1);
    x = duals(multiply(a, duals(y, p), conjugate_transpose), p / (p - 1));
  }
}

}  // namespace

Array matrix_norm(const Array& a, double p) {
  if (!is_float(a.type()) || !(p >= 1)) throw Unsupported("this norm");
  if (p == 1 || std::isinf(p)) return greatest_sum(a, p == 1 ? 0 : 1);
  const std::optional<double> scale = safe_scale(a);
  if (!scale) return constant(real_type(a.type()), std::nan(""));
  const Array moderate = scaled(a, 1 / *scale);
  return scaled(p == 2 ? spectral_norm(moderate) : estimated_norm(moderate, p), *scale);
}

}  // namespace gpumex::algebra
