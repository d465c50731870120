// Values of sparse products on the device.
#pragma once

#include "cuda/kernels/access.cuh"
#include "scalar/sparse_term.hpp"

namespace gpumex::cuda {

// A complex number is aligned only as its parts are, so a plain access would take two instructions.
template <class T>
__device__ inline T read(const void* values, i64 at) {
  return load_pack<1>(static_cast<const T*>(values) + at).at[0];
}

template <class T>
__device__ inline T read(const void* values, i64 at, bool streaming) {
  return load_pack<1>(static_cast<const T*>(values) + at, streaming).at[0];
}

template <class T>
__device__ inline void write(void* values, i64 at, T value) {
  static_cast<Pack<T, 1>*>(values)[at] = {{value}};
}

}  // namespace gpumex::cuda
