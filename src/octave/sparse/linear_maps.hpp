// An iterative solver's matrix and preconditioners, which may be arrays or functions, as maps between device columns.
#pragma once

#include <octave/oct.h>

#include <string>

#include "base/backend.hpp"
#include "core/sparse/krylov.hpp"

namespace gpumex::binding {

inline bool is_callable(const octave_value& value) {
  return value.is_function_handle() || value.is_inline_function() || value.is_string();
}

struct MapRules {
  std::string solver;
  octave_value_list parameters;  // what a function gets after the column
  Transposition transposition = Transposition::none;
};

inline constexpr i64 any_length = -1;

// Multiplies by a matrix, or calls a function, whose result must have `length` elements.
krylov::LinearMap product_map(const octave_value& matrix, i64 length, const MapRules& rules);
// Solves with each factor in turn, or calls it. Empty if both are.
krylov::LinearMap inverse_map(const octave_value& first, const octave_value& second, i64 length, const MapRules& rules);

}  // namespace gpumex::binding
