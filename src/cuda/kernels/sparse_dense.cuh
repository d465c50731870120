// A matrix in compressed columns times dense vectors. Tiles hold equally many entries and column ends (merge path), so
// neither long columns nor empty ones upset the balance.
#pragma once

#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/kernels/sparse_group.cuh"
#include "cuda/kernels/sparse_values.cuh"

namespace gpumex::cuda {

inline constexpr int tile_share = tile_items / tile_threads;

__device__ inline void find_tiles(const DenseArguments& arguments) {
  const i64 tile = i64{blockIdx.x} * blockDim.x + threadIdx.x;
  if (tile > arguments.tiles) return;
  i64 low = 0, high = arguments.matrix.columns;
  while (low < high) {
    const i64 middle = (low + high + 1) / 2;
    if (arguments.matrix.offsets[middle] + middle <= tile * tile_items) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  arguments.tile_columns[tile] = static_cast<i32>(low);
}

// This block's entries, in registers. It finishes `columns` columns, and may start one more.
template <class A>
struct Tile {
  i64 first_column;
  int columns, entries;
  u16* starts;  // of each column within the tile, and then the number of entries
  i32 rows[tile_share];
  A values[tile_share];

  __device__ explicit Tile(const DenseArguments& arguments) {
    __shared__ u16 storage[tile_items + 2];
    const Compressed& matrix = arguments.matrix;
    starts = storage;
    first_column = arguments.tile_columns[blockIdx.x];
    columns = static_cast<int>(arguments.tile_columns[blockIdx.x + 1] - first_column);
    const i64 first_item = i64{blockIdx.x} * tile_items, first = first_item - first_column;
    entries = static_cast<int>(lesser<i64>(tile_items, matrix.entries + matrix.columns - first_item)) - columns;
#pragma unroll
    for (int u = 0; u < tile_share; ++u) {
      const int i = u * tile_threads + threadIdx.x;
      rows[u] = i < entries ? read<i32>(matrix.indices, first + i, arguments.streaming) : 0;
      values[u] = i < entries ? read<A>(matrix.values, first + i, arguments.streaming) : A{};
    }
    for (int c = threadIdx.x; c <= columns + 1; c += tile_threads)
      starts[c] = c == 0 ? 0 : c > columns ? entries : matrix.offsets[first_column + c] - first;
  }
};

template <class T>
__device__ T sum_over_warp(T x) {
  if constexpr (ComplexFloat<T>) {
    return {sum_over_warp(x.re), sum_over_warp(x.im)};
  } else {
#pragma unroll
    for (int distance = 16; distance > 0; distance /= 2) x += __shfl_xor_sync(whole_warp, x, distance);
    return x;
  }
}

// y = matrix.' * x, but for the carries.
template <class A, class X, class Y>
__device__ void gather_tiles(const DenseArguments& arguments) {
  constexpr int longest_for_thread = 40;
  // A gap after each row of banks keeps threads whose columns have an even length apart.
  constexpr int per_row = 128 / sizeof(Y);
  const auto place = [](int i) { return i + static_cast<u32>(i) / per_row; };
  __shared__ Pack<Y, 1> terms[tile_items + tile_items / per_row];
  __shared__ u16 long_columns[tile_items / longest_for_thread];
  __shared__ int long_count;
  const Tile<A> tile(arguments);

  for (i64 v = blockIdx.y; v < arguments.vectors; v += gridDim.y) {
    const auto finish = [&](int c, Y sum) {
      if (c < tile.columns) {
        write(arguments.y.data, (tile.first_column + c) * arguments.y.step + v * arguments.y.pitch, sum);
      } else {
        write(arguments.carries, v * arguments.tiles + blockIdx.x, sum);
      }
    };
    X factors[tile_share];
#pragma unroll
    for (int u = 0; u < tile_share; ++u)
      factors[u] = read<X>(arguments.x.data, tile.rows[u] * arguments.x.step + v * arguments.x.pitch);
    if (v != blockIdx.y) __syncthreads();
    if (threadIdx.x == 0) long_count = 0;
#pragma unroll
    for (int u = 0; u < tile_share; ++u) {
      write(terms, place(u * tile_threads + threadIdx.x),
            scalar::plain_term<Y>(scalar::conj_if(arguments.conjugate, tile.values[u]), factors[u]));
    }
    __syncthreads();
    for (int c = threadIdx.x; c <= tile.columns; c += tile_threads) {
      const int begin = tile.starts[c], end = tile.starts[c + 1];
      if (end - begin > longest_for_thread) {
        long_columns[atomicAdd(&long_count, 1)] = c;
        continue;
      }
      Y sum{};
#pragma unroll 4
      for (int i = begin; i < end; ++i) sum = scalar::plus(sum, read<Y>(terms, place(i)));
      finish(c, sum);
    }
    __syncthreads();
    for (int n = threadIdx.x / 32; n < long_count; n += tile_threads / 32) {
      const int c = long_columns[n], end = tile.starts[c + 1];
      Y sum{};
#pragma unroll 4
      for (int i = tile.starts[c] + threadIdx.x % 32; i < end; i += 32)
        sum = scalar::plus(sum, read<Y>(terms, place(i)));
      sum = sum_over_warp(sum);
      if (threadIdx.x % 32 == 0) finish(c, sum);
    }
  }
}

// The first tile that leaves a column unfinished adds the shares of all that do.
template <class Y>
__device__ void add_carries(const DenseArguments& arguments) {
  i64 tile = i64{blockIdx.x} * blockDim.x + threadIdx.x;
  if (tile >= arguments.tiles) return;
  const i32 column = arguments.tile_columns[tile + 1];
  if (column == arguments.matrix.columns || (tile > 0 && arguments.tile_columns[tile] == column)) return;
  const i64 at = column * arguments.y.step + blockIdx.y * arguments.y.pitch;
  Y sum = read<Y>(arguments.y.data, at);
  for (; arguments.tile_columns[tile + 1] == column; ++tile)
    sum = scalar::plus(sum, read<Y>(arguments.carries, blockIdx.y * arguments.tiles + tile));
  write(arguments.y.data, at, sum);
}

// y += matrix * x, in no particular order. Y is in double precision, whose atomics keep subnormal numbers.
template <class A, class X, class Y>
__device__ void scatter_tiles(const DenseArguments& arguments) {
  const Tile<A> tile(arguments);
  __syncthreads();
#pragma unroll
  for (int u = 0; u < tile_share; ++u) {
    const int i = u * tile_threads + threadIdx.x;
    if (i >= tile.entries) break;
    int c = 0;
    for (int last = tile.columns; c < last;) {
      const int middle = (c + last + 1) / 2;
      if (tile.starts[middle] <= i) {
        c = middle;
      } else {
        last = middle - 1;
      }
    }
    for (i64 v = blockIdx.y; v < arguments.vectors; v += gridDim.y) {
      const X factor = read<X>(arguments.x.data, (tile.first_column + c) * arguments.x.step + v * arguments.x.pitch);
      const Y term = scalar::plain_term<Y>(scalar::conj_if(arguments.conjugate, tile.values[u]), factor);
      Y* sum = static_cast<Y*>(arguments.y.data) + tile.rows[u] * arguments.y.step + v * arguments.y.pitch;
      if constexpr (ComplexFloat<Y>) {
        atomicAdd(&sum->re, term.re);
        atomicAdd(&sum->im, term.im);
      } else {
        atomicAdd(sum, term);
      }
    }
  }
}

// y = matrix.' * x for many vectors whose elements are interleaved, with a thread for each element of y.
template <class A, class X, class Y>
__device__ void gather_across(const DenseArguments& arguments) {
  const Compressed& matrix = arguments.matrix;
  const i64 at = i64{blockIdx.x} * blockDim.x + threadIdx.x;
  const i64 column = at / arguments.vectors, v = at % arguments.vectors;
  if (column >= matrix.columns) return;
  const i64 end = matrix.offsets[column + 1];
  Y sum{};
#pragma unroll 4
  for (i64 entry = matrix.offsets[column]; entry < end; ++entry) {
    const X factor = read<X>(arguments.x.data, matrix.indices[entry] * arguments.x.step + v);
    sum = scalar::plus(
        sum, scalar::plain_term<Y>(scalar::conj_if(arguments.conjugate, read<A>(matrix.values, entry)), factor));
  }
  write(arguments.y.data, at, sum);
}

}  // namespace gpumex::cuda
