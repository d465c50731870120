// Counter-based random numbers, so that every back end and any number of threads give the same uniform stream.
#pragma once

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

struct RandomBits {
  u32 v[4];
};

// Philox4x32-10 (Salmon, Moraes, Dror and Shaw), written out since NVRTC cannot read the libraries that have it.
GPUMEX_FN RandomBits random_bits(u64 seed, u64 draw, u64 block) {
  RandomBits x{{u32(block), u32(block >> 32), u32(draw), u32(draw >> 32)}};
  for (u32 round = 0; round < 10; ++round) {
    const u64 a = u64{0xD2511F53} * x.v[0], b = u64{0xCD9E8D57} * x.v[2];
    const u32 low_key = u32(seed) + round * 0x9E3779B9, high_key = u32(seed >> 32) + round * 0xBB67AE85;
    x = {{u32(b >> 32) ^ x.v[1] ^ low_key, u32(b), u32(a >> 32) ^ x.v[3] ^ high_key, u32(a)}};
  }
  return x;
}

// No number's chance is off by more than 2^-64.
GPUMEX_FN RandomBlock<f64> random_whole_block(i64 least, u64 span, u64 seed, u64 draw, u64 block) {
  const auto bits = random_bits(seed, draw, block);
  const auto whole = [=](u32 high, u32 low) {
    return static_cast<f64>(least + static_cast<i64>(__uint128_t{u64{high} << 32 | low} * span >> 64));
  };
  return {{whole(bits.v[0], bits.v[1]), whole(bits.v[2], bits.v[3])}};
}

template <Float T>
GPUMEX_FN RandomBlock<T> random_block(bool normal, u64 seed, u64 draw, u64 block) {
  const auto bits = random_bits(seed, draw, block);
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
