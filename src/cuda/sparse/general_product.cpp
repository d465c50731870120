// Any product of two sparse matrices: each column is counted, then multiplied, by a method that suits its size. All
// sums stay in shared memory, so the scratch is 9 bytes for each column however many terms there are.
#include <fmt/format.h>

#include "cuda/sparse/column_counts.hpp"
#include "cuda/sparse/method.hpp"
#include "cuda/sparse/products.hpp"

namespace gpumex::cuda {
namespace {

// Slabs are multiplied twice, so fewer would gain nothing.
constexpr i64 min_slabs = 3;

// Columns that are neighbours in the list and share a kernel.
struct Batch {
  Method method;
  const i32* list;
  i64 count;
  i64 slabs = 1;
};

class GeneralProduct final : public SparseProduct {
 public:
  GeneralProduct(SparseKernels& kernels, const SparseParts& a, const SparseParts& b)
      : kernels_(kernels),
        methods_(kernels, a, b),
        a_(compressed(a)),
        b_(compressed(b)),
        counts_(kernels, b.columns),
        classes_(kernels.queue.scratch(b.columns)),
        list_(kernels.queue.scratch(b.columns * sizeof(i32))) {
    launch(batched(classify(), &Methods::for_counting), &Methods::counting_kernel, {});
    const Tally tally = counts_.add_up(static_cast<u8*>(classes_.data()));
    nonzeros_ = static_cast<i64>(tally.entries);
    batches_ = batched(tally, &Methods::for_multiplying);
    i64 slabs = 0;
    for (const Batch& batch : batches_) slabs = std::max(slabs, batch.slabs > 1 ? batch.count * batch.slabs : 0);
    slab_counts_ = kernels.queue.scratch(slabs * sizeof(i32));
  }

  i64 nonzeros() const override { return nonzeros_; }

  void compute(const SparseParts* result) override {
    if (result != nullptr) counts_.write_offsets(compressed(*result).offsets);
    launch(batches_, &Methods::multiplying_kernel, result != nullptr ? compressed(*result) : Compressed{});
    if (!exact_ && counts_.read_tally().cancelled > 0) nonzeros_ = static_cast<i64>(counts_.add_up(nullptr).entries);
    exact_ = true;
  }

 private:
  ClassArguments class_arguments() const {
    return {
        a_, b_, static_cast<u8*>(classes_.data()), counts_.counts(), static_cast<i32*>(list_.data()), counts_.tally()};
  }

  Tally classify() {
    counts_.clear_tally();
    kernels_.run({"sparse_classes", "classify_by_terms"},
                 {std::min(divide_up(b_.columns * class_lanes, block_threads), 8 * kernels_.multiprocessors)},
                 class_arguments());
    return counts_.read_tally();
  }

  // A class with less than a wave of columns joins the one above, which saves a launch and a compilation.
  std::vector<Batch> batched(const Tally& tally, Method (Methods::*method_for)(int) const) {
    std::vector<Batch> batches;
    const i32* list = static_cast<const i32*>(list_.data());
    for (int size_class = size_classes - 1; size_class > 0; --size_class) {
      const i64 count = tally.columns[size_class];
      if (count == 0) continue;
      const Method method = (methods_.*method_for)(size_class);
      if (batches.empty() || batches.back().slabs > 1) {
        // A few huge columns would leave the device idle, and each would be walked once for every part of it.
        const i64 slabs = std::min(method.most_slabs, methods_.wave(method) / count);
        batches.push_back({method, list, 0, slabs >= min_slabs ? slabs : 1});
      } else if (!method.same_kernel(batches.back().method) && count > methods_.wave(batches.back().method)) {
        batches.push_back({method, list, 0});
      }
      batches.back().count += count;
      list += count;
    }
    if (batches.size() == 1 && batches[0].method.words == 0 && batches[0].count > b_.columns * 3 / 4)
      return {{batches[0].method, nullptr, b_.columns}};
    kernels_.run({"sparse_classes", "list_by_class"}, {divide_up(b_.columns, scan_threads), 1, scan_threads},
                 class_arguments());
    return batches;
  }

  void launch(const std::vector<Batch>& batches, KernelName (Methods::*kernel_of)(const Method&) const,
              const Compressed& result) {
    for (const Batch& batch : batches) {
      const Method& method = batch.method;
      const auto run = [&](bool surveys, bool independent) {
        Grid grid = methods_.grid(method, batch.count);
        grid.y = batch.slabs;
        kernels_.run((methods_.*kernel_of)(method), grid,
                     ColumnArguments{a_, b_, surveys ? Compressed{} : result, batch.list, static_cast<u32>(batch.count),
                                     counts_.counts(), counts_.tally(), static_cast<u32>(method.group_bytes / 16),
                                     method.capacity, method.words, static_cast<i32*>(slab_counts_.data()), surveys},
                     independent);
      };
      // A slab's place in its column depends on how many entries those before it keep.
      const bool needs_survey = batch.slabs > 1 && kernel_of == &Methods::multiplying_kernel;
      if (needs_survey) run(true, false);
      run(false, !needs_survey && &batch != batches.data());
    }
  }

  SparseKernels& kernels_;
  Methods methods_;
  Compressed a_, b_;
  ColumnCounts counts_;
  Buffer classes_, list_, slab_counts_;
  std::vector<Batch> batches_;
  i64 nonzeros_ = 0;
  bool exact_ = false;
};

}  // namespace

std::unique_ptr<SparseProduct> start_general_product(SparseKernels& kernels, const SparseParts& a,
                                                     const SparseParts& b) {
  return std::make_unique<GeneralProduct>(kernels, a, b);
}

}  // namespace gpumex::cuda
