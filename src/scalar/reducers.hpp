// Reductions. A reducer starts as its identity. `add` takes elements in rising position; `merge` joins partial
// results in any order.
#pragma once

#include "scalar/scalar.hpp"

namespace gpumex::scalar {

// On logicals, `any`. Saturating addition is associative only without negative numbers.
template <class T>
requires(!Signed<T>) struct Sum {
  T total{};

  GPUMEX_FN void add(T x, i64) {
    if constexpr (Logical<T>) {
      total = total | x;
    } else {
      total = plus(total, x);
    }
  }
  GPUMEX_FN void merge(const Sum& other) { add(other.total, 0); }
  GPUMEX_FN T value() const { return total; }
};

// On logicals, `all`.
template <class T>
requires(!Signed<T>) struct Product {
  T total = cast<T>(true);

  GPUMEX_FN void add(T x, i64) {
    if constexpr (Logical<T>) {
      total = total & x;
    } else {
      total = times(total, x);
    }
  }
  GPUMEX_FN void merge(const Product& other) { add(other.total, 0); }
  GPUMEX_FN T value() const { return total; }
};

// NaN loses to any number, and the first of equal values wins.
template <class T, bool greatest>
struct Extreme {
  T best{};
  i64 position = -1;

  GPUMEX_FN static bool beats(T x, T y) {
    const bool ahead = greatest ? greater(x, y) : less(x, y);
    if constexpr (Float<T> || ComplexFloat<T>) {
      return !is_nan(x) && (ahead || is_nan(y));
    } else {
      return ahead;
    }
  }
  GPUMEX_FN void add(T x, i64 at) {
    if (position < 0 || beats(x, best)) {
      best = x;
      position = at;
    }
  }
  GPUMEX_FN void merge(const Extreme& other) {
    if (other.position < 0) return;
    if (position < 0 || (other.position < position ? !beats(best, other.best) : beats(other.best, best))) *this = other;
  }
  GPUMEX_FN T value() const { return best; }
};

template <class T>
using Least = Extreme<T, false>;
template <class T>
using Greatest = Extreme<T, true>;

template <class T>
struct RealPart {
  using Type = T;
};
template <class T>
struct RealPart<Complex<T>> {
  using Type = T;
};

// The 2-norm without overflow or underflow, in one pass: tiny, ordinary and huge squares are summed apart, each at
// its own scale (Blue's method).
template <class T>
requires Float<T> || ComplexFloat<T>
struct Norm {
  using Real = typename RealPart<T>::Type;
  static constexpr bool single = same<Real, f32>;
  static constexpr Real tiny_below = single ? 0x1p-50 : 0x1p-480;
  static constexpr Real huge_above = single ? 0x1p40 : 0x1p480;
  static constexpr Real scale = single ? 0x1p88 : 0x1p600;
  Real tiny = 0, ordinary = 0, huge = 0;

  GPUMEX_FN void add_real(Real x) {
    const Real size = abs(x);
    if (size > huge_above) {
      huge += (size / scale) * (size / scale);
    } else if (size < tiny_below) {
      tiny += (size * scale) * (size * scale);
    } else {
      ordinary += size * size;
    }
  }
  GPUMEX_FN void add(T x, i64) {
    if constexpr (ComplexFloat<T>) {
      add_real(x.re);
      add_real(x.im);
    } else {
      add_real(x);
    }
  }
  GPUMEX_FN void merge(const Norm& other) {
    tiny += other.tiny;
    ordinary += other.ordinary;
    huge += other.huge;
  }
  GPUMEX_FN Real value() const {
    // hypot would let an infinity hide a NaN.
    if (is_nan(ordinary) || (huge == 0 && tiny == 0)) return sqrt(ordinary);
    return huge > 0 ? hypot(sqrt(huge) * scale, sqrt(ordinary)) : hypot(sqrt(tiny) / scale, sqrt(ordinary));
  }
};

// The sum of squared deviations from the mean, in one pass. Terms are taken about an origin that follows the mean, so
// little cancels, and partial results are merged by the rule of Chan, Golub and LeVeque.
template <Float T>
struct Scatter {
  i64 count = 0;
  T origin = 0, sum = 0, squares = 0;

  GPUMEX_FN void add(T x, i64) {
    if (count++ == 0) origin = x;
    sum += x - origin;
    squares += (x - origin) * (x - origin);
    if (count % 16 == 0) center(sum / T(count), value());
  }
  GPUMEX_FN void merge(const Scatter& other) {
    if (count == 0) {
      *this = other;
    } else if (other.count > 0) {
      const T mine = T(count), theirs = T(other.count), share = theirs / (mine + theirs);
      const T offset = sum / mine, gap = (other.origin - origin) + (other.sum / theirs - offset);
      const T total = value() + other.value() + gap * gap * (mine * share);
      count += other.count;
      center(offset + gap * share, total);
    }
  }
  // The mean is `offset` from the origin. What rounding keeps the new origin from reaching stays in `sum`.
  GPUMEX_FN void center(T offset, T total) {
    const T moved = origin + offset, rest = offset - (moved - origin);
    *this = {count, moved, rest * T(count), total + rest * rest * T(count)};
  }
  GPUMEX_FN T value() const {
    const T total = squares - sum * (sum / T(count));
    // Inf - Inf stands for an overflow if the sum itself is finite.
    return is_inf(squares) && is_finite(sum) ? squares : total < 0 ? 0 : total;
  }
};

// Writes one result, with its position from 1 if that is wanted and the reducer keeps it.
template <class Reducer, class Value>
GPUMEX_FN void store_result(const Reducer& reducer, i64 at, Value* values, f64* positions) {
  values[at] = reducer.value();
  if constexpr (requires { reducer.position; }) {
    if (positions != nullptr) positions[at] = static_cast<f64>(reducer.position + 1);
  }
}

}  // namespace gpumex::scalar
