// A column of a product, summed in a hash table and then sorted.
#pragma once

#include "cuda/kernels/sparse_sums.cuh"
#include "cuda/kernels/sparse_table.cuh"

namespace gpumex::cuda {

// For columns of at most width * share entries.
template <int width, int unroll, class Position, class A, class B, class C, int share>
__device__ void multiply_by_table(const ColumnArguments& arguments) {
  using Threads = Group<width>;
  constexpr u32 slots = 2 * width * share;
  if (Threads::in_grid() >= arguments.listed) return;
  const int lane = Threads::lane();
  SharedArrays shared{Threads::in_block() * arguments.group_bytes};
  Sums<width, unroll, Position, A, B, C> column(arguments, shared, slots);
  const RowTable table{shared.take<u32>(slots), slots};
  u32* list = shared.take<u32>(width * share);

  table.clear<width>();
#pragma unroll
  for (u32 i = 0; i < slots; i += width) write(column.sums, i + lane, C{});
  Threads::sync();
  int added = 0;
  column.add(
      0, arguments.a.rows, [&](i32 row) { return table.insert(row, added); }, [](u32, i32) {});

  u32 found[2 * share];
  int own = 0, count;
#pragma unroll
  for (int i = 0; i < 2 * share; ++i) {
    found[i] = table.rows[i * width + lane];
    own += found[i] != vacant;
  }
  int at = Threads::running_sum(own, count) - own;
#pragma unroll
  for (const u32 row : found) {
    if (row != vacant) list[at++] = row;
  }
  Threads::sync();
  u32 rows[share];
#pragma unroll
  for (int i = 0; i < share; ++i) rows[i] = i * width + lane < count ? list[i * width + lane] : vacant;
  Threads::sort(rows, list);
  Threads::sync();
#pragma unroll
  for (int i = 0; i < share; ++i) list[lane * share + i] = rows[i];
  Threads::sync();

  for (int i = lane; i - lane < count; i += width) {
    const u32 row = list[i];
    column.store(row, i < count ? read<C>(column.sums, table.find(row)) : C{});
  }
  column.finish();
}

}  // namespace gpumex::cuda
