// Constants and random numbers: the functions that take a size, which must be 1 by 1, and a class.
#include <algorithm>
#include <limits>

#include "core/routine/builtins.hpp"

namespace gpumex::routine {
namespace {

// The class that the arguments name, or empty.
std::string requested_class(const Call& call, Things arguments) {
  std::string name;
  if (arguments.size() >= 2 && arguments.rbegin()[1].is(Thing::Kind::text) && arguments.rbegin()[1].text == "like") {
    const std::optional<Type> type = call.in.element_type(arguments.back());
    call.require(type.has_value());
    name = class_name(*type);
    arguments = arguments.first(arguments.size() - 2);
  } else if (!arguments.empty() && arguments.back().is(Thing::Kind::text)) {
    name = arguments.back().text;
    call.require(!name.empty());
    arguments = arguments.first(arguments.size() - 1);
  }
  for (const Thing& size : arguments) {
    const bool is_list = size.is(Thing::Kind::row) && !size.parts.empty() && arguments.size() == 1;
    for (const Value& extent : is_list ? size.parts : Values{{size}}) {
      const bool is_one = extent.front().is(Thing::Kind::number) && call.in.known(extent.front().number) == 1;
      if (!is_one) call.in.decline("making an array with '" + call.name + "'");
    }
  }
  return name;
}

Values constant(const Call& call) {
  return result(call.in.host_constant(call.name, requested_class(call, call.arguments)));
}

// These take a number for its class.
Values limit(const Call& call) {
  if (call.count() == 0) return constant(call);
  const Thing& kind = call.only();
  const std::optional<Type> type = call.in.element_type(kind);
  call.require(type || (kind.is(Thing::Kind::text) && !kind.text.empty()));
  return result(call.in.host_constant(call.name, type ? class_name(*type) : kind.text));
}

Values spacing(const Call& call) {
  if (call.count() != 1 || call.only().is(Thing::Kind::text)) return constant(call);
  Translator& in = call.in;
  if (!is_float(call.number(0).type)) in.fail("'eps' of a number that is not floating-point");
  const Number x = in.compute(Op::real, call.number(0));
  const Number least_normal = in.host_constant("realmin", class_name(x.type));
  const Number power = in.compute(Op::exponent, in.compute(Op::maximum, in.compute(Op::abs, x), least_normal));
  const Number half_unit = in.compute(Op::times, in.host_constant("eps", class_name(x.type)), 0.5);
  return result(in.pick(
      in.compute(Op::is_finite, x), [&] { return in.compute(Op::times_power_of_two, half_unit, power); },
      [&] { return in.literal(std::numeric_limits<double>::quiet_NaN(), x.type); }));
}

Type random_type(const Call& call, Things arguments) {
  const std::string name = requested_class(call, arguments);
  const std::optional<Type> type = name.empty() ? Type::f64 : type_named(name);
  call.require(type && type != Type::logical);
  return *type;
}

Number uniform(Translator& in, Type type) { return in.emit(Assignment::Kind::uniform, in.fresh(type, {0, 1})); }

Values random_float(const Call& call) {
  const Type type = random_type(call, call.arguments);
  call.require(is_float(type));
  return result(call.name == "rand" ? uniform(call.in, type)
                                    : call.in.emit(Assignment::Kind::normal, call.in.fresh(type)));
}

Values random_integer(const Call& call) {
  Translator& in = call.in;
  call.require(call.count() >= 1);
  const Type type = random_type(call, call.arguments.subspan(1));
  const Thing& bounds = call.arguments.front();
  const auto bound = [&](double which) {
    const Value given =
        bounds.is(Thing::Kind::number) ? Value{bounds} : in.element(bounds, std::array{in.literal(which)});
    return in.cast(in.real_only(in.number(given.front())), Type::f64);
  };
  const bool is_pair = !bounds.is(Thing::Kind::number);
  call.require(in.element_type(bounds).has_value());
  if (is_pair) in.decline_if(in.compute(Op::not_equal, in.extents(bounds, 1).front(), 2), "this form of 'randi'");
  const Number low = is_pair ? bound(1) : in.literal(1), high = bound(2);
  in.fail_if(in.either(in.either(in.is_fraction(low), in.is_fraction(high)), in.compute(Op::greater, low, high)),
             "'randi' with bounds that are not whole or not in order");
  // A uniform number has 52 bits, so up to here no integer is more likely than another by a millionth.
  constexpr double max_choices = 0x1p32;
  const Number choices = in.compute(Op::plus, in.compute(Op::minus, high, low), 1);
  Number too_wide = in.negation(in.compute(Op::less_equal, choices, max_choices));
  const double largest = type == Type::f32 ? 0x1p24 : 0x1p53;
  for (const Number x : {low, high}) {
    too_wide = in.either(too_wide, in.compute(Op::greater_equal, in.compute(Op::abs, x), largest));
    too_wide = in.either(too_wide, in.compute(Op::not_equal, x, in.cast(in.cast(x, type), Type::f64)));
  }
  in.decline_if(too_wide, "'randi' with such wide bounds");
  const Number choice = in.compute(Op::floor, in.compute(Op::times, uniform(in, Type::f64), choices));
  return result(in.cast(in.compute(Op::plus, low, choice), type));
}

}  // namespace

void add_sources(Builtins& builtins) {
  for (const char* name : {"pi", "e", "Inf", "inf", "NaN", "nan", "NA", "realmax", "realmin", "true", "false", "i", "j",
                           "I", "J", "zeros", "ones"}) {
    builtins[name] = constant;
  }
  builtins["intmax"] = builtins["intmin"] = builtins["flintmax"] = limit;
  builtins["eps"] = spacing;
  builtins["rand"] = builtins["randn"] = random_float;
  builtins["randi"] = random_integer;
}

}  // namespace gpumex::routine
