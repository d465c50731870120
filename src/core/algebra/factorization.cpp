#include "core/algebra/factorization.hpp"

#include <cmath>
#include <numeric>
#include <random>
#include <utility>

namespace gpumex::algebra {
namespace {

using Number = std::complex<double>;

double sum_of_magnitudes(const Numbers& x) {
  return std::accumulate(x.begin(), x.end(), 0.0, [](double sum, Number z) { return sum + std::abs(z); });
}

Numbers signs(Numbers x) {
  for (Number& z : x) z = z == 0.0 ? 1 : z / std::abs(z);
  return x;
}

i64 place_of_largest(const Numbers& x) {
  return std::max_element(x.begin(), x.end(), [](Number a, Number b) { return std::abs(a) < std::abs(b); }) - x.begin();
}

}  // namespace

std::optional<Half> Factorization::triangular(const Survey& survey) {
  if (survey.has(Survey::zero_on_diagonal)) return std::nullopt;
  if (!survey.has(Survey::fills_lower)) return Half::upper;
  return survey.has(Survey::fills_upper) ? std::nullopt : std::optional(Half::lower);
}

Factorization::Factorization(const Bench& bench, Work matrix, Half half, double norm)
    : bench_(bench),
      matrix_(std::move(matrix)),
      factors_(matrix_),
      norm_(norm),
      method_(half == Half::upper ? Method::upper : Method::lower) {}

Factorization::Factorization(const Surveyed& a)
    : Factorization(a.bench, a.matrix, triangular(a.survey).value_or(Half::upper), a.survey.norm) {
  if (triangular(a.survey)) return;
  if (!a.survey.has(Survey::not_definite)) {
    method_ = Method::cholesky;
    factors_ = matrix_.copy();
    if (bench_->factor_cholesky(factors_, Half::lower) == 0) return;
  }
  use_lu();
}

void Factorization::use_lu() {
  method_ = Method::lu;
  factors_ = {};
  factors_ = matrix_.copy();
  pivots_.resize(matrix_.rows);
  broke_down_ = !bench_->factor_lu(factors_, pivots_);
}

void Factorization::solve(const Work& b, bool adjoint) const {
  if (method_ == Method::lu) return bench_->solve_lu(factors_, pivots_, adjoint, b);
  if (method_ != Method::cholesky)
    return bench_->solve_triangular(factors_, method_ == Method::upper ? Half::upper : Half::lower, adjoint, b);
  bench_->solve_triangular(factors_, Half::lower, false, b);
  bench_->solve_triangular(factors_, Half::lower, true, b);
}

std::complex<double> Factorization::determinant() const {
  if (broke_down_) return 0;
  // The exponent is kept apart, so that only a result out of range overflows.
  Number product = 1;
  i64 exponent = 0;
  const auto times = [real = !is_complex(factors_.type)](Number a, Number b) {
    return real ? a.real() * b.real() : a * b;
  };
  const auto shifted = [](Number z, i64 by) { return Number(std::scalbln(z.real(), by), std::scalbln(z.imag(), by)); };
  const auto reduced = [&](Number z) {
    int shift = 0;
    if (std::isfinite(std::abs(z))) std::frexp(std::abs(z), &shift);
    exponent += shift;
    return shifted(z, -shift);
  };
  for (const Number& pivot : factors_.diagonal()) product = reduced(times(product, reduced(pivot)));
  for (i64 i = 0; i < std::ssize(pivots_); ++i) product = pivots_[i] == i + 1 ? product : -product;
  return method_ == Method::cholesky ? shifted(times(product, product), 2 * exponent) : shifted(product, exponent);
}

Numbers Factorization::solved(const Numbers& b, bool adjoint) const {
  const Work x = bench_.column(factors_.type, b);
  solve(x, adjoint);
  return x.elements();
}

// Hager's ascent to the column with the largest sum, and Higham's extra vector for the matrices that defeat it.
double Factorization::estimate_inverse_norm() const {
  const i64 n = factors_.columns;
  Numbers x = solved(Numbers(n, 1.0 / static_cast<double>(n)), false);
  double estimate = sum_of_magnitudes(x);
  if (n == 1 || !std::isfinite(estimate)) return estimate;
  constexpr int max_columns = 4;
  for (i64 visited = 0, column = -1; visited < max_columns; ++visited) {
    const Numbers direction = signs(x), slopes = solved(direction, true);
    const i64 steepest = place_of_largest(slopes);
    if (column >= 0 && std::abs(slopes[column]) == std::abs(slopes[steepest])) break;
    Numbers unit(n);
    unit[column = steepest] = 1;
    x = solved(unit, false);
    const double before = std::exchange(estimate, std::max(sum_of_magnitudes(x), estimate));
    if (!(estimate > before) || signs(x) == direction) break;
  }
  for (i64 i = 0; i < n; ++i) x[i] = (i % 2 == 0 ? 1 : -1) * (1 + static_cast<double>(i) / static_cast<double>(n - 1));
  return std::max(estimate, 2 * sum_of_magnitudes(solved(x, false)) / (3 * static_cast<double>(n)));
}

double Factorization::reciprocal_condition(double inverse_norm) const {
  if (broke_down_) return 0;
  if (!std::isfinite(norm_)) return method_ == Method::lu ? std::nan("") : 0;
  return std::isfinite(inverse_norm) && inverse_norm > 0 ? 1 / inverse_norm / norm_ : 0;
}

double Factorization::reciprocal_condition() const {
  return reciprocal_condition(broke_down_ || !std::isfinite(norm_) ? 0 : estimate_inverse_norm());
}

std::optional<double> Factorization::reciprocal_condition_within(double limit) const {
  // A random vector in a cube has under this much along a given direction about as seldom as this is small.
  constexpr double least_share = 1e-5;
  const i64 n = factors_.columns;
  // In single precision the bound that follows would seldom be tight enough.
  if (!broke_down_ && !is_single(factors_.type)) {
    std::minstd_rand generator;
    Numbers probe(n);
    for (Number& z : probe) z = 2.0 * generator() / std::minstd_rand::max() - 1;
    double squares = 0;
    for (const Number& z : solved(probe, false))
      squares += (z.real() * norm_) * (z.real() * norm_) + (z.imag() * norm_) * (z.imag() * norm_);
    if (std::sqrt(static_cast<double>(n) * squares) / least_share < 1 / limit) return std::nullopt;
  }
  const double estimate = reciprocal_condition();
  return estimate > limit ? std::nullopt : std::optional(estimate);
}

}  // namespace gpumex::algebra
