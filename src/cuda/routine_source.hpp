// From a routine to CUDA source and to that kernel's first argument. Only numbers and our own names are printed.
#pragma once

#include "base/routine.hpp"
#include "cuda/codegen.hpp"

namespace gpumex::cuda {

struct RoutineVariant {
  Variant access;
  int unroll;
};

RoutineVariant choose_variant(const Routine& routine, const RoutineCall& call);
// Equal for calls that share a kernel.
std::string kernel_key(const Routine& routine, const RoutineCall& call, const RoutineVariant& variant);
// Defines `extern "C" gpumex_own_routine(Source, RoutineArguments)`.
std::string kernel_source(const Routine& routine, const RoutineCall& call, const RoutineVariant& variant);
std::vector<u64> source_argument(const RoutineCall& call, const RoutineVariant& variant);

}  // namespace gpumex::cuda
