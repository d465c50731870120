#include "octave/install.hpp"

namespace gpumex::binding {

void install_order(Methods&) {}

}  // namespace gpumex::binding
