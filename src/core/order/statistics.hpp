// Statistics that rest on order. Each takes a matrix that is not empty, and treats every column on its own.
#pragma once

#include "core/array.hpp"

namespace gpumex {

// The elements that an ascending sort would put at the offsets `first`, `first + step` and so on.
Array ranked_range(const Array& matrix, i64 first, i64 count, i64 step);

// The mean of two middle integers is rounded, and never saturates.
Array median(const Array& matrix, bool omit_nan);

// One row for each of the real probabilities, by method 1 to 9 of Hyndman and Fan. NaN is left out.
Array quantiles(const Array& matrix, const Array& probabilities, int method);

class Modes {
 public:
  explicit Modes(const Array& matrix);

  // The least of the most frequent elements, and how often it occurs.
  Array values() const;
  Array frequencies() const;
  // For each column, all that are as frequent. This waits.
  std::vector<Array> ties() const;

 private:
  Array sorted_;
  Array run_lengths_;  // so far, at each element
  Array longest_;
  Array end_of_longest_;
};

}  // namespace gpumex
