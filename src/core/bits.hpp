// Functions of how numbers are stored.
#pragma once

#include "core/array.hpp"

namespace gpumex {

// The same bytes as a column of another type, whose size must divide them.
Array reinterpreted(const Array& x, Type type);
// Octave's bitshift, keeping the lowest `bits` and the sign.
Array shifted(const Array& x, const Array& places, int bits);

// x = mantissa .* 2 .^ exponent, with each mantissa's magnitude from 1/2 up to 1.
struct Parts {
  Array mantissa, exponent;
};
Parts split_floats(const Array& x);
// The distance from each magnitude to the next larger number.
Array spacing(const Array& x);

}  // namespace gpumex
