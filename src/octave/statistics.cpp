#include "octave/install.hpp"

namespace gpumex::binding {

void install_statistics(Methods&) {}

}  // namespace gpumex::binding
