// Finding a column's rows in a hash table in shared memory, which is never more than half full.
#pragma once

#include "cuda/kernels/sparse_terms.cuh"

namespace gpumex::cuda {

inline constexpr u32 vacant = ~0U;

struct RowTable {
  u32* rows;
  u32 slots;  // a power of two

  template <int width>
  __device__ void clear() const {
    for (u32 i = Group<width>::lane(); i < slots / 4; i += width)
      reinterpret_cast<uint4*>(rows)[i] = {vacant, vacant, vacant, vacant};
  }

  __device__ u32 home(u32 row) const { return __umulhi(row * 0x9E3779B1U, slots); }

  // Growing steps reach every slot, and do not pile up as steps of one do.
  __device__ u32 insert(u32 row, int& added) const {
    u32 slot = home(row);
    for (u32 step = 1;; slot = (slot + step++) & (slots - 1)) {
      const u32 found = atomicCAS(rows + slot, vacant, row);
      added += found == vacant;
      if (found == vacant || found == row) return slot;
    }
  }

  __device__ u32 find(u32 row) const {
    u32 slot = home(row);
    for (u32 step = 1; rows[slot] != row; ++step) slot = (slot + step) & (slots - 1);
    return slot;
  }
};

template <int width, int unroll, class Position>
__device__ void count_by_table(const ColumnArguments& arguments) {
  using Threads = Group<width>;
  if (Threads::in_grid() >= arguments.listed) return;
  SharedArrays shared{Threads::in_block() * arguments.group_bytes};
  const Terms<width, unroll, Position> terms(arguments, shared);
  const RowTable table{shared.take<u32>(arguments.capacity), arguments.capacity};
  table.clear<width>();
  int added = 0;
  terms.each_row(0, arguments.a.rows, [&](i32 row) { table.insert(row, added); });
  added = Threads::sum(added);
  if (Threads::lane() == 0) arguments.counts[terms.column] = added;
}

}  // namespace gpumex::cuda
