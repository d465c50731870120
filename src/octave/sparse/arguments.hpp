#pragma once

#include "octave/dimensions.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {

// The first argument, which must be the sparse one.
inline SparseMatrix sparse_operand(Args args) {
  require(args(0).issparse());
  return to_sparse_matrix(args(0));
}

inline AnyMatrix any_operand(Args args, int position) {
  require(!args(position).is_string());
  return to_any_matrix(args(position));
}

inline octave_value device_number(auto number) { return wrap(Array(Scalar::of(static_cast<double>(number)))); }

}  // namespace gpumex::binding
