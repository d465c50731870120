// The primitives behind scans, sorting, searching and filters. Only a scan or a filter takes complex elements.
#pragma once

#include <vector>

#include "base/buffer.hpp"
#include "base/type.hpp"
#include "scalar/places.hpp"

namespace gpumex {

// An array seen as inner x length x outer. Each line runs along the middle axis.
struct Lines {
  i64 inner;
  i64 length;
  i64 outer;
};

// X(name): each is a class template in scalar/scanners.hpp or scalar/reducers.hpp.
#define GPUMEX_SCANNERS(X) X(RunningSum) X(SaturatingSum) X(Product) X(Least) X(Greatest)

enum class Scanner : u8 {
#define X(name) name,
  GPUMEX_SCANNERS(X)
#undef X
};

struct Scan {
  Scanner scanner;
  Type from;  // `type`, or for RunningSum also logical
  Type type;
  Lines lines;
  bool reverse;
};

// Stored elements, seen as a matrix.
struct Columns {
  const void* data;
  Type type;
  i64 length;
  i64 count;

  i64 elements() const { return length * count; }
};

// The longest column that can be sorted or selected from.
inline constexpr i64 max_sorted_length = (i64{1} << 31) - 1;
inline constexpr int max_selected_ranks = 4;

// Ascending order puts NaN last, and descending order puts it first. -0 equals 0.
enum class Direction : u8 { ascending, descending };

constexpr Type answer_type(Answer answer) {
  if (answer == Answer::count) return Type::i64;
  return answer == Answer::has_match ? Type::logical : Type::f64;
}

// A filter of at most this order has a state small enough for registers.
inline constexpr i64 max_compact_order = 32;

// Divided by a[0], and rounded to the type of the signal.
struct Coefficients {
  std::vector<c128> b;  // at least two
  std::vector<c128> a;  // as many, or none if there is no feedback

  i64 order() const { return static_cast<i64>(b.size()) - 1; }

  // `b` or `a` as order + 1 elements of the signal's type.
  template <class T>
  std::vector<T> as(const std::vector<c128>& terms) const {
    std::vector<T> converted(b.size());
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if constexpr (ComplexFloat<T>) {
        converted[i] = {static_cast<decltype(T::re)>(terms[i].re), static_cast<decltype(T::re)>(terms[i].im)};
      } else {
        converted[i] = static_cast<T>(terms[i].re);
      }
    }
    return converted;
  }
};

class Order {
 public:
  virtual ~Order() = default;

  // `positions` receives, as doubles from 1, where Least or Greatest found each value.
  virtual void scan(const Scan& scan, const Buffer& x, Buffer& result, Buffer* positions) = 0;
  // Stable. `positions` receives the place in its column that each element came from.
  virtual void sort(const Columns& x, Direction direction, Buffer& result, Buffer* positions, Numbering numbering) = 0;
  // What an ascending sort would put at these int64 offsets, of which each column has equally many. -0 becomes 0,
  // and NA becomes NaN.
  virtual void select(const Columns& x, const Buffer& ranks, Buffer& result) = 0;
  // `table` is sorted, and descends if its first entry is greater than its last.
  virtual void search(const Buffer& table, const Columns& values, Answer answer, Buffer& result) = 0;
  // For each column and ascending edge, as doubles: the values from that edge up to the next, or equal to the last.
  virtual void histogram(const Buffer& edges, const Columns& values, Buffer& result) = 0;
  // Direct form II transposed. Each state has `order` elements for each column; none is as good as zeros.
  virtual void filter(const Coefficients& coefficients, const Columns& x, const Buffer* initial_state, Buffer& result,
                      Buffer* final_state) = 0;
};

}  // namespace gpumex
