#include "core/fourier.hpp"

#include <bit>
#include <utility>

#include "base/fourier.hpp"
#include "core/device.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"
#include "core/rearrange.hpp"
#include "core/structure.hpp"

namespace gpumex {
namespace {

using enum Transform::Kind;

// Moving the data to columns and back is quicker than a strided transform, unless that is short or the array small.
// A strided transform also takes one library call for each slab.
bool is_worth_moving(const Transform& transform) {
  const i64 slab = transform.inner * transform.points();
  if (transform.inner == 1) return false;
  return (transform.points() > 128 && slab * transform.outer > 1 << 16) || (transform.outer > 4 && slab < 1 << 19);
}

i64 product(const Shape& shape, int first, int end) {
  i64 count = 1;
  for (int d = first; d < std::min(end, shape.rank()); ++d) count *= shape[d];
  return count;
}

Array run(const Transform& transform, const Array& x, Type type, const Shape& shape) {
  const Buffer& input = stored(*x.node());
  Array result = Array::uninitialized(type, shape);
  making_room([&] { device().fourier().transform(transform, input, result.node()->buffer); });
  return result;
}

Array run(Transform transform, const Array& x) {
  const Type type = complex_type(x.type());
  const i64 inner = transform.inner, points = transform.points();
  if (is_worth_moving(transform)) {
    transform.outer *= std::exchange(transform.inner, 1);
    return swap_leading(run(transform, swap_leading(x, inner, points)), points, inner).reshaped(x.shape());
  }
  if (is_complex(x.type()) || inner > 1) return run(transform, convert(x, type), type, x.shape());
  const bool conjugates = std::exchange(transform.kind, from_real) == backward;
  const Array result = run(transform, x, type, x.shape());
  return conjugates ? apply(Op::conj, result) : result;
}

Array unscaled(Transform::Kind kind, Array x, int first, int end) {
  const Shape shape = x.shape();
  while (first < end) {
    Transform transform{kind, is_single(x.type()), product(shape, 0, first), {}, 1};
    for (; first < end && transform.extents.size() < Transform::max_rank; ++first) {
      if (shape[first] > 1) transform.extents.push_back(shape[first]);
    }
    transform.outer = product(shape, first, shape.rank());
    if (!transform.extents.empty()) x = run(transform, x);
  }
  return x;
}

// Dividing rounds as the host does, and multiplying by a power of two is the same but quicker.
Array scaled(const Array& x, i64 points) {
  const auto divisor = static_cast<double>(points);
  return std::has_single_bit(static_cast<u64>(points)) ? x * (1 / divisor) : x / divisor;
}

bool changes_nothing(const Array& x, int first, int end) {
  return x.count() == 0 || product(x.shape(), first, end) == 1;
}

}  // namespace

Array fourier(const Array& x, int first, int end) {
  return changes_nothing(x, first, end) ? copy(as_float(x)) : unscaled(forward, as_float(x), first, end);
}

Array inverse_fourier(const Array& x, int first, int end) {
  if (changes_nothing(x, first, end)) return copy(as_float(x));
  return scaled(unscaled(backward, as_float(x), first, end), product(x.shape(), first, end));
}

Array inverse_symmetric_fourier(const Array& x, int first, int end) {
  if (changes_nothing(x, first, end)) return apply(Op::real, as_float(x));
  const Shape& shape = x.shape();
  while (shape[first] == 1) ++first;
  const i64 length = shape[first], rows = length / 2 + 1, inner = product(shape, 0, first);
  std::vector<Subscript> front(shape.rank(), Subscript::colon());
  front[first] = Subscript::range(0, 1, rows);
  const Type type = complex_type(x.type());
  const Array half = unscaled(backward, convert(index(x, front), type), first + 1, end);
  // The terms that are their own reflection must be real. Scaling here saves a pass, and makes the copy that is
  // overwritten.
  const Array lines = swap_leading(half, inner, rows).reshaped({rows, half.count() / rows});
  const Array is_own_reflection = apply(Op::rem, counting(rows), number(static_cast<double>(length) / 2)) == 0;
  const Array imaginary = where(is_own_reflection, constant(real_type(type), 0), apply(Op::imag, lines));
  const Array input = scaled(apply(Op::make_complex, apply(Op::real, lines), imaginary), product(shape, first, end));
  const Array result =
      run({to_real, is_single(type), 1, {length}, shape.count() / length}, input, real_type(type), shape);
  return inner == 1 ? result : swap_leading(result, length, inner).reshaped(shape);
}

}  // namespace gpumex
