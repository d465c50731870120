#include "core/order/sort.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/arithmetic.hpp"
#include "base/error.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/order/scan.hpp"
#include "core/rearrange.hpp"

namespace gpumex {
namespace {

// More keys than this are first folded into one, which takes a few large sorts in place of many small ones.
constexpr i64 max_separate_keys = 8;

Sorted sort_columns(const Array& matrix, Direction direction, std::optional<Numbering> numbering) {
  require_sortable(matrix.shape()[0]);
  Sorted result{Array::uninitialized(matrix.type(), matrix.shape()), {}};
  if (numbering) {
    result.positions = Array::uninitialized(numbering == Numbering::offsets ? Type::i64 : Type::f64, matrix.shape());
  }
  if (matrix.count() == 0) return result;
  making_room([&] {
    device().order().sort(stored_columns(matrix), direction, result.values.node()->buffer,
                          numbering ? &result.positions->node()->buffer : nullptr,
                          numbering.value_or(Numbering::offsets));
  });
  return result;
}

// The modulus and the angle in (-pi, pi]. All NaNs tie.
std::array<Array, 2> polar_keys(const Array& z) {
  const auto real = [&](double value) { return constant(real_type(z.type()), value); };
  const Array missing = apply(Op::is_nan, z), angle = apply(Op::arg, z);
  const Array turned = apply(Op::logical_or, missing, apply(Op::equal, angle, real(-M_PI)));
  return {where(missing, real(NAN), apply(Op::abs, z)), where(turned, real(M_PI), angle)};
}

Array precedes(const Array& a, const Array& b) {
  if (!is_float(a.type())) return apply(Op::less, a, b);
  return apply(Op::logical_not, apply(Op::logical_or, apply(Op::greater_equal, a, b), apply(Op::is_nan, a)));
}

// For each row but the last, whether it belongs strictly before the next.
Array precedes_next(const Array& matrix, Direction direction) {
  const i64 pairs = matrix.shape()[0] - 1;
  const Array upper = row_range(matrix, 0, pairs), lower = row_range(matrix, 1, pairs);
  return direction == Direction::ascending ? precedes(upper, lower) : precedes(lower, upper);
}

// A real matrix, each of whose columns is ordered on its own.
struct Key {
  Array values;
  Direction direction;
};

Array lexicographic_order(std::span<const Key> keys) {
  const auto sorted_by = [](const Array& values, Direction direction) {
    return sort_columns(values, direction, Numbering::offsets);
  };
  {
    // Without ties the first key settles everything.
    const Sorted first = sorted_by(keys.front().values, keys.front().direction);
    if (keys.size() == 1 || first.values.count() == 0) return *first.positions;
    if (!any_element(apply(Op::logical_not, precedes_next(first.values, keys.front().direction))))
      return *first.positions;
  }
  Array order = *sorted_by(keys.back().values, keys.back().direction).positions;
  for (auto key = keys.rbegin() + 1; key != keys.rend(); ++key) {
    order = pick_in_columns(order, *sorted_by(pick_in_columns(key->values, order), key->direction).positions);
  }
  return order;
}

Sorted sort_complex_columns(const Array& matrix, Direction direction, std::optional<Numbering> numbering) {
  const auto [modulus, angle] = polar_keys(matrix);
  const Array order = lexicographic_order(std::array{Key{modulus, direction}, Key{angle, direction}});
  Sorted result{pick_in_columns(matrix, order), {}};
  if (numbering) result.positions = numbering == Numbering::offsets ? order : as_subscripts(order);
  return result;
}

// A real matrix whose rows are in the same order: each complex column becomes two.
Array real_keys(const Array& matrix) {
  Array narrowed = narrow(matrix);
  if (!is_complex(narrowed.type())) return narrowed;
  const i64 rows = matrix.shape()[0], columns = matrix.shape()[1];
  return concatenate(polar_keys(narrowed), 0, {2 * rows, columns}).reshaped({rows, 2 * columns});
}

Array column_range(const Array& matrix, i64 first, i64 count, i64 step = 1) {
  return index(matrix, std::array{Subscript::colon(), Subscript::range(first, step, count)});
}

// For each element, as int64, how many of its column precede it.
Array ranks_in_columns(const Array& matrix) {
  const Sorted sorted = sort_columns(matrix, Direction::ascending, Numbering::offsets);
  const Array ranks = run_starts(precedes(predecessors(sorted.values), sorted.values));
  return convert(place_in_columns(ranks, *sorted.positions), Type::i64);
}

// One int64 column in the order of the rows. A sign of -1 reverses a column. Two ranks fit in one number, so each round
// halves the columns.
Array folded_keys(const Array& keys, const Array& signs) {
  const i64 rows = keys.shape()[0];
  Array ranks = apply(Op::times, ranks_in_columns(keys), signs);
  while (true) {
    const i64 pairs = divide_up(ranks.shape()[1], 2);
    const Array padded = resized(ranks, {rows, 2 * pairs});
    Array joined = apply(Op::plus, apply(Op::times, column_range(padded, 0, pairs, 2), integer(2 * rows)),
                         column_range(padded, 1, pairs, 2));
    if (pairs == 1) return joined;
    ranks = ranks_in_columns(joined);
  }
}

// The subscript of each row's first true element, or Inf.
Array first_in_rows(const Array& mask) {
  const Extremes first = extremes(Reducer::Greatest, mask, 1, true);
  return where(first.values, *first.positions, constant(Type::f64, unbounded));
}

Direction opposite(Direction direction) {
  return direction == Direction::ascending ? Direction::descending : Direction::ascending;
}

}  // namespace

void require_sortable(i64 length) {
  if (length <= max_sorted_length) return;
  throw Error(id::invalid_argument,
              fmt::format("sort: a gpuArray is sorted along at most {} elements, not {}", max_sorted_length, length));
}

Sorted sort(const Array& x, int dimension, Direction direction, std::optional<Numbering> numbering) {
  require_sortable(x.shape()[dimension]);
  const Array columns = as_columns(narrow(x), dimension);
  Sorted result = (is_complex(columns.type()) ? sort_complex_columns : sort_columns)(columns, direction, numbering);
  result.values = from_columns(result.values, x.shape(), dimension);
  if (numbering) result.positions = from_columns(*result.positions, x.shape(), dimension);
  return result;
}

Array row_order(const Array& matrix, std::span<const Direction> directions) {
  matrix.require_exists();
  const i64 rows = matrix.shape()[0];
  if (matrix.count() == 0 || rows == 1) return defer_positions({rows, 1});
  const Array keys = real_keys(matrix);
  const i64 count = keys.shape()[1];
  const auto direction_of = [&](i64 key) {
    return directions.empty() ? Direction::ascending : directions[key / (count / matrix.shape()[1])];
  };
  if (count <= max_separate_keys) {
    std::vector<Key> separate;
    separate.reserve(count);
    for (i64 key = 0; key < count; ++key) separate.push_back({column_range(keys, key, 1), direction_of(key)});
    return lexicographic_order(separate);
  }
  std::vector<i64> signs(directions.empty() ? 1 : count);
  for (std::size_t key = 0; key < signs.size(); ++key) signs[key] = direction_of(key) == Direction::ascending ? 1 : -1;
  const Array folded = folded_keys(keys, Array::upload(Type::i64, {1, std::ssize(signs)}, signs.data()));
  return *sort_columns(folded, Direction::ascending, Numbering::offsets).positions;
}

bool rows_are_sorted(const Array& matrix, Direction direction) {
  matrix.require_exists();
  if (matrix.count() == 0 || matrix.shape()[0] == 1) return true;
  const Array keys = real_keys(matrix), wrong = precedes_next(keys, opposite(direction));
  if (keys.shape()[1] == 1) return !any_element(wrong);
  return !any_element(apply(Op::less, first_in_rows(wrong), first_in_rows(precedes_next(keys, direction))));
}

bool rows_are_sorted_either_way(const Array& matrix) {
  if (matrix.count() == 0) return true;
  const Array top = row_range(matrix, 0, 1), bottom = row_range(matrix, matrix.shape()[0] - 1, 1);
  if (!any_element(precedes(bottom, top))) return rows_are_sorted(matrix, Direction::ascending);
  return !any_element(precedes(top, bottom)) && rows_are_sorted(matrix, Direction::descending);
}

}  // namespace gpumex
