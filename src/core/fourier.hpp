// Discrete Fourier transforms over the dimensions from `first` up to, but without, `end`.
#pragma once

#include "core/array.hpp"

namespace gpumex {

Array fourier(const Array& x, int first, int end);
// The scaling stays pending, so the next kernel takes it in.
Array inverse_fourier(const Array& x, int first, int end);
// The real inverse of a spectrum that is taken to be conjugate symmetric. The second half along the first of those
// dimensions is not read.
Array inverse_symmetric_fourier(const Array& x, int first, int end);

}  // namespace gpumex
