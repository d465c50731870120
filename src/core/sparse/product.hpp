// Octave's `*` with a sparse factor, with either factor transposed in passing. Neither factor is a scalar. These
// settle the class and raise the error for sizes that do not conform.
#pragma once

#include "base/backend.hpp"
#include "core/sparse/matrix.hpp"

namespace gpumex {

SparseMatrix multiply(const SparseMatrix& a, const SparseMatrix& b, Transposition of_a, Transposition of_b);
Array multiply(const SparseMatrix& a, const Array& b, Transposition of_a, Transposition of_b);
Array multiply(const Array& a, const SparseMatrix& b, Transposition of_a, Transposition of_b);

}  // namespace gpumex
