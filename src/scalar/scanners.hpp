// Reducers that only scans need. Here `merge` takes the elements that follow those already added.
#pragma once

#include "scalar/reducers.hpp"

namespace gpumex::scalar {

// It starts from -0, which unlike 0 changes nothing that is added to it. int64 is for counts, and must not overflow.
template <class T>
requires Float<T> || ComplexFloat<T> || same<T, i64>
struct RunningSum {
  T total = negate(T{});

  GPUMEX_FN void add(T x, i64) {
    if constexpr (Integer<T>) {
      total += x;
    } else {
      total = plus(total, x);
    }
  }
  GPUMEX_FN void merge(const RunningSum& later) { add(later.total, 0); }
  GPUMEX_FN T value() const { return total; }
};

// Saturating additions do not associate, but any run of them is a shift and a clamp, and those do.
template <Integer T>
struct SaturatingSum {
  using Wide = detail::Choose<sizeof(T) <= 2, i64, __int128_t>;
  Wide shift = 0;
  T low = detail::lowest<T>, high = detail::highest<T>;

  GPUMEX_FN T applied_to(T start) const {
    const Wide sum = shift + start;
    return sum < low ? low : sum > high ? high : T(sum);
  }
  GPUMEX_FN void add(T x, i64) { *this = {shift + x, plus(low, x), plus(high, x)}; }
  GPUMEX_FN void merge(const SaturatingSum& later) {
    *this = {shift + later.shift, later.applied_to(low), later.applied_to(high)};
  }
  GPUMEX_FN T value() const { return applied_to(0); }
};

// The subscript of the best element so far in a line of this length, or 0 if the scanner keeps none.
template <class Scanner>
GPUMEX_FN f64 subscript_of_best(const Scanner& scanner, i64 length, bool reverse) {
  if constexpr (requires { scanner.position; }) {
    return f64(reverse ? length - scanner.position : scanner.position + 1);
  } else {
    return 0;
  }
}

}  // namespace gpumex::scalar
