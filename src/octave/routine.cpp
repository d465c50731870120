#include "octave/install.hpp"

namespace gpumex::binding {

void install_routine(Methods&) {}

}  // namespace gpumex::binding
