// Between elements and the unsigned keys that the radix sort orders.
#pragma once

#include "cuda/kernels/order/sweep.cuh"
#include "scalar/order.hpp"

namespace gpumex::cuda {

__device__ inline void add_bits(u64* total, u64 bits) {
  for (int distance = 1; distance < warp_lanes; distance *= 2) bits |= __shfl_xor_sync(~0U, bits, distance);
  if (threadIdx.x % warp_lanes == 0 && (bits & ~*total) != 0)
    atomicOr(reinterpret_cast<unsigned long long*>(total), bits);
}

template <class T>
__device__ inline void make_keys(const RadixArguments& arguments) {
  using Key = scalar::SortKey<T>;
  Key ones = 0, zeros = 0;
  bool lossy = false;
  sweep<8>(static_cast<const T*>(arguments.x), arguments.length, blockIdx.x, gridDim.x, [&](T value, i64 at) {
    const Key key = arguments.descending ? ~scalar::sort_key(value) : scalar::sort_key(value);
    static_cast<Key*>(arguments.keys)[at] = key;
    if (arguments.offsets != nullptr) arguments.offsets[at] = u32(at);
    ones |= key;
    zeros |= ~key;
    lossy |= scalar::is_lost_in_key(value);
  });
  add_bits(&arguments.summary->ones, ones);
  add_bits(&arguments.summary->zeros, zeros);
  add_bits(&arguments.summary->lossy, lossy);
}

// Where a key belongs, if the keys are in order but for their `unsorted_bits`. A short run of keys with the same high
// bits is put right. A long one stays as it is, and is reported unless it happens to be in order.
template <class Key>
__device__ inline i64 settled_place(const RadixArguments& arguments, Key key, i64 at) {
  constexpr int longest_run = 16;
  const Key* own = static_cast<const Key*>(arguments.keys) + at;
  const auto in_run = [&](int away) {
    return at + away >= 0 && at + away < arguments.length && (own[away] ^ key) >> arguments.unsorted_bits == 0;
  };
  int before = 0, after = 0, shift = 0;
  while (before < longest_run && in_run(-before - 1)) shift -= own[-++before] > key;
  while (before + after < longest_run && in_run(after + 1)) shift += own[++after] < key;
  if (before + after < longest_run) return at + shift;
  if (before > 0 && own[-1] > key) arguments.summary->unsettled = 1;
  return at;
}

template <class T>
__device__ inline void read_keys(const RadixArguments& arguments) {
  using Key = scalar::SortKey<T>;
  sweep<4>(static_cast<const Key*>(arguments.keys), arguments.length, blockIdx.x, gridDim.x, [&](Key key, i64 from) {
    const i64 to = arguments.unsorted_bits > 0 ? settled_place(arguments, key, from) : from;
    T value = scalar::from_sort_key<T>(arguments.descending ? ~key : key);
    if (arguments.offsets != nullptr) {
      const u32 offset = __ldg(arguments.offsets + from);
      if (arguments.positions != nullptr) store_place(arguments.numbering, arguments.positions, to, offset);
      if constexpr (Float<T>) {
        if (value == 0 || scalar::is_nan(value)) value = static_cast<const T*>(arguments.x)[offset];
      }
    }
    static_cast<T*>(arguments.result)[to] = value;
  });
}

}  // namespace gpumex::cuda
