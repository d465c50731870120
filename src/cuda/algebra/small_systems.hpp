#pragma once

#include <fmt/format.h>

#include "cuda/codegen.hpp"

namespace gpumex::cuda {

// Whether the factors of a system of this order fit in the registers of one thread.
inline bool fits_in_registers(Type type, i64 order) { return order <= 8 && order * order * size_of(type) <= 512; }

// The kernel `solve_pages` for such systems.
inline std::string small_systems_source(Type type, i64 order) {
  return fmt::format(R"(#include "cuda/kernels/pages.cuh"
using namespace gpumex;
extern "C" __global__ void solve_pages(const {0}* a, const {0}* b, i64 columns, i64 pages, {0}* x, bool* doubtful) {{
  cuda::solve_pages<{0}, {1}>(a, b, columns, pages, x, doubtful);
}})",
                     type_name(type), order);
}

}  // namespace gpumex::cuda
