// Threads that work together: part of a warp, a warp, or a whole block.
#pragma once

#include "scalar/prelude.hpp"

namespace gpumex::cuda {

inline constexpr u32 whole_warp = ~0U;

extern __shared__ uint4 dynamic_shared[];

// Cuts arrays out of the block's dynamic shared memory, each at a multiple of 16 bytes.
struct SharedArrays {
  u32 used = 0;  // in units of 16 bytes

  template <class T>
  __device__ T* take(u32 count) {
    T* array = reinterpret_cast<T*>(dynamic_shared + used);
    used += (count * static_cast<u32>(sizeof(T)) + 15) / 16;
    return array;
  }
};

template <class T>
__device__ inline T lesser(T a, T b) {
  return a < b ? a : b;
}

template <class T>
__device__ inline T greater_of(T a, T b) {
  return a < b ? b : a;
}

template <int width>
struct Group {
  static constexpr bool is_block = width > 32;
  static constexpr int warp_width = is_block ? 32 : width;

  __device__ static int lane() { return threadIdx.x % width; }
  // The shuffle tells the compiler that a warp's lanes agree, and so do the branches and addresses that follow from it.
  __device__ static u32 in_block() {
    if constexpr (width == 32) return __shfl_sync(whole_warp, threadIdx.x / width, 0);
    return is_block ? 0 : threadIdx.x / width;
  }
  __device__ static u32 in_grid(u32 in_block) {
    return is_block ? blockIdx.x : blockIdx.x * (blockDim.x / width) + in_block;
  }
  __device__ static u32 mask() { return whole_warp >> (32 - warp_width) << (threadIdx.x & (32 - warp_width)); }

  __device__ static void sync() {
    if constexpr (is_block) {
      __syncthreads();
    } else {
      __syncwarp(mask());
    }
  }

  // The sum over this lane and those before it.
  template <class T>
  __device__ static T running_sum(T x, T& total) {
#pragma unroll
    for (int step = 1; step < warp_width; step *= 2) {
      const T before = __shfl_up_sync(mask(), x, step, warp_width);
      if (threadIdx.x % warp_width >= step) x += before;
    }
    if constexpr (is_block) {
      __shared__ T warp_sums[32];
      const int warp = threadIdx.x / 32;
      __syncthreads();
      if (threadIdx.x % 32 == 31) warp_sums[warp] = x;
      __syncthreads();
      const T own = threadIdx.x % 32 < width / 32 ? warp_sums[threadIdx.x % 32] : 0;
      return x + __shfl_sync(whole_warp, Group<32>::running_sum(own, total) - own, warp);
    } else {
      total = __shfl_sync(mask(), x, width - 1, width);
      return x;
    }
  }

  template <class T>
  __device__ static T sum(T x) {
    T total = x;
    if constexpr (is_block) {
      running_sum(x, total);
    } else {
#pragma unroll
      for (int distance = width / 2; distance > 0; distance /= 2) total += __shfl_xor_sync(mask(), total, distance);
    }
    return total;
  }

  // How many lanes before this one are `chosen`.
  __device__ static int rank(bool chosen, int& total) {
    if constexpr (is_block) {
      total = width;
      return __syncthreads_and(chosen) ? lane() : running_sum<int>(chosen, total) - chosen;
    } else {
      const u32 votes = __ballot_sync(mask(), chosen) & mask();
      total = __popc(votes);
      return __popc(votes & ((1U << threadIdx.x % 32) - 1));
    }
  }

  // A bitonic sort, after which lane l holds keys l * count and up. A block needs `spare`, with room for all keys.
  template <int count>
  __device__ static void sort(u32 (&keys)[count], u32* spare) {
#pragma unroll
    for (int size = 2; size <= count; size *= 2) {
      order_own(keys, size - 1);
      merge_own(keys, size / 4);
    }
#pragma unroll(is_block ? 1 : 5)
    for (int lanes = 2; lanes <= width; lanes *= 2) {
      order_across<true>(keys, lanes - 1, lanes / 2, spare);
#pragma unroll(is_block ? 1 : 5)
      for (int distance = lanes / 4; distance > 0; distance /= 2) order_across<false>(keys, distance, distance, spare);
      merge_own(keys, count / 2);
    }
  }

 private:
  template <int count>
  __device__ __forceinline__ static void order_own(u32 (&keys)[count], int pattern) {
#pragma unroll
    for (int i = 0; i < count; ++i) {
      if ((i ^ pattern) < i) continue;
      const u32 low = lesser(keys[i], keys[i ^ pattern]);
      keys[i ^ pattern] = greater_of(keys[i], keys[i ^ pattern]);
      keys[i] = low;
    }
  }

  template <int count>
  __device__ __forceinline__ static void merge_own(u32 (&keys)[count], int first_distance) {
#pragma unroll
    for (int distance = count / 2; distance > 0; distance /= 2) {
      if (distance <= first_distance) order_own(keys, distance);
    }
  }

  template <bool mirrored, int count>
  __device__ __forceinline__ static void order_across(u32 (&keys)[count], int pattern, int upper_bit, u32* spare) {
    u32 theirs[count];
    if (is_block && pattern >= 32) {
      __syncthreads();
#pragma unroll
      for (int i = 0; i < count; ++i) spare[i * width + lane()] = keys[i];
      __syncthreads();
#pragma unroll
      for (int i = 0; i < count; ++i) theirs[i] = spare[i * width + (lane() ^ pattern)];
    } else {
#pragma unroll
      for (int i = 0; i < count; ++i) theirs[i] = __shfl_xor_sync(mask(), keys[i], pattern);
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
      const u32 other = theirs[mirrored ? count - 1 - i : i];
      keys[i] = (lane() & upper_bit) != 0 ? greater_of(keys[i], other) : lesser(keys[i], other);
    }
  }
};

}  // namespace gpumex::cuda
