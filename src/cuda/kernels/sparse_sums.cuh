// Adding up one column of a product in the host's order, so that the same entries cancel, and storing the rest.
#pragma once

#include "cuda/kernels/sparse_terms.cuh"
#include "cuda/kernels/sparse_values.cuh"

namespace gpumex::cuda {

struct Slot {
  u32 index;
  bool all_new;  // whether each lane's term is the first of its row, so that no sum has a value yet
};

template <int width, int unroll, class Position, class A, class B, class C>
struct Sums : Terms<width, unroll, Position> {
  using Threads = Group<width>;

  B* factors;
  C* sums;
  i64 first_entry;
  int stored = 0;

  __device__ Sums(const ColumnArguments& arguments, Assignment<width>& own, u32 capacity)
      : Terms<width, unroll, Position>(arguments, own),
        factors(own.shared.template take<B>(width)),
        sums(own.shared.template take<C>(capacity)),
        first_entry(arguments.c.indices != nullptr ? arguments.c.offsets[this->column] : 0) {}

  // Where this turn's terms end. A block's barrier is dear, so it first skips the entries with none past `reached`.
  __device__ Position next_end(int& turn, Position reached) const {
    Position end = this->ends[turn];
    while (Threads::is_block && end <= reached) {
      const int ahead = lesser<int>(turn + threadIdx.x % 32, width - 1);
      const u32 busy = __ballot_sync(whole_warp, this->ends[ahead] > reached);
      turn += busy != 0 ? __ffs(busy) - 1 : 32;
      end = this->ends[turn];
    }
    return end;
  }

  // Adds each term to the sum at `slot_of(row, busy_lanes)`, which all lanes call together, idle ones with a negative
  // row. The terms of one k have distinct rows, so each k takes a turn, without atomics; `note(slot, row)` runs in that
  // turn.
  template <class SlotOf, class Note>
  __device__ void add(i64 low, i64 high, const SlotOf& slot_of, const Note& note) {
    const Compressed &a = this->arguments.a, &b = this->arguments.b;
    for (u32 first = 0; first < this->length; first += width) {
      if (first + Threads::lane() < this->length)
        write(factors, Threads::lane(), read<B>(b.values, this->begin + first + Threads::lane()));
      const Position total = this->stage(first, low, high);
      int turn = 0;
      for (Position batch = 0; batch < total; batch += unroll * width) {
        int entries[unroll];
        i32 rows[unroll];
        A values[unroll];
        this->locate(first, batch + Threads::lane(), entries);
#pragma unroll
        for (int u = 0; u < unroll; ++u) {
          const Position term = batch + u * width + Threads::lane();
          if (term < total) {
            const Position at = this->bases[entries[u]] + term;
            rows[u] = a.indices[at];
            values[u] = read<A>(a.values, at);
          } else {
            entries[u] = rows[u] = -1;
          }
        }
#pragma unroll
        for (int u = 0; u < unroll; ++u) {
          if (batch + u * width >= total) break;
          const Position stop = lesser<Position>(total, batch + (u + 1) * width);
          const auto [slot, all_new] = slot_of(rows[u], static_cast<int>(stop - batch) - u * width);
          const C term = entries[u] >= 0 ? scalar::term<C>(values[u], read<B>(factors, entries[u])) : C{};
          if (all_new) {
            if (entries[u] >= 0) write(sums, slot, scalar::plus(C{}, term));
            continue;
          }
          for (Position reached = batch + u * width; reached < stop; turn += reached <= stop) {
            reached = next_end(turn, reached);
            if (entries[u] == turn) {
              write(sums, slot, scalar::plus(read<C>(sums, slot), term));
              note(slot, rows[u]);
            }
            Threads::sync();
          }
        }
      }
      Threads::sync();
    }
  }

  // Appends each lane's entry to the column, unless it is zero.
  __device__ void store(i32 row, C value) {
    const Compressed& c = this->arguments.c;
    const bool kept = scalar::is_entry(value);
    int count;
    const i64 at = first_entry + stored + Threads::rank(kept, count);
    stored += count;
    if (!kept || c.indices == nullptr) return;
    c.indices[at] = row;
    write(c.values, at, value);
  }

  __device__ void finish() const {
    if (Threads::lane() != 0) return;
    i32& count = this->arguments.counts[this->column];
    if (count == stored) return;
    atomicAdd(&this->arguments.tally->cancelled, static_cast<unsigned long long>(count - stored));
    count = stored;
  }
};

}  // namespace gpumex::cuda
