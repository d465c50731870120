// Finding a column's rows in a bitmap in shared memory, one window of rows at a time. A whole block takes each column.
#pragma once

#include "cuda/kernels/sparse_terms.cuh"

namespace gpumex::cuda {

// The first row from `low` that has a term, or the number of rows.
template <class Column>
__device__ i64 next_row(const Column& terms, i64 low) {
  __shared__ u32 least;
  const Compressed& a = terms.arguments.a;
  if (threadIdx.x == 0) least = static_cast<u32>(a.rows);
  __syncthreads();
  for (u32 entry = threadIdx.x; entry < terms.length; entry += blockDim.x) {
    auto from = decltype(+*terms.ends){}, to = from;
    terms.find(entry, low, a.rows, from, to);
    if (from < to) atomicMin(&least, static_cast<u32>(a.indices[from]));
  }
  __syncthreads();
  const u32 row = least;
  __syncthreads();
  return row;
}

// Calls `use(low, high)` for each window of the block's slab that has terms, with a bit set for each of their rows. The
// column must have terms.
template <class Column, class Use>
__device__ void each_window(const Column& terms, u64* bitmap, const Use& use) {
  const i64 rows = terms.arguments.a.rows, window = i64{terms.arguments.words} * 64;
  const i64 slab = (static_cast<u32>(rows) + gridDim.y - 1) / gridDim.y, end = lesser(slab * (blockIdx.y + 1), rows);
  for (i64 low = slab * blockIdx.y; low < end; low += window) {
    if (slab > window) low = next_row(terms, low);
    if (low >= end) break;
    const i64 high = lesser(low + window, end);
    for (u32 word = threadIdx.x; word < terms.arguments.words; word += blockDim.x) bitmap[word] = 0;
    terms.each_row(low, high, [&](i32 row) {
      const u32 bit = row - static_cast<i32>(low);
      atomicOr(reinterpret_cast<u32*>(bitmap) + bit / 32, 1U << bit % 32);
    });
    use(low, high);
  }
}

template <int width, int unroll, class Position>
__device__ void count_by_bitmap(const ColumnArguments& arguments) {
  Assignment<width> own(arguments);
  const Terms<width, unroll, Position> terms(arguments, own);
  u64* bitmap = own.shared.template take<u64>(arguments.words);
  int count = 0;
  each_window(terms, bitmap, [&](i64, i64) {
    for (u32 word = threadIdx.x; word < arguments.words; word += width) count += __popcll(bitmap[word]);
  });
  count = Group<width>::sum(count);
  if (threadIdx.x == 0) atomicAdd(arguments.counts + terms.column, count);
}

}  // namespace gpumex::cuda
