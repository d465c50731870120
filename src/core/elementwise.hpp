// Element-wise functions, with Octave's rules for classes, broadcasting and complex results.
// Each throws Unsupported for classes that it does not take.
#pragma once

#include "base/op.hpp"
#include "core/array.hpp"

namespace gpumex {

Array apply(Op op, const Array& x);
Array apply(Op op, const Array& a, const Array& b);
// `a` where the logical condition holds, else `b`, which has the same type. All three broadcast.
Array where(const Array& condition, const Array& a, const Array& b);
Array squared_magnitude(const Array& x);
// Computes `value` and tells, from the same kernel, whether the logical `check` holds anywhere. This waits.
bool computed_with_check(const Array& value, const Array& check);

// Rounds and saturates as Octave does. Returns `x` itself if it has that type.
Array convert(const Array& x, Type type);
// Integers and logicals become doubles.
inline Array as_float(const Array& x) { return convert(x, is_float(x.type()) ? x.type() : Type::f64); }
// Equal elements that a write by foreign code to `x` cannot reach, and the reverse.
Array copy(const Array& x);
// The real part if the imaginary part is zero throughout, else `x`. May wait for the device.
Array narrow(const Array& x);

}  // namespace gpumex
