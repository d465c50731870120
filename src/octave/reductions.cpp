// The argument lists of the reductions.
#include "core/expression.hpp"
#include "core/notation.hpp"
#include "core/reduce.hpp"
#include "core/structure.hpp"
#include "core/subscript.hpp"
#include "octave/dimensions.hpp"
#include "octave/install.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {
namespace {

Array without_nan(const Array& x, double instead) {
  return is_float(x.type()) ? where(apply(Op::is_nan, x), constant(x.type(), instead), x) : x;
}

Function accumulation(Reducer reducer) {
  return [reducer](octave_value_list args, int) {
    const bool omits_nan = take_nan_option(args).value_or(false);
    const Accumulate mode = take_option(args, "native")   ? Accumulate::native
                            : take_option(args, "double") ? Accumulate::in_double
                                                          : Accumulate::usual;
    if (mode == Accumulate::usual) take_option(args, "default");
    require(args.length() <= 2);
    const Array x = operand(args, 0);
    return ovl(wrap(accumulate(reducer, omits_nan ? without_nan(x, reducer == Reducer::Product) : x,
                               dimension_at(args, 1, args.length()), mode)));
  };
}

// From positions along `dimension` of an array of this shape.
Array linear_indices(const Array& positions, const Shape& shape, int dimension) {
  const auto inner = static_cast<double>(
      dimension < shape.rank() ? shape.count() / folded_extents(shape, dimension + 1).back() : shape.count());
  const Array at = counting(positions.count()).reshaped(positions.shape());
  const Array line = at - apply(Op::rem, at, number(inner));
  return at + line * static_cast<double>(shape[dimension] - 1) + (positions - 1) * inner + 1;
}

Function extreme(Reducer reducer, Op pairwise) {
  return [reducer, pairwise](octave_value_list args, int nargout) {
    const bool has_option = args(args.length() - 1).is_string();
    const bool keeps_nan = !take_nan_option(args).value_or(true), linear = take_option(args, "linear");
    const Array x = operand(args, 0);
    const auto is_nan = [](const Array& values) { return apply(Op::is_nan, values); };
    if (args.length() == 2 && has_option && args(1).dims().zero_by_zero()) args.resize(1);
    if (args.length() == 2) {
      require(nargout <= 1 && !linear);
      const Array y = operand(args, 1), result = apply(pairwise, x, y);
      return ovl(wrap(keeps_nan && is_float(result.type())
                          ? where(is_nan(x) | is_nan(y), constant(result.type(), NAN), result)
                          : result));
    }
    require(nargout <= 2 && (args.length() == 1 || args.length() == 3));
    const int dimension = dimension_at(args, 2, args.length()).value_or(x.shape().first_non_singleton());
    if (args.length() == 3 && !args(1).isempty()) warning("%s: second argument is ignored", info(pairwise).name);
    auto [values, positions] = extremes(reducer, x, dimension, nargout == 2);
    if (keeps_nan && is_float(x.type()) && x.count() > 0) {
      const Extremes first_nan = extremes(Reducer::Greatest, is_nan(x), dimension, nargout == 2);
      values = where(first_nan.values, constant(values.type(), NAN), values);
      if (positions) positions = where(first_nan.values, *first_nan.positions, *positions);
    }
    if (!positions) return ovl(wrap(values));
    return ovl(wrap(values),
               wrap(linear && x.count() > 0 ? linear_indices(*positions, x.shape(), dimension) : *positions));
  };
}

// Over several dimensions, positions would be those of the merged one, which are right only if that is all of them.
Function extreme_over_dimensions(Reducer reducer, Op pairwise) {
  return [reduction = over_dimensions(2, extreme(reducer, pairwise))](Args args, int nargout) {
    if (nargout == 2 && args.length() > 2 && args(2).isnumeric() && args(2).numel() > 1)
      throw Error(id::invalid_argument, "min, max: positions need one dimension or \"all\"");
    return reduction(args, nargout);
  };
}

octave_value_list count_nonzeros(Args args, int) {
  require(args.length() == 1);
  const Array x = operand(args, 0);
  return ovl(wrap(accumulate(Reducer::Sum, apply(Op::not_equal, as_column(x), Array(Scalar::of(0.0))), 0)));
}

Function logical_reduction(Array (*reduce)(const Array&, Dimension)) {
  return [reduce](Args args, int) {
    require(args.length() <= 2);
    return ovl(wrap(reduce(operand(args, 0), dimension_at(args, 1, args.length()))));
  };
}

octave_value_list sum_of_squares(Args args, int) {
  require(args.length() <= 2 && args(0).isfloat());
  return ovl(wrap(accumulate(Reducer::Sum, squared_magnitude(operand(args, 0)), dimension_at(args, 1, args.length()))));
}

octave_value_list dot_product(Args args, int) {
  require(args.length() == 2 || args.length() == 3);
  return ovl(wrap(dot(operand(args, 0), operand(args, 1), dimension_at(args, 2, args.length()))));
}

}  // namespace

void install_reductions(Methods& methods) {
  methods.on_device("sum", over_dimensions(1, accumulation(Reducer::Sum)));
  methods.on_device("prod", over_dimensions(1, accumulation(Reducer::Product)));
  methods.on_device("min", extreme_over_dimensions(Reducer::Least, Op::minimum));
  methods.on_device("max", extreme_over_dimensions(Reducer::Greatest, Op::maximum));
  methods.on_device("any", over_dimensions(1, logical_reduction(any)));
  methods.on_device("all", over_dimensions(1, logical_reduction(all)));
  methods.on_device("nnz", count_nonzeros);
  methods.on_device("sumsq", over_dimensions(1, sum_of_squares));
  methods.on_device("dot", dot_product);
}

}  // namespace gpumex::binding
