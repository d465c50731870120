// The arguments of the kernel that multiplies small pages.
#pragma once

#include "cuda/kernels/arguments.hpp"

namespace gpumex::cuda {

// A page of the result has at most block_threads elements.
struct SmallProducts {
  struct Factor {
    const void* data;
    i64 page_stride;
    u32 outer, inner;  // strides along the result's side, and along the sum
    bool conjugated;
  };

  Factor a, b;
  i64 pages;
  u32 rows, columns, depth;
};

}  // namespace gpumex::cuda
