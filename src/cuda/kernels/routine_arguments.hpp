// The second argument of a routine's kernel, as both the host and the device see it.
#pragma once

#include "scalar/prelude.hpp"

namespace gpumex::cuda {

// In pinned host memory.
struct RoutineSignals {
  u32 failed;     // set by the kernel
  u32 interrupt;  // set by the host
};

struct RoutineArguments {
  u64 count;
  u64 seed;
  u64 draw;
  u64* failure;  // the least FailureWord, in device memory
  RoutineSignals* signals;
};

}  // namespace gpumex::cuda
