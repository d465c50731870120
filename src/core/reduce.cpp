#include "core/reduce.hpp"

#include <cmath>
#include <limits>

#include "base/error.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/promote.hpp"

namespace gpumex {
namespace {

Shape reduced(const Shape& shape, int dimension) {
  std::vector<i64> extents = shape.extents();
  if (dimension < shape.rank()) extents[dimension] = 1;
  return Shape(extents);
}

Extremes run(Reducer reducer, const Array& x, int dimension, bool with_positions = false) {
  x.require_exists();
  const Shape shape = reduced(x.shape(), dimension);
  const Type type = reducer == Reducer::Norm ? real_type(x.type()) : x.type();
  Node& source = *x.node();
  if (x.count() > 0) store_reused_parts(source);
  Extremes result{x.count() > 0 ? Array::uninitialized(type, shape) : filled(type, shape, reducer == Reducer::Product),
                  {}};
  if (with_positions) result.positions = Array::uninitialized(Type::f64, shape);
  if (x.count() == 0) return result;

  Reduction reduction{reducer, 1, x.shape()[dimension], 1};
  for (int d = 0; d < x.shape().rank(); ++d) {
    if (d != dimension) (d < dimension ? reduction.inner : reduction.outer) *= x.shape()[d];
  }
  Node& values = *result.values.node();
  device().reduce(flatten(source), reduction, values.buffer,
                  with_positions ? &result.positions->node()->buffer : nullptr);
  if (reducer == Reducer::Norm || source.facts.range.low >= 0) values.facts.range.low = 0;
  return result;
}

// sum, prod, any and all take a 0x0 array for an empty column.
Array fold(Reducer reducer, const Array& x, Dimension dimension) {
  const Array operand = x.shape() == Shape(0, 0) ? x.reshaped({0, 1}) : x;
  return run(reducer, operand, dimension.value_or(operand.shape().first_non_singleton())).values;
}

// Least and Greatest skip NaN, but a norm must keep it: a sum of magnitudes is NaN only if one of them is.
Array extreme_magnitude(Reducer reducer, const Array& magnitudes, int dimension) {
  const Type type = magnitudes.type();
  const Array total = run(Reducer::Sum, magnitudes, dimension).values;
  const Array one_or_nan = apply(Op::sign, apply(Op::plus, total, constant(type, 1)));
  return apply(Op::times, run(reducer, magnitudes, dimension).values, one_or_nan);
}

// Scaled by the element that dominates, so that the powers neither overflow nor vanish.
Array general_norm(const Array& magnitudes, double p, int dimension) {
  const Type type = magnitudes.type();
  const bool single = is_single(type);
  const double tiniest = single ? std::numeric_limits<f32>::denorm_min() : std::numeric_limits<f64>::denorm_min();
  const double largest = single ? std::numeric_limits<f32>::max() : std::numeric_limits<f64>::max();
  const Array dominant = run(p > 0 ? Reducer::Greatest : Reducer::Least, magnitudes, dimension).values;
  const Array scale =
      apply(Op::minimum, apply(Op::maximum, dominant, constant(type, tiniest)), constant(type, largest));
  const Array powers = defer(Op::power, apply(Op::divide, magnitudes, scale), constant(type, p), magnitudes.shape());
  const Array total = run(Reducer::Sum, powers, dimension).values;
  return apply(Op::times, defer(Op::power, total, constant(type, 1 / p), total.shape()), scale);
}

}  // namespace

Array accumulate(Reducer reducer, const Array& x, Dimension dimension, Accumulate mode) {
  Type type = x.type();
  if (mode == Accumulate::in_double || (mode == Accumulate::usual && !is_float(type))) {
    type = float_type(false, is_complex(type));
  }
  if (is_integer(type) && !is_unsigned(type)) {
    // With negative numbers, where a total saturates depends on the order, so we take only those that cannot.
    const Array wide = convert(x, Type::f64), least = constant(Type::f64, reducer == Reducer::Product);
    const Array bound = fold(reducer, apply(Op::maximum, apply(Op::abs, wide), least), dimension);
    const double limit = std::ldexp(1.0, std::min(8 * static_cast<int>(size_of(type)) - 1, 53));
    if (any_element(apply(Op::greater_equal, bound, constant(Type::f64, limit))))
      refuse("a total that saturates", type);
    return convert(fold(reducer, wide, dimension), type);
  }
  return fold(reducer, convert(x, type), dimension);
}

Array any(const Array& x, Dimension dimension) { return fold(Reducer::Sum, defer(Op::is_true, x), dimension); }

Array all(const Array& x, Dimension dimension) {
  return fold(Reducer::Product, defer(Op::cast, x, Type::logical), dimension);
}

bool any_element(const Array& mask) {
  if (mask.count() == 0) return false;
  return read_scalar(*(mask.count() == 1 ? mask : run(Reducer::Sum, as_column(mask), 0).values).node()).as<bool>();
}

bool is_true(const Array& x) {
  x.require_exists();
  return x.count() > 0 && !any_element(apply(Op::logical_not, x));
}

Extremes extremes(Reducer reducer, const Array& x, Dimension dimension, bool with_positions) {
  const int along = dimension.value_or(x.shape().first_non_singleton());
  if (x.shape()[along] == 0 || (x.count() == 0 && x.type() == Type::logical && !with_positions)) {
    // There is no extreme of nothing, so the dimension stays empty. Octave keeps an empty logical's whole shape.
    return {copy(x), with_positions ? std::optional(Array::uninitialized(Type::f64, x.shape())) : std::nullopt};
  }
  return run(reducer, narrow(x), along, with_positions);
}

Array scatter(const Array& x, int dimension) { return run(Reducer::Scatter, x, dimension).values; }

Array dot(const Array& a, const Array& b, Dimension dimension) {
  if (a.type() == Type::logical || b.type() == Type::logical) refuse("dot", Type::logical);
  if (a.shape() != b.shape()) {
    if (!dimension && a.shape().is_vector() && b.shape().is_vector() && a.count() == b.count()) {
      return dot(as_column(a), as_column(b), 0);
    }
    throw Error(id::invalid_argument, "dot: sizes of X and Y must match");
  }
  const int along = dimension.value_or(a.shape().first_non_singleton());
  if (is_complex(a.type()) != is_complex(b.type()) && (is_integer(a.type()) || is_integer(b.type()))) {
    const auto floating = [](const Array& x) { return is_integer(x.type()) ? convert(x, Type::f64) : x; };
    return dot(floating(a), floating(b), along);
  }
  const Array products = apply(Op::times, is_complex(a.type()) ? apply(Op::conj, a) : a, b);
  return is_integer(products.type()) ? accumulate(Reducer::Sum, products, along)
                                     : run(Reducer::Sum, products, along).values;
}

Array vector_norm(const Array& x, double p, int dimension) {
  if (!is_float(x.type()) || std::isnan(p)) refuse("norm", x.type());
  if (p == 2) return run(Reducer::Norm, x, dimension).values;
  if (x.count() == 0) return filled(real_type(x.type()), reduced(x.shape(), dimension), p < 0 ? unbounded : 0);
  const Array magnitudes = apply(Op::abs, x);
  if (p == 1) return run(Reducer::Sum, magnitudes, dimension).values;
  if (p == 0) return run(Reducer::Sum, convert(defer(Op::cast, x, Type::logical), magnitudes.type()), dimension).values;
  if (std::isinf(p)) return extreme_magnitude(p > 0 ? Reducer::Greatest : Reducer::Least, magnitudes, dimension);
  return general_norm(magnitudes, p, dimension);
}

}  // namespace gpumex
