// Element-wise functions with a sparse operand. Octave's rules decide whether the result is sparse, and where a zero
// that is not stored stays zero beside Inf or NaN. There is no broadcasting, except of scalars.
#pragma once

#include "base/op.hpp"
#include "core/sparse/entries.hpp"

namespace gpumex {

SparseMatrix apply_sparse(Op op, const SparseMatrix& x);
// At least one operand is sparse.
AnyMatrix apply_sparse(Op op, const AnyMatrix& a, const AnyMatrix& b);

// `op` wherever either has an entry. They have one shape.
SparseMatrix apply_to_union(Op op, const SparseMatrix& a, const SparseMatrix& b);
// `op` between each stored value and a scalar, which is on the left if `scalar_first`.
SparseMatrix apply_to_entries(Op op, const SparseMatrix& x, const Array& scalar, bool scalar_first = false);

}  // namespace gpumex
