#include <cmath>

#include "base/error.hpp"
#include "core/algebra/factorization.hpp"
#include "core/algebra/parts.hpp"
#include "core/algebra/singular.hpp"
#include "core/algebra/solve.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/index.hpp"
#include "core/matrix.hpp"
#include "core/reduce.hpp"
#include "core/structure.hpp"
#include "cpu/algebra/host.hpp"

namespace gpumex::algebra {
namespace {

// Singular values below this share of the greatest are taken for rounding errors.
double noise_level(const Array& a) {
  return std::sqrt(static_cast<double>(std::min(a.shape()[0], a.shape()[1]))) * epsilon(a.type());
}

Array padded(const Array& b, i64 rows) { return rows == b.shape()[0] ? b : resized(b, {rows, b.shape()[1]}); }

// Nothing unless the rank is clearly full.
std::optional<Array> by_qr(const Bench& bench, const Array& a, const Array& b) {
  const bool wide = a.shape()[0] < a.shape()[1];
  const Work factors = bench.copy(wide ? adjoint_of(a) : a), scales = bench.blank(a.type(), factors.columns, 1);
  const i64 rank = factors.columns;
  bench->factor_qr(factors, scales);
  const Work r = bench.read(triangle(block(factors.array(), rank, rank), Half::upper));
  const Survey survey = bench->survey(r);
  if (survey.has(Survey::zero_on_diagonal) ||
      Factorization(bench, r, Half::upper, survey.norm).reciprocal_condition_within(noise_level(a))) {
    return std::nullopt;
  }
  const Work x = bench.copy(padded(b, factors.rows));
  if (wide) bench->solve_triangular(r, Half::upper, true, x);
  bench->apply_q(factors, scales, !wide, x);
  if (!wide) bench->solve_triangular(r, Half::upper, false, x);
  return block(x.array(), a.shape()[1], x.columns);
}

}  // namespace

Array least_squares(const Array& a, const Array& b) {
  const i64 longer = std::max(a.shape()[0], a.shape()[1]);
  const Shape shape(a.shape()[1], b.shape()[1]);
  const Bench bench(Effort::diagonalize, std::max(a.count(), longer * shape[1]));
  if (const auto x = bench.on_host() ? std::nullopt : by_qr(bench, a, b)) return *x;
  if (!safe_scale(a)) return filled(a.type(), shape, any_element(apply(Op::is_nan, a)) ? std::nan("") : 0);
  if (bench.on_host()) {
    const Work x = bench.copy(padded(b, longer));
    if (!cpu::least_squares(bench.copy(a), x)) throw Unsupported("the singular values did not converge");
    return block(x.array(), shape[0], shape[1]);
  }
  const Svd parts = svd(a, Vectors::economy);
  const Array inverses = inverted_values(parts.values, scaled(block(parts.values, 1, 1), noise_level(a)));
  const Array weights = apply(Op::times, inverses, multiply(*parts.u, b, Transposition::conjugate_transpose));
  return multiply(*parts.v, weights);
}

}  // namespace gpumex::algebra
