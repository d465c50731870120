// Factorizations, solves and products of pages.
#pragma once

#include "base/backend.hpp"

namespace gpumex {

class Algebra {
 public:
  virtual ~Algebra() = default;
};

}  // namespace gpumex
