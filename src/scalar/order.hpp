// The order that sorting gives real elements: as a comparison, as unsigned keys, and in searches.
#pragma once

#include "scalar/classify.hpp"

namespace gpumex::scalar {

// NaN follows every number.
template <class T>
GPUMEX_FN bool precedes(T a, T b) {
  if constexpr (Float<T>) {
    return !(a >= b) && !is_nan(a);
  } else {
    return a < b;
  }
}

template <class T>
using SortKey = detail::Choose<sizeof(T) == 8, u64, u32>;

namespace detail {

template <class T>
inline constexpr SortKey<T> top_bit = SortKey<T>(1) << (8 * sizeof(T) - 1);

}  // namespace detail

// Keys compare as `precedes` does. Negative numbers are subtracted, not inverted, so that low bits which are zero in
// every element are so in every key, and a radix sort can skip them.
template <class T>
GPUMEX_FN SortKey<T> sort_key(T x) {
  using Key = SortKey<T>;
  constexpr Key top = detail::top_bit<T>;
  if constexpr (Float<T>) {
    const Key bits = __builtin_bit_cast(Key, is_nan(x) ? detail::not_a_number<T>() : x);
    return bits < top ? top + bits : Key(0) - bits;
  } else {
    return Signed<T> ? Key(x) + top : Key(x);
  }
}

template <class T>
GPUMEX_FN T from_sort_key(SortKey<T> key) {
  using Key = SortKey<T>;
  constexpr Key top = detail::top_bit<T>;
  if constexpr (Float<T>) {
    return __builtin_bit_cast(T, key >= top ? key - top : Key(0) - key);
  } else {
    return T(Signed<T> ? key - top : key);
  }
}

// Whether its key gives back another value that Octave can tell from it.
template <class T>
GPUMEX_FN bool is_lost_in_key(T x) {
  if constexpr (Float<T>) {
    return is_na(x) || __builtin_bit_cast(SortKey<T>, x) == detail::top_bit<T>;
  } else {
    return false;
  }
}

// Whether a sorted table's entry comes before the value, or equals it.
template <class T>
GPUMEX_FN bool is_reached(T entry, T value, bool descending) {
  return !(descending ? value > entry : precedes(value, entry));
}

template <class T, class Index>
GPUMEX_FN Index count_reached(const T* entries, Index length, T value, bool descending) {
  Index count = 0;
  while (length > 0) {
    const Index half = length / 2;
    const bool reached = is_reached(entries[count + half], value, descending);
    count += reached ? half + 1 : 0;
    length = reached ? length - half - 1 : half;
  }
  return count;
}

// Whether a value that reaches `count` of these edges falls in a bin, which is then bin `count - 1`.
template <class T>
GPUMEX_FN bool is_binned(T value, i64 count, i64 edges, T last_edge) {
  return count > 0 && (count < edges || value == last_edge);
}

}  // namespace gpumex::scalar
