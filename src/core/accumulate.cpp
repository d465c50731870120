#include "core/accumulate.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/sparse.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/order/lines.hpp"
#include "core/order/sort.hpp"

namespace gpumex {
namespace {

// `part` is 1 for the imaginary parts.
Array in_bins(Reducer reducer, const Array& subscripts, const Array& values, i64 bins, int part = 0) {
  subscripts.require_exists();
  values.require_exists();
  if (subscripts.count() == 0) return filled(Type::f64, {bins, 1}, reducer == Reducer::Sum ? 0 : NAN);
  if (bins == 0 || is_complex(subscripts.type())) throw Unsupported("subscripts out of range");
  const Type type = real_type(values.type());
  const i64 parts = is_complex(values.type()) ? 2 : 1;
  const Binning binning{reducer,
                        subscripts.count(),
                        subscripts.type(),
                        stored(*subscripts.node()).data(),
                        type,
                        static_cast<const char*>(stored(*values.node()).data()) + part * size_of(type),
                        values.count() == 1 ? 0 : parts};
  Array result = Array::uninitialized(Type::f64, {bins, 1});
  if (!device().sparse().fill_bins(binning, result.node()->buffer)) throw Unsupported("subscripts out of range");
  return result;
}

// The offsets at which a sorted column's element differs from the one before, and 0.
Array starts_of_runs(const Array& sorted) {
  const Array positions = defer_positions(sorted.shape());
  const Array before = defer_lookup(sorted, apply(Op::maximum, apply(Op::minus, positions, integer(1)), integer(0)));
  return find_offsets(
      apply(Op::logical_or, apply(Op::not_equal, sorted, before), apply(Op::equal, positions, integer(0))));
}

}  // namespace

Array sums_in_bins(const Array& subscripts, const Array& values, i64 bins) {
  Array real = in_bins(Reducer::Sum, subscripts, values, bins);
  if (!is_complex(values.type())) return real;
  return apply(Op::make_complex, real, in_bins(Reducer::Sum, subscripts, values, bins, 1));
}

Array extremes_in_bins(Reducer reducer, const Array& subscripts, const Array& values, i64 bins) {
  if (reducer == Reducer::Greatest) return in_bins(reducer, subscripts, values, bins);
  const Array negated = apply(Op::negate, as_float(values));
  return apply(Op::negate, in_bins(Reducer::Greatest, subscripts, negated, bins));
}

Runs::Runs(const Array& keys) : sorted_(keys), order_(keys), starts_(keys) {
  const Sorted sorted = sort(keys, 0, Direction::ascending, Numbering::offsets);
  sorted_ = sorted.values;
  order_ = *sorted.positions;
  starts_ = starts_of_runs(sorted_);
}

Array Runs::keys() const { return all_distinct() ? sorted_ : defer_lookup(sorted_, starts_); }

Array Runs::ends() const {
  const Array next = apply(Op::plus, defer_positions(starts_.shape()), integer(1));
  const Array is_last = apply(Op::equal, next, integer(count()));
  return where(is_last, integer(order_.count()), defer_lookup(starts_, apply(Op::minimum, next, integer(count() - 1))));
}

Array Runs::lengths() const { return apply(Op::minus, ends(), starts_); }

Array Runs::arranged(const Array& values) const { return defer_lookup(values, order_); }

Array Runs::last(const Array& values) const {
  return defer_lookup(values, defer_lookup(order_, apply(Op::minus, ends(), integer(1))));
}

Array Runs::reduced(Reducer reducer, const Array& values) const {
  Array in_order = arranged(values);
  if (all_distinct()) return in_order;
  Array result = Array::uninitialized(values.type(), {count(), 1});
  device().sparse().reduce_runs(reducer, values.type(), stored(*in_order.node()), stored(*starts_.node()),
                                result.node()->buffer);
  return result;
}

}  // namespace gpumex
