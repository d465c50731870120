// CUB's radix sort needs the CUDA runtime, so it lives in a library of its own, which is opened when first needed.
#pragma once

#include <cuda.h>

#include <cstddef>

namespace gpumex::cuda::order {

// The keys, and the offsets that move with them if there are any, start in the first of two buffers. So they end,
// since the sort swaps the pointers if need be.
struct RadixJob {
  void* keys[2];
  unsigned* offsets[2];
  unsigned length;
  int key_bytes;  // 4 or 8
  int low_bit, high_bit;
  void* scratch;  // if null, the call only sets scratch_bytes
  std::size_t scratch_bytes;
  CUstream stream;
};

}  // namespace gpumex::cuda::order

// Null, or what went wrong. It runs in the current context.
extern "C" const char* gpumex_radix_sort(gpumex::cuda::order::RadixJob* job);
