#include "octave/install.hpp"

namespace gpumex::binding {

void install_numbers(Methods&) {}

}  // namespace gpumex::binding
