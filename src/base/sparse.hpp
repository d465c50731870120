// Products of sparse matrices, and accumulation by subscripts.
#pragma once

#include "base/backend.hpp"

namespace gpumex {

// What a back end has learned about one matrix, such as a better way to store it.
class SparseLayout {
 public:
  virtual ~SparseLayout() = default;
};

// Compressed columns. Both sizes are below 2^31.
struct SparseParts {
  Type type;  // floating-point or logical
  i64 rows, columns, nonzeros;
  bool wide;  // whether `starts` are int64 rather than int32
  void* starts;
  i32* row_indices;
  void* values;
  // Null at first. The back end may fill it, and the core may empty it between calls.
  std::shared_ptr<SparseLayout>* layout;
};

// A product of two sparse matrices under way. Each element's terms are added in the host's order.
class SparseProduct {
 public:
  virtual ~SparseProduct() = default;

  // Until the first compute(), this may include elements that will cancel.
  virtual i64 nonzeros() const = 0;
  // Makes nonzeros() exact, and writes `result` if it is given. If nonzeros() fell, that is void and must be redone.
  virtual void compute(const SparseParts* result) = 0;
};

// y = matrix * x, or matrix.' * x, for each of several floating-point vectors.
struct DenseProduct {
  SparseParts matrix;
  bool transposed, conjugated;
  Type x_type;
  const void* x;
  i64 vectors;
  bool interleaved;  // whether the vectors are the rows of x and y rather than their columns

  Type type() const { return common_type(matrix.type, x_type); }
  i64 x_length() const { return transposed ? matrix.rows : matrix.columns; }
  i64 y_length() const { return transposed ? matrix.columns : matrix.rows; }
};

// Real values, each with a real subscript that has not been checked.
struct Binning {
  Reducer reducer;  // Sum or Greatest
  i64 count;
  Type subscript_type;
  const void* subscripts;
  Type value_type;
  const void* values;
  i64 value_step;  // in elements; 0 repeats one value
};

class Sparse {
 public:
  virtual ~Sparse() = default;

  // This waits. The factors must outlive the result.
  virtual std::unique_ptr<SparseProduct> start_product(const SparseParts& a, const SparseParts& b) = 0;
  // For a matrix that is being reused. Returns whether it is better to keep its transpose and multiply by that
  // transposed.
  virtual bool tune(const SparseParts& matrix) = 0;
  virtual void multiply(const DenseProduct& product, Buffer& y) = 0;

  // Each double of `bins` becomes the sum, in any order, or the greatest of its values; the greatest of none is NaN.
  // Returns whether every subscript was a whole number from 1 to the number of bins. This waits.
  virtual bool fill_bins(const Binning& binning, Buffer& bins) = 0;
  // Reduces the runs of `values` that begin at the int64 `starts`, in the same order each time. Not for Norm; Sum and
  // Product are for floating-point values.
  virtual void reduce_runs(Reducer reducer, Type type, const Buffer& values, const Buffer& starts, Buffer& result) = 0;
};

}  // namespace gpumex
