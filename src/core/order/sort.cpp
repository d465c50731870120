#include "core/order/sort.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/reduce.hpp"

namespace gpumex {
namespace {

// A real matrix, each of whose columns is ordered on its own.
struct Key {
  Array values;
  Direction direction;
};

Sorted sort_columns(const Array& matrix, Direction direction, std::optional<Numbering> numbering) {
  require_sortable(matrix.shape()[0]);
  Sorted result{Array::uninitialized(matrix.type(), matrix.shape()), {}};
  if (numbering) {
    result.positions = Array::uninitialized(numbering == Numbering::offsets ? Type::i64 : Type::f64, matrix.shape());
  }
  if (matrix.count() == 0) return result;
  device().order().sort(stored_columns(matrix), direction, result.values.node()->buffer,
                        numbering ? &result.positions->node()->buffer : nullptr,
                        numbering.value_or(Numbering::offsets));
  return result;
}

void append_keys(std::vector<Key>& keys, const Array& x, Direction direction) {
  if (!is_complex(x.type())) return keys.push_back({x, direction});
  const auto real = [&](double value) { return constant(real_type(x.type()), value); };
  const Array missing = apply(Op::is_nan, x), angle = apply(Op::arg, x);
  keys.push_back({where(missing, real(NAN), apply(Op::abs, x)), direction});
  const Array turned = apply(Op::logical_or, missing, apply(Op::equal, angle, real(-M_PI)));
  keys.push_back({where(turned, real(M_PI), angle), direction});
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
  std::vector<Key> keys;
  append_keys(keys, matrix, direction);
  const Array order = lexicographic_order(keys);
  Sorted result{pick_in_columns(matrix, order), {}};
  if (numbering) result.positions = numbering == Numbering::offsets ? order : as_subscripts(order);
  return result;
}

std::vector<Key> keys_of_rows(const Array& matrix, std::span<const SortColumn> by) {
  const Array narrowed = narrow(matrix);
  std::vector<Key> keys;
  for (const auto& [column, direction] : by) {
    append_keys(keys, index(narrowed, std::array{Subscript::colon(), Subscript::range(column, 1, 1)}), direction);
  }
  return keys;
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

std::vector<SortColumn> every_column(const Array& matrix, Direction direction) {
  std::vector<SortColumn> columns(matrix.shape()[1]);
  for (std::size_t i = 0; i < columns.size(); ++i) columns[i] = {static_cast<i64>(i), direction};
  return columns;
}

Array row_order(const Array& matrix, std::span<const SortColumn> by) {
  matrix.require_exists();
  const i64 rows = matrix.shape()[0];
  return by.empty() || rows <= 1 ? defer_positions({rows, 1}) : lexicographic_order(keys_of_rows(matrix, by));
}

bool rows_are_sorted(const Array& matrix, Direction direction) {
  matrix.require_exists();
  if (matrix.count() == 0 || matrix.shape()[0] == 1) return true;
  const std::vector<Key> keys = keys_of_rows(matrix, every_column(matrix, direction));
  Array misplaced = precedes_next(keys.back().values, opposite(direction));
  for (auto key = keys.rbegin() + 1; key != keys.rend(); ++key) {
    const Array undecided = apply(Op::logical_not, precedes_next(key->values, direction));
    misplaced = apply(Op::logical_or, precedes_next(key->values, opposite(direction)),
                      apply(Op::logical_and, undecided, misplaced));
  }
  return !any_element(misplaced);
}

bool rows_are_sorted_either_way(const Array& matrix) {
  if (matrix.count() == 0) return true;
  const Array top = row_range(matrix, 0, 1), bottom = row_range(matrix, matrix.shape()[0] - 1, 1);
  if (!any_element(precedes(bottom, top))) return rows_are_sorted(matrix, Direction::ascending);
  return !any_element(precedes(top, bottom)) && rows_are_sorted(matrix, Direction::descending);
}

}  // namespace gpumex
