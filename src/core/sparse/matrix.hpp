#pragma once

#include "core/array.hpp"

namespace gpumex {

// What products have learned about a matrix's elements, such as its transpose or a tuned layout.
struct SparseAnalysis;

// An immutable matrix of compressed columns, with no stored zeros. Its parts are column arrays.
struct SparseMatrix {
  i64 rows, columns;
  // Where each column begins, and where the last ends: int32 while the nonzeros fit in that, else int64.
  Array starts;
  // From zero, rising within each column: int32 while the rows fit in that, else int64.
  Array row_indices;
  // Floating-point or logical.
  Array values;
  // Copies share the slot, so a matrix with other parts needs a new one.
  std::shared_ptr<std::shared_ptr<SparseAnalysis>> analysis = std::make_shared<std::shared_ptr<SparseAnalysis>>();

  Type type() const { return values.type(); }
  i64 nonzeros() const { return values.count(); }
};

constexpr Type index_type(i64 greatest) { return greatest <= 0x7fffffff ? Type::i32 : Type::i64; }

}  // namespace gpumex
