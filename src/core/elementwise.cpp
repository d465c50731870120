#include "core/elementwise.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/error.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/promote.hpp"
#include "core/reduce.hpp"

namespace gpumex {
namespace {

const Interval& range(const Array& x) { return x.node()->facts.range; }

std::optional<double> known_real(const Array& x) {
  if (x.node()->state != Node::State::constant || is_complex(x.type())) return std::nullopt;
  return x.node()->value.real_part();
}

Array cast(const Array& x, Type type) { return x.type() == type ? x : defer(Op::cast, x, type); }

Array compare(Op op, const Array& x, double bound) { return defer(op, x, constant(x.type(), bound), x.shape()); }

std::optional<Array> either(const std::optional<Array>& a, const std::optional<Array>& b, const Shape& shape) {
  if (a && b) return defer(Op::logical_or, *a, *b, shape);
  return a ? a : b;
}

Shape broadcast_shape(Op op, const Shape& a, const Shape& b) {
  if (a == b || b.count() == 1) return a;
  if (a.count() == 1) return b;
  if (op == Op::make_complex) throw Error(id::invalid_argument, "complex: dimension mismatch");
  if (info(op).rule == Rule::bitwise) throw Unsupported("operands of different sizes");
  std::vector<i64> extents(std::max(a.rank(), b.rank()));
  for (int d = 0; d < static_cast<int>(extents.size()); ++d) {
    if (a[d] != b[d] && a[d] != 1 && b[d] != 1) {
      throw Error(id::nonconformant, fmt::format("{}: nonconformant arguments (op1 is {}, op2 is {})", info(op).label,
                                                 a.text(), b.text()));
    }
    extents[d] = a[d] == 1 ? b[d] : a[d];
  }
  return Shape(extents);
}

std::optional<Array> nan_mask(const Array& x) {
  return is_float(x.type()) ? std::optional(defer(Op::is_nan, x)) : std::nullopt;
}

Array refuse_nan(const Array& value, const std::optional<Array>& is_nan) {
  if (is_nan && computed_with_check(value, *is_nan))
    throw Error(id::nan_to_logical, "invalid conversion from NaN to logical");
  return value;
}

// A function that leaves the real line outside its domain: try it as real, and redo it if an element was outside.
Array apply_partial(Op op, const Array& x) {
  const Interval& domain = info(op).real_domain;
  Array real = defer(op, x);
  std::optional<Array> below, above;
  if (range(x).low < domain.low) below = compare(Op::less, x, domain.low);
  if (range(x).high > domain.high) above = compare(Op::greater, x, domain.high);
  const std::optional<Array> outside = either(below, above, x.shape());
  if (outside && computed_with_check(real, *outside)) {
    const Array result = defer(info(op).complex_form, x);
    return op == Op::lgamma ? narrow(result) : result;  // gamma is positive on half of the negative axis
  }
  if (Node& node = *x.node(); outside && node.leases == 0) {
    node.facts.range = {std::max(range(x).low, domain.low), std::min(range(x).high, domain.high)};
  }
  return real;
}

Array power(const Array& base, const Array& exponent, const Shape& shape) {
  const std::optional<double> known = known_real(exponent);
  if (known && is_float(base.type()) && base.count() != 1) {
    // The products that Octave uses, which are also much faster than pow.
    if (*known == 2) return defer(Op::times, base, base, shape);
    if (*known == 3 && !is_complex(base.type()))
      return defer(Op::times, defer(Op::times, base, base, shape), base, shape);
    if (*known == -1) return defer(Op::divide, constant(real_type(base.type()), 1), base, shape);
  }
  Array result = defer(Op::power, base, exponent, shape);
  const bool real = is_float(result.type()) && !is_complex(result.type());
  if (!real || range(base).low >= 0 || (known && *known == std::trunc(*known) && std::abs(*known) <= 0x7fffffff)) {
    return result;
  }
  // Octave counts as integers only those that fit in 32 bits.
  const Array fraction =
      defer(Op::not_equal, cast(cast(exponent, Type::i32), Type::f64), cast(exponent, Type::f64), exponent.shape());
  if (!computed_with_check(result, defer(Op::logical_and, compare(Op::less, base, 0), fraction, shape))) return result;
  return defer(Op::power, cast(base, complex_type(base.type())), exponent, shape);
}

Array apply_settled(Op op, const Array& a, const Array& b) {
  const Promotion promotion = promote(op, a.type(), b.type());
  const Shape shape = broadcast_shape(op, a.shape(), b.shape());
  const Array left = cast(a, promotion.a), right = cast(b, promotion.b);
  // An integer power is never complex: what would be becomes zero.
  const Array result = op == Op::power && !promotion.rounds ? power(left, right, shape) : defer(op, left, right, shape);
  if (info(op).rule == Rule::boolean) {
    if (shape.count() == 0 || a.count() != b.count() || a.count() != shape.count()) {
      return refuse_nan(refuse_nan(result, nan_mask(a)), nan_mask(b));
    }
    return refuse_nan(result, either(nan_mask(a), nan_mask(b), shape));
  }
  return promotion.rounds ? cast(result, promotion.result) : result;
}

}  // namespace

Array apply(Op op, const Array& x) {
  if (op == Op::logical_not) return refuse_nan(defer(op, cast(x, Type::logical)), nan_mask(x));
  if (is_complex(x.type()) && (op == Op::arg || info(op).complex_form != Op::cast)) {
    // On a branch cut the sign of a zero imaginary part matters, and the host would have dropped it.
    if (const Array real = narrow(x); !is_complex(real.type())) return apply(op, real);
  }
  if (!result_type(op, x.type())) {
    if (!is_complex(x.type())) return apply(op, cast(x, Type::f64));
    const Array real = narrow(x);
    if (is_complex(real.type())) refuse(info(op).name, x.type());
    return apply(op, real);
  }
  const bool partial = info(op).complex_form != Op::cast;
  return partial && !is_complex(x.type()) ? apply_partial(op, x) : defer(op, x);
}

Array apply(Op op, const Array& a, const Array& b) {
  if (!is_complex(a.type()) && !is_complex(b.type())) return apply_settled(op, a, b);
  if (op == Op::hypot) {
    const auto real = [](const Array& x) { return is_complex(x.type()) ? apply(Op::abs, x) : x; };
    return apply_settled(op, real(a), real(b));
  }
  // The host would have narrowed already, which decides both how values are ordered and what is allowed.
  const Rule rule = info(op).rule;
  const std::optional<double> exponent = known_real(b);
  const bool has_branch_cut = op == Op::power && !(exponent && *exponent == std::trunc(*exponent));
  const bool indifferent = !has_branch_cut &&
                           (rule == Rule::arithmetic || rule == Rule::equality || rule == Rule::boolean) &&
                           !is_integer(a.type()) && !is_integer(b.type());
  return indifferent ? apply_settled(op, a, b) : apply_settled(op, narrow(a), narrow(b));
}

Array convert(const Array& x, Type type) {
  x.require_exists();
  if (type == Type::logical) return refuse_nan(cast(x, type), nan_mask(x));
  if (!is_complex(x.type()) || is_complex(type)) return cast(x, type);
  const Array real = narrow(x);
  if (is_complex(real.type())) refuse(class_name(type), x.type());
  return cast(real, type);
}

Array where(const Array& condition, const Array& a, const Array& b) {
  const auto kept = [](const Array& x, const Array& flag) {
    return defer(Op::keep, x, cast(flag, x.type()), broadcast_shape(Op::keep, x.shape(), flag.shape()));
  };
  const Array chosen = kept(a, condition), others = kept(b, defer(Op::logical_not, condition));
  return defer(Op::overlay, chosen, others, broadcast_shape(Op::overlay, chosen.shape(), others.shape()));
}

Array squared_magnitude(const Array& x) {
  if (!is_complex(x.type())) return apply(Op::times, x, x);
  return apply(Op::plus, squared_magnitude(defer(Op::real, x)), squared_magnitude(defer(Op::imag, x)));
}

bool computed_with_check(const Array& value, const Array& check) {
  if (check.count() != value.count() || !value.node()->pending()) return any_element(check);
  return evaluate_guarded(*value.node(), *check.node());
}

Array copy(const Array& x) { return defer(Op::cast, x, x.type()); }

Array narrow(const Array& x) {
  if (!is_complex(x.type())) return x;
  const auto has_imaginary = [](const Array& z) { return any_element(compare(Op::not_equal, defer(Op::imag, z), 0)); };
  // A sample spares most large arrays a whole pass.
  constexpr i64 sample = 1000;
  const i64 stride = x.count() / sample;
  if (stride >= 1000 && has_imaginary(defer_view(x, {sample, 1}, {{sample, stride}}, stride / 2))) return x;
  return has_imaginary(x) ? x : defer(Op::real, x);
}

}  // namespace gpumex
