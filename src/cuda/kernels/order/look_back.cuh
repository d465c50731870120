// Passing totals between the tiles of one long line, within one kernel.
//
// Entry i of level k holds the total of b^k tiles. What comes before a tile is a few entries of each level, as the
// digits of its number in base b say. So totals are always joined in the same order, and round the same on every run,
// and no tile waits on a chain longer than the tree is high. Tiles wait only for those with lower block numbers.
#pragma once

#include "cuda/kernels/order/arguments.hpp"

namespace gpumex::cuda {

inline constexpr u32 whole_warp = ~0U;

// A scanner's bytes, for shuffles and shared memory.
template <class Scanner>
struct Words {
  static constexpr int count = (sizeof(Scanner) + 3) / 4;
  static_assert(count <= max_scanner_words);
  u32 at[count];

  __device__ static Words of(const Scanner& scanner) {
    Words words{};
    memcpy(&words, &scanner, sizeof scanner);
    return words;
  }
  __device__ Scanner get() const {
    Scanner scanner;
    memcpy(&scanner, this, sizeof scanner);
    return scanner;
  }
};

template <class Scanner>
__device__ inline Scanner from_lower_thread(const Scanner& own, int distance) {
  auto words = Words<Scanner>::of(own);
#pragma unroll
  for (u32& word : words.at) word = __shfl_up_sync(whole_warp, word, distance);
  return words.get();
}

// Each 32-bit word travels with the launch's stamp in one 64-bit store, so no fence is needed.
template <class Scanner, int lanes>
class Board {
 public:
  static constexpr int words = Words<Scanner>::count;
  static constexpr int digit_bits = board_bits(lanes), siblings = 1 << digit_bits;

  __device__ Board(u64* first, u32 parts, u32 stamp)
      : slots_(first + threadIdx.x % lanes), parts_(parts), stamp_(stamp) {}

  __device__ static int levels_before(u32 part) { return (32 - __clz(part) + digit_bits - 1) / digit_bits; }

  __device__ void publish(int level, u32 index, const Scanner& total) const {
    const auto bits = Words<Scanner>::of(total);
    volatile u64* to = entry(level, index);
#pragma unroll
    for (int w = 0; w < words; ++w) to[w * lanes] = u64{stamp_} << 32 | bits.at[w];
  }

  // Run by a whole warp. Leaves in `totals`, for each lane, what this level holds of the tiles before `part`. The
  // last tile under an entry of the next level also publishes that.
  __device__ void gather_level(int level, u32 part, Words<Scanner>* totals) const {
    constexpr int readers = warp_lanes / lanes < siblings ? warp_lanes / lanes : siblings;
    constexpr int each = siblings / readers;
    const int reader = threadIdx.x % warp_lanes / lanes;
    const u32 index = part >> (level * digit_bits), before = index % siblings;
    const bool closes = (part + 1) % (1U << ((level + 1) * digit_bits)) == 0;
    const volatile u64* from = entry(level, index - before + reader * each);

    Words<Scanner> found[each] = {};
    for (bool complete = false; !complete;) {
      u32 stale = 0;
#pragma unroll
      for (int k = 0; k < each; ++k) {
        if (reader * each + k >= before + closes) continue;
#pragma unroll
        for (int w = 0; w < words; ++w) {
          const u64 slot = from[(k * words + w) * lanes];
          stale |= u32(slot >> 32) ^ stamp_;
          found[k].at[w] = u32(slot);
        }
      }
      complete = __all_sync(whole_warp, stale == 0);
    }

    Scanner total;
#pragma unroll
    for (int k = 0; k < each; ++k) {
      if (reader * each + k < before) total.merge(found[k].get());
    }
#pragma unroll
    for (int distance = 1; distance < readers; distance *= 2) {
      Scanner earlier = from_lower_thread(total, distance * lanes);
      earlier.merge(total);
      if (reader >= distance) total = earlier;
    }
    if (reader != readers - 1) return;
    totals[threadIdx.x % lanes] = Words<Scanner>::of(total);
    if (!closes) return;
    total.merge(found[each - 1].get());
    publish(level + 1, index / siblings, total);
  }

 private:
  __device__ volatile u64* entry(int level, u32 index) const {
    for (int below = 0; below < level; ++below) index += parts_ >> (below * digit_bits);
    return slots_ + u64{index} * (words * lanes);
  }

  u64* slots_;
  u32 parts_, stamp_;
};

}  // namespace gpumex::cuda
