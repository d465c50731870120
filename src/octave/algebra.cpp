#include "octave/algebra/parts.hpp"

namespace gpumex::binding {

void install_algebra(Methods& methods) {
  install_solvers(methods);
  install_decompositions(methods);
  install_matrix_queries(methods);
  install_pages(methods);
}

}  // namespace gpumex::binding
