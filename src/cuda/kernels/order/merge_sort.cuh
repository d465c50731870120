// A stable merge sort. One kernel sorts tiles, or several short columns to a block; the other doubles the sorted runs.
#pragma once

#include "cuda/kernels/order/arguments.hpp"
#include "scalar/order.hpp"

namespace gpumex::cuda {

// Each thread holds `items` elements; that is odd, to spread the banks.
template <class T, bool descending, bool with_positions, int items>
struct MergeSort {
  static constexpr int tile = block_threads * items;
  // A merge reads ahead, past the end of its runs.
  static constexpr int padded_tile = tile + items + 1;

  __device__ static bool before(T a, T b) { return descending ? scalar::precedes(b, a) : scalar::precedes(a, b); }

  // This thread's share of a merge of keys[left, middle) and keys[middle, right), from output `skipped` on.
  __device__ static void merge(const T* keys, int left, int middle, int right, int skipped, T (&merged)[items],
                               int (&sources)[items]) {
    int low = max(0, skipped - (right - middle)), high = min(skipped, middle - left);
    while (low < high) {
      const int taken = (low + high) / 2;
      const bool too_many = before(keys[middle + skipped - 1 - taken], keys[left + taken]);
      low = too_many ? low : taken + 1;
      high = too_many ? taken : high;
    }
    int i = left + low, j = middle + skipped - low;
    T a = keys[i], b = keys[j];
#pragma unroll
    for (int k = 0; k < items; ++k) {
      const bool from_right = j < right && (i >= middle || before(b, a));
      merged[k] = from_right ? b : a;
      sources[k] = from_right ? j : i;
      const T next = keys[sources[k] + 1];
      a = from_right ? a : next;
      b = from_right ? next : b;
      i += !from_right;
      j += from_right;
    }
  }

  __device__ static void store_position(const MergeArguments& arguments, i64 at, u32 offset) {
    if (arguments.last) return store_place(arguments.numbering, arguments.positions, at, offset);
    static_cast<u32*>(arguments.positions)[at] = offset;
  }

  // Elements past `count` stay where they are.
  __device__ static void sort_registers(T (&own)[items], int (&origins)[items], int count) {
#pragma unroll
    for (int round = 0; round < items; ++round) {
#pragma unroll
      for (int k = round % 2; k + 1 < items; k += 2) {
        const T a = own[k], b = own[k + 1];
        const int of_a = origins[k], of_b = origins[k + 1];
        const bool swap = k + 1 < count && before(b, a);
        own[k] = swap ? b : a, own[k + 1] = swap ? a : b;
        origins[k] = swap ? of_b : of_a, origins[k + 1] = swap ? of_a : of_b;
      }
    }
  }

  __device__ static void sort_tiles(const MergeArguments& arguments) {
    __shared__ T keys[padded_tile];
    __shared__ u16 places[with_positions ? padded_tile : 1];
    const int sharers = arguments.sharers, per_block = block_threads / sharers;
    const u32 skipped = blockIdx.x % arguments.parts * tile;
    const i64 column = i64{blockIdx.x / arguments.parts} * per_block, first = column * arguments.length + skipped;
    const int length = min(arguments.length - skipped, u32{tile});
    const int used = length * int(min(i64{per_block}, arguments.columns - column));

    T own[items];
    int origins[items];
#pragma unroll
    for (int k = 0; k < items; ++k) {
      const int at = threadIdx.x + k * block_threads;
      own[k] = at < used ? static_cast<const T*>(arguments.x)[first + at] : T{};
    }
#pragma unroll
    for (int k = 0; k < items; ++k) keys[threadIdx.x + k * block_threads] = own[k];
    __syncthreads();

    const int sharer = threadIdx.x % sharers, begin = threadIdx.x / sharers * length, end = begin + length;
    const int mine = min(begin + sharer * items, end), count = begin < used ? min(items, end - mine) : 0;
#pragma unroll
    for (int k = 0; k < items; ++k) own[k] = keys[mine + k], origins[k] = sharer * items + k;
    sort_registers(own, origins, count);

    for (int width = 1;; width *= 2) {
      __syncthreads();
#pragma unroll
      for (int k = 0; k < items; ++k) {
        if (k < count) keys[mine + k] = own[k];
        if (with_positions && k < count) places[mine + k] = origins[k];
      }
      __syncthreads();
      if (width == sharers) break;
      if (count == 0) continue;
      const int left = begin + (sharer & -(2 * width)) * items;
      merge(keys, left, min(left + width * items, end), min(left + 2 * width * items, end), mine - left, own, origins);
      if constexpr (with_positions) {
#pragma unroll
        for (int& origin : origins) origin = places[origin];
      }
    }

#pragma unroll 4
    for (int at = threadIdx.x; at < used; at += block_threads) {
      static_cast<T*>(arguments.result)[first + at] = keys[at];
      if constexpr (with_positions) store_position(arguments, first + at, skipped + places[at]);
    }
  }

  // Of the first `outputs` of a merge, how many come from the left run. A warp tries 32 answers at a time.
  __device__ static u32 split(const T* left, u32 left_length, u32 right_length, u32 outputs) {
    u32 low = outputs - min(outputs, right_length), high = min(outputs, left_length);
    while (low < high) {
      const u32 stride = (high - low + warp_lanes - 1) / warp_lanes;
      const u32 taken = low + threadIdx.x % warp_lanes * stride + stride - 1;
      const bool too_few = taken < high && !before(left[left_length + outputs - 1 - taken], left[taken]);
      low += __popc(__ballot_sync(~0U, too_few)) * stride;
      high = min(high, low + stride - 1);
    }
    return low;
  }

  __device__ static void merge_runs(const MergeArguments& arguments) {
    __shared__ T keys[padded_tile];
    __shared__ u16 places[with_positions ? tile : 1];
    __shared__ u32 splits[2];
    const u32 skipped = blockIdx.x % arguments.parts * tile, run = arguments.run;
    const u32 done = skipped % (2 * run), rest = arguments.length - (skipped - done);
    const u32 left_length = min(run, rest), right_length = min(run, rest - left_length);
    const i64 pair = i64{blockIdx.x / arguments.parts} * arguments.length + (skipped - done);
    const T* x = static_cast<const T*>(arguments.x) + pair;
    const int used = min(arguments.length - skipped, u32{tile});

    if (const u32 warp = threadIdx.x / warp_lanes; warp < 2) {
      const u32 taken = split(x, left_length, right_length, done + warp * used);
      if (threadIdx.x % warp_lanes == 0) splits[warp] = taken;
    }
    __syncthreads();
    const u32 taken = splits[0];
    const int middle = splits[1] - taken;
    const auto source = [&](int at) { return at + (at < middle ? taken : left_length + done - taken - middle); };

    T own[items];
    int sources[items];
#pragma unroll
    for (int k = 0; k < items; ++k) {
      const int at = threadIdx.x + k * block_threads;
      own[k] = at < used ? x[source(at)] : T{};
    }
#pragma unroll
    for (int k = 0; k < items; ++k) keys[threadIdx.x + k * block_threads] = own[k];
    __syncthreads();
    merge(keys, 0, middle, used, min(int(threadIdx.x) * items, used), own, sources);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < items; ++k) {
      keys[threadIdx.x * items + k] = own[k];
      if constexpr (with_positions) places[threadIdx.x * items + k] = sources[k];
    }
    __syncthreads();

    u32 offsets[items];
#pragma unroll
    for (int k = 0; k < items; ++k) {
      const int at = threadIdx.x + k * block_threads;
      if (with_positions && at < used) offsets[k] = arguments.from_positions[pair + source(places[at])];
    }
#pragma unroll
    for (int k = 0; k < items; ++k) {
      const int at = threadIdx.x + k * block_threads;
      if (at >= used) break;
      static_cast<T*>(arguments.result)[pair + done + at] = keys[at];
      if constexpr (with_positions) store_position(arguments, pair + done + at, offsets[k]);
    }
  }
};

}  // namespace gpumex::cuda
