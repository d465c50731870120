// The argument lists of the reductions.
#include "core/elementwise.hpp"
#include "core/reduce.hpp"
#include "octave/arguments.hpp"
#include "octave/install.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {
namespace {

Function accumulation(Reducer reducer) {
  return [reducer](Args args, int) {
    int count = static_cast<int>(args.length());
    Accumulate mode = Accumulate::usual;
    if (count > 1 && args(count - 1).is_string()) {
      const std::string option = args(--count).string_value();
      require(option == "native" || option == "double");
      mode = option == "native" ? Accumulate::native : Accumulate::in_double;
    }
    require(count <= 2);
    return ovl(wrap(accumulate(reducer, operand(args, 0), dimension_at(args, 1, count), mode)));
  };
}

Function extreme(Reducer reducer, Op pairwise) {
  return [reducer, of_two = elementwise(pairwise)](Args args, int nargout) {
    if (args.length() == 2) return of_two(args, nargout);
    require(nargout <= 2 && (args.length() == 1 || (args.length() == 3 && args(1).isempty())));
    const Extremes found = extremes(reducer, operand(args, 0), dimension_at(args, 2, args.length()), nargout == 2);
    return found.positions ? ovl(wrap(found.values), wrap(*found.positions)) : ovl(wrap(found.values));
  };
}

octave_value_list mean(Args args, int) {
  // Octave's versions disagree on empty arrays and on the class for integers.
  require(args.length() <= 2 && args(0).isfloat() && !args(0).isempty());
  const Array x = operand(args, 0);
  const int dimension = dimension_at(args, 1, args.length()).value_or(x.shape().first_non_singleton());
  const Array length(Scalar::of(static_cast<double>(x.shape()[dimension])));
  return ovl(wrap(apply(Op::divide, accumulate(Reducer::Sum, x, dimension), length)));
}

octave_value_list count_nonzeros(Args args, int) {
  require(args.length() == 1);
  const Array x = operand(args, 0);
  return ovl(
      wrap(accumulate(Reducer::Sum, apply(Op::not_equal, x.reshaped({x.count(), 1}), Array(Scalar::of(0.0))), 0)));
}

Function logical_reduction(Array (*reduce)(const Array&, Dimension)) {
  return [reduce](Args args, int) {
    require(args.length() <= 2);
    return ovl(wrap(reduce(operand(args, 0), dimension_at(args, 1, args.length()))));
  };
}

// MATLAB's "all" in place of the dimension at `position`, which the host lacks, reduces the array as one column.
Function or_over_all(int position, const Function& reduction) {
  return [position, reduction](Args args, int nargout) {
    if (args.length() <= position || !args(position).is_string() || args(position).string_value() != "all")
      return reduction(args, nargout);
    octave_value_list as_column = args;
    as_column(0) = args(0).reshape(dim_vector(args(0).numel(), 1));
    as_column(position) = 1;
    return reduction(as_column, nargout);
  };
}

octave_value_list sum_of_squares(Args args, int) {
  require(args.length() <= 2 && args(0).isfloat());
  const Array x = operand(args, 0);
  const auto square = [](const Array& part) { return apply(Op::times, part, part); };
  const Array squares =
      is_complex(x.type()) ? apply(Op::plus, square(apply(Op::real, x)), square(apply(Op::imag, x))) : square(x);
  return ovl(wrap(accumulate(Reducer::Sum, squares, dimension_at(args, 1, args.length()))));
}

octave_value_list dot_product(Args args, int) {
  require(args.length() == 2 || args.length() == 3);
  return ovl(wrap(dot(operand(args, 0), operand(args, 1), dimension_at(args, 2, args.length()))));
}

}  // namespace

void install_reductions(Methods& methods) {
  methods.on_device("sum", or_over_all(1, accumulation(Reducer::Sum)));
  methods.on_device("prod", or_over_all(1, accumulation(Reducer::Product)));
  methods.on_device("min", or_over_all(2, extreme(Reducer::Least, Op::minimum)));
  methods.on_device("max", or_over_all(2, extreme(Reducer::Greatest, Op::maximum)));
  methods.on_device("any", or_over_all(1, logical_reduction(any)));
  methods.on_device("all", or_over_all(1, logical_reduction(all)));
  methods.on_device("mean", or_over_all(1, mean));
  methods.on_device("nnz", count_nonzeros);
  methods.on_device("sumsq", sum_of_squares);
  methods.on_device("dot", dot_product);
}

}  // namespace gpumex::binding
