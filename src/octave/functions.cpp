// The argument lists of the element-wise functions and the queries.
#include "core/elementwise.hpp"
#include "octave/arguments.hpp"
#include "octave/array_value.hpp"
#include "octave/edge.hpp"
#include "octave/install.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {

Function elementwise(Op op) {
  const bool takes_many =
      op == Op::plus || op == Op::times || op == Op::logical_and || op == Op::logical_or || op == Op::hypot;
  return [op, takes_many](Args args, int nargout) {
    require((args.length() == info(op).arity || (takes_many && args.length() > 2)) && nargout <= 1);
    Array result = operand(args, 0);
    for (int i = 1; i < args.length(); ++i) result = apply(op, result, operand(args, i));
    return ovl(wrap(args.length() == 1 ? apply(op, result) : result));
  };
}

namespace {

octave_value_list make_complex(Args args, int nargout) {
  if (args.length() != 1) return elementwise(Op::make_complex)(args, nargout);
  const Array x = operand(args, 0);
  return ovl(wrap(convert(x, complex_type(x.type()))));
}

octave_value_list make_logical(Args args, int) {
  require(args.length() == 1);
  return ovl(wrap(convert(operand(args, 0), Type::logical)));
}

octave_value_list exclusive_or(Args args, int) {
  require(args.length() >= 2);
  Array a = convert(operand(args, 0), Type::logical);
  for (int i = 1; i < args.length(); ++i) {
    const Array b = convert(operand(args, i), Type::logical);
    for (int d = 0; d < a.shape().rank(); ++d)
      require(a.shape()[d] == b.shape()[d] || a.shape()[d] == 1 || b.shape()[d] == 1);
    a = apply(Op::not_equal, a, b);
  }
  return ovl(wrap(a));
}

// The package's own function files would do, but a method is several times quicker to call.
void install_queries(Methods& methods) {
  const auto query = [&methods](const char* name, octave_value (*answer)(const Array&)) {
    methods.other(name, [name, answer](Args args, int) {
      if (args.length() != 1) print_usage(name);
      return ovl(answer(gpu_value(args(0)).elements()));
    });
  };
  for (const char* name : {"underlyingType", "classUnderlying"}) {
    query(name, [](const Array& x) { return octave_value(class_name(x.type())); });
  }
  query("existsOnGPU", [](const Array& x) { return octave_value(x.exists()); });
  methods.other("gather", [](Args args, int nargout) {
    if (args.length() != std::max(nargout, 1))
      throw Error(id::invalid_argument, "gather: needs one output for each input");
    return gathered(args);
  });
}

}  // namespace

void install_functions(Methods& methods) {
  install_queries(methods);
  methods.on_device("complex", make_complex);
  methods.on_device("logical", make_logical);
  methods.on_device("xor", exclusive_or);
  methods.on_device("angle", elementwise(Op::arg));
  methods.on_device("gammaln", elementwise(Op::lgamma));
  for (const OpInfo& op : all_ops()) {
    if (*op.name != '\0') methods.on_device(op.name, elementwise(op.op));
  }
  for (int type = 0; type < type_count; ++type) methods.on_device_as_written(class_name(static_cast<Type>(type)));
  for (const char* name : {"reshape", "squeeze", "vec", "full", "vecnorm", "deg2rad", "rad2deg", "sec", "csc", "cot",
                           "sech", "csch", "coth", "asec", "acsc", "acot", "asech", "acsch", "acoth"}) {
    methods.on_device_as_written(name);
  }
}

}  // namespace gpumex::binding
