// Counter-based random numbers, so that every back end and any number of threads give the same uniform stream.
#pragma once

#ifndef __CUDACC_RTC__
#include <Random123/philox.h>
#endif

#include "scalar/prelude.hpp"

namespace gpumex::scalar {

// The numbers that one counter value yields.
template <Float T>
struct alignas(16) RandomBlock {
  static constexpr int size = 16 / sizeof(T);
  T values[size];
};

// Odd multiples of half a unit in the last place: never 0 or 1.
GPUMEX_FN f64 open_unit(u32 high, u32 low) { return (static_cast<f64>(u64{high} << 20 | low >> 12) + 0.5) * 0x1p-52; }
GPUMEX_FN f32 open_unit(u32 bits) { return (static_cast<f32>(bits >> 9) + 0.5F) * 0x1p-23F; }

// Box and Muller's transform of two uniform numbers into two normal ones.
template <Float T>
GPUMEX_FN void make_normal(T& first, T& second) {
  const T radius = ::sqrt(T{-2} * ::log(first));
#ifdef __CUDA_ARCH__
  T sine, cosine;
  sincospi(2 * second, &sine, &cosine);
#else
  const T angle = static_cast<T>(2 * M_PI) * second;
  const T sine = ::sin(angle), cosine = ::cos(angle);
#endif
  first = radius * cosine;
  second = radius * sine;
}

#ifdef __CUDACC_RTC__
// Random123 needs the standard library, so NVRTC gets the ten rounds of Philox4x32 written out.
namespace r123 {
struct Philox4x32 {
  template <int size>
  struct Words {
    u32 v[size];
  };

  GPUMEX_FN Words<4> operator()(Words<4> x, Words<2> key) const {
#pragma unroll
    for (int round = 0; round < 10; ++round) {
      const u64 a = u64{0xD2511F53} * x.v[0], b = u64{0xCD9E8D57} * x.v[2];
      x = {{u32(b >> 32) ^ x.v[1] ^ key.v[0], u32(b), u32(a >> 32) ^ x.v[3] ^ key.v[1], u32(a)}};
      key = {{key.v[0] + 0x9E3779B9, key.v[1] + 0xBB67AE85}};
    }
    return x;
  }
};
}  // namespace r123
#endif

template <Float T>
GPUMEX_FN RandomBlock<T> random_block(bool normal, u64 seed, u64 draw, u64 block) {
  const auto low = [](u64 x) { return static_cast<u32>(x); };
  const auto bits =
      r123::Philox4x32{}({{low(block), low(block >> 32), low(draw), low(draw >> 32)}}, {{low(seed), low(seed >> 32)}});
  RandomBlock<T> result;
  for (int i = 0; i < result.size; ++i) {
    if constexpr (same<T, f64>) {
      result.values[i] = open_unit(bits.v[2 * i], bits.v[2 * i + 1]);
    } else {
      result.values[i] = open_unit(bits.v[i]);
    }
  }
  if (normal) {
    for (int i = 0; i < result.size; i += 2) make_normal(result.values[i], result.values[i + 1]);
  }
  return result;
}

}  // namespace gpumex::scalar
