// Indexing and assignment by Octave's rules. Subscripts that do not fit the array throw Unsupported, before anything
// is written.
#pragma once

#include "core/subscript.hpp"

namespace gpumex {

using Subscripts = std::span<const Subscript>;

// `x(subscripts)`. With ranges alone it is a pending read, which later kernels take in.
Array index(const Array& x, Subscripts subscripts);
// `x(subscripts)` for real numbers from 1, checked by the kernel that reads. Nothing if one is invalid. This waits.
std::optional<Array> index_checked(const Array& x, const Array& subscripts);

// `x(subscripts) = values`, in place unless another Array shares the elements. Of repeated subscripts the last wins.
void assign(Array& x, Subscripts subscripts, const Array& values);
// `x(mask) = value` for one value and a mask with an element for each of x. It does not wait for the device.
void assign_where(Array& x, const Array& mask, const Array& value);
// `x(subscripts) = []`.
Array erase(const Array& x, Subscripts subscripts);

// Cut or padded with zeros in each dimension.
Array resized(const Array& x, const Shape& shape);

}  // namespace gpumex
