// The singular value decomposition of a floating-point matrix, and what is read from it.
#pragma once

#include <optional>

#include "core/array.hpp"

namespace gpumex::algebra {

enum class Vectors : u8 { none, economy, full };

// a = u * diag (values) * v'
struct Svd {
  Array values;  // a column, from the greatest
  std::optional<Array> u = {}, v = {};
};
// An element that is not finite is Unsupported.
Svd svd(const Array& a, Vectors vectors);

// The reciprocal of each value that is not zero or below `tolerance`, and zero for the others.
Array inverted_values(const Array& values, const Array& tolerance);

// Without a tolerance, these take the greatest singular value times epsilon and the longer side.
Array pseudoinverse(const Array& a, std::optional<double> tolerance);
Array rank(const Array& a, std::optional<double> tolerance);
// Orthonormal bases.
Array null_space(const Array& a, std::optional<double> tolerance);
Array column_space(const Array& a, std::optional<double> tolerance);

}  // namespace gpumex::algebra
