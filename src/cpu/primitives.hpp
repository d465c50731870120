// The CPU back end's primitives; base/backend.hpp gives their contracts.
#pragma once

#include "base/backend.hpp"

namespace gpumex::cpu {

// About a millisecond of work, in steps on elements. For less, a thread that is slow to wake costs more than it saves.
inline constexpr i64 parallel_threshold = 1 << 21;

void reduce(const Program& program, const Reduction& reduction, void* result, f64* positions);
void multiply(const MatrixProduct& product, void* result);
void multiply_symmetric(Type type, i64 order, const void* matrix, const void* vector, void* result);

#define X(Family, name) std::shared_ptr<Family> make_##name();
GPUMEX_FAMILIES(X)
#undef X

}  // namespace gpumex::cpu
