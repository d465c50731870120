#include "core/shift.hpp"

#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"
#include "core/structure.hpp"

namespace gpumex {

Array reversed(const Array& x, int dimension) {
  if (x.count() == 0 || x.shape()[dimension] == 1) return copy(x);
  std::vector<Subscript> subscripts(x.shape().rank(), Subscript::colon());
  subscripts[dimension] = Subscript::range(x.shape()[dimension] - 1, -1, x.shape()[dimension]);
  return index(x, subscripts);
}

Array rotated(const Array& x, std::span<const i64> places) {
  if (x.count() == 0) return copy(x);
  // Doubles hold every offset exactly, and a GPU works on them faster than on 64-bit integers.
  const Array at = convert(defer_positions(x.shape()), Type::f64);
  std::optional<Array> source;
  double stride = 1;
  for (int d = 0; d < static_cast<int>(places.size()); stride *= x.shape()[d++]) {
    const i64 extent = x.shape()[d];
    const double moved = (places[d] % extent + extent) % extent * stride, period = extent * stride;
    if (moved == 0) continue;
    const Array within = period == x.count() ? at : at - run_number(at, static_cast<i64>(period)) * period;
    source = source.value_or(at) - moved + (within < moved) * period;
  }
  return source ? defer_lookup(x, convert(*source, Type::i64)) : copy(x);
}

}  // namespace gpumex
