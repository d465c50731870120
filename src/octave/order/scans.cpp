// The argument lists of cumsum, cumprod, cummin and cummax, with MATLAB's direction and NaN words.
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/order/scan.hpp"
#include "octave/order/parts.hpp"

namespace gpumex::binding {
namespace {

struct ScanCall {
  ScanCall(octave_value_list args, bool omits_by_default)
      : x(operand(args, 0)),
        reverse(!take_option(args, "forward") && take_option(args, "reverse")),
        omit_nan(take_nan_option(args).value_or(omits_by_default)),
        dimension(dimension_at(args, 1, args.length()).value_or(x.shape().first_non_singleton())) {
    require(args.length() <= 2);
  }

  // `x` with this value in place of any NaN that is to be left out.
  Array padded_with(double neutral) const {
    return omit_nan && is_float(x.type()) ? where(apply(Op::is_nan, x), constant(x.type(), neutral), x) : x;
  }

  Array x;
  bool reverse;
  bool omit_nan;
  int dimension;
};

Type floating(Type type) { return is_float(type) ? type : Type::f64; }

octave_value_list running_sum(Args args, int nargout) {
  octave_value_list rest = args;
  const bool native = take_option(rest, "native"), in_double = !native && take_option(rest, "double");
  require(nargout <= 1);
  const ScanCall call(rest, false);
  const Array x = call.padded_with(0);
  if (native && !is_float(x.type())) {
    const Scanner scanner = x.type() == Type::logical ? Scanner::Greatest : Scanner::SaturatingSum;
    return ovl(wrap(scan(scanner, x, x.type(), call.dimension, call.reverse)));
  }
  const Type type = in_double ? float_type(false, is_complex(x.type())) : floating(x.type());
  return ovl(wrap(scan(Scanner::RunningSum, x, type, call.dimension, call.reverse)));
}

octave_value_list running_product(Args args, int nargout) {
  require(nargout <= 1);
  const ScanCall call(args, false);
  return ovl(wrap(scan(Scanner::Product, call.padded_with(1), floating(call.x.type()), call.dimension, call.reverse)));
}

Function running_extreme(Scanner scanner) {
  return [scanner](Args args, int nargout) {
    require(nargout <= 2);
    const ScanCall call(args, true);
    const auto run = [&](Scanner which, const Array& x) {
      return running_extremes(which, x, call.dimension, call.reverse, nargout == 2);
    };
    Extremes found = run(scanner, call.x);
    if (!call.omit_nan && is_float(call.x.type())) {
      const Extremes first_nan = run(Scanner::Greatest, apply(Op::is_nan, call.x));
      found.values = where(first_nan.values, constant(found.values.type(), NAN), found.values);
      if (found.positions) found.positions = where(first_nan.values, *first_nan.positions, *found.positions);
    }
    return found.positions ? ovl(wrap(found.values), wrap(*found.positions)) : ovl(wrap(found.values));
  };
}

}  // namespace

void install_scans(Methods& methods) {
  methods.on_device("cumsum", running_sum);
  methods.on_device("cumprod", running_product);
  methods.on_device("cummin", running_extreme(Scanner::Least));
  methods.on_device("cummax", running_extreme(Scanner::Greatest));
}

}  // namespace gpumex::binding
