// One sample of a filter in direct form II transposed, rounding as Octave does.
#pragma once

#include "scalar/complex.hpp"

namespace gpumex::scalar {

template <class T>
GPUMEX_FN T filter_output(T first_delay, T b, T x) {
  return plus(first_delay, times(b, x));
}

// A delay's next value, from the one after it.
template <bool feedback, class T>
GPUMEX_FN T filter_delay(T following, T b, T a, T x, T y) {
  return plus(feedback ? minus(following, times(a, y)) : following, times(b, x));
}

}  // namespace gpumex::scalar
