// What surrounds each sparse kernel's body. A kernel is launched while the one before it is still running.
#pragma once

namespace gpumex::cuda {

template <class Arguments>
__device__ Arguments argument_of(void (&)(const Arguments&));

// Waiting comes first, so that an independent kernel after this one sees all that this one sees.
__device__ inline void begin_kernel([[maybe_unused]] bool independent) {
#if __CUDA_ARCH__ >= 900
  if (!independent) asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

// Later work waits only for the last kernel, which therefore must not end before the others.
__device__ inline void end_kernel([[maybe_unused]] bool independent) {
#if __CUDA_ARCH__ >= 900
  if (independent && blockIdx.x + 1 == gridDim.x) asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace gpumex::cuda
