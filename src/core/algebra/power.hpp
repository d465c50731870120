// Powers and the exponential of a matrix.
#pragma once

#include "core/algebra/solve.hpp"

namespace gpumex::algebra {

// Octave's `^`. `warn` hears of a negative power of a matrix with a zero pivot.
Array matrix_power(const Array& base, const Array& exponent, const Warn& warn);
// `a` is square, floating-point and not empty.
Array exponential(const Array& a);

}  // namespace gpumex::algebra
