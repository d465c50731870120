// Combining values that have the same subscript, with atomics on doubles.
#pragma once

#include "cuda/kernels/access.cuh"
#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/kernels/sparse_group.cuh"

namespace gpumex::cuda {

struct SumBins {
  __device__ static f64 untouched() { return 0; }
  __device__ static f64 combine(f64 a, f64 b) { return a + b; }
  __device__ static void update(f64* bin, f64 x) {
    if (x != 0) atomicAdd(bin, x);
  }
};

// As integers, positive doubles rise and negative ones fall. The NaN with all bits set loses to both.
struct GreatestBins {
  __device__ static f64 untouched() { return __longlong_as_double(-1); }
  __device__ static f64 combine(f64 a, f64 b) { return fmax(a, b); }
  __device__ static void update(f64* bin, f64 x) {
    if (x != x) return;
    const long long bits = __double_as_longlong(x);
    if (bits >= 0) {
      atomicMax(reinterpret_cast<long long*>(bin), bits);
    } else {
      atomicMin(reinterpret_cast<unsigned long long*>(bin), static_cast<unsigned long long>(bits));
    }
  }
};

// From 0, or -1 if it is not a whole number from 1 to `bins`.
template <class Bin, class Subscript>
__device__ inline Bin bin_of(Subscript subscript, i64 bins) {
  const i64 whole = static_cast<i64>(subscript);
  return whole >= 1 && whole <= bins && static_cast<Subscript>(whole) == subscript ? whole - 1 : -1;
}

// Atomics on one address take turns, so long stretches of one bin are first combined into their first lane.
template <class Rule, class Bin>
__device__ inline void combine_neighbours(Bin& bin, f64& value) {
  constexpr int most_stretches = 8;
  const u32 lane = threadIdx.x % 32;
  const u32 heads = __ballot_sync(whole_warp, __shfl_up_sync(whole_warp, bin, 1) != bin) | 1;
  if (__popc(heads) > most_stretches) return;
  const u32 later_heads = heads >> lane >> 1;
  const int followers = later_heads != 0 ? __ffs(later_heads) - 1 : 31 - lane;
  for (int distance = 1; distance < 32; distance *= 2) {
    const f64 next = __shfl_down_sync(whole_warp, value, distance);
    if (distance <= followers) value = Rule::combine(value, next);
  }
  if ((heads >> lane & 1) == 0) bin = -1;
}

// Bin is i32 if the bins allow. If `partial`, only the values for this block's range are read.
template <class Rule, class Bin, class Subscript, class Value, bool partial>
__device__ void fill_bins(const BinArguments& arguments) {
  f64* cached = SharedArrays().take<f64>(0);
  const u32 copies = arguments.copies, own_copy = threadIdx.x & (copies - 1);
  for (u32 i = threadIdx.x; i < arguments.shared_bins * copies; i += bin_threads) cached[i] = Rule::untouched();
  __syncthreads();

  const Bin low = static_cast<Bin>(arguments.low + blockIdx.x % arguments.parts * arguments.span);
  const Bin span = static_cast<Bin>(lesser(arguments.span, arguments.bins - low));
  f64* result = arguments.result + low;
  const bool streaming = arguments.parts == 1;
  bool invalid = false;
  constexpr i64 chunk = bin_threads * bin_unroll;
  for (i64 first = blockIdx.x / arguments.parts * chunk; first < arguments.count;
       first += gridDim.x / arguments.parts * chunk) {
    const int left = static_cast<int>(lesser(arguments.count - first, chunk)) - static_cast<int>(threadIdx.x);
    const Subscript* subscript_at = static_cast<const Subscript*>(arguments.subscripts) + first + threadIdx.x;
    const Value* value_at = static_cast<const Value*>(arguments.values) + (first + threadIdx.x) * arguments.value_step;
    Subscript subscripts[bin_unroll];
    Bin bins[bin_unroll];
    f64 values[bin_unroll];
#pragma unroll
    for (int u = 0; u < bin_unroll; ++u)
      subscripts[u] = u * bin_threads < left ? load_pack<1>(subscript_at + u * bin_threads, streaming).at[0] : 1;
#pragma unroll
    for (int u = 0; u < bin_unroll; ++u) {
      bins[u] = bin_of<Bin>(subscripts[u], arguments.bins);
      invalid |= bins[u] < 0;
      const bool wanted = u * bin_threads < left && bins[u] >= low && bins[u] - low < span;
      values[u] = (partial ? wanted : u * bin_threads < left)
                      ? load_pack<1>(value_at + u * bin_threads * arguments.value_step, streaming).at[0]
                      : 0;
      bins[u] = wanted ? bins[u] - low : -1;
    }
#pragma unroll
    for (int u = 0; u < bin_unroll; ++u) {
      combine_neighbours<Rule>(bins[u], values[u]);
      if (bins[u] >= static_cast<Bin>(arguments.shared_bins)) {
        Rule::update(result + bins[u], values[u]);
      } else if (bins[u] >= 0) {
        Rule::update(cached + static_cast<u32>(bins[u]) * copies + own_copy, values[u]);
      }
    }
  }
  if (__syncthreads_or(invalid) && threadIdx.x == 0) *arguments.invalid = 1;

  for (u32 bin = threadIdx.x; bin < lesser<i64>(arguments.shared_bins, span); bin += bin_threads) {
    f64 value = Rule::untouched();
    for (u32 i = 0; i < copies; ++i)
      value = Rule::combine(value, cached[bin * copies + ((own_copy + i) & (copies - 1))]);
    Rule::update(result + bin, value);
  }
}

}  // namespace gpumex::cuda
