#include "cuda/sparse/layout.hpp"

#include <fmt/format.h>

#include "base/arithmetic.hpp"

namespace gpumex::cuda {
namespace {

// A smaller matrix takes no longer than the launches do, however it is stored.
constexpr i64 min_banded_nonzeros = 1 << 12;

// With more zeros than this, the diagonals are more to read than values with indices.
bool well_filled(const SparseParts& matrix, i64 diagonals) {
  return diagonals <= max_diagonals && 3 * diagonals * matrix.columns <= 5 * matrix.nonzeros;
}

std::vector<i32> find_shifts(SparseKernels& kernels, const SparseParts& matrix) {
  if (matrix.nonzeros < min_banded_nonzeros || !well_filled(matrix, divide_up(matrix.nonzeros, matrix.columns)))
    return {};
  const Buffer on_device = kernels.queue.scratch(sizeof(DiagonalSet));
  kernels.fill(on_device, static_cast<u32>(no_diagonal));
  const i64 blocks = std::min(divide_up(matrix.columns, diagonal_slots), 4 * kernels.multiprocessors);
  kernels.run({"sparse_banded", "find_diagonals"}, {blocks, 1, diagonal_slots},
              FindDiagonalsArguments{compressed(matrix), static_cast<DiagonalSet*>(on_device.data())});
  DiagonalSet found{};
  kernels.queue.backend().download(&found, on_device);
  std::vector<i32> shifts;
  std::ranges::remove_copy(found.slots, std::back_inserter(shifts), no_diagonal);
  if (found.overflowed != no_diagonal || !well_filled(matrix, std::ssize(shifts))) return {};
  std::ranges::sort(shifts);
  return shifts;
}

}  // namespace

std::shared_ptr<Layout> layout_of(const SparseParts& matrix) {
  if (!*matrix.layout) *matrix.layout = std::make_shared<Layout>();
  return std::static_pointer_cast<Layout>(*matrix.layout);
}

bool make_banded(SparseKernels& kernels, const SparseParts& matrix, std::size_t most_bytes) {
  Layout& layout = *layout_of(matrix);
  if (layout.is_banded()) return true;
  if (!layout.shifts) layout.shifts = find_shifts(kernels, matrix);
  const i64 pitch = round_up(matrix.columns, 32);
  const std::size_t bytes = layout.shifts->size() * pitch * size_of(matrix.type);
  // It is only a speed-up, so it leaves room for the results.
  if (bytes == 0 || bytes > most_bytes || bytes > kernels.queue.backend().available_memory() / 4) return false;
  layout.diagonals = kernels.queue.scratch(bytes);
  Banded banded{
      layout.diagonals.data(), pitch, matrix.rows, matrix.columns, static_cast<int>(layout.shifts->size()), {}};
  std::ranges::copy(*layout.shifts, banded.shifts);
  kernels.run({"sparse_banded", fmt::format("spread_diagonals<{}>", type_name(matrix.type))},
              {divide_up(pitch, block_threads)}, SpreadArguments{compressed(matrix), banded});
  layout.banded = banded;
  return true;
}

}  // namespace gpumex::cuda
