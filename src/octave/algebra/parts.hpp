// What the argument lists of linear algebra share.
#pragma once

#include "core/algebra/parts.hpp"
#include "octave/arguments.hpp"
#include "octave/dimensions.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {

void install_solvers(Methods& methods);
void install_decompositions(Methods& methods);
void install_matrix_queries(Methods& methods);
void install_pages(Methods& methods);

namespace matrices {

inline bool says_exactly(const octave_value& value, const char* word) {
  return is_option(value, word) && value.string_value() == word;
}

inline double real_number(const octave_value& value) {
  require((value.isnumeric() || value.islogical()) && value.isreal() && value.numel() == 1);
  return gathered(value).double_value();
}

inline std::optional<double> tolerance_at(Args args, int position) {
  return position < args.length() ? std::optional(real_number(args(position))) : std::nullopt;
}

inline Array matrix_at(Args args, int position) { return algebra::float_matrix(operand(args, position)); }
inline Array square_at(Args args, int position) { return algebra::square_matrix(operand(args, position)); }

// What the host gives for most empty matrices, whatever their class.
inline octave_value_list empty_results(Args args, int count) {
  operand(args, 0).require_exists();
  return octave_value_list(count, wrap(Array::uninitialized(Type::f64, {0, 0})));
}

}  // namespace matrices
}  // namespace gpumex::binding
