#pragma once

#include "octave/install.hpp"

namespace gpumex::binding {

void install_shifts(Methods& methods);

}  // namespace gpumex::binding
