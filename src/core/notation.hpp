// Octave's element-wise operators, for functions that are written as formulas. A number is a double scalar.
#pragma once

#include "core/elementwise.hpp"

namespace gpumex {

inline Array number(double value) { return Array(Scalar::of(value)); }

#define GPUMEX_OPERATOR(symbol, op)                                                            \
  inline Array operator symbol(const Array& a, const Array& b) { return apply(Op::op, a, b); } \
  inline Array operator symbol(const Array& a, double b) { return a symbol number(b); }        \
  inline Array operator symbol(double a, const Array& b) { return number(a) symbol b; }
GPUMEX_OPERATOR(+, plus)
GPUMEX_OPERATOR(-, minus)
GPUMEX_OPERATOR(*, times)
GPUMEX_OPERATOR(/, divide)
GPUMEX_OPERATOR(<, less)
GPUMEX_OPERATOR(<=, less_equal)
GPUMEX_OPERATOR(>, greater)
GPUMEX_OPERATOR(>=, greater_equal)
GPUMEX_OPERATOR(==, equal)
GPUMEX_OPERATOR(!=, not_equal)
GPUMEX_OPERATOR(&, logical_and)
GPUMEX_OPERATOR(|, logical_or)
#undef GPUMEX_OPERATOR

inline Array operator!(const Array& x) { return apply(Op::logical_not, x); }

}  // namespace gpumex
