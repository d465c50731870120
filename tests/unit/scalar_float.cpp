// Real and complex floating-point functions against liboctave and the libraries beneath it.
#include <octave/lo-mappers.h>
#include <octave/lo-specfun.h>

#include <array>

#include "scalar_samples.hpp"

namespace gpumex::samples {
namespace {

namespace math = octave::math;

template <class T>
class ScalarFloat : public testing::Test {};
TYPED_TEST_SUITE(ScalarFloat, FloatTypes);

TYPED_TEST(ScalarFloat, RealMappers) {
  using T = TypeParam;
  expect_agreement<T, T>(values<T>(20000),
                         {
                             UNARY_CASE(negate, 0, -x),
                             UNARY_CASE(arg, 0, std::arg(x)),
                             UNARY_CASE(sign, 0, math::signum(x)),
                             UNARY_CASE(round, 0, math::round(x)),
                             UNARY_CASE(roundb, 0, math::roundb(x)),
                             UNARY_CASE(fix, 0, math::fix(x)),
                             UNARY_CASE(cbrt, 0, math::cbrt(x)),
                             UNARY_CASE(gamma, 1, math::gamma(x)),  // glibc misses some factorials in single
                             UNARY_CASE(lgamma, 0, math::lgamma(x)),
                         });
}

TYPED_TEST(ScalarFloat, RealToComplexMappers) {
  using T = TypeParam;
  expect_agreement<T, Complex<T>>(values<T>(20000), {
                                                        UNARY_CASE(acos_complex, 4, math::rc_acos(x)),
                                                        UNARY_CASE(acosh_complex, 4, math::rc_acosh(x)),
                                                        UNARY_CASE(asin_complex, 4, math::rc_asin(x)),
                                                        UNARY_CASE(atanh_complex, 4, math::rc_atanh(x)),
                                                        UNARY_CASE(lgamma_complex, 0, math::rc_lgamma(x)),
                                                        UNARY_CASE(log_complex, 0, math::rc_log(x)),
                                                        UNARY_CASE(log10_complex, 2, math::rc_log10(x)),
                                                        UNARY_CASE(log1p_complex, 0, math::rc_log1p(x)),
                                                        UNARY_CASE(log2_complex, 0, math::rc_log2(x)),
                                                        UNARY_CASE(sqrt_complex, 0, math::rc_sqrt(x)),
                                                    });
}

TYPED_TEST(ScalarFloat, ComplexMappers) {
  using C = Complex<TypeParam>;
  const auto inputs = values<C>(30000);
  expect_agreement<C, TypeParam>(inputs, {UNARY_CASE(abs, 0, std::abs(x)), UNARY_CASE(arg, 0, std::arg(x))});
  expect_agreement<C, C>(inputs, {
                                     UNARY_CASE(ceil, 0, math::ceil(x)),   UNARY_CASE(conj, 0, math::conj(x)),
                                     UNARY_CASE(fix, 0, math::fix(x)),     UNARY_CASE(floor, 0, math::floor(x)),
                                     UNARY_CASE(round, 0, math::round(x)), UNARY_CASE(roundb, 0, math::roundb(x)),
                                     UNARY_CASE(sign, 0, math::signum(x)), UNARY_CASE(acos, 4, math::acos(x)),
                                     UNARY_CASE(acosh, 4, math::acosh(x)), UNARY_CASE(asin, 4, math::asin(x)),
                                     UNARY_CASE(asinh, 4, math::asinh(x)), UNARY_CASE(atan, 4, math::atan(x)),
                                     UNARY_CASE(atanh, 4, math::atanh(x)), UNARY_CASE(expm1, 4, math::expm1(x)),
                                     UNARY_CASE(log1p, 4, math::log1p(x)), UNARY_CASE(log2, 4, math::log2(x)),
                                     UNARY_CASE(cos, 4, std::cos(x)),      UNARY_CASE(cosh, 4, std::cosh(x)),
                                     UNARY_CASE(exp, 4, std::exp(x)),      UNARY_CASE(log, 4, std::log(x)),
                                     UNARY_CASE(log10, 4, std::log10(x)),  UNARY_CASE(sin, 4, std::sin(x)),
                                     UNARY_CASE(sinh, 4, std::sinh(x)),    UNARY_CASE(sqrt, 4, std::sqrt(x)),
                                     UNARY_CASE(tan, 4, std::tan(x)),      UNARY_CASE(tanh, 4, std::tanh(x)),
                                 });
}

TYPED_TEST(ScalarFloat, Classification) {
  using T = TypeParam;
  using C = Complex<T>;
  const T na = octave::numeric_limits<T>::NA();
  auto inputs = values<C>(0);
  inputs.insert(inputs.end(), {{na, 0}, {1, na}, {-na, 0}});
  expect_agreement<C, bool>(inputs, {
                                        UNARY_CASE(is_nan, 0, math::isnan(x)),
                                        UNARY_CASE(is_na, 0, math::isna(x)),
                                        UNARY_CASE(is_inf, 0, math::isinf(x)),
                                        UNARY_CASE(is_finite, 0, math::isfinite(x)),
                                        UNARY_CASE(is_true, 0, !math::isnan(x) && x != T(0)),
                                    });
  expect_agreement<T, bool>(values<T>(0),
                            {UNARY_CASE(sign_bit, 0, std::signbit(x)), UNARY_CASE(is_true, 0, x < 0 || x > 0)});
  EXPECT_TRUE(math::isna(scalar::cast<f32>(na)));
  EXPECT_TRUE(math::isna(scalar::cast<f64>(na)));
}

TYPED_TEST(ScalarFloat, RealPairs) {
  using T = TypeParam;
  Agreement mod("mod", 0), rem("rem", 0), extremes("extremes", 0), power("power", 2), hypot("device_hypot", 1);
  const auto inputs = values<T>(300);
  for (T x : inputs) {
    for (T y : inputs) {
      mod.check(scalar::mod(x, y), math::mod(x, y), x, y);
      rem.check(scalar::rem(x, y), math::rem(x, y), x, y);
      extremes.check(scalar::minimum(x, y), math::min(x, y), x, y);
      extremes.check(scalar::maximum(x, y), math::max(x, y), x, y);
      power.check(scalar::power(x, y), std::pow(x, y), x, y);
      hypot.check(scalar::detail::rounded_hypot(x, y), std::hypot(x, y), x, y);
    }
  }
}

TYPED_TEST(ScalarFloat, DeviceHypotKeepsTiesBetweenWholeNumbers) {
  using T = TypeParam;
  Agreement hypot("device_hypot", 0);
  for (int x = 0; x < 300; ++x) {
    for (int y = 0; y < 300; ++y)
      hypot.check(scalar::detail::rounded_hypot(T(x), T(y)), std::sqrt(T(x * x + y * y)), x, y);
  }
}

template <class C, class Check>
void for_complex_pairs(Check check) {
  const auto inputs = values<C>(3000);
  std::mt19937_64 engine(2);
  for (C a : inputs) {
    for (C b : {a, scalar::conj(a), scalar::negate(a), C{a.im, a.re}}) check(a, b);
    for (int i = 0; i < 40; ++i) check(a, inputs[engine() % inputs.size()]);
  }
}

TYPED_TEST(ScalarFloat, ComplexSumsAndProducts) {
  using C = Complex<TypeParam>;
  Agreement plus("plus", 0), minus("minus", 0), times("times", 0);
  for_complex_pairs<C>([&](C z, C w) {
    const auto check = [&](auto a, auto b) {
      plus.check(scalar::plus(a, b), host(a) + host(b), a, b);
      minus.check(scalar::minus(a, b), host(a) - host(b), a, b);
      times.check(scalar::times(a, b), host(a) * host(b), a, b);
    };
    check(z, w), check(z, w.re), check(z.re, w);
  });
}

TYPED_TEST(ScalarFloat, ComplexQuotients) {
  using T = TypeParam;
  using C = Complex<T>;
  Agreement divide("divide", 4);
  const auto is_extreme = [](T x) { return x != 0 && std::isfinite(x) && !scalar::detail::is_moderate(std::abs(x)); };
  for_complex_pairs<C>([&](C a, C b) {
    divide.check(scalar::divide(a, b.re), host(a) / b.re, a, b.re);
    const auto got = with_positive_zeros(host(scalar::divide(a, b)));
    if (!scalar::is_finite(a) || !scalar::is_finite(b) || !scalar::is_true(b)) {
      // Whether an infinite quotient has a NaN in its other part depends on the method once a part is extreme.
      if (!scalar::is_finite(a) && std::ranges::any_of(std::array{a.re, a.im, b.re, b.im}, is_extreme)) {
        divide.check(math::isfinite(got), false, a, b);
      } else {
        divide.check(got, with_positive_zeros(host(a) / host(b)), a, b);
      }
      return;
    }
    // The host's own division overflows early beside the largest numbers, so the reference has a wider range.
    using Wide = std::complex<long double>;
    const auto expected = with_positive_zeros(std::complex<T>(Wide(host(a)) / Wide(host(b))));
    if (math::isinf(expected)) {
      divide.check(math::isinf(got), true, a, b);
    } else {
      divide.check(got, expected, a, b);
    }
  });
}

TYPED_TEST(ScalarFloat, ComplexOrdering) {
  using C = Complex<TypeParam>;
  using ::operator<, ::operator<=, ::operator>, ::operator>=;
  Agreement order("order", 0), extremes("extremes", 0);
  for_complex_pairs<C>([&](C z, C w) {
    const auto check = [&](auto a, auto b) {
      order.check(scalar::equal(a, b), host(a) == host(b), a, b);
      order.check(scalar::not_equal(a, b), host(a) != host(b), a, b);
      order.check(scalar::less(a, b), host(a) < host(b), a, b);
      order.check(scalar::less_equal(a, b), host(a) <= host(b), a, b);
      order.check(scalar::greater(a, b), host(a) > host(b), a, b);
      order.check(scalar::greater_equal(a, b), host(a) >= host(b), a, b);
    };
    check(z, w), check(z, w.re), check(z.re, w);
    extremes.check(scalar::minimum(z, w), math::min(host(z), host(w)), z, w);
    extremes.check(scalar::maximum(z, w), math::max(host(z), host(w)), z, w);
  });
}

TYPED_TEST(ScalarFloat, ComplexPowers) {
  using T = TypeParam;
  using C = Complex<T>;
  Agreement whole("whole", 0), reciprocal("reciprocal", 4), general("general", 4);
  const T inf = Limits<T>::infinity(), nan = Limits<T>::quiet_NaN();
  for (C z : values<C>(2000)) {
    const auto square = host(z) * host(z);
    whole.check(scalar::power(z, T(0)), std::complex<T>(1), z);
    whole.check(scalar::power(z, T(1)), host(z), z);
    whole.check(scalar::power(z, T(5)), host(z) * (square * square), z);
    if (std::abs(std::log(std::abs(host(z)))) < 5) {
      reciprocal.check(with_positive_zeros(host(scalar::power(z, T(-3)))),
                       with_positive_zeros(T(1) / (host(z) * square)), z);
    }
    for (C w : {C{0.5, 0}, C{-1.25, 1}, C{0.75, -2}, C{inf, 0}, C{nan, 1}}) {
      const double size = std::abs(host(w) * std::log(host(z))), condition = std::isfinite(size) ? 1 + size : 1;
      general.check_scaled(condition, scalar::power(z, w), std::pow(host(z), host(w)), z, w);
      general.check_scaled(condition, scalar::power(z, w.re), std::pow(host(z), w.re), z, w.re);
      general.check(scalar::power(std::abs(z.re), w), std::pow(std::abs(z.re), host(w)), z.re, w);
    }
  }
}

}  // namespace
}  // namespace gpumex::samples
