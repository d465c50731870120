// Radix selection. Each pass counts the next digit of the keys that start as a wanted one does, and picks that digit.
#pragma once

#include "cuda/kernels/order/sweep.cuh"
#include "scalar/order.hpp"

namespace gpumex::cuda {

// The sum of `own` over the threads before this one.
__device__ inline u32 sum_before(u32 own) {
  __shared__ u32 warp_sums[block_warps];
  const int in_warp = threadIdx.x % warp_lanes, warp = threadIdx.x / warp_lanes;
  u32 sum = own;
  for (int distance = 1; distance < warp_lanes; distance *= 2) {
    const u32 lower = __shfl_up_sync(~0U, sum, distance);
    if (in_warp >= distance) sum += lower;
  }
  __syncthreads();
  if (in_warp == warp_lanes - 1) warp_sums[warp] = sum;
  __syncthreads();
  for (int w = 0; w < warp; ++w) sum += warp_sums[w];
  return sum - own;
}

template <class T, int ranks>
class Selection {
 public:
  __device__ explicit Selection(const SelectArguments& arguments)
      : arguments_(arguments), column_(blockIdx.x / arguments.slices), states_(arguments.states + column_ * ranks) {
    __shared__ u32 counts[ranks * bins];
    counts_ = counts;
  }

  // A block that has a column to itself settles every digit in one launch.
  __device__ void run() {
    for (u32 high_bit = arguments_.high_bit; high_bit > 0; high_bit -= min(high_bit, select_bits)) {
      const u32 low_bit = high_bit - min(high_bit, select_bits);
      count_digits(low_bit, high_bit);
      if (arguments_.slices > 1 && !merge_counts()) return;
      pick_digits(low_bit);
      if (arguments_.slices > 1) return;
      __syncthreads();
    }
  }

 private:
  using Key = scalar::SortKey<T>;
  static constexpr int bins = 1 << select_bits, each = bins / block_threads;

  // Ranks with the same prefix share the counts of the first of them.
  __device__ int first_with(Key prefix) const {
    int first = -1;
#pragma unroll
    for (int r = ranks - 1; r >= 0; --r) first = prefixes_[r] == prefix ? r : first;
    return first;
  }

  __device__ void count_digits(u32 low_bit, u32 high_bit) {
    const Key settled = Key(~Key(1) << (high_bit - 1));
#pragma unroll
    for (int r = 0; r < ranks; ++r) prefixes_[r] = Key(states_[r].prefix);
    for (int bin = threadIdx.x; bin < ranks * bins; bin += block_threads) counts_[bin] = 0;
    __syncthreads();
    sweep<8>(static_cast<const T*>(arguments_.x) + column_ * arguments_.length, arguments_.length,
             blockIdx.x % arguments_.slices, arguments_.slices, [&](T value, i64) {
               const Key key = scalar::sort_key(value);
               const int r = first_with(key & settled);
               if (r >= 0) atomicAdd(&counts_[r * bins + u32((key & ~settled) >> low_bit)], 1);
             });
    __syncthreads();
  }

  // True for the column's last block to arrive, which then has the counts of all, and leaves zeros for the next pass.
  __device__ bool merge_counts() {
    u32* totals = arguments_.totals + column_ * ranks * bins + threadIdx.x;
    u32* own = counts_ + threadIdx.x;
#pragma unroll
    for (int bin = 0; bin < ranks * bins; bin += block_threads) {
      if (own[bin] != 0) atomicAdd(&totals[bin], own[bin]);
    }
    __threadfence();
    __syncthreads();
    const u32 last = arguments_.slices - 1;
    if (!__syncthreads_or(threadIdx.x == 0 && atomicInc(&states_[0].arrivals, last) == last)) return false;
    __threadfence();
#pragma unroll
    for (int bin = 0; bin < ranks * bins; bin += block_threads) own[bin] = __ldcg(&totals[bin]);
#pragma unroll
    for (int bin = 0; bin < ranks * bins; bin += block_threads) totals[bin] = 0;
    __syncthreads();
    return true;
  }

  __device__ void pick_digits(u32 low_bit) {
    u32 wanted[ranks];
#pragma unroll
    for (int r = 0; r < ranks; ++r) wanted[r] = u32(arguments_.ranks[column_ * ranks + r]) - states_[r].below;
#pragma unroll
    for (int r = 0; r < ranks; ++r) {
      const u32* own = counts_ + first_with(prefixes_[r]) * bins + threadIdx.x * each;
      u32 total = 0;
      // Each thread starts elsewhere, to spread the banks.
      for (int k = 0; k < each; ++k) total += own[(k + threadIdx.x * each / warp_lanes) % each];
      u32 below = sum_before(total);
      if (wanted[r] < below || wanted[r] >= below + total) continue;
      int k = 0;
      while (below + own[k] <= wanted[r]) below += own[k++];
      const Key prefix = prefixes_[r] | Key(threadIdx.x * each + k) << low_bit;
      states_[r].prefix = prefix;
      states_[r].below += below;
      if (low_bit == 0) static_cast<T*>(arguments_.result)[column_ * ranks + r] = scalar::from_sort_key<T>(prefix);
    }
  }

  const SelectArguments& arguments_;
  i64 column_;
  SelectState* states_;
  u32* counts_;
  Key prefixes_[ranks];
};

template <class T, int ranks>
__device__ inline void select(const SelectArguments& arguments) {
  Selection<T, ranks>(arguments).run();
}

}  // namespace gpumex::cuda
