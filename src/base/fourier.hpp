// Discrete Fourier transforms.
#pragma once

#include "base/backend.hpp"

namespace gpumex {

class Fourier {
 public:
  virtual ~Fourier() = default;
};

}  // namespace gpumex
