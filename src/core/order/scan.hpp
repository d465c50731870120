// Running sums, products and extremes. Dimensions count from 0.
#pragma once

#include "base/order.hpp"
#include "core/reduce.hpp"

namespace gpumex {

// Element i of the result takes in the elements up to and including i, each converted to `type`.
// RunningSum takes floating types and int64, SaturatingSum integers, and Product floating types.
Array scan(Scanner scanner, const Array& x, Type type, int dimension, bool reverse = false);

// `scanner` is Least or Greatest. NaN is passed over.
Extremes running_extremes(Scanner scanner, const Array& x, int dimension, bool reverse, bool with_positions);

// For each element of a logical matrix, the row_offsets of the nearest true one at or above it, or 0.
Array run_starts(const Array& begins_run);

// The running totals of a mask or of counts, as an int64 column.
Array running_count(const Array& counts);

}  // namespace gpumex
