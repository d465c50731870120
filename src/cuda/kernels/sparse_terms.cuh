// The terms a(i, k) * b(k, j) of one column j of a product, spread evenly over a group of threads.
#pragma once

#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/kernels/sparse_group.cuh"

namespace gpumex::cuda {

// The first position from `begin` whose index is at least `row`.
template <class Position>
__device__ inline Position first_at_or_after(const i32* indices, Position begin, Position end, i64 row) {
  if (begin == end || indices[end - 1] < row) return end;
  for (--end; begin < end;) {
    const Position middle = begin + (end - begin) / 2;
    if (indices[middle] < row) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}

// Which of the listed columns a group takes, and its part of the shared memory.
template <int width>
struct Assignment {
  u32 number;
  SharedArrays shared;

  __device__ explicit Assignment(const ColumnArguments& arguments) {
    const u32 in_block = Group<width>::in_block();
    number = Group<width>::in_grid(in_block);
    shared.used = in_block * arguments.group_units;
  }
};

// Position is u32 or u64, as the offsets of a are. The group stages `width` entries of b's column at a time, and
// numbers their terms in the order of k.
template <int width, int unroll, class Position>
struct Terms {
  using Threads = Group<width>;

  const ColumnArguments& arguments;
  Position* ends;   // past each staged entry's last term
  Position* bases;  // a term's position in a, less its number
  u32 column, length;
  i64 begin;

  __device__ Terms(const ColumnArguments& arguments, Assignment<width>& own)
      : arguments(arguments),
        ends(own.shared.template take<Position>(width)),
        bases(own.shared.template take<Position>(width)) {
    column = arguments.list != nullptr ? arguments.list[own.number] : own.number;
    begin = arguments.b.offsets[column];
    length = static_cast<u32>(arguments.b.offsets[i64{column} + 1] - begin);
  }

  // The part of a's column that b's entry multiplies, within rows `low` to below `high`.
  __device__ void find(u32 entry, i64 low, i64 high, Position& from, Position& to) const {
    const Position* offsets =
        static_cast<const Position*>(arguments.a.offsets.data) + arguments.b.indices[begin + entry];
    from = offsets[0];
    to = offsets[1];
    if (low > 0) from = first_at_or_after(arguments.a.indices, from, to, low);
    if (high < arguments.a.rows) to = first_at_or_after(arguments.a.indices, from, to, high);
  }

  // Returns how many terms the entries from `first` have.
  __device__ Position stage(u32 first, i64 low, i64 high) const {
    Position from = 0, to = 0, total;
    if (first + Threads::lane() < length) find(first + Threads::lane(), low, high, from, to);
    const Position last = Threads::running_sum(to - from, total);
    ends[Threads::lane()] = last;
    bases[Threads::lane()] = to - last;
    Threads::sync();
    return total;
  }

  // Which staged entries the terms `term`, `term + width` and so on belong to.
  __device__ void locate(u32 first, Position term, int (&entries)[unroll]) const {
    const u32 staged = length - first;
#pragma unroll
    for (int& entry : entries) entry = 0;
#pragma unroll
    for (u32 step = width / 2; step > 0; step /= 2) {
      if (step >= staged) continue;
#pragma unroll
      for (int u = 0; u < unroll; ++u) {
        if (ends[entries[u] + step - 1] <= term + u * width) entries[u] += step;
      }
    }
  }

  // Calls `visit(row)` for each term in no particular order, and ends with the group in step.
  template <class Visit>
  __device__ void each_row(i64 low, i64 high, const Visit& visit) const {
    for (u32 first = 0; first < length; first += width) {
      const Position total = stage(first, low, high);
      for (Position batch = 0; batch < total; batch += unroll * width) {
        int entries[unroll];
        i32 rows[unroll];
        locate(first, batch + Threads::lane(), entries);
#pragma unroll
        for (int u = 0; u < unroll; ++u) {
          const Position term = batch + u * width + Threads::lane(), at = bases[entries[u]] + term;
          rows[u] = term < total ? arguments.a.indices[at] : -1;
        }
#pragma unroll
        for (const i32 row : rows) {
          if (row >= 0) visit(row);
        }
      }
      Threads::sync();
    }
  }
};

}  // namespace gpumex::cuda
