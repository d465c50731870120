// Functions of a number's bits.
#pragma once

#include "scalar/cast.hpp"

namespace gpumex::scalar {

// Floating-point operands are converted to uint64.
#define GPUMEX_BITWISE(name, symbol)                      \
  template <detail::Element T>                            \
  requires(!ComplexFloat<T>) GPUMEX_FN T name(T x, T y) { \
    if constexpr (Float<T>) {                             \
      return T(cast<u64>(x) symbol cast<u64>(y));         \
    } else {                                              \
      return T(x symbol y);                               \
    }                                                     \
  }

GPUMEX_BITWISE(bit_and, &)
GPUMEX_BITWISE(bit_or, |)
GPUMEX_BITWISE(bit_xor, ^)
#undef GPUMEX_BITWISE

// Left by `places`, or right if that is negative. Bits that pass the top are lost.
template <Integer I>
GPUMEX_FN I bit_shift(I x, f64 places) {
  constexpr int width = 8 * sizeof(I);
  if (!(places < detail::value_bits<I>)) return 0;
  if (places >= 0) return I(u64(x) << int(places));
  return places > -width ? I(x >> int(-places)) : I(x >> (width - 1) >> 1);
}

// Within the mantissa's width, keeping the sign.
template <Float T>
GPUMEX_FN T bit_shift(T x, T places) {
  constexpr u64 mask = (u64(1) << (same<T, f32> ? 24 : 53)) - 1;
  const T shifted = T(bit_shift(cast<u64>(fix(abs(x))), f64(places)) & mask);
  return x < 0 ? -shifted : shifted;
}

// x = mantissa (x) * 2^exponent (x), with a mantissa from 1/2 up to 1.
template <Float T>
GPUMEX_FN T mantissa(T x) {
  int ignored = 0;
  return ::frexp(x, &ignored);
}

template <Float T>
GPUMEX_FN T exponent(T x) {
  int power = 0;
  ::frexp(x, &power);
  return is_finite(x) ? T(power) : 0;
}

// x * 2^power, for a whole power that fits in an int.
template <Float T>
GPUMEX_FN T times_power_of_two(T x, T power) {
  return ::ldexp(x, int(power));
}

// Of whole numbers. The result is not negative.
template <class T>
requires Float<T> || Integer<T> GPUMEX_FN T gcd(T x, T y) {
  if constexpr (Signed<T>) {
    return cast<T>(gcd(x < 0 ? 0 - u64(x) : u64(x), y < 0 ? 0 - u64(y) : u64(y)));
  } else {
    if constexpr (Float<T>) {
      x = abs(x);
      y = abs(y);
    }
    while (y > 0) {
      T rest;
      if constexpr (Float<T>) {
        rest = ::fmod(x, y);
      } else {
        rest = x % y;
      }
      x = y;
      y = rest;
    }
    return x;
  }
}

// A choice among three operands is two steps of two: overlay (keep (a, flag), keep (b, !flag)).
template <detail::Element T>
GPUMEX_FN T keep(T x, T flag) {
  return cast<logical>(flag) ? x : T{};
}

template <detail::Element T>
GPUMEX_FN T overlay(T x, T y) {
  if constexpr (ComplexFloat<T>) {
    return {overlay(x.re, y.re), overlay(x.im, y.im)};
  } else if constexpr (Float<T>) {
    using Bits = detail::Bits<T>;
    return __builtin_bit_cast(T, __builtin_bit_cast(Bits, x) | __builtin_bit_cast(Bits, y));
  } else {
    return T(x | y);
  }
}

}  // namespace gpumex::scalar
