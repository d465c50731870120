#include "octave/install.hpp"

namespace gpumex::binding {

void install_sparse(Methods&) {}

}  // namespace gpumex::binding
