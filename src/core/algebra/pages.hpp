// Matrix operations on each page of an array. The dimensions past the second broadcast.
#pragma once

#include "core/algebra/solve.hpp"

namespace gpumex::algebra {

Array transposed_pages(const Array& x, Transposition transposition);
Array multiply_pages(const Array& a, const Array& b, Transposition of_a, Transposition of_b);

// Whether the pages of `a` are square, floating-point, and many enough to be solved together.
bool suits_batch(const Array& a);
// `a \ b`, or without `b` the inverse, for an `a` that suits a batch and a floating-point `b` that is not empty.
Array solve_pages(const Array& a, const std::optional<Array>& b, const Warn& warn);

}  // namespace gpumex::algebra
