// Combining values that share a subscript or a key. Each function takes columns.
#pragma once

#include "base/backend.hpp"
#include "core/array.hpp"

namespace gpumex {

// For each of `bins` bins, the sum of its values in double precision, in no particular order. There is one value, or
// one for each subscript. This waits. Throws Unsupported unless all subscripts are whole numbers from 1 to `bins`.
Array sums_in_bins(const Array& subscripts, const Array& values, i64 bins);
// The same for Least or Greatest of real values, which pass over NaN. A bin with no number gets NaN.
Array extremes_in_bins(Reducer reducer, const Array& subscripts, const Array& values, i64 bins);

// Equal keys brought together, each run in the order given.
class Runs {
 public:
  // The keys are int32 or int64, and there is at least one. This waits.
  explicit Runs(const Array& keys);

  i64 count() const { return starts_.count(); }
  // The key of each run, rising.
  Array keys() const;
  // Where each run begins in arranged(), as int64.
  const Array& starts() const { return starts_; }
  Array lengths() const;

  // Each takes one value, or one for each key.
  Array arranged(const Array& values) const;
  Array last(const Array& values) const;
  // Sum and Product are for floating-point values. The order is the same each time.
  Array reduced(Reducer reducer, const Array& values) const;

 private:
  bool all_distinct() const { return count() == order_.count(); }
  Array ends() const;

  Array sorted_, order_, starts_;
};

}  // namespace gpumex
