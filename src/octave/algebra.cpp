// The argument lists of linear algebra.
#include <strings.h>

#include "octave/arguments.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

bool says(const octave_value& value, const char* word) {
  return value.is_string() && value.rows() == 1 && strcasecmp(value.string_value().c_str(), word) == 0;
}

octave_value_list norm(Args args, int) {
  int count = static_cast<int>(args.length());
  const octave_value& last = args(count - 1);
  Dimension along;
  if (says(last, "columns") || says(last, "cols") || says(last, "rows")) {
    along = says(last, "rows") ? 1 : 0;
    --count;
  }
  require(count >= 1 && count <= 2 && args(0).ndims() == 2);
  const octave_value order = count == 2 ? gathered(args(1)) : octave_value(2);
  double p = 2;
  if (says(order, "inf") || says(order, "-inf")) {
    p = says(order, "inf") ? unbounded : -unbounded;
  } else if (!says(order, "fro")) {
    require(order.isfloat() && order.isreal() && order.numel() == 1);
    p = order.double_value();
  }
  const Array x = operand(args, 0);
  if (along) return ovl(wrap(vector_norm(x, p, *along)));
  if (x.count() == 0 && is_float(x.type()) && !says(order, "fro")) return ovl(uploaded(0.0));
  require(x.shape().is_vector() || says(order, "fro"));
  return ovl(wrap(vector_norm(x.reshaped({x.count(), 1}), p, 0)));
}

}  // namespace

void install_algebra(Methods& methods) { methods.on_device("norm", norm); }

}  // namespace gpumex::binding
