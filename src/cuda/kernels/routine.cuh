// The kernel around a user's function. Its generated Source has:
//   Index, width, unroll, may_fail, may_not_end
//   Loaded load(Index first), void store(Index first, const Results&): for `width` elements
//   void compute(const Loaded&, int lane, Element&, Results&)
#pragma once

#include "cuda/kernels/access.cuh"
#include "cuda/kernels/routine_arguments.hpp"
#include "scalar/element_stream.hpp"
#include "scalar/failure_word.hpp"
#include "scalar/scalar.hpp"

namespace gpumex::cuda {

template <class T>
__device__ __forceinline__ T from_bits(u64 low, u64 high) {
  const u64 bits[] = {low, high};
  T value;
  memcpy(&value, bits, sizeof value);
  return value;
}

struct Element {
  using Word = scalar::FailureWord;
  // Reading host memory is slow, so a loop does it once in this many rounds.
  static constexpr u32 rounds_between_looks = 1 << 15;

  __device__ __forceinline__ bool follows_failure() const {
    return *static_cast<volatile u64*>(arguments.failure) < Word::of(index);
  }

  __device__ __forceinline__ void report(u64 word) const {
    if (atomicMin(reinterpret_cast<unsigned long long*>(arguments.failure), word) == Word::none) {
      arguments.signals->failed = 1;
    }
  }

  __device__ __forceinline__ void fail(int reason) const {
    if (!follows_failure()) report(Word::of(index, reason));
  }

  __device__ __forceinline__ bool goes_on() {
    if (__builtin_expect(--rounds != 0, 1)) return true;
    rounds = rounds_between_looks;
    if (follows_failure()) return false;
    if (*static_cast<volatile u32*>(&arguments.signals->interrupt) == 0) return true;
    report(Word::interrupt);
    return false;
  }

  const RoutineArguments& arguments;
  u64 index;
  scalar::ElementStream stream{arguments.seed, arguments.draw, index, arguments.count};
  u32 rounds = rounds_between_looks;
};

template <class Source>
__device__ __forceinline__ void run_routine(const Source& source, const RoutineArguments& arguments) {
  using Index = typename Source::Index;
  constexpr Index step = block_threads * Source::width;
  const Index count = static_cast<Index>(arguments.count);
  const Index start = blockIdx.x * (Source::unroll * step) + threadIdx.x * Source::width;

  typename Source::Loaded loaded[Source::unroll];
#pragma unroll
  for (int u = 0; u < Source::unroll; ++u) {
    if (start + u * step < count) loaded[u] = source.load(start + u * step);
  }
  if (Source::may_not_end && Element{arguments, start}.follows_failure()) return;
#pragma unroll
  for (int u = 0; u < Source::unroll; ++u) {
    const Index first = start + u * step;
    if (first >= count) break;
    typename Source::Results results;
#pragma unroll
    for (int lane = 0; lane < Source::width; ++lane) {
      // What padding holds must not count as a failure.
      if (Source::may_fail && first + lane >= count) break;
      Element element{arguments, first + lane};
      source.compute(loaded[u], lane, element, results);
    }
    source.store(first, results);
  }
}

}  // namespace gpumex::cuda
