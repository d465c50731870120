// The argument lists of the inverses, the determinant and their like.
#include <octave/oct-map.h>
#include <octave/version.h>

#include "core/algebra/factors.hpp"
#include "core/algebra/power.hpp"
#include "core/algebra/singular.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/matrix.hpp"
#include "core/structure.hpp"
#include "octave/algebra/operators.hpp"
#include "octave/algebra/parts.hpp"

namespace gpumex::binding {
namespace {

using namespace matrices;

// Later versions refuse to invert a logical matrix.
bool is_invertible_class(const octave_value& value) { return OCTAVE_MAJOR_VERSION < 8 || !value.islogical(); }

octave_value real_like(const Array& a, double value) { return wrap(constant(real_type(a.type()), value)); }

octave_value_list inverse(Args args, int nargout) {
  require(args.length() == 1 && is_invertible_class(args(0)));
  if (args(0).isempty()) return empty_results(args, 1);
  const Array a = square_at(args, 0);
  const algebra::Inverse found = algebra::inverse(a);
  if (nargout >= 2) return ovl(wrap(found.matrix), real_like(a, found.reciprocal_condition));
  if (a.count() > 1 && algebra::is_singular(found.reciprocal_condition, a.type()))
    warn_singular(found.reciprocal_condition);
  return ovl(wrap(found.matrix));
}

octave_value_list determinant(Args args, int nargout) {
  require(args.length() == 1);
  if (matrix_at(args, 0).count() == 0) return ovl(uploaded(1.0));
  const Array a = square_at(args, 0);
  const algebra::Determinant found = algebra::determinant(a, nargout >= 2);
  return ovl(wrap(found.value), real_like(a, found.reciprocal_condition));
}

octave_value condition_of(const Array& a) {
  return real_like(a, a.count() == 0 ? unbounded : algebra::reciprocal_condition(a));
}

octave_value_list reciprocal_condition(Args args, int) {
  require(args.length() == 1);
  return ovl(condition_of(square_at(args, 0)));
}

octave_value_list linear_solve(Args args, int nargout) {
  require((args.length() == 2 || args.length() == 3) && nargout <= 2 && args(0).isnumeric() && args(1).isnumeric());
  require(args.length() == 2 || (args(2).isstruct() && args(2).numel() == 1));
  const auto asks = [&](const char* field) {
    const octave_value value = args.length() == 3 ? args(2).scalar_map_value().getfield(field) : octave_value();
    return value.is_defined() && value.is_true();
  };
  const Array a = operand(args, 0);
  const bool lower = asks("LT"), triangular = lower || asks("UT"), square = a.shape()[0] == a.shape()[1];
  require(a.shape().rank() == 2);
  const Array used = triangular ? triangle(a, lower ? algebra::Half::lower : algebra::Half::upper) : a;
  const Transposition of_a = asks("TRANSA") ? Transposition::conjugate_transpose : Transposition::none;
  const octave_value x = wrap(algebra::left_divide(used, operand(args, 1), of_a, warn_singular));
  if (nargout < 2) return ovl(x);
  return ovl(x, square ? condition_of(algebra::float_matrix(a)) : uploaded(0.0));
}

octave_value_list pseudoinverse(Args args, int) {
  require(args.length() <= 2 && is_invertible_class(args(0)));
  if (args(0).isempty()) return empty_results(args, 1);
  const double tolerance = tolerance_at(args, 1).value_or(0);
  require(tolerance >= 0);
  return ovl(wrap(algebra::pseudoinverse(matrix_at(args, 0), tolerance > 0 ? std::optional(tolerance) : std::nullopt)));
}

octave_value_list inverse_of_definite(Args args, int) {
  require(args.length() == 1);
  if (args(0).isempty()) return empty_results(args, 1);
  const algebra::Cholesky found = algebra::cholesky(square_at(args, 0), algebra::Half::upper);
  if (found.failure != 0) error("cholinv: A must be positive definite");
  return ovl(wrap(algebra::inverse_from_cholesky(found.factor)));
}

octave_value_list inverse_from_cholesky(Args args, int) {
  require(args.length() == 1);
  if (args(0).isempty()) return empty_results(args, 1);
  return ovl(wrap(algebra::inverse_from_cholesky(square_at(args, 0))));
}

octave_value_list exponential(Args args, int nargout) {
  require(args.length() == 1 && nargout <= 1 && args(0).isnumeric());
  const Array a = square_at(args, 0);
  if (a.count() == 0) return ovl(args(0));
  return ovl(wrap(a.count() == 1 ? apply(Op::exp, a) : algebra::exponential(a)));
}

}  // namespace

void install_solvers(Methods& methods) {
  methods.on_device("inv", inverse);
  methods.on_device("inverse", inverse);
  methods.on_device("det", determinant);
  methods.on_device("rcond", reciprocal_condition);
  methods.on_device("linsolve", linear_solve);
  methods.on_device("pinv", pseudoinverse);
  methods.on_device("cholinv", inverse_of_definite);
  methods.on_device("chol2inv", inverse_from_cholesky);
  methods.on_device("expm", exponential);
}

}  // namespace gpumex::binding
