// Filters without feedback. A block computes a tile of one column, and each thread neighbouring outputs, so that it
// reads a sample from shared memory once for all of them.
#pragma once

#include "cuda/kernels/order/arguments.hpp"
#include "scalar/complex.hpp"

namespace gpumex::cuda {

template <Float T>
__device__ inline T multiply_add(T a, T b, T sum) {
  return fma(a, b, sum);
}
template <Float T>
__device__ inline Complex<T> multiply_add(Complex<T> a, Complex<T> b, Complex<T> sum) {
  return {fma(a.re, b.re, fma(-a.im, b.im, sum.re)), fma(a.re, b.im, fma(a.im, b.re, sum.im))};
}

// The final state is what the filter would go on to give if the signal then fell silent.
template <class T>
__device__ inline void convolve(const FilterArguments& arguments) {
  constexpr int items = convolve_items, tile = items * block_threads, max_taps = block_threads / items * items;
  __shared__ T window[tile + max_taps], taps[block_threads];
  const i64 column = blockIdx.x / arguments.parts, first = blockIdx.x % arguments.parts * tile;
  const i64 length = arguments.length, order = arguments.order;
  const T* x = static_cast<const T*>(arguments.x) + column * length;

  T sums[items] = {};
  for (i64 delay = 0; delay <= order && delay < first + tile; delay += max_taps) {
    const int count = int(min(order + 1 - delay, i64{max_taps}));
    T loaded[items + 1];
#pragma unroll
    for (int k = 0; k <= items; ++k) {
      const int at = threadIdx.x + k * block_threads;
      const i64 sample = first - delay - max_taps + at;
      loaded[k] = at > max_taps - count && at < tile + max_taps && sample >= 0 && sample < length ? x[sample] : T{};
    }
    if (threadIdx.x < count) taps[threadIdx.x] = static_cast<const T*>(arguments.coefficients)[delay + threadIdx.x];
#pragma unroll
    for (int k = 0; k <= items; ++k) {
      const int at = threadIdx.x + k * block_threads;
      if (at < tile + max_taps) window[at] = loaded[k];
    }
    __syncthreads();

    const T* own = window + max_taps + threadIdx.x * items;
    T samples[2 * items];
#pragma unroll
    for (int k = 0; k < items; ++k) samples[k] = own[k];
    for (int tap = 0; tap < count; tap += items) {
#pragma unroll
      for (int k = 0; k < items; ++k) samples[items + k] = samples[k], samples[k] = own[k - items - tap];
#pragma unroll
      for (int u = 0; u < items; ++u) {
        if (tap + u >= count) break;
        const T b = taps[tap + u];
#pragma unroll
        for (int k = 0; k < items; ++k) sums[k] = multiply_add(b, samples[items + k - u], sums[k]);
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int k = 0; k < items; ++k) window[threadIdx.x * items + k] = sums[k];
  __syncthreads();
#pragma unroll
  for (int k = 0; k < items; ++k) {
    const i64 at = first + threadIdx.x + k * block_threads;
    T y = window[threadIdx.x + k * block_threads];
    if (arguments.initial_state != nullptr && at < order)
      y = scalar::plus(y, static_cast<const T*>(arguments.initial_state)[column * order + at]);
    if (at < length) {
      static_cast<T*>(arguments.result)[column * length + at] = y;
    } else if (arguments.final_state != nullptr && at < length + order) {
      static_cast<T*>(arguments.final_state)[column * order + at - length] = y;
    }
  }
}

}  // namespace gpumex::cuda
