#include "octave/sparse/parts.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {

void install_sparse(Methods& methods) {
  SparseValue::id = register_type("sparse gpuArray", new SparseValue);
  install_sparse_operators();
  install_sparse_constructors(methods);
  install_sparse_functions(methods);
  install_sparse_reductions(methods);
  install_iterative_solvers(methods);
}

}  // namespace gpumex::binding
