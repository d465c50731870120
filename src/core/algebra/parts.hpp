// Small steps that the functions of linear algebra share.
#pragma once

#include "base/algebra.hpp"
#include "core/array.hpp"

namespace gpumex::algebra {

// Integers and logicals become doubles, and dimensions past the second are folded into it.
Array float_matrix(const Array& x);
// The same, of a square matrix. Anything else is Unsupported.
Array square_matrix(const Array& x);

Array adjoint_of(const Array& x);
Array block(const Array& x, i64 rows, i64 columns, i64 first_column = 0);
// Each element's row minus its column.
Array depth_below_diagonal(i64 rows, i64 columns);
// The rows or the columns at these offsets.
Array pick(const Array& x, int dimension, std::span<const i64> offsets);
Array scaled(const Array& x, double factor);
// This waits.
double value_of(const Array& real_scalar);

// A power of two by which to divide the matrix so that no library overflows or underflows on it: usually 1. Nothing if
// an element is not finite. This waits.
std::optional<double> safe_scale(const Array& x);

}  // namespace gpumex::algebra
