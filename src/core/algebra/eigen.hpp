// Eigenvalues and eigenvectors of square floating-point matrices that are not empty. An element that is not finite is
// Unsupported.
#pragma once

#include <optional>

#include "core/array.hpp"

namespace gpumex::algebra {

enum class Sides : u8 { none, right, both };

struct Eigen {
  Array values;  // a column
  std::optional<Array> right = {}, left = {};
  bool unitary = false;
};

Eigen eigen(const Array& a, Sides sides, bool balanced = true);
// Of a * x = value * b * x. The matrices have one size and precision. Unless `by_qz`, a Hermitian pencil with a
// definite `b` is reduced to a Hermitian matrix.
Eigen pencil_eigen(const Array& a, const Array& b, Sides sides, bool by_qz);

}  // namespace gpumex::algebra
