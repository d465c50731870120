#include "core/promote.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace gpumex {
namespace {

std::string describe(Type type) { return fmt::format("{}{}", is_complex(type) ? "complex " : "", class_name(type)); }

// The widest exact form: 64-bit integers do not fit in a double.
Type exact(Type type) { return is_integer(type) && size_of(type) == 8 ? type : Type::f64; }

Promotion floats(Op op, Type a, Type b) {
  const bool single = is_single(a) || is_single(b);
  const Promotion mixed{float_type(single, is_complex(a)), float_type(single, is_complex(b))};
  if (result_type(op, mixed.a, mixed.b)) return mixed;
  return {float_type(single, true), float_type(single, true)};
}

std::optional<Promotion> with_integers(Rule rule, Type a, Type b) {
  const Type integer = is_integer(a) ? a : b;
  const bool both = is_integer(a) && is_integer(b);
  if (is_complex(a) || is_complex(b)) return std::nullopt;
  if (rule == Rule::boolean && (a == b || !both)) return Promotion{Type::logical, Type::logical};
  if (a == b) return Promotion{a, b};
  switch (rule) {
    case Rule::equality:
    case Rule::ordering:
      return Promotion{exact(a), exact(b)};
    case Rule::extreme:
      if (!both) return Promotion{integer, integer};
      return is_unsigned(a) != is_unsigned(b) ? std::nullopt : std::optional(Promotion{std::max(a, b), std::max(a, b)});
    case Rule::remainder:
    case Rule::bitwise:
      return both ? std::nullopt : std::optional(Promotion{integer, integer});
    default:
      return both ? std::nullopt : std::optional(Promotion{exact(a), exact(b), true, integer});
  }
}

}  // namespace

Promotion promote(Op op, Type a, Type b) {
  const Rule rule = info(op).rule;
  std::optional<Promotion> promotion;
  const bool logical = a == Type::logical || b == Type::logical;
  if (logical && (rule == Rule::remainder || op == Op::atan2 || op == Op::hypot)) {
    promotion = std::nullopt;
  } else if ((is_integer(a) || is_integer(b)) && rule != Rule::floating) {
    promotion = with_integers(rule, a, b);
  } else if (rule == Rule::boolean) {
    promotion = {Type::logical, Type::logical};
  } else {
    promotion = a == b && result_type(op, a, b) ? Promotion{a, b} : floats(op, a, b);
  }
  if (promotion && result_type(op, promotion->a, promotion->b)) return *promotion;
  throw Unsupported(fmt::format("{}: not defined for {} and {}", info(op).name, describe(a), describe(b)));
}

void refuse(const char* function, Type type) {
  throw Unsupported(fmt::format("{}: not defined for {}", function, describe(type)));
}

}  // namespace gpumex
