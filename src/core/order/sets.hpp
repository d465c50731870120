// Distinct rows, and membership. A set of elements is a matrix of one column. NaN equals nothing.
#pragma once

#include <optional>

#include "core/array.hpp"

namespace gpumex {

// Which of equal rows stands for them, and in which order those come.
enum class Representative : u8 { first_sorted, last_sorted, first_as_given };

struct Distinct {
  Array rows;
  // int64 columns: where in the matrix each distinct row is, and which distinct row each row of the matrix is.
  std::optional<Array> sources = {};
  std::optional<Array> groups = {};
};

// Fills in the first `outputs` members. The matrix is not empty. This waits.
Distinct distinct_rows(const Array& matrix, Representative representative, int outputs);

// For each element, whether the set has it; or with `locate`, the subscript of its last occurrence there, or 0.
Array find_members(const Array& x, const Array& set, bool locate);
// The same for the rows of two matrices.
Array find_member_rows(const Array& x, const Array& set, bool locate);

}  // namespace gpumex
