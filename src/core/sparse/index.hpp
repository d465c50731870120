// Indexing and assignment of sparse matrices, with one or two subscripts. Subscripts that do not fit throw Unsupported.
#pragma once

#include "core/index.hpp"
#include "core/sparse/entries.hpp"

namespace gpumex {

// A sparse mask, or sparse numbers from 1, as a subscript. This waits.
Subscript as_subscript(const SparseMatrix& x);

SparseMatrix index(const SparseMatrix& x, Subscripts subscripts);
// `x` after `x(subscripts) = values`. Of repeated subscripts the last wins.
SparseMatrix assigned(const SparseMatrix& x, Subscripts subscripts, const AnyMatrix& values);
// `x` after `x(subscripts) = []`.
SparseMatrix erase(const SparseMatrix& x, Subscripts subscripts);

// Where in a subscript each of these offsets occurs last, or -1.
Array last_place_in(const Subscript& subscript, const Array& offsets);

}  // namespace gpumex
