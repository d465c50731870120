#pragma once

#include "scalar/prelude.hpp"

namespace gpumex::scalar {

// Where and why a user's function stopped, as one word, so that the least is the first element's.
struct FailureWord {
  static constexpr int reason_bits = 16;
  static constexpr u64 interrupt = 0;
  static constexpr u64 none = ~u64{0};

  GPUMEX_FN static u64 of(u64 element, int reason = 0) { return (element + 1) << reason_bits | u64(reason); }
  GPUMEX_FN static i64 element(u64 word) { return i64(word >> reason_bits) - 1; }
  GPUMEX_FN static int reason(u64 word) { return int(word & ((1 << reason_bits) - 1)); }
};

}  // namespace gpumex::scalar
