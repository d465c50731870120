// The argument lists of norm, and of the questions about a matrix's form. Predicates answer on the host.
#include "core/algebra/norm.hpp"
#include "core/algebra/pattern.hpp"
#include "octave/algebra/parts.hpp"

namespace gpumex::binding {
namespace {

using namespace matrices;

octave_value_list norm(Args args, int) {
  int count = static_cast<int>(args.length());
  const octave_value& last = args(count - 1);
  Dimension along;
  if (is_option(last, "columns") || is_option(last, "cols") || is_option(last, "rows")) {
    along = is_option(last, "rows") ? 1 : 0;
    --count;
  }
  require(count >= 1 && count <= 2 && args(0).ndims() == 2);
  const bool given = count == 2 && (args(1).is_string() || !args(1).isempty());
  const octave_value order = given ? args(1) : octave_value(2);
  double p = 2;
  if (is_option(order, "inf") || is_option(order, "-inf")) {
    p = is_option(order, "inf") ? unbounded : -unbounded;
  } else if (!is_option(order, "fro")) {
    p = real_number(order);
  }
  const Array x = operand(args, 0);
  if (along) return ovl(wrap(vector_norm(x, p, *along)));
  if (x.count() == 0 && is_float(x.type()) && !is_option(order, "fro")) return ovl(uploaded(0.0));
  if (!x.shape().is_vector() && !is_option(order, "fro")) return ovl(wrap(algebra::matrix_norm(x, p)));
  return ovl(wrap(vector_norm(as_column(x), p, 0)));
}

bool is_square(const Array& a) { return a.shape().rank() == 2 && a.shape()[0] == a.shape()[1]; }

Function symmetry(Transposition transposition) {
  return [transposition](Args args, int) {
    require(args.length() <= 3);
    const bool has_word = args.length() > 1 && args(1).is_string();
    const bool skew = has_word && says_exactly(args(1), "skew");
    require(has_word ? skew || says_exactly(args(1), "nonskew") : args.length() <= 2);
    const double tolerance = tolerance_at(args, 1 + has_word).value_or(0);
    require(tolerance >= 0);
    const Array a = operand(args, 0);
    return ovl(is_square(a) && algebra::is_symmetric(a, transposition, skew, tolerance));
  };
}

bool within_band(Args args, double lower, double upper) {
  return args(0).ndims() == 2 && algebra::is_banded(operand(args, 0), lower, upper);
}

Function fixed_band(double lower, double upper) {
  return [lower, upper](Args args, int) {
    require(args.length() == 1);
    return ovl(within_band(args, lower, upper));
  };
}

octave_value_list is_banded(Args args, int) {
  require(args.length() == 3);
  const double lower = real_number(args(1)), upper = real_number(args(2));
  require(lower >= 0 && upper >= 0);
  return args(0).isempty() ? ovl(::Matrix()) : ovl(within_band(args, lower, upper));
}

octave_value_list bandwidth(Args args, int nargout) {
  require(args(0).ndims() == 2 && nargout + args.length() <= 3 && args.length() <= 2);
  const auto width = [&](algebra::Half side) { return wrap(algebra::bandwidth(operand(args, 0), side)); };
  if (nargout == 2) return ovl(width(algebra::Half::lower), width(algebra::Half::upper));
  const bool lower = args.length() == 1 || says_exactly(args(1), "lower");
  require(lower || says_exactly(args(1), "upper"));
  return ovl(width(lower ? algebra::Half::lower : algebra::Half::upper));
}

octave_value_list is_definite(Args args, int) {
  require(args.length() <= 2 && args(0).ndims() == 2);
  const std::optional<double> tolerance = tolerance_at(args, 1);
  require(tolerance.value_or(0) >= 0);
  const Array a = matrix_at(args, 0);
  if (args(0).islogical() || !is_square(a)) return ovl(false);
  require(a.count() > 0);
  return ovl(algebra::is_definite(a, tolerance));
}

}  // namespace

void install_matrix_queries(Methods& methods) {
  methods.on_device("norm", norm);
  methods.on_device("issymmetric", symmetry(Transposition::transpose));
  methods.on_device("ishermitian", symmetry(Transposition::conjugate_transpose));
  methods.on_device("isdiag", fixed_band(0, 0));
  methods.on_device("istril", fixed_band(unbounded, 0));
  methods.on_device("istriu", fixed_band(0, unbounded));
  methods.on_device("isbanded", is_banded);
  methods.on_device("bandwidth", bandwidth);
  methods.on_device("isdefinite", is_definite);
}

}  // namespace gpumex::binding
