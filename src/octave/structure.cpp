#include "octave/install.hpp"

namespace gpumex::binding {

void install_structure(Methods&) {}

}  // namespace gpumex::binding
