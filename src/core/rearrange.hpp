// Functions that only move elements. Dimensions count from 0.
#pragma once

#include <span>

#include "core/array.hpp"

namespace gpumex {

// Joins the arrays along `dimension` into `shape`, which the caller has found to fit. Empty ones give only their type.
Array concatenate(std::span<const Array> parts, int dimension, const Shape& shape);
// `order` is a permutation of at least the array's dimensions.
Array permute(const Array& x, std::span<const int> order);
// Takes the elements for pages of this size, and transposes each. The caller gives the result its shape.
Array swap_leading(const Array& x, i64 rows, i64 columns);
Array tile(const Array& x, const Shape& copies);
// The differences of neighbours along `dimension`.
Array differences(const Array& x, int dimension);

}  // namespace gpumex
