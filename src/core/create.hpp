// New arrays. They take their memory at once, so running out is an error at the statement that asked.
#pragma once

#include "base/backend.hpp"
#include "core/array.hpp"

namespace gpumex {

Array filled(Type type, const Shape& shape, double value);
Array identity(Type type, i64 rows, i64 columns);
Array random(Distribution distribution, Type type, const Shape& shape);
// Doubles; the bounds are included.
Array random_whole(i64 least, i64 greatest, const Shape& shape);

}  // namespace gpumex
