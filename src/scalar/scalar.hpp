// The body of every row of ops.def, for one element.
//
// The overload set is the type table: each function in gpumex::scalar is a constrained template, so no implicit
// conversion matches and `requires { scalar::plus(A{}, B{}); }` says whether an operation exists. Results are
// Octave's, quirks included. Helpers live in gpumex::scalar::detail.
#pragma once

#include "scalar/bits.hpp"
#include "scalar/cast.hpp"
#include "scalar/classify.hpp"
#include "scalar/compare.hpp"
#include "scalar/complex.hpp"
#include "scalar/complex_elementary.hpp"
#include "scalar/complex_inverse.hpp"
#include "scalar/faddeeva.hpp"
#include "scalar/integer.hpp"
#include "scalar/integer_double.hpp"
#include "scalar/real.hpp"
#include "scalar/special.hpp"
