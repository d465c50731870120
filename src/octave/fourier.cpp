#include "octave/install.hpp"

namespace gpumex::binding {

void install_fourier(Methods&) {}

}  // namespace gpumex::binding
