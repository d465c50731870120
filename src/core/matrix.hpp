// Transposes and matrix products.
#pragma once

#include "base/backend.hpp"
#include "core/array.hpp"

namespace gpumex {

Array transposed(const Array& x, Transposition transposition);

// Of a square matrix, exactly. This waits.
bool equals_its_transpose(const Array& matrix, Transposition transposition = Transposition::transpose,
                          bool negated = false);

// Octave's `*`, with either factor transposed in passing.
Array multiply(const Array& a, const Array& b, Transposition of_a = Transposition::none,
               Transposition of_b = Transposition::none);

}  // namespace gpumex
