#pragma once

#include "core/array.hpp"

namespace gpumex {

// A row of `count` different doubles from 1 to `limit`, each such row being equally likely.
Array random_permutation(i64 limit, i64 count);

}  // namespace gpumex
