// Sparse matrices from elements in any order.
#pragma once

#include "base/backend.hpp"
#include "core/sparse/matrix.hpp"

namespace gpumex {

// What becomes of values that share a place. The sum of logicals is their `or`.
enum class Duplicates : u8 { sum, last };

// The three arrays have one count. The indices are int32 or int64, count from zero, and are known to be in range.
// Zeros are dropped.
SparseMatrix assemble(i64 rows, i64 columns, const Array& row_indices, const Array& column_indices, const Array& values,
                      Duplicates duplicates = Duplicates::sum);

SparseMatrix transposed(const SparseMatrix& x, Transposition transposition);

SparseMatrix without_nonzeros(Type type, i64 rows, i64 columns);
// Row i becomes row numbers[i], of `rows`. The numbers rise.
SparseMatrix with_rows_renumbered(const SparseMatrix& x, i64 rows, const Array& numbers);

}  // namespace gpumex
