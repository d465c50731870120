// What products keep beside a matrix. All of it can be made again, so it is dropped when memory runs out.
#pragma once

#include <optional>

#include "base/sparse.hpp"
#include "core/sparse/matrix.hpp"

namespace gpumex {

struct SparseAnalysis {
  SparseAnalysis();
  SparseAnalysis(const SparseAnalysis&) = delete;
  ~SparseAnalysis();

  std::shared_ptr<SparseLayout> layout;
  std::optional<SparseMatrix> transpose;
  i64 uses = 0;
};

SparseAnalysis& analysis_of(const SparseMatrix& matrix);
void drop_sparse_analyses();

}  // namespace gpumex
