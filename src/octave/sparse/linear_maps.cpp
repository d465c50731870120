#include "octave/sparse/linear_maps.hpp"

#include <octave/interpreter.h>
#include <octave/parse.h>

#include <utility>

#include "core/matrix.hpp"
#include "core/notation.hpp"
#include "core/reduce.hpp"
#include "core/sparse/operators.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

using krylov::LinearMap;

Array as_result(const octave_value_list& results, i64 length, const std::string& solver) {
  if (results.empty() || !results(0).isfloat() || results(0).rows() != results(0).numel() ||
      (length != any_length && results(0).numel() != length)) {
    throw Error(id::invalid_argument,
                solver + ": each function must return a floating-point column of the right length");
  }
  return to_full(to_any_matrix(results(0)));
}

LinearMap function_map(const octave_value& function, i64 length, const MapRules& rules) {
  return [=](const Array& x) {
    octave_value_list args = ovl(function, wrap(x));
    return as_result(octave::feval("feval", args.append(rules.parameters), 1), length, rules.solver);
  };
}

LinearMap solving_map(const octave_value& factor, i64 length, const MapRules& rules) {
  if (is_callable(factor)) return function_map(factor, length, rules);
  octave_value matrix =
      rules.transposition == Transposition::none ? factor : octave::unary_op(octave_value::op_hermitian, factor);
  const SparseMatrix entries = to_sparse_matrix(matrix);
  if (is_invertible_diagonal(entries)) return [diagonal = entries.values](const Array& x) { return x / diagonal; };
  if (matrix.is_diag_matrix()) return [](const Array&) -> Array { throw krylov::SingularPreconditioner(); };
  if (!matrix.issparse()) {
    return [=, on_device = uploaded(matrix)](const Array& x) {
      return as_result(ovl(octave::binary_op(octave_value::op_ldiv, on_device, wrap(x))), length, rules.solver);
    };
  }
  // Only the column travels in each iteration, and the host remembers what kind of matrix this is.
  note_fallback(rules.solver);
  return [on_host = gathered(matrix)](const Array& x) {
    const Array solved = to_array(octave::binary_op(octave_value::op_ldiv, on_host, to_host(x).as_double()));
    return convert(solved, float_type(is_single(x.type()), is_complex(solved.type())));
  };
}

// The host tells of a singular matrix by a warning, and division by what is not finite.
Array watching_for_singularity(const LinearMap& map, const Array& x) {
  constexpr const char* singular = "Octave:singular-matrix";
  octave::interpreter& interpreter = *octave::interpreter::the_interpreter();
  octave::error_system& errors = interpreter.get_error_system();
  const octave::unwind_action restore(
      [&errors, before = errors.warning_options()] { errors.set_warning_options(before); });
  errors.set_warning_option("error", singular);
  try {
    Array result = map(x);
    const auto is_finite = [](const Array& column) { return !any_element(!apply(Op::is_finite, column)); };
    if (is_finite(result) || !is_finite(x)) return result;
  } catch (const octave::execution_exception& failure) {
    if (failure.identifier() != singular) throw;
    interpreter.recover_from_exception();
  }
  throw krylov::SingularPreconditioner();
}

}  // namespace

LinearMap product_map(const octave_value& matrix, i64 length, const MapRules& rules) {
  if (is_callable(matrix)) return function_map(matrix, length, rules);
  const AnyMatrix factor = is_structured(matrix) ? to_sparse_matrix(matrix) : to_any_matrix(matrix);
  return [factor, transposition = rules.transposition](const Array& x) {
    octave_quit();
    if (is_sparse(factor)) return to_full(matrix_product(factor, x, transposition));
    return multiply(std::get<Array>(factor), x, transposition);
  };
}

LinearMap inverse_map(const octave_value& first, const octave_value& second, i64 length, const MapRules& rules) {
  std::vector<LinearMap> steps;
  for (const octave_value& factor : {first, second}) {
    if (!factor.isempty()) steps.push_back(solving_map(factor, length, rules));
  }
  if (steps.empty()) return {};
  const LinearMap whole = [steps](const Array& x) { return steps.size() == 1 ? steps[0](x) : steps[1](steps[0](x)); };
  return [whole, tried = false](const Array& x) mutable {
    return std::exchange(tried, true) ? whole(x) : watching_for_singularity(whole, x);
  };
}

}  // namespace gpumex::binding
