// Users' scalar functions, run on each element.
#pragma once

#include "base/backend.hpp"

namespace gpumex {

class Routines {
 public:
  virtual ~Routines() = default;
};

}  // namespace gpumex
