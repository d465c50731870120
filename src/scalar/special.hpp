// The gamma function, and the real relatives of erf that CUDA has and the C library lacks.
#pragma once

#include "scalar/real.hpp"

namespace gpumex::scalar {

// Unlike C's tgamma, Inf at every pole and at -Inf.
template <Float T>
GPUMEX_FN T gamma(T x) {
  if (x < 0 && detail::counts_as_whole(x)) return detail::infinity<T>();
  // CUDA can miss a factorial by the last bit.
  return x == fix(x) ? ::rint(::tgamma(x)) : ::tgamma(x);
}

template <Float T>
GPUMEX_FN T lgamma(T x) {
#ifdef __CUDA_ARCH__
  return ::lgamma(x);
#else
  int sign = 0;  // Plain lgamma writes this to a global, on which threads would race.
  if constexpr (same<T, f32>) {
    return ::lgammaf_r(x, &sign);
  } else {
    return ::lgamma_r(x, &sign);
  }
#endif
}

template <Float T>
GPUMEX_FN Complex<T> lgamma_complex(T x) {
  const T below = floor(x);
  const bool gamma_is_negative = x == 0 ? sign_bit(x) : x < 0 && x != below && below != 2 * floor(below / 2);
  return {lgamma(x), T(gamma_is_negative ? detail::pi : 0)};
}

namespace detail {

// e^(x^2). The rounding error of the square would otherwise cost x^2 ulp.
template <Double D>
GPUMEX_FN D exp_of_square(D x) {
  const D square = x * x, rough = exp(square);
  return is_inf(rough) ? rough : rough * (1 + ::fma(x, x, -square));
}

}  // namespace detail

#ifdef __CUDA_ARCH__

template <Float T>
GPUMEX_FN T erfcx(T x) {
  return ::erfcx(x);
}

template <Float T>
GPUMEX_FN T erfinv(T x) {
  return ::erfinv(x);
}

template <Float T>
GPUMEX_FN T erfcinv(T x) {
  return ::erfcinv(x);
}

#else

namespace detail {

inline f64 scaled_erfc(f64 x) {
  if (x < 26) return exp_of_square(x) * erfc(x);
  // erfc is about to underflow, and the asymptotic series needs few terms.
  const f64 step = -0.5 / (x * x);
  f64 sum = 1;
  for (int odd = 13; odd > 0; odd -= 2) sum = 1 + odd * step * sum;
  return sum / sqrt_pi / x;
}

// Newton's method doubles the correct digits, so a step below 1e-9 is the last that matters.
template <class Step>
f64 refine_root(f64 x, Step step_at) {
  for (int i = 0; i < 10; ++i) {
    const f64 step = step_at(x);
    x -= step;
    if (!(abs(step) > 1e-9 * abs(x))) break;
  }
  return x;
}

// Solves erf(x) = y for |y| <= 1/2, starting from the Maclaurin series.
inline f64 invert_erf_centre(f64 y) {
  const f64 u = y * (sqrt_pi / 2), uu = u * u;
  if (uu < epsilon<f64>) return u;
  return refine_root(u * (1 + uu * (1.0 / 3 + uu * (7.0 / 30))),
                     [y](f64 x) { return (erf(x) - y) * exp(x * x) * (sqrt_pi / 2); });
}

// Solves erfc(x) = y for y <= 1/2. In logarithms nothing underflows, and concavity makes the iteration converge.
inline f64 invert_erfc_tail(f64 y) {
  if (y == 0) return infinity<f64>();
  const f64 depth = -log(y);
  return refine_root(sqrt(depth - log(pi * depth) / 2), [depth](f64 x) {
    const f64 scaled = scaled_erfc(x);
    return (::fma(x, x, -depth) - log(scaled)) * scaled * (sqrt_pi / 2);
  });
}

}  // namespace detail

template <Float T>
GPUMEX_FN T erfcx(T x) {
  return T(detail::scaled_erfc(x));
}

template <Float T>
GPUMEX_FN T erfinv(T x) {
  if (abs(x) <= T(0.5)) return T(detail::invert_erf_centre(x));
  return ::copysign(T(detail::invert_erfc_tail(1 - abs(x))), x);
}

template <Float T>
GPUMEX_FN T erfcinv(T x) {
  if (x < T(0.5)) return T(detail::invert_erfc_tail(x));
  return x > T(1.5) ? T(-detail::invert_erfc_tail(2 - x)) : erfinv(1 - x);
}

#endif

}  // namespace gpumex::scalar
