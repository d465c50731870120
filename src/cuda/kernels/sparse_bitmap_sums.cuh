// A long column of a product. A row's rank in the bitmap is its place in the result, so nothing needs sorting.
#pragma once

#include "cuda/kernels/sparse_bitmap.cuh"
#include "cuda/kernels/sparse_sums.cuh"

namespace gpumex::cuda {

// ranks[w] becomes the number of bits before word w, up to and including w = words.
template <int width>
__device__ void rank_words(const u64* bitmap, u32 words, u32* ranks) {
  const u32 share = ((words + width - 1) / width) | 1;  // odd, to spread the threads over the banks
  const u32 first = lesser(threadIdx.x * share, words), last = lesser(first + share, words);
  u32 own = 0, total;
  for (u32 word = first; word < last; ++word) own += __popcll(bitmap[word]);
  u32 rank = Group<width>::running_sum(own, total) - own;
  for (u32 word = first; word < last; ++word) {
    ranks[word] = rank;
    rank += __popcll(bitmap[word]);
  }
  if (threadIdx.x == 0) ranks[words] = total;
  __syncthreads();
}

// The end of the longest stretch of words from `first` that has at most `capacity` bits.
__device__ inline u32 end_of_stretch(const u32* ranks, u32 first, u32 words, u32 capacity) {
  const u32 limit = ranks[first] + capacity;
  if (ranks[words] <= limit) return words;
  while (first + 1 < words) {
    const u32 middle = (first + words) / 2;
    (ranks[middle] <= limit ? first : words) = middle;
  }
  return first;
}

template <int width, int unroll, class Position, class A, class B, class C>
__device__ void multiply_by_bitmap(const ColumnArguments& arguments) {
  Assignment<width> own(arguments);
  Sums<width, unroll, Position, A, B, C> column(arguments, own, arguments.capacity);
  i32* rows = own.shared.template take<i32>(arguments.capacity);
  u64* bitmap = own.shared.template take<u64>(arguments.words);
  u32* ranks = own.shared.template take<u32>(arguments.words + 1);

  const i64 first_slab = i64{blockIdx.x} * gridDim.y;
  if (blockIdx.y > 0 && !arguments.surveys)
    column.stored = Group<width>::sum(threadIdx.x < blockIdx.y ? arguments.slab_counts[first_slab + threadIdx.x] : 0);

  each_window(column, bitmap, [&](i64 low, i64 high) {
    rank_words<width>(bitmap, arguments.words, ranks);
    for (u32 first = 0, last; first < arguments.words; first = last) {
      last = end_of_stretch(ranks, first, arguments.words, arguments.capacity);
      const u32 before = ranks[first], count = ranks[last] - before;
      for (u32 i = threadIdx.x; i < count; i += width) write(column.sums, i, C{});
      const auto slot_of = [&](i32 row, int) {
        const u32 bit = row >= 0 ? row - static_cast<i32>(low) : 0;
        return Slot{ranks[bit / 64] - before + __popcll(bitmap[bit / 64] & ((u64{1} << bit % 64) - 1)), false};
      };
      column.add(low + i64{first} * 64, lesser(low + i64{last} * 64, high), slot_of,
                 [&](u32 slot, i32 row) { rows[slot] = row; });
      for (u32 i = threadIdx.x; i - threadIdx.x < count; i += width)
        column.store(i < count ? rows[i] : 0, i < count ? read<C>(column.sums, i) : C{});
    }
  });
  if (arguments.surveys) {
    if (threadIdx.x == 0) arguments.slab_counts[first_slab + blockIdx.y] = column.stored;
  } else if (blockIdx.y + 1 == gridDim.y) {
    column.finish();
  }
}

}  // namespace gpumex::cuda
