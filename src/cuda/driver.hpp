// Thin, checked access to CUDA's driver API.
#pragma once

#include <cuda.h>

#include <string>

#include "base/error.hpp"
#include "cuda/kernels/arguments.hpp"

namespace gpumex::cuda {

inline std::string describe(CUresult result) {
  const char* name = "an unknown error";
  const char* text = "";
  cuGetErrorName(result, &name);
  cuGetErrorString(result, &text);
  return std::string(name != nullptr ? name : "an unknown error") + " (" + (text != nullptr ? text : "") + ")";
}

inline void check(CUresult result, const char* call) {
  if (result == CUDA_SUCCESS) return;
  throw Error(result == CUDA_ERROR_OUT_OF_MEMORY ? id::out_of_memory : id::cuda,
              std::string("gpuArray: ") + call + " failed with " + describe(result));
}

#define GPUMEX_CALL(function, ...) ::gpumex::cuda::check(function(__VA_ARGS__), #function)

inline CUdeviceptr address(const void* data) { return reinterpret_cast<CUdeviceptr>(data); }

struct Grid {
  i64 x;
  i64 y = 1;
  int threads = block_threads;
  int shared_bytes = 0;
};

// Each argument points to a kernel parameter's bytes.
template <class... T>
void launch(CUfunction kernel, Grid grid, CUstream stream, const T*... arguments) {
  void* pointers[] = {const_cast<T*>(arguments)...};
  GPUMEX_CALL(cuLaunchKernel, kernel, grid.x, grid.y, 1, grid.threads, 1, 1, grid.shared_bytes, stream, pointers,
              nullptr);
}

}  // namespace gpumex::cuda
