// Whether, and how, a recursive filter's signal can be cut into chunks that run side by side.
#pragma once

#include <optional>

#include "base/order.hpp"

namespace gpumex::cuda::order {

struct Chunking {
  i64 chunk;  // samples in each but the last
  i64 group;  // chunks in a group
  // What a chunk, then a group, makes of the state if the signal is silent: row by row, complex if the signal is.
  std::vector<f64> transitions;
};

// None if the columns are short or many, or if carrying the state over a chunk would magnify rounding errors, as it
// does for unstable filters.
std::optional<Chunking> plan_chunks(const Coefficients& coefficients, const Columns& x);

}  // namespace gpumex::cuda::order
