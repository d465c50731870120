#pragma once

#include "cuda/kernels/order/arguments.hpp"

namespace gpumex::cuda {

// Calls `use(x[i], i)` for this thread's share of one of the `slices` of x, with several loads in flight.
template <int ahead, class T, class Use>
__device__ inline void sweep(const T* x, i64 length, u32 slice, u32 slices, const Use& use) {
  constexpr i64 round = ahead * block_threads;
  for (i64 first = slice * round + threadIdx.x; first < length; first += slices * round) {
    T loaded[ahead];
#pragma unroll
    for (int k = 0; k < ahead; ++k) {
      if (first + k * block_threads < length) loaded[k] = x[first + k * block_threads];
    }
#pragma unroll
    for (int k = 0; k < ahead; ++k) {
      if (first + k * block_threads < length) use(loaded[k], first + k * block_threads);
    }
  }
}

}  // namespace gpumex::cuda
