#include "octave/install.hpp"

namespace gpumex::binding {

void install_random(Methods&) {}

}  // namespace gpumex::binding
