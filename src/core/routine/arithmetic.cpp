#include "core/routine/arithmetic.hpp"

#include "base/error.hpp"
#include "core/promote.hpp"

namespace gpumex::routine {

Number Arithmetic::pick(Number condition, const std::function<Number()>& yes, const std::function<Number()>& no) {
  const Value result = choose(
      condition, [&] { return value_of(yes()); }, [&] { return value_of(no()); });
  if (result.size() > 1) decline("a result whose class depends on whether an operand is complex");
  return result.front().number;
}

Number Arithmetic::has_imaginary_part(Number x) {
  return is_complex(x.type) ? compute(Op::not_equal, compute(Op::imag, x), 0) : flag(false);
}

Number Arithmetic::real_only(Number x) {
  fail_if(has_imaginary_part(x), "a complex number where a real one is needed");
  return is_complex(x.type) ? compute(Op::real, x) : x;
}

Number Arithmetic::is_fraction(Number x) {
  return is_float(x.type) ? compute(Op::not_equal, x, compute(Op::fix, x)) : flag(false);
}

Number Arithmetic::convert(Number x, Type type) {
  if (type == Type::logical && is_float(x.type)) fail_if(compute(Op::is_nan, x), "a conversion from NaN to logical");
  if (is_float(type)) return cast(x, is_complex(x.type) ? complex_type(type) : type);
  return cast(type == Type::logical ? x : real_only(x), type);
}

Number Arithmetic::narrowed(Number x, const std::function<Number(Number)>& use) {
  if (!is_complex(x.type)) return use(x);
  const Temporarily inside(narrowings_, narrowings_ + 1);
  return pick(
      has_imaginary_part(x), [&] { return use(x); }, [&] { return use(compute(Op::real, x)); });
}

// A routine stays real until an element shows that it cannot, unless the result would be complex anyway.
Number Arithmetic::real_or_complex(Number outside, const std::function<Number()>& real,
                                   const std::function<Number()>& complex) {
  if (leaves_real_line_ || narrowings_ > 0 || known(outside)) return pick(outside, complex, real);
  when(outside, [&] { stop({Reason::Kind::needs_complex}); });
  return real();
}

Number Arithmetic::apply_settled(Op op, Number x) {
  const OpInfo& about = info(op);
  if (about.complex_form == Op::cast || is_complex(x.type)) return compute(op, x);
  const auto [low, high] = about.real_domain;
  const Number below = range(x).low < low ? compute(Op::less, x, low) : flag(false);
  const Number above = range(x).high > high ? compute(Op::greater, x, high) : flag(false);
  return real_or_complex(
      either(below, above), [&] { return compute(op, x); }, [&] { return compute(about.complex_form, x); });
}

Number Arithmetic::apply(Op op, Number x) {
  if (op == Op::logical_not) return negation(truth(x));
  if (!result_type(op, x.type)) x = is_complex(x.type) ? real_only(x) : cast(x, Type::f64);
  const bool has_cut = info(op).complex_form != Op::cast || op == Op::arg;
  if (!has_cut && !leaves_real_line_) return apply_settled(op, x);
  return narrowed(x, [&](Number operand) { return apply_settled(op, operand); });
}

Number Arithmetic::power(Number base, Number exponent) {
  const auto plain = [&] { return compute(Op::power, base, exponent); };
  if (!is_float(base.type) || is_complex(base.type) || is_complex(exponent.type) || range(base).low >= 0)
    return plain();
  // Octave counts as integers only those that fit in 32 bits.
  const Number fraction = compute(Op::not_equal, cast(cast(exponent, Type::i32), Type::f64), cast(exponent, Type::f64));
  return real_or_complex(both(compute(Op::less, base, 0), fraction), plain,
                         [&] { return compute(Op::power, cast(base, complex_type(base.type)), exponent); });
}

Number Arithmetic::apply_settled(Op op, Number a, Number b) {
  Promotion promotion{};
  try {
    promotion = promote(op, a.type, b.type);
  } catch (const Unsupported& refusal) {
    fail(refusal.what());
  }
  const Number left = convert(a, promotion.a), right = a == b ? left : convert(b, promotion.b);
  if (promotion.rounds) return cast(compute(op, left, right), promotion.result);
  return op == Op::power ? power(left, right) : compute(op, left, right);
}

Number Arithmetic::apply(Op op, Number a, Number b) {
  if (op == Op::power && is_float(a.type) && b.type == Type::f64 && known(b) == 2) return apply(Op::times, a, a);
  if (op == Op::hypot) {
    for (Number* x : {&a, &b}) *x = is_complex(x->type) ? compute(Op::abs, *x) : *x;
  }
  const Rule rule = info(op).rule;
  // A product differs only for an infinite factor, which is not worth a test in a function that was always complex.
  const bool indifferent = op == Op::plus || op == Op::minus || (op == Op::times && !leaves_real_line_) ||
                           rule == Rule::equality || rule == Rule::boolean;
  if (indifferent && !is_integer(a.type) && !is_integer(b.type)) return apply_settled(op, a, b);
  return narrowed(a, [&](Number left) {
    if (a == b) return apply_settled(op, left, left);
    return narrowed(b, [&](Number right) { return apply_settled(op, left, right); });
  });
}

}  // namespace gpumex::routine
