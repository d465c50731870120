// Matrices whose entries lie on a few diagonals, as those of grids do. Stored by diagonal they need no indices.
#pragma once

#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/kernels/sparse_group.cuh"
#include "cuda/kernels/sparse_values.cuh"

namespace gpumex::cuda {

// False if the set is too crowded.
__device__ inline bool add_diagonal(i32* slots, i32 shift) {
  const u32 home = __umulhi(static_cast<u32>(shift) * 0x9E3779B1U, diagonal_slots);
  for (int probe = 0; probe < max_diagonals; ++probe) {
    const i32 found = atomicCAS(slots + (home + probe) % diagonal_slots, no_diagonal, shift);
    if (found == no_diagonal || found == shift) return true;
  }
  return false;
}

// A block has diagonal_slots threads, and gives up as soon as it has seen too many diagonals.
__device__ inline void find_diagonals(const FindDiagonalsArguments& arguments) {
  __shared__ i32 slots[diagonal_slots];
  const Compressed& matrix = arguments.matrix;
  slots[threadIdx.x] = no_diagonal;
  bool fits = true;
  __syncthreads();
  for (i64 first = i64{blockIdx.x} * blockDim.x; fits && first < matrix.columns; first += i64{gridDim.x} * blockDim.x) {
    const i64 column = first + threadIdx.x;
    const i64 begin = matrix.offsets[lesser(column, matrix.columns)];
    const i64 length = matrix.offsets[lesser(column + 1, matrix.columns)] - begin;
    fits = length <= max_diagonals;
    for (int i = 0; __any_sync(whole_warp, i < length) && __all_sync(whole_warp, fits); ++i) {
      const i32 shift = i < length ? matrix.indices[begin + i] - static_cast<i32>(column) : no_diagonal;
      const bool repeats = __shfl_up_sync(whole_warp, shift, 1) == shift && threadIdx.x % 32 > 0;
      if (i < length && !repeats) fits = add_diagonal(slots, shift);
    }
    fits = __syncthreads_and(fits);
    fits &= __syncthreads_count(slots[threadIdx.x] != no_diagonal) <= max_diagonals;
  }
  if (fits && slots[threadIdx.x] != no_diagonal) fits = add_diagonal(arguments.found->slots, slots[threadIdx.x]);
  if (!fits) arguments.found->overflowed = 1;
}

template <class A>
__device__ void spread_diagonals(const SpreadArguments& arguments) {
  const Compressed& matrix = arguments.matrix;
  const Banded& banded = arguments.banded;
  const i64 column = i64{blockIdx.x} * blockDim.x + threadIdx.x;
  if (column >= banded.pitch) return;
  i64 entry = matrix.offsets[lesser(column, matrix.columns)];
  const i64 end = matrix.offsets[lesser(column + 1, matrix.columns)];
  for (int d = 0; d < banded.count; ++d) {
    const bool present = entry < end && matrix.indices[entry] - column == banded.shifts[d];
    write(banded.values, d * banded.pitch + column, present ? read<A>(matrix.values, entry++) : A{});
  }
}

// y = matrix.' * x if `transposed`, else matrix * x. Terms are added in the host's order.
template <class A, class X, class Y, bool transposed, int unroll>
__device__ void multiply_banded(const BandedDenseArguments& arguments) {
  const Banded& matrix = arguments.matrix;
  const u32 i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= (transposed ? matrix.columns : matrix.rows)) return;
  const u32 length = static_cast<u32>(transposed ? matrix.rows : matrix.columns);
  const X* x = static_cast<const X*>(arguments.x.data) + blockIdx.y * arguments.x.pitch;
  Y sum{};
  for (int first = 0; first < matrix.count; first += unroll) {
    A entries[unroll];
    X factors[unroll];
#pragma unroll
    for (int u = 0; u < unroll; ++u) {
      const int step = lesser(first + u, matrix.count - 1), d = transposed ? step : matrix.count - 1 - step;
      // Below zero it wraps to beyond any length.
      const u32 k = transposed ? i + matrix.shifts[d] : i - matrix.shifts[d];
      const bool inside = first + u < matrix.count && k < length;
      entries[u] = inside ? read<A>(matrix.values, d * matrix.pitch + (transposed ? i : k), arguments.streaming) : A{};
      factors[u] = inside ? read<X>(x, k * arguments.x.step) : X{};
    }
#pragma unroll
    for (int u = 0; u < unroll; ++u) {
      if (!scalar::is_entry(entries[u])) continue;
      sum = scalar::plus(sum, scalar::plain_term<Y>(scalar::conj_if(arguments.conjugate, entries[u]), factors[u]));
    }
  }
  write(arguments.y.data, i * arguments.y.step + blockIdx.y * arguments.y.pitch, sum);
}

template <class A, class B, class C>
__device__ C diagonal_entry(const BandedProductArguments& arguments, int diagonal, i64 column) {
  C sum{};
  const int last = arguments.diagonals[diagonal + 1].first;
#pragma unroll 3
  for (int p = arguments.diagonals[diagonal].first; p < last; ++p) {
    const DiagonalPair pair = read<DiagonalPair>(arguments.pairs, p);
    // Where this strays into another diagonal, b has no entry. Not waiting for b halves the latency.
    const u64 in_a = pair.in_a + column;
    const A a = in_a < static_cast<u64>(arguments.a_elements) ? read<A>(arguments.a, in_a) : A{};
    const B b = read<B>(arguments.b, pair.in_b + column);
    if (scalar::is_entry(a) && scalar::is_entry(b)) sum = scalar::plus(sum, scalar::term<C>(a, b));
  }
  return sum;
}

// Counts the entries of each column of a product of two banded matrices, and if `stores` writes them instead. A block
// computes a tile of columns with lanes across the columns, then stores it with lanes along them.
template <class A, class B, class C, bool stores, int store_width>
__device__ void multiply_diagonals(const BandedProductArguments& arguments) {
  const int tile = arguments.tile_columns, diagonals = arguments.diagonal_count;
  const int own = threadIdx.x % tile;
  const i64 first = i64{blockIdx.x} * tile;
  const int columns = static_cast<int>(lesser<i64>(tile, arguments.c.columns - first));
  SharedArrays shared;
  int* counts = shared.take<int>(tile);
  C* sums = shared.take<C>(0);
  if constexpr (!stores) {
    if (threadIdx.x < tile) counts[own] = 0;
    __syncthreads();
  }
  int count = 0;
  for (int d = threadIdx.x / tile; own < columns && d < diagonals; d += blockDim.x / tile) {
    const C sum = diagonal_entry<A, B, C>(arguments, d, first + own);
    if constexpr (stores) write(sums, d * (tile + 1) + own, sum);
    count += scalar::is_entry(sum);
  }
  if constexpr (!stores) atomicAdd(counts + own, count);
  __syncthreads();
  if constexpr (stores) {
    using Threads = Group<store_width>;
    for (int column = Threads::in_block(); column < columns; column += blockDim.x / store_width) {
      i64 start = arguments.c.offsets[first + column];
      for (int d = Threads::lane(); d - Threads::lane() < diagonals; d += store_width) {
        const C sum = d < diagonals ? read<C>(sums, d * (tile + 1) + column) : C{};
        const i64 at = start + Threads::rank(scalar::is_entry(sum), count);
        start += count;
        if (!scalar::is_entry(sum)) continue;
        arguments.c.indices[at] = static_cast<i32>(first + column + arguments.diagonals[d].shift);
        write(arguments.c.values, at, sum);
      }
    }
  } else if (threadIdx.x < columns) {
    arguments.counts[first + own] = counts[own];
  }
}

}  // namespace gpumex::cuda
