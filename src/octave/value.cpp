#include "octave/value.hpp"

#include <octave/ov-bool-mat.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-cx-mat.h>
#include <octave/ov-flt-re-mat.h>
#include <octave/ov-int16.h>
#include <octave/ov-int32.h>
#include <octave/ov-int64.h>
#include <octave/ov-int8.h>
#include <octave/ov-re-mat.h>
#include <octave/ov-uint16.h>
#include <octave/ov-uint32.h>
#include <octave/ov-uint64.h>
#include <octave/ov-uint8.h>

#include "base/error.hpp"
#include "base/host_memory.hpp"
#include "core/device.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

template <class HostArray, class Value>
struct Host {};

// Calls `function(Host<Octave's array class, its value class>{})`.
template <class Function>
auto with_host_type(Type type, const Function& function) {
  switch (type) {
    case Type::f64:
      return function(Host<NDArray, octave_matrix>{});
    case Type::f32:
      return function(Host<FloatNDArray, octave_float_matrix>{});
    case Type::c128:
      return function(Host<ComplexNDArray, octave_complex_matrix>{});
    case Type::c64:
      return function(Host<FloatComplexNDArray, octave_float_complex_matrix>{});
    case Type::logical:
      return function(Host<boolNDArray, octave_bool_matrix>{});
    case Type::i8:
      return function(Host<int8NDArray, octave_int8_matrix>{});
    case Type::i16:
      return function(Host<int16NDArray, octave_int16_matrix>{});
    case Type::i32:
      return function(Host<int32NDArray, octave_int32_matrix>{});
    case Type::i64:
      return function(Host<int64NDArray, octave_int64_matrix>{});
    case Type::u8:
      return function(Host<uint8NDArray, octave_uint8_matrix>{});
    case Type::u16:
      return function(Host<uint16NDArray, octave_uint16_matrix>{});
    case Type::u32:
      return function(Host<uint32NDArray, octave_uint32_matrix>{});
    case Type::u64:
      return function(Host<uint64NDArray, octave_uint64_matrix>{});
  }
  __builtin_unreachable();
}

template <class Element, class Allocator>
Allocator allocator_of(const ::Array<Element, Allocator>&);

// Octave's own constructors fill with zeros, and so touch every page from one thread.
template <class HostArray>
HostArray unfilled(const Shape& shape) {
  using Element = typename HostArray::element_type;
  Element* elements = decltype(allocator_of(std::declval<HostArray>()))().allocate(shape.count());
  advise_huge_pages(elements, shape.count() * sizeof(Element));
  return ::Array<Element>(elements, to_dims(shape));
}

}  // namespace

std::optional<Type> host_type(const octave_value& value) {
  const builtin_type_t type = value.builtin_type();
  if (value.issparse()) return std::nullopt;
  if (btyp_isfloat(type)) return float_type(value.is_single_type(), value.iscomplex());
  return btyp_isarray(type) ? type_named(btyp_class_name[type]) : std::nullopt;
}

bool is_gpu_array(const octave_value& value) {
  return value.type_id() == ArrayValue::id || value.type_id() == SparseValue::id;
}

Array to_array(const octave_value& value) {
  if (value.type_id() == ArrayValue::id) return static_cast<const ArrayValue&>(value.get_rep()).array();
  if (value.is_double_type() && value.is_real_scalar() && !value.issparse()) {
    device();
    return Array(Scalar::of(value.double_value()));
  }
  if (value.is_string()) return to_array(value.array_value(true));
  const std::optional<Type> type = host_type(value);
  if (!type) {
    throw Unsupported("gpuArray: needs a full numeric or logical array, not " +
                      (value.issparse() ? "a sparse one; use full" : "a " + value.class_name()));
  }
  return with_host_type(*type, [&]<class HostArray, class Value>(Host<HostArray, Value>) {
    const auto elements = octave_value_extract<HostArray>(value);
    return Array::upload(*type, to_shape(elements.dims()), elements.data());
  });
}

octave_value wrap(const Array& array) { return {new ArrayValue(array)}; }

octave_value host_array(Type type, const Shape& shape, const std::function<void(void*)>& fill) {
  return with_host_type(type, [&]<class HostArray, class Value>(Host<HostArray, Value>) {
    auto elements = unfilled<HostArray>(shape);
    fill(elements.fortran_vec());
    return octave_value(new Value(elements));
  });
}

octave_value to_host(const Array& array, bool narrow) {
  array.require_exists();
  if (narrow && array.count() == 1 && array.type() == Type::f64) {
    double value = 0;
    array.download(&value);
    return value;
  }
  octave_value host = host_array(array.type(), array.shape(), [&](void* elements) { array.download(elements); });
  if (narrow) host.maybe_mutate();
  return host;
}

octave_value gathered(const octave_value& value) {
  if (!is_gpu_array(value)) return value;
  return value.issparse() ? to_host(to_sparse_matrix(value)) : to_host(to_array(value));
}

octave_value_list gathered(const octave_value_list& values) {
  octave_value_list host = values;
  for (octave_idx_type i = 0; i < host.length(); ++i) host(i) = gathered(values(i));
  return host;
}

octave_value uploaded(const octave_value& value) {
  if (value.issparse()) return wrap(to_sparse_matrix(value));
  return host_type(value) ? wrap(to_array(value)) : value;
}

Shape to_shape(const dim_vector& dims) {
  std::vector<i64> extents(dims.ndims());
  for (int d = 0; d < dims.ndims(); ++d) extents[d] = dims(d);
  return Shape(extents);
}

dim_vector to_dims(const Shape& shape) {
  dim_vector dims = dim_vector::alloc(shape.rank());
  for (int d = 0; d < shape.rank(); ++d) dims(d) = shape[d];
  return dims;
}

std::string host_type_name(Type type) {
  return with_host_type(type,
                        []<class HostArray, class Value>(Host<HostArray, Value>) { return Value::static_type_name(); });
}

}  // namespace gpumex::binding
