// Column arrays as lists, of which every sparse operation is made. Offsets are int64 and count from zero.
#pragma once

#include <concepts>

#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/notation.hpp"

namespace gpumex::lists {

// Beside offsets, a whole number is an int64 and not a double, which could not hold it.
#define GPUMEX_OPERATOR(symbol)                                                                                  \
  Array operator symbol(const Array& a, std::integral auto b) {                                                  \
    return a symbol(a.type() == Type::i64 ? integer(b) : constant(real_type(a.type()), static_cast<double>(b))); \
  }
GPUMEX_OPERATOR(+)
GPUMEX_OPERATOR(-)
GPUMEX_OPERATOR(*)
GPUMEX_OPERATOR(/)
GPUMEX_OPERATOR(<)
GPUMEX_OPERATOR(<=)
GPUMEX_OPERATOR(>=)
GPUMEX_OPERATOR(==)
GPUMEX_OPERATOR(!=)
#undef GPUMEX_OPERATOR

// Any index type as int64.
Array wide(const Array& indices);
// 0, 1, ..., count - 1.
Array ascending(i64 count);
Array repeated(const Array& scalar, i64 count);
Array slice(const Array& list, i64 first, i64 count);
Array pick(const Array& list, const Array& offsets);
// No offset occurs twice.
void place(Array& list, const Array& offsets, const Array& values);
// This waits.
i64 read_index(const Array& indices, i64 offset);

// For each value, how many elements of `sorted` are less.
Array count_below(const Array& sorted, const Array& values);
// The offset of each value's last occurrence in `sorted`, or -1.
Array last_offset_in(const Array& sorted, const Array& values);

struct Ordered {
  Array values;
  Array origins;  // rising among equal values
};
Ordered ordered(const Array& list);
// Sorted, and each only once. This waits.
Array distinct(const Array& list);

// Runs lie end to end. Their starts have one more element, the end of the last.
Array lengths_of(const Array& starts);
Array starts_of(const Array& lengths);
// The run that each of the `total` elements is in.
Array owners_of(const Array& starts, i64 total);

// Slices of some list, laid end to end. This waits.
struct Slices {
  Slices(const Array& firsts, const Array& lengths);

  Array starts;
  Array owners;
  Array sources;  // each element's offset in that list
};

}  // namespace gpumex::lists
