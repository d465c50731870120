// Between the core's arrays and Octave's values.
#pragma once

#include <octave/oct.h>

#include <functional>

#include "core/array.hpp"

namespace gpumex::binding {

bool is_gpu_array(const octave_value& value);
// A diagonal or permutation matrix of the host's. It has no zeros to multiply by, which matters beside Inf, and for
// memory.
inline bool is_structured(const octave_value& value) { return value.is_diag_matrix() || value.is_perm_matrix(); }
// Shares a gpuArray, or uploads a full numeric, logical or char array. Throws Unsupported for anything else.
Array to_array(const octave_value& value);
octave_value wrap(const Array& array);
// The type of a full numeric or logical host array.
std::optional<Type> host_type(const octave_value& value);
// A host array whose elements `fill` writes. It stays a matrix, and complex, whatever they are.
octave_value host_array(Type type, const Shape& shape, const std::function<void(void*)>& fill);
// A complex array whose imaginary part is zero comes back real, unless `narrow` is false.
octave_value to_host(const Array& array, bool narrow = true);

// A gpuArray's elements on the host; any other value as it is.
octave_value gathered(const octave_value& value);
octave_value_list gathered(const octave_value_list& values);
// A gpuArray if the value is a full numeric or logical array; any other value as it is.
octave_value uploaded(const octave_value& value);

// What typeinfo says of a host matrix with such elements.
std::string host_type_name(Type type);

Shape to_shape(const dim_vector& dims);
dim_vector to_dims(const Shape& shape);

}  // namespace gpumex::binding
