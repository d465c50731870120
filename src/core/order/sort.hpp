// Stable sorting in Octave's order, which for complex elements is by modulus and then by angle.
#pragma once

#include <optional>
#include <span>

#include "base/order.hpp"
#include "core/array.hpp"

namespace gpumex {

struct Sorted {
  Array values;
  std::optional<Array> positions;  // where in its line each came from
};

// Along `dimension`, from 0. Positions come only with a numbering. A line past max_sorted_length is an error.
Sorted sort(const Array& x, int dimension, Direction direction = Direction::ascending,
            std::optional<Numbering> numbering = {});

// The int64 offsets of a matrix's rows, ordered by the first column, with ties left to the next. There is one
// direction for each column, or none if all ascend. This waits.
Array row_order(const Array& matrix, std::span<const Direction> directions = {});
// These wait.
bool rows_are_sorted(const Array& matrix, Direction direction);
// As in Octave, no two columns may go opposite ways from the first row to the last.
bool rows_are_sorted_either_way(const Array& matrix);

// Throws the error for a line that is too long to sort.
void require_sortable(i64 length);

}  // namespace gpumex
