#include "octave/install.hpp"

namespace gpumex::binding {

void install_algebra(Methods&) {}

}  // namespace gpumex::binding
