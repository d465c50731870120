// What install_sparse is made of, and what the functions of full arrays pass on to it.
#pragma once

#include "base/shape.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {

void install_sparse_operators();
void install_sparse_constructors(Methods& methods);
void install_sparse_functions(Methods& methods);
void install_sparse_reductions(Methods& methods);
void install_iterative_solvers(Methods& methods);

// At least one part is sparse, and together they fit `shape`.
octave_value joined_sparse(const octave_value_list& parts, int dimension, const Shape& shape);

}  // namespace gpumex::binding
