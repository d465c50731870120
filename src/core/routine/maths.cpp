// Operators, element-wise functions and conversions.
#include <fmt/format.h>

#include "core/routine/builtins.hpp"

namespace gpumex::routine {
namespace {

bool is_operator(Op op) {
  const Rule rule = info(op).rule;
  return rule == Rule::arithmetic || rule == Rule::equality || rule == Rule::ordering || rule == Rule::boolean;
}

// Operators take a character for a number, but functions differ.
Number numeric(const Call& call, int position) {
  const Number x = call.number(position);
  call.require(!call.arguments[position].is(Thing::Kind::text));
  return x;
}

Builtin elementwise(Op op, bool reversed = false) {
  const bool folds = op == Op::plus || op == Op::times || op == Op::hypot || info(op).rule == Rule::boolean;
  return [=](const Call& call) {
    call.require(call.count() == info(op).arity || (folds && call.count() > 2));
    const auto operand = [&](int i) { return is_operator(op) ? call.number(i) : numeric(call, i); };
    Number x = operand(0);
    if (call.count() == 1) return result(call.in.apply(op, x));
    for (int i = 1; i < call.count(); ++i) {
      x = reversed ? call.in.apply(op, operand(i), x) : call.in.apply(op, x, operand(i));
    }
    return result(x);
  };
}

// Of a number, or of a row that was written out in brackets.
Builtin reduction(Op op, Number (*prepare)(Translator&, Number)) {
  return [=](const Call& call) {
    const Thing& x = call.only();
    call.in.require_true_scalar(x, fmt::format("'{}'", call.name));
    if (!x.is(Thing::Kind::row) || x.parts.empty()) return result(prepare(call.in, numeric(call, 0)));
    std::optional<Number> total;
    for (const Value& part : x.parts) {
      // Complex elements are ordered by modulus even if some are real.
      call.require(info(op).rule != Rule::extreme || !is_complex(part.front().number.type));
      const Number next = prepare(call.in, part.front().number);
      total = total ? call.in.apply(op, *total, next) : next;
    }
    return result(*total);
  };
}

Number as_it_is(Translator&, Number x) { return x; }
Number as_float(Translator& in, Number x) { return is_float(x.type) ? x : in.cast(x, Type::f64); }

Builtin extreme(Op op) {
  return [=](const Call& call) { return call.count() == 1 ? reduction(op, as_it_is)(call) : elementwise(op)(call); };
}

Builtin conversion(Type type) {
  return [type](const Call& call) {
    const Number x = type == Type::logical ? numeric(call, 0) : call.number(0);
    call.require(call.count() == 1);
    return result(call.in.convert(x, type));
  };
}

Values cast(const Call& call) {
  call.require(call.count() >= 2 && call.arguments[1].is(Thing::Kind::text));
  const bool like = call.arguments[1].text == "like";
  call.require(call.count() == (like ? 3 : 2));
  const auto type = like ? call.in.element_type(call.arguments[2]) : type_named(call.arguments[1].text);
  call.require(type.has_value());
  return result(call.in.convert(call.number(0), real_type(*type)));
}

Values make_complex(const Call& call) {
  if (call.count() != 1) return elementwise(Op::make_complex)(call);
  const Number x = numeric(call, 0);
  if (is_integer(x.type)) call.in.fail("'complex' of an integer");
  return result(call.in.cast(x, complex_type(x.type)));
}

Values logarithm(const Call& call) {
  if (call.outputs < 2) return elementwise(Op::log2)(call);
  const Number x = numeric(call, 0);
  call.require(call.count() == 1 && result_type(Op::mantissa, x.type));
  return {value_of(call.in.compute(Op::mantissa, x)), value_of(call.in.compute(Op::exponent, x))};
}

Values power_of_two(const Call& call) {
  Translator& in = call.in;
  call.require(call.count() == 1 || call.count() == 2);
  const Number exponent = numeric(call, call.count() - 1);
  call.require(is_float(exponent.type) && is_float(numeric(call, 0).type));
  const Number power = in.apply(Op::power, in.literal(2), exponent);
  if (call.count() == 1) return result(power);
  // Versions of Octave differ on the others.
  const Number whole = in.real_only(exponent);
  const Number is_large = in.compute(Op::greater, in.compute(Op::abs, whole), is_single(whole.type) ? 126 : 1022);
  in.decline_if(in.either(in.is_fraction(whole), is_large), "'pow2' with a fraction or a power out of range");
  return result(in.apply(Op::times, numeric(call, 0), power));
}

Values bit_shift(const Call& call) {
  Translator& in = call.in;
  const Number x = in.real_only(numeric(call, 0)), places = in.real_only(numeric(call, 1));
  call.require(call.count() == 2 && x.type != Type::logical);
  in.decline_if(in.is_fraction(places), "a shift that is not whole");
  return result(in.compute(Op::bit_shift, x, in.cast(places, is_float(x.type) ? x.type : Type::f64)));
}

Values bit_complement(const Call& call) {
  Translator& in = call.in;
  const Number x = in.real_only(numeric(call, 0));
  call.require(call.count() == 1 && x.type != Type::logical);
  const Number ones = is_float(x.type) ? in.compute(Op::minus, in.host_constant("flintmax", class_name(x.type)), 1)
                                       : in.literal(is_unsigned(x.type) ? unbounded : -1, x.type);
  return result(in.apply(Op::bit_xor, x, ones));
}

Values greatest_divisor(const Call& call) {
  for (int i = 0; i < call.count(); ++i) {
    const Number x = numeric(call, i);
    call.require(!is_complex(x.type) && x.type != Type::logical);
    const Number infinite = is_float(x.type) ? call.in.compute(Op::is_inf, x) : call.in.flag(false);
    call.in.fail_if(call.in.either(call.in.is_fraction(x), infinite), "'gcd' of a number that is not whole");
  }
  return elementwise(Op::gcd)(call);
}

}  // namespace

void add_maths(Builtins& builtins) {
  for (const OpInfo& op : all_ops()) {
    if (*op.name != '\0') builtins[op.name] = elementwise(op.op);
  }
  for (int i = 0; i < type_count; ++i) {
    const Type type = real_type(static_cast<Type>(i));
    builtins[class_name(type)] = conversion(type);
  }
  builtins["mtimes"] = elementwise(Op::times);
  builtins["mrdivide"] = elementwise(Op::divide);
  builtins["mpower"] = elementwise(Op::power);
  builtins["ldivide"] = builtins["mldivide"] = elementwise(Op::divide, true);
  builtins["angle"] = elementwise(Op::arg);
  builtins["gammaln"] = elementwise(Op::lgamma);
  builtins["uplus"] = [](const Call& call) {
    const Number x = call.in.number(call.only());
    return result(x.type == Type::logical ? call.in.cast(x, Type::f64) : x);
  };
  for (const char* name : {"transpose", "ctranspose", "full"}) {
    builtins[name] = [](const Call& call) {
      if (call.name != "full") call.in.require_true_scalar(call.only(), "a transpose");
      const Number x = numeric(call, 0);
      call.require(call.count() == 1);
      return result(call.name == "ctranspose" && is_complex(x.type) ? call.in.compute(Op::conj, x) : x);
    };
  }
  builtins["min"] = extreme(Op::minimum);
  builtins["max"] = extreme(Op::maximum);
  builtins["sum"] =
      reduction(Op::plus, [](Translator& in, Number x) { return in.apply(Op::plus, as_float(in, x), in.literal(0)); });
  builtins["prod"] = reduction(Op::times, as_float);
  builtins["any"] = reduction(Op::logical_or, [](Translator& in, Number x) { return in.compute(Op::is_true, x); });
  builtins["all"] = reduction(Op::logical_and, [](Translator& in, Number x) { return in.cast(x, Type::logical); });
  builtins["cast"] = cast;
  builtins["complex"] = make_complex;
  builtins["log2"] = logarithm;
  builtins["pow2"] = power_of_two;
  builtins["bitshift"] = bit_shift;
  builtins["bitcmp"] = bit_complement;
  builtins["gcd"] = greatest_divisor;
}

}  // namespace gpumex::routine
