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
  Assignment<width> own(arguments);
  if (own.number >= arguments.listed) return;
  const int lane = Threads::lane();

  Sums<width, unroll, Position, A, B, C> column(arguments, own, slots);
  const RowTable<slots> table{own.shared.template take<u32>(slots)};
  u32* list = own.shared.template take<u32>(width * share);

  // If the rows leave room, each key carries its slot through the sort, which saves a second search.
  const u32 spread = arguments.a.rows <= (i64{1} << 32) / slots ? slots : 1;

  table.template clear<width>();
  int count = 0;
  const auto slot_of = [&](i32 row, int busy_lanes) {
    bool added = false;
    int all_added;
    const u32 slot = row >= 0 ? table.insert(row, added) : 0;
    const int at = count + Threads::rank(added, all_added);
    count += all_added;
    if (added) list[at] = row * spread + (slot & (spread - 1));
    if (all_added == busy_lanes) return Slot{slot, true};
    if (added) write(column.sums, slot, C{});
    Threads::sync();
    return Slot{slot, false};
  };
  column.add(0, arguments.a.rows, slot_of, [](u32, i32) {});

  u32 keys[share];
#pragma unroll
  for (int i = 0; i < share; ++i) keys[i] = i * width + lane < count ? list[i * width + lane] : vacant;
  Threads::sort(keys, list);
  Threads::sync();
#pragma unroll
  for (int i = 0; i < share; ++i) list[lane * share + i] = keys[i];
  Threads::sync();

  for (int i = lane; i - lane < count; i += width) {
    const u32 key = list[i];
    const C sum = i < count ? read<C>(column.sums, spread > 1 ? key % slots : table.find(key)) : C{};
    column.store(spread > 1 ? key / slots : key, sum);
  }
  column.finish();
}

}  // namespace gpumex::cuda
