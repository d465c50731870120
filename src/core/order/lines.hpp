// Between an array's lines along one dimension, counted from 0, and the columns of a matrix.
#pragma once

#include "base/order.hpp"
#include "core/subscript.hpp"

namespace gpumex {

Lines lines_along(const Shape& shape, int dimension);
Shape with_extent(const Shape& shape, int dimension, i64 extent);

// One column for each line.
Array as_columns(const Array& x, int dimension);
// Undoes that for an array of this shape. The columns may have changed their length.
Array from_columns(const Array& columns, const Shape& shape, int dimension);
// Computes the matrix if it is pending.
Columns stored_columns(const Array& matrix);

// For int64 offsets that are known to be below `end`.
Subscript trusted_subscript(const Array& offsets, i64 end);
// `matrix(offsets + 1, :)`.
Array rows_at(const Array& matrix, const Array& offsets);
Array row_range(const Array& matrix, i64 first, i64 count, i64 step = 1);
// From each column, the elements at the int64 offsets in that column of `offsets`, or in its only one.
Array pick_in_columns(const Array& matrix, const Array& offsets);
// The reverse, where each column of `offsets` is a permutation.
Array place_in_columns(const Array& matrix, const Array& offsets);
// Each element's predecessor in memory. The first is its own.
Array predecessors(const Array& x);
// Each element's row from 0, as int32.
Array row_offsets(const Shape& matrix);
// int64 offsets as doubles from 1.
Array as_subscripts(const Array& offsets);

}  // namespace gpumex
