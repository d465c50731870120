#include "octave/sparse/value.hpp"

#include <octave/ov-bool-sparse.h>
#include <octave/ov-cx-sparse.h>
#include <octave/ov-re-sparse.h>

#include "core/elementwise.hpp"
#include "core/reduce.hpp"
#include "core/subscript.hpp"

namespace gpumex::binding {
namespace {

static_assert(sizeof(octave_idx_type) == sizeof(i64));

template <class HostMatrix>
SparseMatrix upload(Type type, const HostMatrix& host) {
  const Shape shape(host.rows(), host.cols()), list(host.nnz(), 1);
  const SparseMatrix matrix =
      compressed(shape, Array::upload(Type::i64, {host.cols() + 1, 1}, host.cidx()),
                 Array::upload(Type::i64, list, host.ridx()), Array::upload(type, list, host.data()));
  // Some of the host's operations leave zeros stored.
  return with_values(matrix, matrix.values);
}

template <class HostMatrix>
HostMatrix download(Type type, const SparseMatrix& matrix) {
  HostMatrix host(matrix.rows, matrix.columns, matrix.nonzeros());
  convert(matrix.starts, Type::i64).download(host.xcidx());
  convert(matrix.row_indices, Type::i64).download(host.xridx());
  (matrix.type() == type ? matrix.values : convert(matrix.values, type)).download(host.xdata());
  return host;
}

Shape as_matrix(const dim_vector& dims) { return Shape(folded_extents(to_shape(dims), 2)); }

}  // namespace

SparseMatrix to_sparse_matrix(const octave_value& value) {
  if (value.type_id() == SparseValue::id) {
    const SparseMatrix& matrix = static_cast<const SparseValue&>(value.get_rep()).matrix();
    matrix.values.require_exists();
    return matrix;
  }
  if (!value.issparse() && !is_structured(value)) return to_sparse(to_array(value));
  if (value.is_single_type()) {
    return convert(to_sparse_matrix(value.as_double()), float_type(true, value.iscomplex()));
  }
  if (value.islogical()) return upload(Type::logical, value.sparse_bool_matrix_value());
  if (value.iscomplex()) return upload(Type::c128, value.sparse_complex_matrix_value());
  return upload(Type::f64, value.sparse_matrix_value());
}

AnyMatrix to_any_matrix(const octave_value& value) {
  return value.issparse() ? AnyMatrix(to_sparse_matrix(value)) : AnyMatrix(to_array(value));
}

octave_value wrap(const SparseMatrix& matrix) { return {new SparseValue(matrix)}; }

octave_value wrap(const AnyMatrix& matrix) {
  return std::visit([](const auto& one) { return wrap(one); }, matrix);
}

octave_value to_host(const SparseMatrix& matrix, bool narrow) {
  if (matrix.type() == Type::logical) {
    return {new octave_sparse_bool_matrix(download<SparseBoolMatrix>(Type::logical, matrix))};
  }
  if (!is_complex(matrix.type())) return {new octave_sparse_matrix(download<::SparseMatrix>(Type::f64, matrix))};
  octave_value host(new octave_sparse_complex_matrix(download<SparseComplexMatrix>(Type::c128, matrix)));
  if (narrow) host.maybe_mutate();
  return host;
}

std::string SparseValue::type_name() const {
  if (islogical()) return octave_sparse_bool_matrix::static_type_name();
  return iscomplex() ? octave_sparse_complex_matrix::static_type_name() : octave_sparse_matrix::static_type_name();
}

octave_base_value* SparseValue::empty_clone() const {
  return at_edge([this] { return new SparseValue(sparse_zeros(type(), {0, 0})); });
}

std::size_t SparseValue::byte_size() const {
  return matrix_.starts.bytes() + matrix_.row_indices.bytes() + matrix_.values.bytes();
}

bool SparseValue::is_true() const {
  return at_edge([this] { return gpumex::is_true(matrix_.values) && nnz() == numel(); });
}

octave_value SparseValue::reshape(const dim_vector& dims) const {
  return at_edge([&] {
    if (to_shape(dims).rank() > 2) {
      warning_with_id("Octave:reshape-smashes-dims", "reshape: a sparse matrix has only two dimensions");
    }
    return wrap(reshaped(matrix_, as_matrix(dims)));
  });
}

octave_value SparseValue::resize(const dim_vector& dims, bool) const {
  if (dims.ndims() > 2) error("sparse array must be 2-D");
  return at_edge([&] { return wrap(resized(matrix_, to_shape(dims))); });
}

octave_value SparseValue::full_value() const {
  return at_edge([this] { return wrap(to_full(matrix_)); });
}

}  // namespace gpumex::binding
