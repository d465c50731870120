#include "core/permutation.hpp"

#include "core/create.hpp"
#include "core/order/lines.hpp"
#include "core/order/sets.hpp"
#include "core/order/sort.hpp"

namespace gpumex {

Array random_permutation(i64 limit, i64 count) {
  if (count == 0) return Array::uninitialized(Type::f64, {1, 0});
  const auto first_of = [count](const Array& column) { return row_range(column, 0, count).reshaped({1, count}); };
  if (count > limit / 4) {
    const Array keys = random(Distribution::uniform, Type::f64, {limit, 1});
    return first_of(*sort(keys, 0, Direction::ascending, Numbering::subscripts).positions);
  }
  // A few out of many: draw, and skip repeats.
  for (;;) {
    const Array drawn =
        distinct_rows(random_whole(1, limit, {count + count / 4 + 16, 1}), Representative::first_as_given, 1).rows;
    if (drawn.count() >= count) return first_of(drawn);
  }
}

}  // namespace gpumex
