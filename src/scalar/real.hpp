// Arithmetic, rounding and elementary functions of real floating-point numbers.
#pragma once

#include "scalar/classify.hpp"

namespace gpumex::scalar {

#define GPUMEX_FROM_LIBM(name, libm_name) \
  template <Float T>                      \
  GPUMEX_FN T name(T x) {                 \
    return ::libm_name(x);                \
  }
GPUMEX_FROM_LIBM(abs, fabs)
GPUMEX_FROM_LIBM(acos, acos)
GPUMEX_FROM_LIBM(acosh, acosh)
GPUMEX_FROM_LIBM(asin, asin)
GPUMEX_FROM_LIBM(asinh, asinh)
GPUMEX_FROM_LIBM(atan, atan)
GPUMEX_FROM_LIBM(atanh, atanh)
GPUMEX_FROM_LIBM(ceil, ceil)
GPUMEX_FROM_LIBM(cos, cos)
GPUMEX_FROM_LIBM(cosh, cosh)
GPUMEX_FROM_LIBM(erf, erf)
GPUMEX_FROM_LIBM(erfc, erfc)
GPUMEX_FROM_LIBM(exp, exp)
GPUMEX_FROM_LIBM(expm1, expm1)
GPUMEX_FROM_LIBM(fix, trunc)
GPUMEX_FROM_LIBM(floor, floor)
GPUMEX_FROM_LIBM(log, log)
GPUMEX_FROM_LIBM(log1p, log1p)
GPUMEX_FROM_LIBM(roundb, rint)
GPUMEX_FROM_LIBM(sin, sin)
GPUMEX_FROM_LIBM(sinh, sinh)
GPUMEX_FROM_LIBM(sqrt, sqrt)
GPUMEX_FROM_LIBM(tan, tan)
GPUMEX_FROM_LIBM(tanh, tanh)
#undef GPUMEX_FROM_LIBM

// CUDA's roots, logarithms and powers can miss a whole result by the last bit. Programs count on ceil (log2 (8)) and
// 10^5, so those are mended.

template <Float T>
GPUMEX_FN T cbrt(T x) {
  const T root = ::cbrt(x), whole = ::rint(root);
  return whole * whole * whole == x && abs(x) < 1 / detail::epsilon<T> ? whole : root;
}

template <Float T>
GPUMEX_FN T log2(T x) {
  int exponent = 0;
  return ::frexp(x, &exponent) == T(0.5) ? T(exponent - 1) : ::log2(x);
}

template <Float T>
GPUMEX_FN T log10(T x) {
  const T logarithm = ::log10(x), whole = ::rint(logarithm);
  if (!(abs(logarithm - whole) < 64 * detail::epsilon<T>) || abs(whole) > 22) return logarithm;
  f64 power = 1;
  for (int i = int(abs(whole)); i > 0; --i) power *= 10;
  return x == T(whole < 0 ? 1 / power : power) ? whole : logarithm;
}

template <Float T>
GPUMEX_FN T negate(T x) {
  return -x;
}

template <Float T>
GPUMEX_FN T real(T x) {
  return x;
}

template <Float T>
GPUMEX_FN T imag(T) {
  return 0;
}

template <Float T>
GPUMEX_FN T conj(T x) {
  return x;
}

template <Float T>
GPUMEX_FN T arg(T x) {
  return sign_bit(x) ? T(detail::pi) : T(0);
}

template <Float T>
GPUMEX_FN T sign(T x) {
  return is_nan(x) ? detail::not_a_number<T>() : x == 0 ? T(0) : ::copysign(T(1), x);
}

// Halves go away from zero. Adding a full half would also carry the number just below 0.5 up to 1.
template <Float T>
GPUMEX_FN T round(T x) {
  return fix(x + ::copysign(T(0.5) - detail::epsilon<T> / 4, x));
}

template <Float T>
GPUMEX_FN T plus(T x, T y) {
  return x + y;
}

template <Float T>
GPUMEX_FN T minus(T x, T y) {
  return x - y;
}

template <Float T>
GPUMEX_FN T times(T x, T y) {
  return x * y;
}

template <Float T>
GPUMEX_FN T divide(T x, T y) {
  return x / y;
}

// The common exponents are many times faster this way, and round as they do in Octave.
template <Float T>
GPUMEX_FN T power(T x, T y) {
  if (y == 2) return x * x;
  if (y == 3) return x * x * x;
  if (y == -1) return 1 / x;
  const T result = ::pow(x, y);
  if (y != fix(y)) return result;
  int exponent = 0;
  if (::frexp(abs(x), &exponent) == T(0.5) && abs(y) < 4096)
    return ::copysign(::ldexp(T(1), (exponent - 1) * int(y)), result);
  return y > 0 && x == fix(x) ? ::rint(result) : result;
}

template <Float T>
GPUMEX_FN T atan2(T y, T x) {
  return ::atan2(y, x);
}

namespace detail {

// x^2 + y^2 - r^2, with the rounding errors of the squares put back. Needs |x| >= |y| and a result well below r^2.
template <class T>
GPUMEX_FN T excess_of_squares(T x, T y, T r) {
  const T xx = x * x, yy = y * y, rr = r * r;
  return ((xx - rr) + yy) + (::fma(x, x, -xx) + ::fma(y, y, -yy) - ::fma(r, r, -rr));
}

// Almost always correctly rounded, like glibc's hypot and unlike CUDA's. Complex numbers are ordered by modulus, so
// the last bit decides whether 3+4i ties with 5.
template <class T>
GPUMEX_FN T rounded_hypot(T x, T y) {
  const bool x_is_larger = abs(x) > abs(y);
  const T larger = abs(x_is_larger ? x : y), smaller = x_is_larger ? y : x;
  if (!is_moderate(larger)) return ::hypot(x, y);
  const T estimate = sqrt(x * x + y * y);
  return estimate + excess_of_squares(larger, smaller, estimate) / (2 * estimate);
}

// Octave's test for a whole number. It rejects odd numbers too large to have a half added exactly.
template <class T>
GPUMEX_FN bool counts_as_whole(T x) {
  return floor(x + T(0.5)) == x;
}

// What is left of x after `whole` times y. A quotient within rounding error of a whole number leaves nothing when y
// is a fraction, so that mod(0.3, 0.1) is 0.
template <class T>
GPUMEX_FN T left_over(T x, T y, T whole, T sign_source) {
  const T quotient = x / y, nearest = floor(quotient + T(0.5));
  const bool divides = !counts_as_whole(y) && abs((quotient - nearest) / nearest) < epsilon<T>;
  const T rest = divides ? T(0) : x - y * whole;
  return x == y ? rest : ::copysign(rest, sign_source);
}

}  // namespace detail

template <Float T>
GPUMEX_FN T hypot(T x, T y) {
#ifdef __CUDA_ARCH__
  return detail::rounded_hypot(x, y);
#else
  return ::hypot(x, y);
#endif
}

template <Float T>
GPUMEX_FN T mod(T x, T y) {
  return y == 0 ? x : detail::left_over(x, y, floor(x / y), y);
}

template <Float T>
GPUMEX_FN T rem(T x, T y) {
  return y == 0 ? detail::not_a_number<T>() : detail::left_over(x, y, fix(x / y), x);
}

}  // namespace gpumex::scalar
