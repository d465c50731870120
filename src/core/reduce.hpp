// Reductions, each one kernel together with the expression that feeds it. Dimensions count from 0; without one,
// the first that is not 1 is taken.
#pragma once

#include <optional>

#include "base/backend.hpp"
#include "core/array.hpp"

namespace gpumex {

using Dimension = std::optional<int>;

// The class that sum and prod compute in.
enum class Accumulate : u8 { usual, native, in_double };

// `reducer` is Sum or Product.
Array accumulate(Reducer reducer, const Array& x, Dimension dimension, Accumulate mode = Accumulate::usual);
Array any(const Array& x, Dimension dimension);
Array all(const Array& x, Dimension dimension);
// Whether any element of a logical array is true. This waits.
bool any_element(const Array& mask);
// Whether `if (x)` takes its branch. This waits.
bool is_true(const Array& x);

struct Extremes {
  Array values;
  std::optional<Array> positions;
};
// `reducer` is Least or Greatest.
Extremes extremes(Reducer reducer, const Array& x, Dimension dimension, bool with_positions);

// The sum of squared deviations from the mean, of real floating-point elements. The array is not empty.
Array scatter(const Array& x, int dimension);
Array dot(const Array& a, const Array& b, Dimension dimension);
// The p-norm of each vector along `dimension`.
Array vector_norm(const Array& x, double p, int dimension);

}  // namespace gpumex
