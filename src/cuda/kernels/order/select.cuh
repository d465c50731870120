// Radix selection. Each pass counts the next digit of the keys that start as a wanted one does, and the last block of a
// column to finish picks that digit.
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
__device__ inline void select_digit(const SelectArguments& arguments) {
  using Key = scalar::SortKey<T>;
  constexpr int bins = 1 << select_bits, each = bins / block_threads;
  __shared__ u32 counts[ranks][bins];
  const i64 column = blockIdx.x / arguments.slices;
  SelectState* states = arguments.states + column * ranks;
  const Key settled = Key(~Key(1) << (arguments.high_bit - 1));
  Key prefixes[ranks];
#pragma unroll
  for (int r = 0; r < ranks; ++r) {
    prefixes[r] = Key(states[r].prefix);
    for (int bin = threadIdx.x; bin < bins; bin += block_threads) counts[r][bin] = 0;
  }
  __syncthreads();

  // Ranks with the same prefix share the counts of the first of them.
  const auto first_with = [&](Key prefix) {
    int first = -1;
#pragma unroll
    for (int r = ranks - 1; r >= 0; --r) first = prefixes[r] == prefix ? r : first;
    return first;
  };
  sweep<8>(static_cast<const T*>(arguments.x) + column * arguments.length, arguments.length,
           blockIdx.x % arguments.slices, arguments.slices, [&](T value, i64) {
             const Key key = scalar::sort_key(value);
             const int r = first_with(key & settled);
             if (r >= 0) atomicAdd(&counts[r][u32((key & ~settled) >> arguments.low_bit)], 1);
           });
  __syncthreads();
  for (int r = 0; r < ranks; ++r) {
    for (int bin = threadIdx.x; bin < bins; bin += block_threads) {
      if (counts[r][bin] != 0) atomicAdd(&states[r].counts[bin], counts[r][bin]);
    }
  }
  __threadfence();
  __syncthreads();
  // This increment wraps to zero for the next pass.
  const u32 last = arguments.slices - 1;
  if (!__syncthreads_or(threadIdx.x == 0 && atomicInc(&states[0].arrivals, last) == last)) return;
  __threadfence();

  u32 wanted[ranks];
#pragma unroll
  for (int r = 0; r < ranks; ++r) {
    wanted[r] = u32(arguments.ranks[column * ranks + r]) - states[r].below;
#pragma unroll
    for (int k = 0; k < each; ++k) {
      const int bin = threadIdx.x + k * block_threads;
      counts[r][bin] = atomicExch(&states[r].counts[bin], 0);
    }
  }
  __syncthreads();
#pragma unroll
  for (int r = 0; r < ranks; ++r) {
    const u32* own = &counts[first_with(prefixes[r])][threadIdx.x * each];
    u32 total = 0;
    for (int k = 0; k < each; ++k) total += own[k];
    u32 below = sum_before(total);
    if (wanted[r] < below || wanted[r] >= below + total) continue;
    int k = 0;
    while (below + own[k] <= wanted[r]) below += own[k++];
    const Key prefix = prefixes[r] | Key(threadIdx.x * each + k) << arguments.low_bit;
    states[r].prefix = prefix;
    states[r].below += below;
    if (arguments.low_bit == 0)
      static_cast<T*>(arguments.result)[column * ranks + r] = scalar::from_sort_key<T>(prefix);
  }
}

}  // namespace gpumex::cuda
