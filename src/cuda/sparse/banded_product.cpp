// The product of two banded matrices. Which diagonals meet is known beforehand, so nothing is searched or sorted.
#include <fmt/format.h>

#include <map>

#include "cuda/sparse/column_counts.hpp"
#include "cuda/sparse/layout.hpp"
#include "cuda/sparse/products.hpp"

namespace gpumex::cuda {
namespace {

// With the counts, both factors' diagonals stay within 1 GiB.
constexpr std::size_t most_bytes_per_factor = 384 << 20;
// A tile of this size leaves room for several blocks on a multiprocessor.
constexpr i64 usual_tile_bytes = 16 << 10;
constexpr int min_tile_columns = 32;

using Meetings = std::map<i64, std::vector<DiagonalPair>>;

// For each diagonal of the product, its pairs by rising k.
Meetings meetings_of(const Banded& a, const Banded& b) {
  Meetings meetings;
  for (int in_b = 0; in_b < b.count; ++in_b) {
    for (int in_a = 0; in_a < a.count; ++in_a) {
      const i64 shift = i64{a.shifts[in_a]} + b.shifts[in_b];
      if (shift > -b.columns && shift < a.rows)
        meetings[shift].push_back({in_a * a.pitch + b.shifts[in_b], in_b * b.pitch});
    }
  }
  return meetings;
}

i64 tile_bytes(i64 diagonals, i64 columns, Type type) {
  return static_cast<i64>(columns * sizeof(int) + diagonals * (columns + 1) * size_of(type));
}

class BandedProduct final : public SparseProduct {
 public:
  BandedProduct(SparseKernels& kernels, const SparseParts& a, const SparseParts& b, const Meetings& meetings)
      : kernels_(kernels),
        a_(layout_of(a)),
        b_(layout_of(b)),
        type_(common_type(a.type, b.type)),
        types_(factor_types(a.type, b.type, type_)),
        diagonal_count_(static_cast<int>(meetings.size())),
        counts_(kernels, b.columns) {
    std::vector<ResultDiagonal> diagonals;
    std::vector<DiagonalPair> pairs;
    for (const auto& [shift, meeting] : meetings) {
      diagonals.push_back({static_cast<i32>(shift), static_cast<i32>(pairs.size())});
      pairs.insert(pairs.end(), meeting.begin(), meeting.end());
    }
    diagonals.push_back({0, static_cast<i32>(pairs.size())});
    diagonals_ = uploaded(diagonals);
    pairs_ = uploaded(pairs);
    launch(false, {{}, nullptr, nullptr, a.rows, b.columns, 0});
    nonzeros_ = static_cast<i64>(counts_.add_up(nullptr).entries);
  }

  i64 nonzeros() const override { return nonzeros_; }

  void compute(const SparseParts* result) override {
    if (result == nullptr) return;
    counts_.write_offsets(compressed(*result).offsets);
    launch(true, compressed(*result));
  }

 private:
  template <class T>
  Buffer uploaded(const std::vector<T>& elements) const {
    Buffer buffer = kernels_.queue.scratch(elements.size() * sizeof(T));
    kernels_.queue.backend().upload(buffer, elements.data());
    return buffer;
  }

  void launch(bool stores, const Compressed& result) {
    int tile = block_threads;
    while (tile > min_tile_columns && tile_bytes(diagonal_count_, tile, type_) > usual_tile_bytes) tile /= 2;

    const int store_width = stores && diagonal_count_ <= 16 ? 16 : 32;
    kernels_.run({"sparse_banded", fmt::format("multiply_diagonals<{}, {}, {}>", types_, stores, store_width)},
                 {divide_up(result.columns, tile), 1, block_threads,
                  static_cast<int>(tile_bytes(stores ? diagonal_count_ : 0, tile, type_))},
                 BandedProductArguments{a_->banded.values, b_->banded.values, a_->banded.count * a_->banded.pitch,
                                        static_cast<const ResultDiagonal*>(diagonals_.data()),
                                        static_cast<const DiagonalPair*>(pairs_.data()), diagonal_count_, tile,
                                        counts_.counts(), result});
  }

  SparseKernels& kernels_;
  std::shared_ptr<Layout> a_, b_;
  Type type_;
  std::string types_;
  int diagonal_count_;
  ColumnCounts counts_;
  Buffer diagonals_, pairs_;
  i64 nonzeros_ = 0;
};

}  // namespace

std::unique_ptr<SparseProduct> start_banded_product(SparseKernels& kernels, const SparseParts& a,
                                                    const SparseParts& b) {
  if (!make_banded(kernels, b, most_bytes_per_factor) || !make_banded(kernels, a, most_bytes_per_factor))
    return nullptr;
  const Meetings meetings = meetings_of(layout_of(a)->banded, layout_of(b)->banded);
  const i64 least_bytes = tile_bytes(std::ssize(meetings), min_tile_columns, common_type(a.type, b.type));
  if (meetings.empty() || least_bytes > kernels.shared_per_block) return nullptr;
  return std::make_unique<BandedProduct>(kernels, a, b, meetings);
}

}  // namespace gpumex::cuda
