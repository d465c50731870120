// The sparse gpuArray as an Octave value. Here `SparseMatrix` is the core's, and Octave's is `::SparseMatrix`.
#pragma once

#include "core/sparse/entries.hpp"
#include "octave/array_value.hpp"

namespace gpumex::binding {

// Shares a sparse gpuArray, or uploads or compresses any other numeric or logical array.
SparseMatrix to_sparse_matrix(const octave_value& value);
// Sparse only if the value is.
AnyMatrix to_any_matrix(const octave_value& value);
octave_value wrap(const SparseMatrix& matrix);
octave_value wrap(const AnyMatrix& matrix);
// Single comes back as double, since the host has no other.
octave_value to_host(const SparseMatrix& matrix, bool narrow = true);

class SparseValue final : public GpuValue {
 public:
  static inline int id = -1;

  // The prototype that registration needs. It must not start the device.
  SparseValue() : SparseValue({0, 0, Array(Scalar{}), Array(Scalar{}), Array(Scalar{})}) {}
  explicit SparseValue(const SparseMatrix& matrix) : matrix_(matrix), shape_(shape_of(matrix)) {}

  const SparseMatrix& matrix() const { return matrix_; }
  const Shape& shape() const override { return shape_; }
  const Array& elements() const override { return matrix_.values; }

  int type_id() const override { return id; }
  std::string type_name() const override;
  octave_value stand_in() const override { return to_host(matrix_, false); }
  octave_base_value* clone() const override { return new SparseValue(matrix_); }
  octave_base_value* empty_clone() const override;
  std::size_t byte_size() const override;

  bool issparse() const override { return true; }
  octave_idx_type nnz() const override { return matrix_.nonzeros(); }
  octave_idx_type nzmax() const override { return std::max<i64>(matrix_.nonzeros(), 1); }

  bool is_true() const override;
  octave_value reshape(const dim_vector& dims) const override;
  octave_value resize(const dim_vector& dims, bool fill) const override;
  octave_value full_value() const override;

  const octave_idx_type* mex_get_ir() const override { return static_cast<const octave_idx_type*>(mex_get_data()); }
  const octave_idx_type* mex_get_jc() const override { return mex_get_ir(); }

 private:
  octave_value in_type(Type type) const override { return wrap(convert(matrix_, type)); }
  // In ../indexing.cpp.
  octave_value indexed(const octave_value_list& indices, bool may_grow) const override;
  void assign_on_device(const octave_value_list& indices, const octave_value& value) override;

  SparseMatrix matrix_;
  Shape shape_;
};

}  // namespace gpumex::binding
