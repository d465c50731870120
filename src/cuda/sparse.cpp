#include "base/sparse.hpp"

#include <fmt/format.h>

#include <bit>

#include "base/arithmetic.hpp"
#include "cuda/families.hpp"
#include "cuda/sparse/layout.hpp"
#include "cuda/sparse/products.hpp"

namespace gpumex::cuda {
namespace {

// Each pass reads all subscripts again, so more would cost more than missing the cache does.
constexpr i64 most_bin_passes = 10;
// Blocks that read the same values, each for a part of the bins. A third is measurably slower.
constexpr i64 most_bin_parts = 2;
// Then each lane of a warp has its own.
constexpr i64 most_bin_copies = 32;

class CudaSparse final : public Sparse {
 public:
  explicit CudaSparse(Queue& queue) : kernels_(queue) {}

  std::unique_ptr<SparseProduct> start_product(const SparseParts& a, const SparseParts& b) override {
    auto product = start_banded_product(kernels_, a, b);
    return product ? std::move(product) : start_general_product(kernels_, a, b);
  }

  bool tune(const SparseParts& matrix) override { return !make_banded(kernels_, matrix, ~std::size_t{0}); }

  void multiply(const DenseProduct& product, Buffer& y) override { cuda::multiply(kernels_, product, y); }

  bool fill_bins(const Binning& binning, Buffer& result) override {
    const i64 bins = static_cast<i64>(result.bytes() / sizeof(f64));
    const i64 passes = bin_passes(binning.count, bins);
    const i64 chunks = divide_up(binning.count, i64{bin_threads} * bin_unroll);
    // Shared memory pays if it takes a fair part of the bins, and each gets several values.
    const i64 room = std::min<i64>(kernels_.shared_per_block / sizeof(f64),
                                   binning.count / std::min(chunks, kernels_.multiprocessors) / 2);
    const bool caches = passes == 1 && bins <= 8 * room;
    const i64 parts = caches ? std::min<i64>(divide_up(bins, room), most_bin_parts) : 1;
    const i64 span = divide_up(bins, passes * parts), shared_bins = caches ? std::min(span, room) : 0;
    const i64 copies = std::clamp<i64>(static_cast<i64>(std::bit_floor<u64>(room / span)), 1, most_bin_copies);
    const Grid grid{parts * std::min(chunks, std::max<i64>(kernels_.multiprocessors / parts, 1)), 1, bin_threads,
                    static_cast<int>(shared_bins * copies * sizeof(f64))};

    const Buffer invalid = kernels_.queue.scratch(sizeof(u32));
    kernels_.fill(invalid, 0);
    kernels_.fill(result, binning.reducer == Reducer::Sum ? 0 : ~0U);
    const KernelName kernel{
        "accumulate_bins",
        fmt::format("fill_bins<{}Bins, {}, {}, {}, {}>", reducer_name(binning.reducer), bins >> 31 == 0 ? "i32" : "i64",
                    type_name(binning.subscript_type), type_name(binning.value_type), passes > 1)};
    for (i64 pass = 0; pass < passes; ++pass) {
      kernels_.run(
          kernel, grid,
          BinArguments{binning.subscripts, binning.values, binning.count, binning.value_step, bins, pass * span, span,
                       static_cast<u32>(parts), static_cast<u32>(shared_bins), static_cast<u32>(copies),
                       static_cast<f64*>(result.data()), static_cast<u32*>(invalid.data())});
    }
    u32 any_invalid = 0;
    kernels_.queue.backend().download(&any_invalid, invalid);
    return any_invalid == 0;
  }

  void reduce_runs(Reducer reducer, Type type, const Buffer& values, const Buffer& starts, Buffer& result) override {
    const i64 runs = static_cast<i64>(starts.bytes() / sizeof(i64));
    kernels_.run(
        {"accumulate_runs", fmt::format("reduce_runs<scalar::{0}<{1}>, {1}>", reducer_name(reducer), type_name(type))},
        {divide_up(runs, block_threads), 1, block_threads, block_threads * reducer_bytes},
        RunArguments{values.data(), static_cast<const i64*>(starts.data()),
                     static_cast<i64>(values.bytes() / size_of(type)), runs, result.data()});
  }

 private:
  // Atomics that miss the cache are several times slower, so many values are taken in passes over ranges of bins.
  i64 bin_passes(i64 count, i64 bins) const {
    const i64 passes = divide_up(bins * static_cast<i64>(sizeof(f64)), kernels_.cache_bytes / 2);
    return count >= bins / 2 && passes <= most_bin_passes ? passes : 1;
  }

  SparseKernels kernels_;
};

}  // namespace

std::shared_ptr<Sparse> make_sparse(Queue& queue) { return std::make_shared<CudaSparse>(queue); }

}  // namespace gpumex::cuda
