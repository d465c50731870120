// Where a matrix of any type has its nonzero elements, and its symmetries. The predicates wait for the device.
#pragma once

#include "base/algebra.hpp"
#include "core/array.hpp"

namespace gpumex::algebra {

// How many diagonals on that side reach the furthest nonzero element, as a double.
Array bandwidth(const Array& a, Half side);
bool is_banded(const Array& a, double lower, double upper);

// Whether a square matrix equals its transpose, or if `skew` the negative of that, to within a tolerance relative to
// its infinity norm.
bool is_symmetric(const Array& a, Transposition transposition, bool skew, double tolerance);
// Whether a square floating-point matrix is Hermitian to within the tolerance, with its eigenvalues above that.
bool is_definite(const Array& a, std::optional<double> tolerance);

}  // namespace gpumex::algebra
