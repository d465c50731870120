// Filters that are run sample by sample.
#pragma once

#include "cuda/kernels/order/convolve.cuh"
#include "scalar/filter.hpp"

namespace gpumex::cuda {

template <class T, int order>
struct Terms {
  T b[order + 1], a[order + 1];
};

// One thread for each chunk. A warp moves 128 bytes of each of its chunks at a time, through shared memory.
template <class T, int order, bool feedback>
__device__ inline void recurse(const FilterArguments& arguments, const Terms<T, order>& terms) {
  constexpr int width = 128 / sizeof(T), rows_at_once = warp_lanes / width;
  __shared__ T tile[block_threads][width + 1];
  __shared__ i64 firsts[block_threads], lengths[block_threads];
  const i64 chunk = i64{blockIdx.x} * block_threads + threadIdx.x;
  const i64 column = chunk / arguments.parts, skipped = chunk % arguments.parts * arguments.chunk;
  const i64 length = column < arguments.columns ? min(arguments.chunk, arguments.length - skipped) : 0;
  firsts[threadIdx.x] = column * arguments.length + skipped;
  lengths[threadIdx.x] = length;
  __syncwarp();

  T delays[order + 1] = {};
  if (arguments.initial_state != nullptr && length > 0) {
#pragma unroll
    for (int k = 0; k < order; ++k) delays[k] = static_cast<const T*>(arguments.initial_state)[chunk * order + k];
  }

  const int in_row = threadIdx.x % width;
  const int first_row = threadIdx.x / warp_lanes * warp_lanes + threadIdx.x % warp_lanes / width;
  T loaded[width];
  const auto load = [&](i64 at) {
#pragma unroll
    for (int k = 0; k < width; ++k) {
      const int row = first_row + k * rows_at_once;
      loaded[k] = at < lengths[row] ? static_cast<const T*>(arguments.x)[firsts[row] + at] : T{};
    }
  };
  load(in_row);
  for (i64 done = 0; __any_sync(~0U, done < length); done += width) {
#pragma unroll
    for (int k = 0; k < width; ++k) tile[first_row + k * rows_at_once][in_row] = loaded[k];
    __syncwarp();
    load(done + width + in_row);
    const int count = int(min(max(length - done, i64{0}), i64{width}));
#pragma unroll 4
    for (int i = 0; i < count; ++i) {
      const T x = tile[threadIdx.x][i], y = scalar::filter_output(delays[0], terms.b[0], x);
      tile[threadIdx.x][i] = y;
#pragma unroll
      for (int k = 1; k <= order; ++k)
        delays[k - 1] = scalar::filter_delay<feedback>(delays[k], terms.b[k], terms.a[k], x, y);
    }
    __syncwarp();
    if (arguments.result == nullptr) continue;
#pragma unroll
    for (int k = 0; k < width; ++k) {
      const int row = first_row + k * rows_at_once;
      if (done + in_row < lengths[row])
        static_cast<T*>(arguments.result)[firsts[row] + done + in_row] = tile[row][in_row];
    }
  }

  const bool each_chunk = arguments.result == nullptr;
  if (arguments.final_state == nullptr || length == 0 || (!each_chunk && skipped + length < arguments.length)) return;
#pragma unroll
  for (int k = 0; k < order; ++k)
    static_cast<T*>(arguments.final_state)[(each_chunk ? chunk : column) * order + k] = delays[k];
}

template <class Wide, int order>
struct State {
  Wide at[order];

  template <class T>
  __device__ static State read(const T* from) {
    State state;
#pragma unroll
    for (int k = 0; k < order; ++k) state.at[k] = scalar::cast<Wide>(from[k]);
    return state;
  }
  __device__ void advance(const Wide* __restrict__ transition, State added) {
#pragma unroll(order <= 8 ? order : 1)
    for (int row = 0; row < order; ++row) {
#pragma unroll
      for (int k = 0; k < order; ++k) added.at[row] = multiply_add(transition[row * order + k], at[k], added.at[row]);
    }
    *this = added;
  }
};

// One block for each column. Threads cross their groups of chunks from rest, one thread links the groups, and then
// all cross them again from the right state.
template <class T, class Wide, int order>
__device__ inline void carry_states(const CarryArguments& arguments) {
  using Carried = State<Wide, order>;
  __shared__ Carried of_group[max_carry_groups(sizeof(Carried))];
  const Wide* over_chunk = static_cast<const Wide*>(arguments.transitions);
  const i64 column = blockIdx.x, skipped = threadIdx.x * arguments.group;
  const i64 count = min(arguments.group, arguments.parts - skipped),
            first = (column * arguments.parts + skipped) * order;
  const auto cross = [&](Carried state, T* __restrict__ starts) {
    const T* __restrict__ ends = static_cast<const T*>(arguments.ends) + first;
    Carried next = Carried::read(ends);
    for (i64 i = 0; i < count; ++i) {
      const Carried end = next;
      if (i + 1 < count) next = Carried::read(ends + (i + 1) * order);
#pragma unroll
      for (int k = 0; k < order; ++k) {
        if (starts != nullptr) starts[first + i * order + k] = scalar::cast<T>(state.at[k]);
      }
      state.advance(over_chunk, end);
    }
    return state;
  };

  if (count > 0) of_group[threadIdx.x] = cross({}, nullptr);
  __syncthreads();
  if (threadIdx.x == 0) {
    const T* initial = static_cast<const T*>(arguments.initial_state);
    Carried state = initial != nullptr ? Carried::read(initial + column * order) : Carried{};
    for (int group = 0; group * arguments.group < arguments.parts; ++group) {
      const Carried end = of_group[group];
      of_group[group] = state;
      state.advance(over_chunk + order * order, end);
    }
  }
  __syncthreads();
  if (count > 0) cross(of_group[threadIdx.x], static_cast<T*>(arguments.starts));
}

// For a high order: one block for each column, whose threads share out the delays. Those alternate between two rows of
// `scratch`.
template <class T>
__device__ inline void recurse_together(const FilterArguments& arguments, T* scratch) {
  const i64 order = arguments.order, column = blockIdx.x;
  const T *b = static_cast<const T*>(arguments.coefficients), *a = b + order + 1;
  const T* initial = static_cast<const T*>(arguments.initial_state);
  T *delays = scratch + 2 * column * order, *next = delays + order;
  for (i64 k = threadIdx.x; k < order; k += block_threads)
    delays[k] = initial != nullptr ? initial[column * order + k] : T{};
  __syncthreads();
  for (i64 at = column * arguments.length; at < (column + 1) * arguments.length; ++at) {
    const T x = static_cast<const T*>(arguments.x)[at], y = scalar::filter_output(delays[0], b[0], x);
    if (threadIdx.x == 0) static_cast<T*>(arguments.result)[at] = y;
    for (i64 k = threadIdx.x + 1; k <= order; k += block_threads)
      next[k - 1] = scalar::filter_delay<true>(k < order ? delays[k] : T{}, b[k], a[k], x, y);
    T* const spent = delays;
    delays = next, next = spent;
    __syncthreads();
  }
  if (arguments.final_state == nullptr) return;
  for (i64 k = threadIdx.x; k < order; k += block_threads)
    static_cast<T*>(arguments.final_state)[column * order + k] = delays[k];
}

}  // namespace gpumex::cuda
