// The argument list of filter.
#include "core/order/filter.hpp"

#include "core/elementwise.hpp"
#include "core/order/lines.hpp"
#include "octave/order/parts.hpp"

namespace gpumex::binding {
namespace {

// Coefficients decide how the work is shared out, so they are read on the host.
std::vector<c128> terms_of(const octave_value& value) {
  require(value.isnumeric() || value.islogical());
  const ComplexNDArray given = gathered(value).complex_array_value();
  std::vector<c128> terms(given.numel());
  for (octave_idx_type i = 0; i < given.numel(); ++i) terms[i] = {given(i).real(), given(i).imag()};
  return terms;
}

// The delays come first, then the dimensions of the signal other than its own.
Shape state_shape(const Shape& signal, int dimension, i64 order) {
  std::vector<i64> extents = signal.extents();
  extents.erase(extents.begin() + dimension);
  extents.insert(extents.begin(), order);
  return Shape(extents);
}

octave_value_list apply_filter(Args args, int nargout) {
  require(args.length() >= 3 && args.length() <= 5 && nargout <= 2);
  const std::vector<c128> b = terms_of(args(0)), a = terms_of(args(1));
  const Array x = operand(args, 2);
  const int dimension = dimension_or_first(x, args, 4, args.length());
  bool single = false, complex = false;
  for (int i = 0; i < std::min<int>(args.length(), 4); ++i) {
    single |= args(i).is_single_type();
    complex |= args(i).iscomplex();
  }
  require(dimension < x.shape().rank() && !a.empty());
  const auto is_zero = [single](double part) { return single ? static_cast<float>(part) == 0 : part == 0; };
  require(!is_zero(a[0].re) || !is_zero(a[0].im));

  const Type type = float_type(single, complex);
  const Shape shape = state_shape(x.shape(), dimension, static_cast<i64>(std::max(a.size(), b.size())) - 1);
  std::optional<Array> initial;
  if (args.length() > 3 && !args(3).isempty()) {
    initial = convert(operand(args, 3), type);
    if (x.shape().is_vector() && initial->shape().is_vector()) initial = as_column(*initial);
    require(initial->shape() == shape);
  }
  const Filtered filtered = filter(b, a, as_columns(convert(x, type), dimension), initial, nargout == 2);
  const octave_value y = wrap(from_columns(filtered.signal, x.shape(), dimension));
  return nargout == 2 ? ovl(y, wrap(filtered.state->reshaped(shape))) : ovl(y);
}

}  // namespace

void install_filter(Methods& methods) { methods.on_device("filter", unless_empty("filter", 2, apply_filter)); }

}  // namespace gpumex::binding
