// Reducing each run of neighbouring values, always in the same order.
#pragma once

#include "cuda/kernels/arguments.hpp"
#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/kernels/sparse_group.cuh"
#include "scalar/reducers.hpp"

namespace gpumex::cuda {

// A thread takes a short run from first to last, as the host does. The whole block then takes each long one.
template <class Reducer, class T>
__device__ void reduce_runs(const RunArguments& arguments) {
  constexpr i64 longest_for_thread = 1024;
  static_assert(sizeof(Reducer) <= reducer_bytes);
  __shared__ int long_runs[block_threads];
  Reducer* partials = SharedArrays().take<Reducer>(block_threads);
  const i64 first_run = i64{blockIdx.x} * block_threads;
  const auto start = [&](int run) {
    return first_run + run < arguments.runs ? arguments.starts[first_run + run] : arguments.count;
  };
  const auto reduced = [&](i64 begin, i64 end, int step) {
    Reducer reducer;
#pragma unroll 8
    for (i64 i = begin; i < end; i += step) reducer.add(static_cast<const T*>(arguments.values)[i], i);
    return reducer;
  };
  T* result = static_cast<T*>(arguments.result) + first_run;

  const i64 begin = start(threadIdx.x), end = start(threadIdx.x + 1);
  const bool is_long = end - begin > longest_for_thread;
  if (begin < end && !is_long) result[threadIdx.x] = reduced(begin, end, 1).value();
  if (!__syncthreads_or(is_long)) return;
  int long_count;
  const int rank = Group<block_threads>::rank(is_long, long_count);
  if (is_long) long_runs[rank] = threadIdx.x;
  for (int n = 0; n < long_count; ++n) {
    __syncthreads();
    const int run = long_runs[n];
    partials[threadIdx.x] = reduced(start(run) + threadIdx.x, start(run + 1), block_threads);
    for (u32 half = block_threads / 2; half > 0; half /= 2) {
      __syncthreads();
      if (threadIdx.x < half) partials[threadIdx.x].merge(partials[threadIdx.x + half]);
    }
    if (threadIdx.x == 0) result[run] = partials[0].value();
  }
}

}  // namespace gpumex::cuda
