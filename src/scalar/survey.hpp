// What the elements of a matrix say about how to factor it, and its pivots about the result.
#pragma once

#include "scalar/compare.hpp"
#include "scalar/complex.hpp"
#include "scalar/real.hpp"

namespace gpumex::algebra {

struct Survey {
  // Each is true of a matrix if one element shows it.
  static constexpr u32 fills_lower = 1, fills_upper = 2, zero_on_diagonal = 4, not_hermitian = 8, not_definite = 16;

  GPUMEX_FN bool has(u32 any_of) const { return (traits & any_of) != 0; }

  f64 norm;  // the 1-norm; NaN if any element is
  u32 traits;
};

// Adds what an element of a square matrix shows to the traits that are `known`.
template <class T>
GPUMEX_FN u32 with_traits_of(T element, const T* matrix, i64 order, i64 row, i64 column, u32 known) {
  using namespace scalar;
  constexpr u32 neither = Survey::not_hermitian | Survey::not_definite;
  const bool zero = equal(element, T{});
  if (row == column) {
    if (imag(element) != 0 || is_nan(element)) known |= neither;
    return known | (zero ? Survey::zero_on_diagonal : 0) | (real(element) > 0 ? 0 : Survey::not_definite);
  }
  if (!zero) known |= row > column ? Survey::fills_lower : Survey::fills_upper;
  if (row > column || (known & Survey::not_hermitian) != 0) return known;
  if (!equal(element, conj(matrix[row * order + column]))) return known | neither;
  // The determinant of each 2x2 principal submatrix must be positive.
  const auto across = real(element) * real(element) + imag(element) * imag(element);
  const auto along = real(matrix[row * (order + 1)]) * real(matrix[column * (order + 1)]);
  return across < along ? known : known | Survey::not_definite;
}

// Whether the pivots of an LU factorization differ so much in size that the matrix may be singular.
template <class T>
GPUMEX_FN bool pivots_are_doubtful(const T* factors, int order) {
  using Real = decltype(scalar::abs(T{}));
  Real least = scalar::abs(factors[0]), total = 0;
  for (int i = 0; i < order; ++i) {
    const Real size = scalar::abs(factors[i * (order + 1)]);
    least = size < least ? size : least;
    total += size;
  }
  return !(least > total * Real(same<Real, f32> ? 0x1p-21 : 0x1p-44));
}

}  // namespace gpumex::algebra
