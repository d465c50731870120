#include "octave/install.hpp"

namespace gpumex::binding {

void install_accumarray(Methods&) {}

}  // namespace gpumex::binding
