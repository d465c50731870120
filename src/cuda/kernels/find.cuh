// Listing a mask's true elements: one kernel counts them in each chunk, and the next writes each chunk's offsets.
#pragma once

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "cuda/kernels/access.cuh"
#include "scalar/places.hpp"

namespace gpumex::cuda {

inline constexpr int flags_per_thread = find_chunk / block_threads;

// This thread's flags, one bit each.
__device__ inline u32 read_flags(const u8* mask, i64 length) {
  const i64 first = i64{blockIdx.x} * find_chunk + threadIdx.x * flags_per_thread;
  if (first >= length) return 0;
  const auto flags = load_pack<flags_per_thread>(mask + first);
  u32 bits = 0;
#pragma unroll
  for (int i = 0; i < flags_per_thread; ++i) bits |= static_cast<u32>(flags.at[i] != 0) << i;
  return length - first < flags_per_thread ? bits & ((1U << (length - first)) - 1) : bits;
}

extern "C" __global__ void __launch_bounds__(block_threads) count_true_1(const u8* mask, i64 length, i64* counts) {
  using Reduce = cub::BlockReduce<int, block_threads>;
  __shared__ Reduce::TempStorage storage;
  const int count = Reduce(storage).Sum(__popc(read_flags(mask, length)));
  if (threadIdx.x == 0) counts[blockIdx.x] = count;
}

extern "C" __global__ void __launch_bounds__(block_threads)
    list_true_1(const u8* mask, i64 length, const i64* starts, Numbering numbering, void* places) {
  using Scan = cub::BlockScan<int, block_threads>;
  __shared__ Scan::TempStorage storage;
  // Listed in shared memory first, so that the block's writes are contiguous.
  __shared__ u16 found[find_chunk];
  u32 bits = read_flags(mask, length);
  int at = 0, count = 0;
  Scan(storage).ExclusiveSum(__popc(bits), at, count);
  for (; bits != 0; bits &= bits - 1) found[at++] = threadIdx.x * flags_per_thread + __ffs(bits) - 1;
  __syncthreads();
  const i64 start = starts[blockIdx.x];
  for (int i = threadIdx.x; i < count; i += block_threads)
    store_place(numbering, places, start + i, i64{blockIdx.x} * find_chunk + found[i]);
}

}  // namespace gpumex::cuda
