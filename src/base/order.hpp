// Scans, sorting and searching.
#pragma once

#include "base/backend.hpp"

namespace gpumex {

class Order {
 public:
  virtual ~Order() = default;
};

}  // namespace gpumex
