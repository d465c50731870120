#pragma once

#include <optional>

#include "cuda/sparse/kernels.hpp"

namespace gpumex::cuda {

struct Layout final : SparseLayout {
  // The rising shifts of the diagonals, once they have been looked for. Empty unless they are few and well filled.
  std::optional<std::vector<i32>> shifts;
  Buffer diagonals;
  Banded banded{};
  // For kernels/sparse_dense.cuh.
  Buffer tile_columns;

  bool is_banded() const { return banded.values != nullptr; }
};

std::shared_ptr<Layout> layout_of(const SparseParts& matrix);
// Stores the matrix by diagonals if it suits that and they fit in `most_bytes`. Returns whether it is so stored.
bool make_banded(SparseKernels& kernels, const SparseParts& matrix, std::size_t most_bytes);

}  // namespace gpumex::cuda
