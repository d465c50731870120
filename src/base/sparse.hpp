// Products and assembly of sparse matrices, and accumulation by subscripts.
#pragma once

#include "base/backend.hpp"

namespace gpumex {

class Sparse {
 public:
  virtual ~Sparse() = default;
};

}  // namespace gpumex
