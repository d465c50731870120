// Octave's matrix operators where an operand is sparse, with their rules for scalars. Integers throw Unsupported.
#pragma once

#include "base/backend.hpp"
#include "core/sparse/entries.hpp"

namespace gpumex {

AnyMatrix matrix_product(const AnyMatrix& a, const AnyMatrix& b, Transposition of_a = Transposition::none,
                         Transposition of_b = Transposition::none);
// `a / divisor` for a scalar divisor.
AnyMatrix divided(const AnyMatrix& a, const AnyMatrix& divisor);
SparseMatrix matrix_power(const SparseMatrix& square, i64 exponent);
// Whether it is square and diagonal, with no zero there, so that its values are that diagonal. This waits.
bool is_invertible_diagonal(const SparseMatrix& x);
// `diagonal \ b` for such a matrix.
AnyMatrix solve_diagonal(const SparseMatrix& diagonal, const AnyMatrix& b);

}  // namespace gpumex
