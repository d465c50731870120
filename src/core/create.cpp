#include "core/create.hpp"

#include <cmath>

#include "core/device.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"

namespace gpumex {

Array filled(Type type, const Shape& shape, double value) { return computed(defer_view(constant(type, value), shape)); }

Array identity(Type type, i64 rows, i64 columns) {
  const Shape shape(rows, columns);
  require_room_on_device(type, shape.count());
  const Array position = defer_positions(shape);
  const Array on_diagonal = defer(Op::equal, defer(Op::rem, position, integer(rows + 1), shape), integer(0), shape);
  const Array unwrapped = defer(Op::less, position, integer(rows * std::min(rows, columns)), shape);
  return computed(defer(Op::cast, defer(Op::logical_and, on_diagonal, unwrapped, shape), type));
}

Array random(Distribution distribution, Type type, const Shape& shape) {
  if (is_complex(type)) {
    const Type part = real_type(type);
    const Array real = random(distribution, part, shape), imaginary = random(distribution, part, shape);
    const Array z = defer(Op::make_complex, real, imaginary, shape);
    // A standard complex normal has unit variance in all.
    return computed(distribution == Distribution::normal ? defer(Op::times, z, constant(part, M_SQRT1_2), shape) : z);
  }
  Array result = Array::uninitialized(type, shape);
  if (result.count() > 0) device().random(next_draw(distribution, type), result.node()->buffer);
  if (distribution == Distribution::uniform) result.node()->facts.range = {0, 1};
  return result;
}

Array random_whole(i64 least, i64 greatest, const Shape& shape) {
  Array result = Array::uninitialized(Type::f64, shape);
  if (result.count() == 0) return result;
  RandomDraw draw = next_draw(Distribution::whole, Type::f64);
  draw.least = least;
  draw.span = greatest - least + 1;
  device().random(draw, result.node()->buffer);
  result.node()->facts.range = {static_cast<double>(least), static_cast<double>(greatest)};
  return result;
}

}  // namespace gpumex
