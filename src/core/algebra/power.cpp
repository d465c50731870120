#include "core/algebra/power.hpp"

#include <cmath>

#include "base/error.hpp"
#include "core/algebra/bench.hpp"
#include "core/algebra/eigen.hpp"
#include "core/algebra/norm.hpp"
#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/matrix.hpp"
#include "core/structure.hpp"

namespace gpumex::algebra {
namespace {

Array whole_power(Array square, i64 exponent) {
  if (exponent == 0) return identity(real_type(square.type()), square.shape()[0], square.shape()[0]);
  if (exponent == 1) return copy(square);
  std::optional<Array> product;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) product = product ? multiply(square, *product) : square;
    if (exponent > 1) square = multiply(square, square);
  }
  return *product;
}

// The matrix with the same eigenvectors as `a`, and `function` of its eigenvalues.
template <class Function>
Array with_eigenvalues(const Array& a, const Function& function) {
  const Eigen parts = eigen(a, Sides::right);
  const Array weighted = apply(Op::times, *parts.right, as_row(function(parts.values)));
  if (parts.unitary) return multiply(weighted, *parts.right, Transposition::none, Transposition::conjugate_transpose);
  return multiply(weighted, inverse(*parts.right).matrix);
}

int halvings(double norm, double target) {
  return norm > target ? static_cast<int>(std::ceil(std::log2(norm / target))) : 0;
}

// The Taylor polynomial at a / 2^shift, as one in the fourth power with cubic coefficients (Paterson and Stockmeyer).
Array taylor(const std::array<Array, 5>& powers, int shift, int degree) {
  const auto term = [&](int k, int power) {
    return scaled(powers[power], std::ldexp(1 / std::tgamma(k + 1), -shift * power));
  };
  const Array fourth = scaled(powers[4], std::ldexp(1, -4 * shift));
  Array sum = term(degree, 4);
  for (int k = degree - 1; k >= 0; --k) {
    sum = apply(Op::plus, sum, term(k, k % 4));
    if (k > 0 && k % 4 == 0) sum = multiply(fourth, sum);
  }
  return sum;
}

}  // namespace

Array matrix_power(const Array& base, const Array& exponent, const Warn& warn) {
  if (base.count() == 1 && exponent.count() == 1) return apply(Op::power, base, exponent);
  if ((base.count() != 1 && exponent.count() != 1) || is_integer(base.type()) || is_integer(exponent.type()))
    throw Unsupported("these operands of a power");
  const bool single = is_single(base.type()) || is_single(exponent.type());
  if (base.count() == 0 || exponent.count() == 0) return filled(float_type(single, false), {0, 0}, 0);
  const auto prepared = [single](const Array& x) {
    return convert(square_matrix(x), float_type(single, is_complex(x.type())));
  };
  if (base.count() == 1) {
    const Array number = narrow(prepared(base)), matrix = narrow(prepared(exponent));
    const Array result =
        with_eigenvalues(matrix, [&](const Array& values) { return apply(Op::power, number, values); });
    const bool real = !is_complex(number.type()) && !is_complex(matrix.type()) && value_of(number) > 0;
    return real ? apply(Op::real, result) : result;
  }
  const Array matrix = prepared(base), number = narrow(prepared(exponent));
  const double count = is_complex(number.type()) ? unbounded : value_of(number);
  if (count != std::trunc(count) || std::abs(count) > std::numeric_limits<int>::max())
    return with_eigenvalues(matrix, [&](const Array& values) { return apply(Op::power, values, number); });
  if (count >= 0) return whole_power(matrix, static_cast<i64>(count));
  const Inverse inverted = inverse(matrix);
  if (inverted.broke_down) warn(inverted.reciprocal_condition);
  return whole_power(inverted.matrix, static_cast<i64>(-count));
}

// Scaling and squaring around a Taylor polynomial, since a GPU multiplies much faster than it solves. The norms of
// powers set the scale, as Al-Mohy and Higham propose, so that a badly balanced matrix is not scaled too far.
Array exponential(const Array& a) {
  const i64 n = a.shape()[0];
  const Survey survey = Surveyed(a).survey;
  if (!survey.has(Survey::fills_lower | Survey::fills_upper)) return with_diagonal(apply(Op::exp, diagonal(a)), n, n);
  if (!std::isfinite(survey.norm)) return filled(a.type(), a.shape(), std::nan(""));
  const bool single = is_single(a.type());
  // At this norm the polynomial's error is below rounding.
  constexpr double reach = 1.4;
  const int degree = single ? 12 : 20;
  // The fourth power must not overflow.
  const int early = halvings(survey.norm, single ? 0x1p25 : 0x1p230);
  const Array first = scaled(a, std::ldexp(1, -early)), second = multiply(first, first);
  const std::array powers{identity(real_type(a.type()), n, n), first, second, multiply(first, second),
                          multiply(second, second)};
  int late = 0;
  if (survey.norm > reach) {
    const Array third = matrix_norm(powers[3], 1), fourth = matrix_norm(powers[4], 1);
    late = halvings(std::max(std::cbrt(value_of(third)), std::pow(value_of(fourth), 0.25)), reach);
  }
  Array result = taylor(powers, late, degree);
  for (int i = 0; i < early + late; ++i) result = multiply(result, result);
  return result;
}

}  // namespace gpumex::algebra
