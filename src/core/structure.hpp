// Matrices and vectors whose elements follow from their places. A diagonal above the main one is positive.
#pragma once

#include "base/algebra.hpp"
#include "core/array.hpp"

namespace gpumex {

// 0, 1, 2 and so on as doubles, laid along `dimension`.
Array counting(i64 count, int dimension = 0);
// floor (places / length) for whole doubles from 0, without the slow division.
Array run_number(const Array& places, i64 length);

// One diagonal of a matrix, as a column.
Array diagonal(const Array& matrix, i64 which = 0);
// Zeros, with as much of the vector on one diagonal as fits.
Array with_diagonal(const Array& vector, i64 rows, i64 columns, i64 which = 0);

// Where a matrix of this shape is on that side of the diagonal, or on it.
Array triangle_mask(const Shape& shape, algebra::Half side, i64 diagonal = 0);
Array triangle(const Array& matrix, algebra::Half side, i64 diagonal = 0);

Array kronecker(const Array& a, const Array& b);

// A row of evenly spaced points for each element of the ends, which are floating-point scalars or columns.
Array evenly_spaced(const Array& first, const Array& last, i64 count);

}  // namespace gpumex
