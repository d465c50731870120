#include "core/bits.hpp"

#include <cmath>

#include "core/device.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/notation.hpp"
#include "core/promote.hpp"

namespace gpumex {
namespace {

int mantissa_bits(Type type) { return is_single(type) ? 24 : 53; }

Array times_power_of_two(const Array& x, const Array& power) {
  return defer(Op::times_power_of_two, x, power, power.shape());
}

}  // namespace

Array reinterpreted(const Array& x, Type type) {
  x.require_exists();
  const auto count = static_cast<i64>(x.bytes() / size_of(type));
  Array result = Array::uninitialized(type, {count, 1});
  if (count == 0) return result;
  // Floats are moved as they are, and whole packs of any size are within the padding.
  const Type unit = x.bytes() % 8 == 0 ? Type::f64 : Type::u8;
  const Program copy{static_cast<i64>(x.bytes() / size_of(unit)),
                     {{Op::load, unit}},
                     {{stored(*x.node()).data(), unit, Input::dense}},
                     {},
                     {}};
  device().map(copy, result.node()->buffer);
  return result;
}

Array shifted(const Array& x, const Array& places, int bits) {
  const Type type = x.type();
  if (type == Type::logical || is_complex(type)) refuse("bitshift", type);
  const Shape& shape = x.count() == 1 ? places.shape() : x.shape();
  Array result = defer(Op::bit_shift, x, convert(places, is_float(type) ? type : Type::f64), shape);
  const int width = is_float(type) ? mantissa_bits(type) : 8 * static_cast<int>(size_of(type)) - !is_unsigned(type);
  if (bits >= width) return result;
  if (is_float(type)) return apply(Op::rem, result, constant(type, std::ldexp(1.0, bits)));
  const Array mask = defer(Op::bit_shift, constant(type, unbounded), number(bits - width), {1, 1});
  return apply(Op::bit_and, result, apply(Op::bit_or, mask, constant(type, -unbounded)));
}

Parts split_floats(const Array& x) {
  if (!is_complex(x.type())) {
    const Array real = as_float(x);
    return {defer(Op::mantissa, real), defer(Op::exponent, real)};
  }
  const Array exponent = defer(Op::exponent, apply(Op::abs, x));
  const auto part = [&](Op op) { return times_power_of_two(apply(op, x), 0 - exponent); };
  return {apply(Op::make_complex, part(Op::real), part(Op::imag)), exponent};
}

Array spacing(const Array& x) {
  const Type type = x.type();
  if (!is_float(type) || is_complex(type)) refuse("eps", type);
  const Array normal = apply(Op::maximum, apply(Op::abs, x), constant(type, is_single(type) ? 0x1p-126 : 0x1p-1022));
  // Times 0 is NaN for what is not finite.
  return times_power_of_two(x * 0 + 1, defer(Op::exponent, normal) - mantissa_bits(type));
}

}  // namespace gpumex
