#include "core/algebra/factors.hpp"

#include <numeric>

#include "core/algebra/bench.hpp"
#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/matrix.hpp"
#include "core/structure.hpp"
#include "cpu/algebra/host.hpp"

namespace gpumex::algebra {
namespace {

Permutation unchanged(i64 count) {
  Permutation order(count);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

i64 shorter_side(const Array& a) { return std::min(a.shape()[0], a.shape()[1]); }

// Cut, or padded with zeros.
Array with_columns(const Array& x, i64 columns) {
  return columns <= x.shape()[1] ? block(x, x.shape()[0], columns) : resized(x, {x.shape()[0], columns});
}

}  // namespace

Permutation inverted(const Permutation& permutation) {
  Permutation inverse(permutation.size());
  for (i64 i = 0; i < std::ssize(permutation); ++i) inverse[permutation[i]] = i;
  return inverse;
}

Lu lu(const Array& a) {
  Bench bench(Effort::factor, a.count());
  // cuSOLVER does not say how it pivots among elements that are not finite.
  if (!bench.on_host() && !safe_scale(a)) bench = Bench::host();
  const Work factors = bench.copy(a);
  std::vector<i64> pivots(shorter_side(a));
  bench->factor_lu(factors, pivots);
  Permutation rows = unchanged(factors.rows);
  for (i64 i = 0; i < std::ssize(pivots); ++i) std::swap(rows[i], rows[pivots[i] - 1]);
  return {factors.array(), std::move(rows)};
}

Array Lu::lower() const {
  const i64 height = packed.shape()[0], width = shorter_side(packed);
  const Array depth = depth_below_diagonal(height, width);
  return where(apply(Op::greater, depth, constant(Type::f64, 0)), block(packed, height, width),
               convert(apply(Op::equal, depth, constant(Type::f64, 0)), packed.type()));
}

Array Lu::upper() const { return triangle(block(packed, shorter_side(packed), packed.shape()[1]), Half::upper); }

Cholesky cholesky(const Array& a, Half half) {
  const Bench bench(Effort::factor, a.count());
  const Work factor = bench.copy(a);
  const i64 failure = bench->factor_cholesky(factor, half);
  if (failure == 0) return {factor.array(half), 0};
  // A blocked factorization need not have finished the rows before the one that failed.
  const Array leading = block(a, failure - 1, failure - 1);
  if (failure == 1) return {leading, failure};
  const Cholesky smaller = cholesky(leading, half);
  return {smaller.factor, smaller.failure > 0 ? smaller.failure : failure};
}

Qr::Qr(const Array& a, bool pivoted, bool economy)
    : factors_(a),
      scales_(a),
      columns_(unchanged(pivoted ? a.shape()[1] : 0)),
      inner_(economy ? shorter_side(a) : a.shape()[0]) {
  if (a.count() == 0) return;
  const Bench bench = pivoted ? Bench::host() : Bench(Effort::reflect, a.count());
  const Work factors = bench.copy(a), scales = bench.blank(a.type(), shorter_side(a), 1);
  if (pivoted) {
    cpu::factor_pivoted_qr(factors, scales, columns_);
    for (i64& column : columns_) --column;
  } else {
    bench->factor_qr(factors, scales);
  }
  factors_ = factors.array();
  scales_ = scales.array();
}

Array Qr::q() const {
  if (factors_.count() == 0) return identity(factors_.type(), factors_.shape()[0], inner_);
  const Array reflectors = with_columns(factors_, inner_);
  const Bench bench(Effort::reflect, reflectors.count());
  const Work q = bench.copy(reflectors);
  bench->form_q(q, bench.read(scales_));
  return q.array();
}

Array Qr::r() const { return triangle(block(factors_, inner_, factors_.shape()[1]), Half::upper); }

Array Qr::projected(const Array& b) const {
  if (b.type() != factors_.type() || b.shape()[0] != factors_.shape()[0] || b.count() <= 1 || factors_.count() == 0)
    return multiply(q(), b, Transposition::conjugate_transpose);
  const Bench bench(Effort::reflect, std::max(factors_.count(), b.count()));
  const Work x = bench.copy(b);
  bench->apply_q(bench.read(factors_), bench.read(scales_), true, x);
  return block(x.array(), inner_, x.columns);
}

Array Qr::packed() const {
  if (factors_.count() == 0) return copy(factors_);
  const i64 columns = factors_.shape()[1];
  const Array below = apply(Op::greater, depth_below_diagonal(factors_.shape()[0], columns), constant(Type::f64, 0));
  return where(below, apply(Op::times, factors_, with_columns(as_row(scales_), columns)), factors_);
}

}  // namespace gpumex::algebra
