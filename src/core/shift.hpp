// Reversing and rotating an array's elements. Both are pending reads, which later kernels take in.
#pragma once

#include <span>

#include "core/array.hpp"

namespace gpumex {

// `dimension` counts from 0.
Array reversed(const Array& x, int dimension);
// Moves each element forward by these many places in the leading dimensions, around the ends.
Array rotated(const Array& x, std::span<const i64> places);

}  // namespace gpumex
