// Octave's subscripts, for indexing and assignment. What the core declines goes to the host, which words the error.
#include <octave/lo-array-errwarn.h>

#include "core/elementwise.hpp"
#include "core/index.hpp"
#include "core/sparse/index.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

Subscript to_subscript(const octave_value& value) {
  if (is_gpu_array(value) && value.numel() != 1) {
    return value.issparse() ? as_subscript(to_sparse_matrix(value)) : Subscript::on_device(to_array(value));
  }
  const octave::idx_vector host = value.index_vector();
  if (host.is_colon()) return Subscript::colon();
  const octave_idx_type count = host.length();
  if (host.is_range()) return Subscript::range(count > 0 ? host(0) : 0, host.increment(), count);
  std::vector<i64> offsets(count);
  host.copy_data(offsets.data());
  return Subscript::list(to_shape(host.orig_dimensions()), offsets);
}

std::vector<Subscript> to_subscripts(const octave_value_list& values) {
  std::vector<Subscript> subscripts;
  for (octave_idx_type i = 0; i < values.length(); ++i) {
    try {
      subscripts.push_back(to_subscript(values(i)));
    } catch (octave::index_exception& error) {
      error.set_pos_if_unset(values.length(), i + 1);
      throw;
    }
  }
  return subscripts;
}

// The usual mistake is reported without gathering the array.
std::vector<Subscript> subscripts_to_read(const Shape& shape, const octave_value_list& indices, bool may_grow) {
  std::vector<Subscript> subscripts = to_subscripts(indices);
  const int rank = static_cast<int>(subscripts.size());
  const std::vector<i64> extents = folded_extents(shape, rank);
  for (int d = 0; d < rank && !may_grow; ++d) {
    if (subscripts[d].end > extents[d])
      octave::err_index_out_of_range(rank, d + 1, subscripts[d].end, extents[d], to_dims(shape));
  }
  return subscripts;
}

// The host would have narrowed already, which decides whether integers and logicals keep their class.
Array assigned_values(const Array& x, const octave_value& value) {
  const Array values = to_full(to_any_matrix(value));
  return is_float(x.type()) ? values : narrow(values);
}

// What is left is a row if the host has the subscript as one rising run. Otherwise it is a column, unless the array
// lies along one dimension.
Array erase_from_matrix(const Array& x, const octave_value_list& indices) {
  const std::vector<Subscript> subscripts = to_subscripts(indices);
  const Subscript& removed = subscripts[0];
  if (removed.is_colon) return erase(x, subscripts);
  if (removed.count() == 0) return x;
  const octave_value& given = indices(0);
  octave_idx_type first = 0, end = 0;
  const bool is_run = is_gpu_array(given) && given.numel() != 1
                          ? given.islogical() && removed.end == removed.count()
                          : given.index_vector().is_cont_range(x.count(), first, end);
  const int longest = x.shape().first_non_singleton();
  return along(erase(as_column(x), subscripts), is_run ? 1 : x.shape()[longest] == x.count() ? longest : 0);
}

bool is_mask_for(const Array& x, const octave_value& subscript) {
  return is_gpu_array(subscript) && subscript.islogical() && !subscript.issparse() && subscript.numel() == x.count();
}

}  // namespace

octave_value ArrayValue::indexed(const octave_value_list& indices, bool may_grow) const {
  const octave_value& first = indices(0);
  if (indices.length() == 1 && is_gpu_array(first) && first.isnumeric() && first.isreal() && !first.issparse() &&
      first.numel() > 1 && numel() > 0) {
    if (const auto picked = index_checked(array_, to_array(first))) return wrap(*picked);
  }
  return wrap(index(array_, subscripts_to_read(shape(), indices, may_grow)));
}

octave_value SparseValue::indexed(const octave_value_list& indices, bool may_grow) const {
  if (indices.length() > 2) error("sparse indexing needs 1 or 2 indices");
  return wrap(index(matrix(), subscripts_to_read(shape(), indices, may_grow)));
}

void ArrayValue::assign_on_device(const octave_value_list& indices, const octave_value& value) {
  if (value.isnull() && indices.length() == 1 && (!shape().is_vector() || numel() == 1)) {
    array_ = erase_from_matrix(array_, indices);
  } else if (value.isnull()) {
    array_ = erase(array_, to_subscripts(indices));
  } else if (indices.length() == 1 && is_mask_for(array_, indices(0)) && value.numel() == 1 && array_.count() > 0) {
    assign_where(array_, to_array(indices(0)), assigned_values(array_, value));
  } else {
    gpumex::assign(array_, to_subscripts(indices), assigned_values(array_, value));
  }
}

void SparseValue::assign_on_device(const octave_value_list& indices, const octave_value& value) {
  const std::vector<Subscript> subscripts = to_subscripts(indices);
  const SparseMatrix result =
      value.isnull() ? erase(matrix(), subscripts) : assigned(matrix(), subscripts, to_any_matrix(value));
  shape_ = shape_of(result);
  matrix_ = result;
}

octave_value_list GpuValue::subsref(const std::string& kinds, const std::list<octave_value_list>& indices,
                                    int nargout) {
  if (kinds[0] != '(') error("gpuArray cannot be indexed with %c", kinds[0]);
  return do_index_op(indices.front(), false).next_subsref(nargout, kinds, indices);
}

octave_value GpuValue::do_index_op(const octave_value_list& indices, bool may_grow) {
  if (indices.empty()) return clone();
  return at_edge([&] {
    try {
      return indexed(indices, may_grow);
    } catch (const Unsupported&) {
      return ask_host("subsref", ovl(self()),
                      [&](octave_value_list host) { return ovl(host(0).index_op(gathered(indices), may_grow)); })(0);
    }
  });
}

// Octave has made sure that no other variable shares this value.
octave_value GpuValue::subsasgn(const std::string& kinds, const std::list<octave_value_list>& indices,
                                const octave_value& value) {
  return at_edge([&] {
    try {
      if (kinds != "(" || indices.front().empty()) throw Unsupported("this kind of assignment");
      if (value.is_string() && !value.isnull()) throw Unsupported("assigning text");
      assign_on_device(indices.front(), value);
      return self();
    } catch (const Unsupported&) {
      return ask_host("subsasgn", {}, [&](const octave_value_list&) {
        std::list<octave_value_list> on_host = indices;
        for (octave_value_list& subscripts : on_host) subscripts = gathered(subscripts);
        return ovl(gathered(self()).assign(octave_value::op_asn_eq, kinds, on_host, gathered(value)));
      })(0);
    }
  });
}

octave_value ArrayValue::resize(const dim_vector& dims, bool) const {
  return at_edge([&] { return wrap(resized(array_, to_shape(dims))); });
}

}  // namespace gpumex::binding
