// The matrix operators on a gpuArray and any full operand, the host's diagonal and permutation matrices included.
#pragma once

#include "base/backend.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {

Array matrix_product(const octave_value& a, const octave_value& b, Transposition of_a, Transposition of_b);
Array matrix_left_divide(const octave_value& a, const octave_value& b, Transposition of_a);
Array matrix_divide(const octave_value& a, const octave_value& b);
Array matrix_power(const octave_value& a, const octave_value& b);

// In the host's words.
void warn_singular(double reciprocal_condition);

}  // namespace gpumex::binding
