#include "octave/array_value.hpp"

#include <octave/parse.h>

#include "core/elementwise.hpp"
#include "core/reduce.hpp"
#include "octave/interpreter.hpp"

namespace gpumex::binding {
namespace {

Dimension chosen(int dimension) { return dimension < 0 ? std::nullopt : Dimension(dimension); }

}  // namespace

octave_base_value* ArrayValue::empty_clone() const {
  return at_edge([this] { return new ArrayValue(Array::uninitialized(type(), {0, 0})); });
}

bool ArrayValue::is_true() const {
  return at_edge([this] { return numel() <= 1 ? to_host(array_).is_true() : gpumex::is_true(array_); });
}

octave_value ArrayValue::all(int dimension) const {
  return at_edge([&] { return wrap(gpumex::all(array_, chosen(dimension))); });
}

octave_value ArrayValue::any(int dimension) const {
  return at_edge([&] { return wrap(gpumex::any(array_, chosen(dimension))); });
}

octave_value ArrayValue::reshape(const dim_vector& dims) const {
  return at_edge([&] { return wrap(array_.reshaped(to_shape(dims))); });
}

octave_value ArrayValue::in_type(Type type) const { return wrap(convert(array_, type)); }

octave_value GpuValue::converted(Type type) const {
  return at_edge([&] {
    try {
      return in_type(type);
    } catch (const Unsupported&) {
      const char* name = gpumex::class_name(type);
      return ask_host(name, ovl(self()), [name](const auto& host) { return octave::feval(name, host, 1); })(0);
    }
  });
}

octave_value GpuValue::for_host() const {
  // A few elements are sizes or options, not data.
  constexpr octave_idx_type few = 8;
  if (numel() > few) at_edge([] { note_fallback(running_function_name()); });
  return shown();
}

octave_base_value::type_conv_info GpuValue::numeric_conversion_function() const {
  return {[](const octave_base_value& value) { return static_cast<const GpuValue&>(value).for_host().clone(); }};
}

const void* GpuValue::mex_get_data() const {
  raise(Error("gpumex:mex:gpuArrayData",
              running_function_name() +
                  ": mxGetData and its like cannot read a gpuArray, whose elements are on the "
                  "device; use mxGPUCreateFromMxArray and mxGPUGetDataReadOnly, or pass gather (x)"));
}

}  // namespace gpumex::binding
