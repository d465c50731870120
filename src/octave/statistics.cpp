// Means, variances and the trapezoidal rule.
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"
#include "core/rearrange.hpp"
#include "core/subscript.hpp"
#include "octave/dimensions.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

// The elements along one dimension that count, and how much.
class Sample {
 public:
  Sample(const Array& x, int dimension, bool omits_nan, const std::optional<Array>& weights = {})
      : dimension_(dimension),
        weights_(weights),
        counted_(omits_nan && is_float(x.type()) ? std::optional(!apply(Op::is_nan, x)) : std::nullopt),
        size_(counted_ || weights ? total(number(1)) : number(static_cast<double>(x.shape()[dimension]))) {}

  Array total(const Array& terms) const {
    const Array weighted = weights_ ? *weights_ * terms : terms;
    return accumulate(Reducer::Sum, counted_ ? where(*counted_, weighted, constant(weighted.type(), 0)) : weighted,
                      dimension_);
  }
  const Array& size() const { return size_; }
  Array mean(const Array& terms) const { return total(terms) / size_; }

 private:
  int dimension_;
  std::optional<Array> weights_, counted_;
  Array size_;
};

octave_value_list mean(octave_value_list args, int nargout) {
  const bool omits_nan = take_nan_option(args).value_or(false);
  if (args(0).isempty()) return answer_for_empty("mean", args, nargout);
  const bool native = take_option(args, "native"), in_double = !native && take_option(args, "double");
  if (!native && !in_double) take_option(args, "default");
  const bool geometric = take_option(args, "g"), harmonic = !geometric && take_option(args, "h");
  if (!geometric && !harmonic) take_option(args, "a");
  require(args.length() <= 2);
  const Array x = operand(args, 0);
  const Sample sample(x, dimension_at(args, 1, args.length()).value_or(x.shape().first_non_singleton()), omits_nan);
  require(!geometric || !any_element(x < 0));
  const Array result = geometric  ? apply(Op::exp, sample.mean(apply(Op::log, x)))
                       : harmonic ? sample.size() / sample.total(1 / x)
                                  : sample.mean(x);
  if (in_double) return ovl(wrap(convert(result, float_type(false, is_complex(result.type())))));
  return ovl(wrap(native && is_integer(x.type()) ? convert(result, x.type()) : result));
}

octave_value_list variance(const char* name, octave_value_list args, int nargout) {
  const bool omits_nan = take_nan_option(args).value_or(false);
  if (args.length() == 3 && args(2).isempty()) args.resize(2);
  if (args(0).isempty()) return answer_for_empty(name, args, nargout);
  require(args.length() <= 3 && nargout <= 2);
  const Array given = operand(args, 0), x = as_float(given);
  const int dimension = dimension_at(args, 2, args.length()).value_or(x.shape().first_non_singleton());
  const i64 length = x.shape()[dimension];

  bool unbiased = true;
  std::optional<Array> weights;
  if (args.length() > 1 && !args(1).isempty()) {
    require(args(1).isnumeric() && args(1).isreal() && args(1).dims().ndims() == 2);
    const double flag = args(1).numel() == 1 ? gathered(args(1)).double_value() : 1;
    require(flag == 0 || flag == 1 || (length == 1 && flag > 0));
    unbiased = flag == 0;
    if (args(1).numel() > 1) {
      weights = operand(args, 1);
      require(is_float(weights->type()) && weights->shape().is_vector() && weights->count() == length &&
              !any_element(*weights < 0));
      weights = along(*weights, dimension);
    }
  }
  const Sample sample(x, dimension, omits_nan, weights);
  const bool in_one_pass = !omits_nan && !weights && !is_complex(x.type());
  const std::optional<Array> center = !in_one_pass || nargout == 2 ? std::optional(sample.mean(x)) : std::nullopt;
  // One element has no spread, whichever way it is normalised, and none has no variance.
  const Array divisor = !unbiased   ? sample.size()
                        : omits_nan ? sample.size() - (sample.size() > 1)
                                    : number(std::max<double>(length - 1, 1));
  const Array result = (in_one_pass ? scatter(x, dimension) : sample.total(squared_magnitude(x - *center))) / divisor;
  // It cannot be negative, so the root needs no check.
  const octave_value spread = wrap(name == std::string_view("std") ? defer(Op::sqrt, result) : result);
  return center ? ovl(spread, wrap(*center)) : ovl(spread);
}

octave_value_list trapz(Args args, int nargout) {
  const bool has_points = args.length() == 3 || (args.length() == 2 && (args(1).numel() != 1 || args(0).numel() == 1));
  require(args.length() <= 3);
  const Array y = operand(args, has_points);
  const int dimension = dimension_at(args, 1 + has_points, args.length()).value_or(y.shape().first_non_singleton());
  const i64 length = y.shape()[dimension];
  if (y.count() == 0 || length == 1 || !is_float(y.type())) return as_written("trapz")(args, nargout);
  const auto from = [&](i64 first) {
    std::vector<Subscript> subscripts(y.shape().rank(), Subscript::colon());
    subscripts[dimension] = Subscript::range(first, 1, length - 1);
    return index(y, subscripts);
  };
  const Array heights = from(1) + from(0), x = has_points ? operand(args, 0) : number(1);
  if (x.count() == 1) return ovl(wrap(x * 0.5 * accumulate(Reducer::Sum, heights, dimension)));
  require(x.shape() == y.shape() || (x.shape().is_vector() && x.count() == length));
  const Array widths = differences(x.shape().is_vector() ? along(x, dimension) : x, dimension);
  return ovl(wrap(0.5 * accumulate(Reducer::Sum, widths * heights, dimension)));
}

}  // namespace

void install_statistics(Methods& methods) {
  methods.on_device("mean", over_dimensions(1, mean));
  for (const char* name : {"var", "std"}) {
    const Function along_one = [name](Args args, int nargout) { return variance(name, args, nargout); };
    methods.on_device(name, [along_one, along_any = over_dimensions(2, along_one)](Args args, int nargout) {
      // Weights belong to one dimension.
      return (args.length() > 1 && args(1).numel() > 1 ? along_one : along_any)(args, nargout);
    });
  }
  methods.on_device("trapz", trapz);
}

}  // namespace gpumex::binding
