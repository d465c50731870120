#include "core/order/filter.hpp"

#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "scalar/scalar.hpp"

namespace gpumex {
namespace {

// Divides in the precision of the signal.
template <Float Real>
void normalize(std::vector<c128>& coefficients, c128 leading) {
  const auto divisor = scalar::cast<Complex<Real>>(leading);
  for (c128& each : coefficients) {
    const auto rounded = scalar::cast<Complex<Real>>(each);
    each = scalar::cast<c128>(divisor.im == 0 ? scalar::divide(rounded, divisor.re) : scalar::divide(rounded, divisor));
  }
}

Filtered run(const Coefficients& coefficients, const Array& x, const std::optional<Array>& initial_state,
             bool with_final_state) {
  Filtered result{Array::uninitialized(x.type(), x.shape())};
  if (with_final_state) result.state = Array::uninitialized(x.type(), {coefficients.order(), x.shape()[1]});
  making_room([&] {
    device().order().filter(coefficients, stored_columns(x), initial_state ? &stored(*initial_state->node()) : nullptr,
                            result.signal.node()->buffer, with_final_state ? &result.state->node()->buffer : nullptr);
  });
  return result;
}

// A long numerator runs first and on its own, so that the recursion, which is harder to share out, stays short.
Filtered run_in_two_stages(const std::vector<c128>& b, const std::vector<c128>& a, const Array& x,
                           const std::optional<Array>& initial_state, bool with_final_state) {
  const Filtered forward = run({b, {}}, x, initial_state, with_final_state);
  std::vector<c128> impulse(a.size());
  impulse[0] = {1, 0};
  Filtered result = run({impulse, a}, forward.signal, {}, with_final_state);
  if (with_final_state) result.state = apply(Op::plus, *forward.state, resized(*result.state, forward.state->shape()));
  return result;
}

}  // namespace

Filtered filter(std::vector<c128> b, std::vector<c128> a, const Array& x, const std::optional<Array>& initial_state,
                bool with_final_state) {
  if (initial_state) initial_state->require_exists();
  const c128 leading = a[0];
  const std::size_t terms = std::max(a.size(), b.size());
  b.resize(terms);
  for (std::vector<c128>* each : {&b, &a}) (is_single(x.type()) ? normalize<f32> : normalize<f64>)(*each, leading);
  if (terms == 1) {
    const Array gain(is_complex(x.type()) ? Scalar::of(b[0]) : Scalar::of(b[0].re));
    return {apply(Op::times, gain, x), Array::uninitialized(x.type(), {0, x.shape()[1]})};
  }
  if (a.size() == 1) return run({b, {}}, x, initial_state, with_final_state);
  constexpr std::size_t compact_terms = max_compact_order + 1;
  if (terms > compact_terms && a.size() <= compact_terms)
    return run_in_two_stages(b, a, x, initial_state, with_final_state);
  a.resize(terms);
  return run({b, a}, x, initial_state, with_final_state);
}

}  // namespace gpumex
