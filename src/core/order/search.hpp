// Finding values in a sorted table.
#pragma once

#include "base/order.hpp"
#include "core/array.hpp"

namespace gpumex {

// Both are real, and are compared in their own type if they share one, else in single if either is, else in double.
// The table descends if its first entry is greater than its last. The result has the shape of `values`.
// For integers, the entries strictly below v are those that v - 1 counts.
Array search(const Array& table, const Array& values, Answer answer = Answer::count);

// Octave's histc along `dimension`, for edges that ascend. Neither operand is empty.
Array histogram(const Array& x, const Array& edges, int dimension);
// The subscript of the bin that each element falls in, or 0.
Array bins_of(const Array& x, const Array& edges);

// Each slice along `dimension` as often as its count says, or as the only count says. This waits. Throws Unsupported
// unless the counts are whole and not negative.
Array repeat_slices(const Array& x, const Array& counts, int dimension);

}  // namespace gpumex
