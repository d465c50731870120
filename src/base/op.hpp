// The steps of an element-wise program, and what scalar/ops.def says about each.
#pragma once

#include <limits>
#include <optional>
#include <span>

#include "base/type.hpp"

namespace gpumex {

enum class Op : u8 {
  load,      // an input array's element
  constant,  // a kernel argument
  position,  // the element's zero-based linear index
  lookup,    // an input array's element, at the offset that another step holds
  cast,
#define UNARY(body, name) body,
#define PARTIAL(body, name, low, high) body, body##_complex,
#define BINARY(body, name, rule, label) body,
#include "scalar/ops.def"
};

// How a binary function settles the classes of its operands.
enum class Rule : u8 { none, arithmetic, equality, ordering, boolean, extreme, remainder, floating, bitwise };

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

// Bounds on every element of a real array that is not NaN.
struct Interval {
  double low = -unbounded;
  double high = unbounded;
};

struct OpInfo {
  Op op;
  const char* body;  // its name in namespace scalar
  const char* name;  // its name in Octave, or empty
  int arity;
  Rule rule = Rule::none;
  const char* label = "";
  Interval real_domain = {};
  Op complex_form = Op::cast;  // for operands outside real_domain
};

std::span<const OpInfo> all_ops();
inline const OpInfo& info(Op op) { return all_ops()[static_cast<int>(op)]; }

// The result type of `op`'s scalar body, if it has an overload for these types. Unary functions ignore `b`.
std::optional<Type> result_type(Op op, Type a, Type b = Type::f64);

}  // namespace gpumex
