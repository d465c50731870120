// Searches in a sorted table, and the histograms that count their answers.
#pragma once

#include "cuda/kernels/order/sweep.cuh"
#include "scalar/order.hpp"

namespace gpumex::cuda {

// The whole block makes one together. It keeps evenly spaced entries in shared memory: all, if the table is short.
template <class T>
class Table {
 public:
  __device__ explicit Table(const SearchArguments& arguments)
      : entries_(static_cast<const T*>(arguments.table)),
        length_(arguments.entries),
        stride_((length_ + max_pivots - 1) / max_pivots),
        pivot_count_(int(length_ / stride_)),
        first_(entries_[0]),
        last_(entries_[length_ - 1]),
        scale_(f64(length_ - 1) / (f64(last_) - f64(first_))) {
    __shared__ T pivots[max_pivots];
    bool even = true;
    for (int i = threadIdx.x; i < pivot_count_; i += block_threads) {
      const i64 at = (i + 1) * stride_ - 1;
      pivots[i] = entries_[at];
      even &= fabs(place_if_even(pivots[i]) - f64(at)) < 0.5;
    }
    pivots_ = pivots;
    even_ = __syncthreads_and(even);
  }

  __device__ const T* entries() const { return stride_ == 1 ? pivots_ : entries_; }
  __device__ T last() const { return last_; }

  __device__ i64 count_reached(T value) const {
    const bool descending = first_ > last_;
    // Most tables of edges and grid points are evenly spaced.
    const f64 guess = place_if_even(value);
    if (even_ && guess >= 0 && guess < f64(length_ - 1)) {
      const T* pair = entries() + i64(guess);
      if (scalar::is_reached(pair[0], value, descending) && !scalar::is_reached(pair[1], value, descending))
        return i64(guess) + 1;
    }
    const i64 passed = scalar::count_reached(pivots_, pivot_count_, value, descending) * stride_;
    return passed +
           scalar::count_reached(entries_ + passed, int(min(stride_ - 1, length_ - passed)), value, descending);
  }

 private:
  __device__ f64 place_if_even(T value) const { return (f64(value) - f64(first_)) * scale_; }

  static constexpr int max_pivots = 2048;
  const T* entries_;
  const T* pivots_;
  i64 length_, stride_;
  int pivot_count_;
  T first_, last_;
  f64 scale_;
  bool even_;
};

template <class T>
__device__ inline void search(const SearchArguments& arguments) {
  const Table<T> table(arguments);
  sweep<4>(static_cast<const T*>(arguments.values), arguments.length * arguments.columns, blockIdx.x, gridDim.x,
           [&](T value, i64 at) {
             store_answer(arguments.answer, arguments.result, at, table.entries(), table.count_reached(value), value);
           });
}

template <class T>
__device__ inline void histogram(const SearchArguments& arguments) {
  __shared__ u32 counts[shared_bins];
  const T* x = static_cast<const T*>(arguments.values);
  f64* totals = static_cast<f64*>(arguments.result);
  const i64 bins = arguments.entries, length = arguments.length;
  for (int bin = threadIdx.x; bin < min(bins, i64{shared_bins}); bin += block_threads) counts[bin] = 0;
  const Table<T> table(arguments);
  const auto bin_of = [&](T value) {
    const i64 count = table.count_reached(value);
    return scalar::is_binned(value, count, bins, table.last()) ? count - 1 : -1;
  };

  if (arguments.slices == 0) {
    sweep<4>(x, length * arguments.columns, blockIdx.x, gridDim.x, [&](T value, i64 at) {
      if (const i64 bin = bin_of(value); bin >= 0) atomicAdd(&totals[at / length * bins + bin], 1.0);
    });
    return;
  }
  const i64 column = blockIdx.x / arguments.slices;
  sweep<4>(x + column * length, length, blockIdx.x % arguments.slices, arguments.slices, [&](T value, i64) {
    if (const i64 bin = bin_of(value); bin >= 0) atomicAdd(&counts[bin], 1);
  });
  __syncthreads();
  for (int bin = threadIdx.x; bin < bins; bin += block_threads) {
    if (counts[bin] != 0) atomicAdd(&totals[column * bins + bin], f64(counts[bin]));
  }
}

}  // namespace gpumex::cuda
