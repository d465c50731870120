#pragma once

#include "scalar/random.hpp"

namespace gpumex::scalar {

// An element's random numbers. Element i of n takes the blocks i, i + n, i + 2n... of one draw.
class ElementStream {
 public:
  GPUMEX_FN ElementStream(u64 seed, u64 draw, u64 element, u64 count)
      : seed_(seed), draw_(draw), block_(element), count_(count) {}

  template <Float T, bool normal>
  GPUMEX_FN T next() {
    Unused<T>& unused = unused_of(T{})[normal];
    if (unused.count == 0) {
      unused = {random_block<T>(normal, seed_, draw_, block_), RandomBlock<T>::size};
      block_ += count_;
    }
    // Shifting, unlike indexing, lets a GPU keep them in registers.
    const T value = unused.block.values[0];
    for (int i = 1; i < RandomBlock<T>::size; ++i) unused.block.values[i - 1] = unused.block.values[i];
    --unused.count;
    return value;
  }

 private:
  template <class T>
  struct Unused {
    RandomBlock<T> block;
    int count;
  };

  GPUMEX_FN Unused<f64>* unused_of(f64) { return doubles_; }
  GPUMEX_FN Unused<f32>* unused_of(f32) { return singles_; }

  u64 seed_, draw_, block_, count_;
  Unused<f64> doubles_[2] = {};
  Unused<f32> singles_[2] = {};
};

}  // namespace gpumex::scalar
