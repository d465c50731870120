#pragma once

#include "cuda/kernels/order/arguments.hpp"

namespace gpumex::cuda {

// Calls `use(x[i], i)` for this thread's share of one of the `slices` of x, with several loads in flight.
template <int ahead, class T, class Use>
__device__ inline void sweep(const T* x, i64 length, u32 slice, u32 slices, const Use& use) {
  const i64 step = i64{slices} * block_threads;
  for (i64 first = i64{slice} * block_threads + threadIdx.x; first < length; first += ahead * step) {
    T loaded[ahead];
#pragma unroll
    for (int k = 0; k < ahead; ++k) {
      if (first + k * step < length) loaded[k] = x[first + k * step];
    }
#pragma unroll
    for (int k = 0; k < ahead; ++k) {
      if (first + k * step < length) use(loaded[k], first + k * step);
    }
  }
}

}  // namespace gpumex::cuda
