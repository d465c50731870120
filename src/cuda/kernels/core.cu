// The basic kernels that do not depend on the user's expression.
#include "cuda/kernels/find.cuh"
#include "cuda/kernels/interpret.cuh"
#include "cuda/kernels/matrix.cuh"
#include "scalar/random.hpp"

namespace gpumex::cuda {

#define TRANSPOSE(bytes, T)                                                  \
  extern "C" __global__ void __launch_bounds__(block_threads)                \
      transpose_##bytes(const T* matrix, i64 rows, i64 columns, T* result) { \
    transpose(matrix, rows, columns, result);                                \
  }
TRANSPOSE(1, u8)
TRANSPOSE(2, u16)
TRANSPOSE(4, u32)
TRANSPOSE(8, u64)
TRANSPOSE(16, uint4)

#define REAL_KERNELS(bytes, T)                                                                     \
  extern "C" __global__ void __launch_bounds__(block_threads, 2)                                   \
      multiply_symmetric_##bytes(const T* matrix, const T* vector, i64 order, T* partials) {       \
    multiply_symmetric(matrix, vector, order, partials);                                           \
  }                                                                                                \
  extern "C" __global__ void __launch_bounds__(block_threads)                                      \
      random_##bytes(bool normal, u64 seed, u64 draw, u64 count, scalar::RandomBlock<T>* blocks) { \
    const u64 index = u64{blockIdx.x} * block_threads + threadIdx.x;                               \
    if (index < count) blocks[index] = scalar::random_block<T>(normal, seed, draw, index);         \
  }
REAL_KERNELS(4, f32)
REAL_KERNELS(8, f64)

extern "C" __global__ void __launch_bounds__(block_threads)
    random_whole_8(i64 least, u64 span, u64 seed, u64 draw, u64 count, scalar::RandomBlock<f64>* blocks) {
  const u64 index = u64{blockIdx.x} * block_threads + threadIdx.x;
  if (index < count) blocks[index] = scalar::random_whole_block(least, span, seed, draw, index);
}

}  // namespace gpumex::cuda
