// Linear systems, inverses and determinants, by the methods that the host would choose.
#pragma once

#include <functional>

#include "base/algebra.hpp"
#include "core/array.hpp"

namespace gpumex::algebra {

// Is told the reciprocal condition number of a matrix that is singular to working precision.
using Warn = std::function<void(double)>;

// Octave's `a \ b`, with `a` transposed in passing, and `a / b`.
Array left_divide(const Array& a, const Array& b, Transposition of_a, const Warn& warn);
Array right_divide(const Array& a, const Array& b, const Warn& warn);
// Of least norm, if there are several. The matrices have one type, and neither is empty.
Array least_squares(const Array& a, const Array& b);

struct Inverse {
  Array matrix;
  double reciprocal_condition;
  bool broke_down = false;  // on a zero pivot
};
// The rest take square floating-point matrices that are not empty.
Inverse inverse(const Array& a);
// Of the matrix whose Cholesky factor is the upper half of `r`.
Array inverse_from_cholesky(const Array& r);

struct Determinant {
  Array value;
  double reciprocal_condition;
};
Determinant determinant(const Array& a, bool with_condition);
double reciprocal_condition(const Array& a);

// Whether the host would warn of this reciprocal condition number.
bool is_singular(double reciprocal_condition, Type type);

}  // namespace gpumex::algebra
