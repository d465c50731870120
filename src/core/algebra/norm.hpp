#pragma once

#include "core/array.hpp"

namespace gpumex::algebra {

// The norm that the vector p-norm induces, of a floating-point matrix that is not empty. NaN if an element is.
Array matrix_norm(const Array& a, double p);

}  // namespace gpumex::algebra
