#pragma once

#include <cstddef>

namespace gpumex {

// The most that buffers have held at once since the last call.
std::size_t take_peak_bytes();

}  // namespace gpumex
