// Taking a sparse matrix apart into its entries, and making one from entries that are already in order.
#pragma once

#include <variant>

#include "core/sparse/matrix.hpp"

namespace gpumex {

using AnyMatrix = std::variant<Array, SparseMatrix>;

inline Shape shape_of(const SparseMatrix& x) { return {x.rows, x.columns}; }
Shape shape_of(const AnyMatrix& x);
Type element_type(const AnyMatrix& x);
inline bool is_sparse(const AnyMatrix& x) { return std::holds_alternative<SparseMatrix>(x); }

// Parts that keep the rules of SparseMatrix, except that the indices may have either type.
SparseMatrix compressed(const Shape& shape, const Array& starts, const Array& row_indices, const Array& values);
SparseMatrix sparse_zeros(Type type, const Shape& shape);
SparseMatrix sparse_identity(Type type, const Shape& shape);
// From rising linear offsets and values that are not zero.
SparseMatrix from_offsets(const Shape& shape, const Array& offsets, const Array& values);

// As int64 columns, from zero.
Array entry_rows(const SparseMatrix& x);
Array entry_columns(const SparseMatrix& x);
Array entry_offsets(const SparseMatrix& x);
// The elements at these linear offsets, in their shape.
Array elements_at(const SparseMatrix& x, const Array& offsets);

// The entries for which `mask` holds. This waits.
SparseMatrix kept(const SparseMatrix& x, const Array& mask);
// The same places with other values, less those that are zero. This waits.
SparseMatrix with_values(const SparseMatrix& x, const Array& values);

// Dimensions past the second are folded into the columns. Throws Unsupported for integers.
SparseMatrix to_sparse(const AnyMatrix& x);
Array to_full(const AnyMatrix& x);
SparseMatrix convert(const SparseMatrix& x, Type type);
SparseMatrix narrow(const SparseMatrix& x);
SparseMatrix reshaped(const SparseMatrix& x, const Shape& shape);
// Cut or padded with zeros.
SparseMatrix resized(const SparseMatrix& x, const Shape& shape);

}  // namespace gpumex
