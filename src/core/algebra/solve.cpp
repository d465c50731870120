#include "core/algebra/solve.hpp"

#include <cmath>

#include "base/error.hpp"
#include "core/algebra/factorization.hpp"
#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/matrix.hpp"
#include "core/node.hpp"
#include "core/rearrange.hpp"

namespace gpumex::algebra {
namespace {

using Method = Factorization::Method;

Array solve_triangular(const Array& a, bool upper, bool adjoint, const Array& b) {
  const Bench bench(Effort::substitute, b.count());
  const Work x = bench.copy(b);
  bench->solve_triangular(bench.read(a), upper ? Half::upper : Half::lower, adjoint, x);
  return x.array();
}

Array solve_square(const Array& a, const Array& b, bool adjoint, const Warn& warn) {
  // Checking a triangle costs more than solving with it, so that is done once.
  Node& node = *a.node();
  if (const auto upper = node.facts.regular_triangle_is_upper) return solve_triangular(a, *upper, adjoint, b);
  const Surveyed surveyed(a, std::max(a.count(), b.count()));
  const std::optional<Half> half = Factorization::triangular(surveyed.survey);
  if (adjoint && !half && surveyed.survey.has(Survey::not_hermitian))
    return solve_square(adjoint_of(a), b, false, warn);

  Factorization factors(surveyed);
  const double limit = epsilon(a.type()) / 2;
  std::optional<double> singular = factors.reciprocal_condition_within(limit);
  if (singular && factors.method() == Method::cholesky) {
    factors.use_lu();
    singular = factors.reciprocal_condition_within(limit).value_or(*singular);
  }
  if (half && !singular) {
    if (node.leases == 0) node.facts.regular_triangle_is_upper = half == Half::upper;
    return solve_triangular(a, half == Half::upper, adjoint, b);
  }
  if (singular) warn(*singular);
  if (factors.broke_down()) return least_squares(a, b);
  const Work x = factors.bench().copy(b);
  factors.solve(x, adjoint);
  return x.array();
}

// The matrices have one precision.
Array solve(const Array& a, const Array& b, bool adjoint, const Warn& warn) {
  if (a.type() != b.type()) {
    if (is_complex(a.type())) return solve(a, convert(b, a.type()), adjoint, warn);
    // A real matrix is factored as such, for a quarter of the work.
    const i64 columns = b.shape()[1];
    const Array parts = concatenate(std::array{apply(Op::real, b), apply(Op::imag, b)}, 1, {b.shape()[0], 2 * columns});
    const Array x = solve(a, parts, adjoint, warn);
    return apply(Op::make_complex, block(x, x.shape()[0], columns), block(x, x.shape()[0], columns, columns));
  }
  if (a.shape()[0] == a.shape()[1]) return solve_square(a, b, adjoint, warn);
  return least_squares(adjoint ? adjoint_of(a) : a, b);
}

}  // namespace

bool is_singular(double reciprocal_condition, Type type) { return !(reciprocal_condition > epsilon(type) / 2); }

Array left_divide(const Array& a, const Array& b, Transposition of_a, const Warn& warn) {
  if (a.count() == 1) return apply(Op::divide, b, transposed(a, of_a));
  const bool adjoint = of_a != Transposition::none;
  if (is_integer(a.type()) || is_integer(b.type()) || (adjoint && a.shape().rank() > 2))
    throw Unsupported("these operands of a division");
  const Type type = common_type(a.type(), b.type());
  const auto prepared = [&](const Array& x) {
    return convert(float_matrix(x), float_type(is_single(type), is_complex(x.type())));
  };
  const Array matrix = prepared(of_a == Transposition::transpose && is_complex(a.type()) ? apply(Op::conj, a) : a);
  const Array right = prepared(b);
  if (matrix.shape()[adjoint] != right.shape()[0]) throw Unsupported("the sizes do not agree");
  if (a.count() == 0 || b.count() == 0) return filled(type, {matrix.shape()[!adjoint], right.shape()[1]}, 0);
  return solve(matrix, right, adjoint, warn);
}

Array right_divide(const Array& a, const Array& b, const Warn& warn) {
  if (b.count() == 1) return apply(Op::divide, a, b);
  if (is_integer(a.type()) || is_integer(b.type())) throw Unsupported("these operands of a division");
  return adjoint_of(
      left_divide(float_matrix(b), adjoint_of(float_matrix(a)), Transposition::conjugate_transpose, warn));
}

Inverse inverse(const Array& a) {
  if (a.count() == 1) {
    const Array size = apply(Op::abs, a);
    const double magnitude = value_of(size);
    return {magnitude == 0 && is_complex(a.type()) ? constant(a.type(), unbounded)
                                                   : apply(Op::divide, constant(size.type(), 1), a),
            std::isnan(magnitude) ? magnitude : static_cast<double>(std::isfinite(magnitude) && magnitude != 0)};
  }
  const Factorization factors{Surveyed(a)};
  const Bench& bench = factors.bench();
  if (factors.broke_down()) return {filled(a.type(), a.shape(), unbounded), 0, true};
  const Work x = bench.identity(a.type(), a.shape()[0]);
  factors.solve(x);
  if (factors.method() == Method::cholesky) bench->mirror(x, Half::upper);
  const double norm = bench->survey(x).norm, reciprocal = factors.reciprocal_condition(norm);
  const bool triangular = factors.method() == Method::upper || factors.method() == Method::lower;
  // An infinite element can leave a result that only looks right.
  if (reciprocal > 0 || (std::isnan(reciprocal) && (triangular || std::isnan(norm)))) return {x.array(), reciprocal};
  // An infinite element has made NaN of a triangle's zeros.
  if (triangular) return {x.array(factors.method() == Method::upper ? Half::upper : Half::lower), 0};
  return {filled(a.type(), a.shape(), unbounded), reciprocal};
}

Array inverse_from_cholesky(const Array& r) {
  const Bench bench(Effort::factor, r.count());
  const Work factor = bench.read(r), x = bench.identity(r.type(), r.shape()[0]);
  bench->solve_triangular(factor, Half::upper, true, x);
  bench->solve_triangular(factor, Half::upper, false, x);
  bench->mirror(x, Half::upper);
  return x.array();
}

Determinant determinant(const Array& a, bool with_condition) {
  const Factorization factors{Surveyed(a)};
  // The host estimates none for a triangle.
  const bool estimated = with_condition && (factors.method() == Method::lu || factors.method() == Method::cholesky);
  return {Bench::host().column(a.type(), {factors.determinant()}).array(),
          estimated ? factors.reciprocal_condition() : 0};
}

double reciprocal_condition(const Array& a) { return Factorization(Surveyed(a)).reciprocal_condition(); }

}  // namespace gpumex::algebra
