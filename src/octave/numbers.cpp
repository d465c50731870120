// The argument lists of functions on classes, bits and whole numbers.
#include "core/bits.hpp"
#include "core/expression.hpp"
#include "core/notation.hpp"
#include "octave/dimensions.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

bool fit(const Array& a, const Array& b) { return a.shape() == b.shape() || a.count() == 1 || b.count() == 1; }

void require_whole(const Array& x) {
  require(!is_complex(x.type()) && !(is_float(x.type()) && any_element(x - apply(Op::fix, x) != 0)));
}

std::string text_at(Args args, int position) {
  require(args(position).is_string() && args(position).rows() == 1);
  return args(position).string_value();
}

// As in MATLAB, the result is where the prototype is.
octave_value_list cast(Args args, int) {
  require(args.length() == 2 || (args.length() == 3 && text_at(args, 1) == "like" && !args(2).issparse()));
  // Text lives on the host.
  if (args.length() == 3 ? !is_gpu_array(args(2)) : text_at(args, 1) == "char")
    return call(ordinary_function("cast"), gathered(args), 1);
  const std::optional<Type> type = args.length() == 2 ? type_named(text_at(args, 1)) : to_array(args(2)).type();
  require(type.has_value());
  const Array x = to_array(args(0));
  return ovl(wrap(convert(x, is_float(*type) && is_complex(x.type()) ? complex_type(*type) : *type)));
}

octave_value_list typecast(Args args, int) {
  require(args.length() == 2);
  const std::string name = text_at(args, 1);
  if (name == "char") return call(ordinary_function("typecast"), gathered(args), 1);
  std::optional<Type> type = type_named(name);
  if (name == "double complex" || name == "single complex") type = float_type(name[0] == 's', true);
  const Array x = narrow(operand(args, 0));
  require(type && type != Type::logical && x.bytes() % size_of(*type) == 0);
  const Array column = reinterpreted(x, *type);
  if (x.shape() == Shape(0, 0)) return ovl(wrap(column.reshaped({0, 0})));
  return ovl(wrap(x.shape() == Shape(1, x.count()) ? as_row(column) : column));
}

octave_value_list bitshift(Args args, int) {
  require(args.length() == 2 || (args.length() == 3 && args(2).numel() == 1));
  const i64 bits = args.length() == 3 ? whole_numbers(args(2))[0] : 64;
  const Array x = operand(args, 0), places = operand(args, 1);
  require(bits >= 0 && fit(x, places));
  require_whole(places);
  return ovl(wrap(shifted(x, places, static_cast<int>(std::min<i64>(bits, 64)))));
}

octave_value_list gcd(Args args, int nargout) {
  require(args.length() >= 2 && nargout <= 1);
  Array divisor = operand(args, 0);
  require_whole(divisor);
  for (int i = 1; i < args.length(); ++i) {
    const Array next = operand(args, i);
    require_whole(next);
    divisor = apply(Op::gcd, divisor, next);
  }
  return ovl(wrap(divisor));
}

octave_value_list log2(Args args, int nargout) {
  if (nargout < 2) return elementwise(Op::log2)(args, nargout);
  require(args.length() == 1);
  const auto [mantissa, exponent] = split_floats(operand(args, 0));
  return ovl(wrap(mantissa), wrap(exponent));
}

octave_value_list pow2(Args args, int) {
  require(args.length() <= 2 && args(0).isfloat() && args(args.length() - 1).isfloat());
  if (args.length() == 1) return ovl(wrap(apply(Op::power, number(2), operand(args, 0))));
  // Octave's versions disagree on the other cases.
  require(args(0).isreal());
  require_whole(operand(args, 1));
  return ovl(wrap(operand(args, 0) * apply(Op::power, number(2), operand(args, 1))));
}

octave_value_list eps(Args args, int nargout) {
  return args.length() == 1 ? ovl(wrap(spacing(operand(args, 0))))
                            : call(ordinary_function("eps"), gathered(args), nargout);
}

octave_value_list merge(Args args, int) {
  require(args.length() == 3 && (args(0).isnumeric() || args(0).islogical()));
  if (args(0).numel() == 1) return ovl(args(args(0).is_true() ? 1 : 2));
  const Array mask = convert(operand(args, 0), Type::logical), a = operand(args, 1), b = operand(args, 2);
  require(real_type(a.type()) == real_type(b.type()) && a.type() != Type::logical && fit(mask, a) && fit(mask, b));
  const Type type = is_complex(a.type()) ? a.type() : b.type();
  return ovl(wrap(where(mask, convert(a, type), convert(b, type))));
}

// Facts for the host program to branch on, so they stay on the host.
Function equality(bool nan_equals_nan) {
  return [nan_equals_nan](Args args, int) {
    require(args.length() >= 2);
    for (int i = 0; i < args.length(); ++i) {
      if (args(i).dims() != args(0).dims() || !(args(i).isreal() || args(i).iscomplex())) return ovl(false);
    }
    const Array first = to_array(args(0));
    for (int i = 1; i < args.length(); ++i) {
      const Array other = to_array(args(i));
      const Array differs = first != other;
      if (any_element(nan_equals_nan ? differs & !(apply(Op::is_nan, first) & apply(Op::is_nan, other)) : differs))
        return ovl(false);
    }
    return ovl(true);
  };
}

}  // namespace

void install_numbers(Methods& methods) {
  methods.on_device("cast", cast);
  methods.on_device("typecast", typecast);
  methods.on_device("bitshift", bitshift);
  methods.on_device("gcd", gcd);
  methods.on_device("log2", log2);
  methods.on_device("pow2", pow2);
  methods.on_device("eps", eps);
  methods.on_device("merge", merge);
  methods.on_device("ifelse", merge);
  methods.on_device("isequal", equality(false));
  methods.on_device("isequaln", equality(true));
  // These ask only about the class.
  for (const char* name : {"intmax", "intmin", "flintmax"}) {
    methods.other(name, [name](Args args, int nargout) {
      return call(ordinary_function(name),
                  args.length() == 1 ? ovl(class_name(to_array(args(0)).type())) : gathered(args), nargout);
    });
  }
}

}  // namespace gpumex::binding
