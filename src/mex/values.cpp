#include "mex/values.hpp"

#include <octave/oct.h>
// After oct.h, whose declarations it assumes.
#include <octave/mxarray.h>

#include "mex/errors.hpp"
#include "octave/array_value.hpp"
#include "octave/value.hpp"

extern "C" mxArray* mxDuplicateArray(const mxArray* value);
extern "C" mxArray* mxCreateNumericMatrix(mwSize rows, mwSize columns, mxClassID class_id, mxComplexity complexity);

namespace gpumex::mex {
namespace {

// A MEX file finds this library by its rpath even when the package is not on Octave's path, and then the gpuArray type
// is unknown to the interpreter.
void require_package() {
  if (binding::ArrayValue::id < 0)
    throw Error(id::not_loaded, "returning a gpuArray needs the gpumex package; run \"pkg load gpumex\"");
}

}  // namespace

bool holds_gpu_array(const void* value) {
  const auto* array = static_cast<const mxArray*>(value);
  return array != nullptr && array->is_octave_value() && binding::is_gpu_array(array->as_octave_value());
}

Array gpu_array_in(const void* value) {
  const octave_value array = static_cast<const mxArray*>(value)->as_octave_value();
  if (array.issparse()) throw Error(id::invalid_argument, "the gpuArray is sparse, and an mxGPUArray must be full");
  return binding::to_array(array);
}

void* make_gpu_value(const Array& array, bool interleaved_complex) {
  require_package();
  const mxArray unowned(interleaved_complex, binding::wrap(array));
  // The duplicate shares the value, and Octave enters it in the call's list of arrays to destroy.
  return mxDuplicateArray(&unowned);
}

void* make_empty_like(const void* last) {
  const auto* array = static_cast<const mxArray*>(last);
  const bool has_class = array != nullptr && array->is_numeric() && !holds_gpu_array(last);
  return mxCreateNumericMatrix(0, 0, has_class ? array->get_class_id() : mxDOUBLE_CLASS, mxREAL);
}

}  // namespace gpumex::mex
