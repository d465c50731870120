// Reductions of a sparse matrix down its columns (dimension 0) or along its rows (dimension 1).
#pragma once

#include "core/reduce.hpp"
#include "core/sparse/entries.hpp"

namespace gpumex {

// `reducer` is Sum or Product. Logicals count as doubles.
SparseMatrix accumulate(Reducer reducer, const SparseMatrix& x, int dimension);
SparseMatrix any(const SparseMatrix& x, int dimension);
SparseMatrix all(const SparseMatrix& x, int dimension);

struct SparseExtremes {
  SparseMatrix values;
  std::optional<Array> positions = {};
};
// `reducer` is Least or Greatest. Complex elements are compared by modulus.
SparseExtremes extremes(Reducer reducer, const SparseMatrix& x, int dimension, bool with_positions);

// The p-norm of each column or row, for p above zero.
SparseMatrix line_norms(const SparseMatrix& x, double p, int dimension);

}  // namespace gpumex
