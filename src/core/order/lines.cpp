#include "core/order/lines.hpp"

#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/rearrange.hpp"

namespace gpumex {
namespace {

Array from_column_starts(const Array& offsets, const Shape& matrix) {
  if (matrix[1] == 1) return offsets;
  return apply(Op::plus, offsets, apply(Op::times, defer_positions({1, matrix[1]}), integer(matrix[0])));
}

}  // namespace

Lines lines_along(const Shape& shape, int dimension) {
  Lines lines{1, shape[dimension], 1};
  for (int d = 0; d < shape.rank(); ++d) {
    if (d != dimension) (d < dimension ? lines.inner : lines.outer) *= shape[d];
  }
  return lines;
}

Shape with_extent(const Shape& shape, int dimension, i64 extent) {
  if (shape[dimension] == extent) return shape;
  std::vector<i64> extents = shape.extents();
  extents.resize(std::max(shape.rank(), dimension + 1), 1);
  extents[dimension] = extent;
  return Shape(extents);
}

Array as_columns(const Array& x, int dimension) {
  const auto [inner, length, outer] = lines_along(x.shape(), dimension);
  return swap_leading(x, inner, length).reshaped({length, inner * outer});
}

Array from_columns(const Array& columns, const Shape& shape, int dimension) {
  const Shape result = with_extent(shape, dimension, columns.shape()[0]);
  const auto [inner, length, outer] = lines_along(result, dimension);
  return swap_leading(columns, length, inner).reshaped(result);
}

Columns stored_columns(const Array& matrix) {
  matrix.require_exists();
  return {stored(*matrix.node()).data(), matrix.type(), matrix.shape()[0], matrix.shape()[1]};
}

Subscript trusted_subscript(const Array& offsets, i64 end) {
  return {.shape = {offsets.count(), 1}, .end = end, .listed = as_column(offsets)};
}

Array rows_at(const Array& matrix, const Array& offsets) { return pick_in_columns(matrix, as_column(offsets)); }

Array row_range(const Array& matrix, i64 first, i64 count, i64 step) {
  return index(matrix, std::array{Subscript::range(first, step, count), Subscript::colon()});
}

Array pick_in_columns(const Array& matrix, const Array& offsets) {
  const i64 columns = matrix.shape()[1];
  if (const Node& node = *offsets.node(); node.state == Node::State::constant)
    return defer_view(matrix, {1, columns}, {{columns, matrix.shape()[0]}}, node.value.as<i64>());
  return defer_lookup(matrix, from_column_starts(offsets, matrix.shape()));
}

Array place_in_columns(const Array& matrix, const Array& offsets) {
  Array result = Array::uninitialized(matrix.type(), matrix.shape());
  assign(result, std::array{trusted_subscript(from_column_starts(offsets, matrix.shape()), matrix.count())}, matrix);
  return result;
}

Array predecessors(const Array& x) {
  return defer_lookup(x, apply(Op::maximum, apply(Op::minus, defer_positions(x.shape()), integer(1)), integer(0)));
}

Array row_offsets(const Shape& matrix) {
  return convert(apply(Op::rem, defer_positions(matrix), integer(matrix[0])), Type::i32);
}

Array as_subscripts(const Array& offsets) {
  return apply(Op::plus, convert(offsets, Type::f64), constant(Type::f64, 1));
}

}  // namespace gpumex
