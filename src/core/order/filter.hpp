// Octave's `filter` down the columns of a matrix.
#pragma once

#include <optional>

#include "base/order.hpp"
#include "core/array.hpp"

namespace gpumex {

struct Filtered {
  Array signal;
  std::optional<Array> state = {};
};

// `x` is floating and not empty. A state has its type, and for each column one element fewer than the longer of `b`
// and `a`. `a[0]` is not zero.
Filtered filter(std::vector<c128> b, std::vector<c128> a, const Array& x, const std::optional<Array>& initial_state,
                bool with_final_state);

}  // namespace gpumex
