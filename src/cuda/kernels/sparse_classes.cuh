// Sorting the columns of a product into classes by size, and turning their counts into offsets.
#pragma once

#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/kernels/sparse_group.cuh"

namespace gpumex::cuda {

__device__ inline int class_of(i64 size) {
  return size <= 2 ? static_cast<int>(size > 0) : lesser(64 - __clzll(size - 1), size_classes - 1);
}

// Counts a block's columns in each class.
struct Census {
  u32* counts;

  __device__ Census() {
    __shared__ u32 storage[size_classes];
    counts = storage;
    if (threadIdx.x < size_classes) counts[threadIdx.x] = 0;
    __syncthreads();
  }

  __device__ u32 add(int size_class) const { return atomicAdd(counts + size_class, 1U); }

  // Leaves in `counts` what `totals` held before.
  __device__ void merge_into(u32* totals) const {
    __syncthreads();
    if (threadIdx.x < size_classes && counts[threadIdx.x] != 0)
      counts[threadIdx.x] = atomicAdd(totals + threadIdx.x, counts[threadIdx.x]);
    __syncthreads();
  }
};

// This lane's part of the terms of b's entries from `begin` to `end`.
template <int width>
__device__ i64 terms_of(const ClassArguments& arguments, i64 begin, i64 end) {
  i64 terms = 0;
#pragma unroll 4
  for (i64 entry = begin + Group<width>::lane(); entry < end; entry += width) {
    const i64 k = arguments.b.indices[entry];
    terms += arguments.a.offsets[k + 1] - arguments.a.offsets[k];
  }
  return terms;
}

// A column's size is its number of terms. A few lanes take each short column, and then their warp takes the long ones.
__device__ inline void classify_by_terms(const ClassArguments& arguments) {
  using Threads = Group<class_lanes>;
  constexpr int per_warp = 32 / class_lanes;
  const Compressed& b = arguments.b;
  const Census census;
  for (i64 column = Threads::in_grid(Threads::in_block()); column / per_warp * per_warp < b.columns;
       column += gridDim.x * (blockDim.x / class_lanes)) {
    const i64 begin = b.offsets[lesser(column, b.columns)], end = b.offsets[lesser(column + 1, b.columns)];
    const bool is_long = end - begin > 8 * class_lanes;
    i64 terms = terms_of<class_lanes>(arguments, begin, is_long ? begin : end);
    for (u32 owners = __ballot_sync(whole_warp, is_long && Threads::lane() == 0); owners != 0; owners &= owners - 1) {
      const int owner = __ffs(owners) - 1;
      const i64 all = Group<32>::sum(
          terms_of<32>(arguments, __shfl_sync(whole_warp, begin, owner), __shfl_sync(whole_warp, end, owner)));
      if (Group<32>::lane() == owner) terms = all;
    }
    const int size_class = class_of(Threads::sum(terms));
    if (Threads::lane() != 0 || column >= b.columns) continue;
    arguments.classes[column] = size_class;
    arguments.counts[column] = 0;
    census.add(size_class);
  }
  census.merge_into(arguments.tally->columns);
}

// Lists the columns by falling class, so that the longest start first.
__device__ inline void list_by_class(const ClassArguments& arguments) {
  __shared__ u32 starts[size_classes];
  if (threadIdx.x < size_classes) {
    const int size_class = size_classes - 1 - threadIdx.x;
    const u32 own = arguments.tally->columns[size_class];
    u32 total;
    starts[size_class] = Group<size_classes>::running_sum(own, total) - own;
  }
  const Census census;
  const i64 column = i64{blockIdx.x} * blockDim.x + threadIdx.x;
  const int size_class = column < arguments.b.columns ? arguments.classes[column] : 0;
  const u32 rank = size_class > 0 ? census.add(size_class) : 0;
  census.merge_into(arguments.tally->listed);
  if (size_class > 0) arguments.list[starts[size_class] + census.counts[size_class] + rank] = static_cast<i32>(column);
}

// For multiplying, a column's size is its number of entries. But one with very many terms for each gets a whole block.
__device__ inline void sum_counts(const ScanArguments& arguments) {
  constexpr int terms_class_for_block = 14, first_block_class = 10;
  const Census census;
  const i64 first = blockIdx.x * arguments.span, last = lesser(first + arguments.span, arguments.columns);
  i64 sum = 0;
  for (i64 column = first + threadIdx.x; column < last; column += scan_threads) {
    const i32 count = arguments.counts[column];
    sum += count;
    if (arguments.classes == nullptr) continue;
    const bool laborious = arguments.classes[column] >= terms_class_for_block;
    const int size_class = greater_of(class_of(count), laborious ? first_block_class : 0);
    arguments.classes[column] = size_class;
    census.add(size_class);
  }
  census.merge_into(arguments.tally->columns);
  sum = Group<scan_threads>::sum(sum);
  if (threadIdx.x != 0) return;
  arguments.block_sums[blockIdx.x] = sum;
  atomicAdd(&arguments.tally->entries, static_cast<unsigned long long>(sum));
}

// There are at most scan_threads blocks.
__device__ inline void write_offsets(const ScanArguments& arguments) {
  using Threads = Group<scan_threads>;
  i64 before = Threads::sum(threadIdx.x < blockIdx.x ? arguments.block_sums[threadIdx.x] : 0);
  const i64 first = blockIdx.x * arguments.span, last = lesser(first + arguments.span, arguments.columns);
  if (first + threadIdx.x == 0) arguments.offsets.set(0, 0);
  for (i64 column = first + threadIdx.x; column - threadIdx.x < last; column += scan_threads) {
    i64 total;
    const i64 end = before + Threads::running_sum<i64>(column < last ? arguments.counts[column] : 0, total);
    if (column < last) arguments.offsets.set(column + 1, end);
    before += total;
  }
}

}  // namespace gpumex::cuda
