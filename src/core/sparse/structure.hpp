// Functions that build sparse matrices from others, or pick their diagonals. Diagonal 0 is the main one, and those
// above it are positive.
#pragma once

#include <span>

#include "core/sparse/entries.hpp"

namespace gpumex {

// Joins the parts along dimension 0 or 1 into `shape`, which the caller has found to fit.
SparseMatrix concatenate(std::span<const SparseMatrix> parts, int dimension, const Shape& shape);
SparseMatrix block_diagonal(std::span<const SparseMatrix> blocks);
SparseMatrix kronecker(const SparseMatrix& a, const SparseMatrix& b);

// The entries on diagonals `lowest` to `highest`.
SparseMatrix band(const SparseMatrix& x, i64 lowest, i64 highest);
// Octave's diag: a matrix with the vector on that diagonal, or that diagonal of a matrix.
SparseMatrix diagonal(const SparseMatrix& x, i64 which);

// The forms of spdiags. Diagonals are listed as int64, and each has a column of the compact matrix.
Array occupied_diagonals(const SparseMatrix& x);
Array compact_diagonals(const SparseMatrix& x, const Array& which);
SparseMatrix from_diagonals(const SparseMatrix& compact, const Array& which, const Shape& shape);
SparseMatrix with_diagonals(const SparseMatrix& x, const SparseMatrix& compact, const Array& which);

}  // namespace gpumex
