#include "core/structure.hpp"

#include <cmath>

#include "core/create.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"

namespace gpumex {
namespace {

Subscript diagonal_offsets(i64 rows, i64 columns, i64 which) {
  const i64 k = std::clamp(which, -rows, columns);
  return Subscript::range(k > 0 ? k * rows : -k, rows + 1,
                          k > 0 ? std::min(rows, columns - k) : std::min(rows + k, columns));
}

}  // namespace

Array counting(i64 count, int dimension) { return along(convert(defer_positions({count, 1}), Type::f64), dimension); }

Array diagonal(const Array& matrix, i64 which) {
  const Subscript offsets = diagonal_offsets(matrix.shape()[0], matrix.shape()[1], which);
  return index(matrix, {&offsets, 1}).reshaped({offsets.count(), 1});
}

Array with_diagonal(const Array& vector, i64 rows, i64 columns, i64 which) {
  Array result = filled(vector.type(), {rows, columns}, 0);
  const Subscript whole = diagonal_offsets(rows, columns, which);
  const i64 count = std::min(whole.count(), vector.count());
  const Subscript from = Subscript::range(0, 1, count), to = Subscript::range(whole.first, whole.step, count);
  if (count > 0) assign(result, {&to, 1}, index(vector, {&from, 1}));
  return result;
}

Array run_number(const Array& places, i64 length) {
  // algebra::Half a place keeps the product clear of whole numbers, so its rounding does not matter.
  return apply(Op::floor, (places + 0.5) * (1 / static_cast<double>(length)));
}

Array triangle_mask(const Shape& shape, algebra::Half side, i64 diagonal) {
  const Array places = counting(shape.count()).reshaped(shape);
  const Array on_diagonal =
      run_number(places, shape[0]) * static_cast<double>(shape[0] + 1) - static_cast<double>(diagonal);
  return side == algebra::Half::lower ? places >= on_diagonal : places <= on_diagonal;
}

Array triangle(const Array& matrix, algebra::Half side, i64 diagonal) {
  return defer(Op::keep, matrix, convert(triangle_mask(matrix.shape(), side, diagonal), matrix.type()), matrix.shape());
}

Array kronecker(const Array& a, const Array& b) {
  const auto spread = [](const Array& x, const std::array<i64, 4>& extents) {
    return as_float(x).reshaped(Shape(extents));
  };
  const Shape &outer = a.shape(), &inner = b.shape();
  const Shape shape(Shape(outer[0], inner[0]).count(), Shape(outer[1], inner[1]).count());
  return (spread(a, {1, outer[0], 1, outer[1]}) * spread(b, {inner[0], 1, inner[1], 1})).reshaped(shape);
}

Array evenly_spaced(const Array& first, const Array& last, i64 count) {
  const Array width = last - first;
  const Type type = width.type();
  const Shape shape(width.count(), count);
  if (count == 0) return Array::uninitialized(type, shape);
  const Array from = convert(first, type), to = convert(last, type), zero = constant(type, 0);
  const auto steps = static_cast<double>(count - 1);
  const Array step = width / steps, at = counting(count, 1);
  if (width.count() != 1) {
    return where(at == steps, to, where(at == 0, from, from + at * where(from == to, zero, step)));
  }
  if (count == 1) return copy(to);
  // One row is symmetric: each half starts from its own end.
  Array row = where(at < steps / 2, from + at * step, to - (steps - at) * step);
  const auto put = [&](i64 place, const Array& value) {
    const Subscript subscript = Subscript::range(place, 1, 1);
    assign(row, {&subscript, 1}, value);
  };
  const auto value = [](const Array& x) { return read_scalar(*x.node()).real_part(); };
  const auto is_minus_zero = [&](const Array& end) { return value(end) == 0 && std::signbit(value(end)); };
  if (!std::isfinite(value(is_complex(type) ? apply(Op::abs, step) : step)) || is_minus_zero(from) ||
      is_minus_zero(to)) {
    put(0, from);
    put(count - 1, to);
  }
  if (count % 2 == 1) put(count / 2, where(from == 0 - to, zero, (from + to) / 2));
  return row;
}

}  // namespace gpumex
