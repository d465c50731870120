#include "octave/accumarray_groups.hpp"

#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>

#include <map>

#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"

namespace gpumex::binding {
namespace {

bool is_zero(const octave_value& fill) { return fill.complex_value() == 0.0; }

Array counts_by_subscript(const Array& subscripts, i64 bins) {
  return sums_in_bins(subscripts, constant(Type::f64, 1), bins);
}

Array mean_of(const Array& sums, const Array& counts) { return apply(Op::divide, sums, convert(counts, Type::f64)); }

// With few bins, this is several times faster than sorting.
Folded folded_in_bins(Fold fold, const Array& offsets, i64 bins, const Array& values) {
  const Array subscripts = apply(Op::plus, offsets, integer(1));
  const Array counts = counts_by_subscript(subscripts, bins), named = find_offsets(counts);
  return {
      named,
      defer_lookup(fold == Fold::count ? counts : mean_of(sums_by_subscript(subscripts, values, bins), counts), named)};
}

Array fold_runs(Fold fold, const Runs& runs, const Array& values) {
  switch (fold) {
    case Fold::least:
      return runs.reduced(Reducer::Least, narrow(values));
    case Fold::greatest:
      return runs.reduced(Reducer::Greatest, narrow(values));
    case Fold::product:
      return runs.reduced(Reducer::Product, as_float(values));
    case Fold::mean:
      return mean_of(runs.reduced(Reducer::Sum, as_float(values)), runs.lengths());
    case Fold::count:
      return convert(runs.lengths(), Type::f64);
    default:
      return runs.reduced(Reducer::Sum, as_float(values));
  }
}

}  // namespace

Fold fold_at(Args args, int position) {
  static const auto& folds = *new std::map<std::string, Fold>{
      {"sum", Fold::sum},   {"min", Fold::least},   {"max", Fold::greatest}, {"prod", Fold::product},
      {"mean", Fold::mean}, {"numel", Fold::count}, {"length", Fold::count}};
  if (position >= args.length() || args(position).isempty()) return Fold::sum;
  require(args(position).is_function_handle());
  const auto known = folds.find(args(position).fcn_handle_value()->fcn_name());
  return known != folds.end() ? known->second : Fold::other;
}

octave_value fill_at(Args args, int position) {
  if (position >= args.length() || args(position).isempty()) return 0.0;
  require(args(position).numel() == 1 && (args(position).isnumeric() || args(position).islogical()));
  return gathered(args(position));
}

Array subscripts_from(const octave_value& value) {
  require(value.isnumeric() && value.isreal());
  return to_array(value);
}

Array sums_by_subscript(const Array& subscripts, const Array& values, i64 bins) {
  return convert(sums_in_bins(subscripts, values, bins), as_float(values).type());
}

void fill_unnamed(Array& result, const Array& subscripts, const octave_value& fill) {
  const Array unnamed = apply(Op::equal, counts_by_subscript(subscripts, result.count()), constant(Type::f64, 0));
  if (result.count() > 0) assign_where(result, unnamed.reshaped(result.shape()), to_array(fill));
}

Folded folded(Fold fold, const Array& offsets, i64 end, const Array& values) {
  if ((fold == Fold::mean || fold == Fold::count) && end <= offsets.count())
    return folded_in_bins(fold, offsets, end, values);
  const Runs runs(convert(offsets, end >> 31 == 0 ? Type::i32 : Type::i64));
  return {convert(runs.keys(), Type::i64), fold_runs(fold, runs, values)};
}

Array background(const Shape& shape, const octave_value& fill, Type type) {
  return is_zero(fill) ? filled(type, shape, 0) : defer_view(to_array(fill), shape);
}

std::vector<Subscript> ranges_of(const Runs& runs, i64 keys) {
  std::vector<i64> starts(runs.count() + 1, keys);
  runs.starts().download(starts.data());
  std::vector<Subscript> ranges;
  ranges.reserve(runs.count());
  for (i64 run = 0; run < runs.count(); ++run)
    ranges.push_back(Subscript::range(starts[run], 1, starts[run + 1] - starts[run]));
  return ranges;
}

Array result_of(const octave_value& function, const octave_value_list& args) {
  octave_quit();
  const octave_value_list results = octave::feval(function, args, 1);
  require(!results.empty());
  return operand(results, 0);
}

}  // namespace gpumex::binding
