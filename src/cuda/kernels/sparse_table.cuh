// Finding a column's rows in a hash table in shared memory, which is never more than half full.
#pragma once

#include "cuda/kernels/sparse_terms.cuh"

namespace gpumex::cuda {

inline constexpr u32 vacant = ~0U;

// The number of slots is a power of two.
template <u32 slots>
struct RowTable {
  u32* rows;

  template <int width>
  __device__ void clear() const {
    for (u32 i = 0; i < slots / 4; i += width) {
      if (slots / 4 >= width || Group<width>::lane() < slots / 4)
        reinterpret_cast<uint4*>(rows)[i + Group<width>::lane()] = {vacant, vacant, vacant, vacant};
    }
  }

  __device__ u32 home(u32 row) const { return row * 0x9E3779B1U / (~0U / slots + 1); }

  // Growing steps reach every slot, and do not pile up as steps of one do.
  __device__ u32 insert(u32 row, bool& added) const {
    u32 slot = home(row), found = atomicCAS(rows + slot, vacant, row);
    for (u32 step = 1; found != vacant && found != row; ++step) {
      slot = (slot + step) & (slots - 1);
      found = atomicCAS(rows + slot, vacant, row);
    }
    added = found == vacant;
    return slot;
  }

  __device__ u32 find(u32 row) const {
    u32 slot = home(row);
    for (u32 step = 1; rows[slot] != row; ++step) slot = (slot + step) & (slots - 1);
    return slot;
  }
};

template <int width, int unroll, class Position, u32 slots>
__device__ void count_by_table(const ColumnArguments& arguments) {
  using Threads = Group<width>;
  Assignment<width> own(arguments);
  if (own.number >= arguments.listed) return;
  const Terms<width, unroll, Position> terms(arguments, own);
  const RowTable<slots> table{own.shared.template take<u32>(slots)};
  table.template clear<width>();
  int count = 0;
  terms.each_row(0, arguments.a.rows, [&](i32 row) {
    bool added;
    table.insert(row, added);
    count += added;
  });
  count = Threads::sum(count);
  if (Threads::lane() == 0) arguments.counts[terms.column] = count;
}

}  // namespace gpumex::cuda
