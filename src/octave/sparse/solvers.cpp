// The argument lists and outputs of pcg, bicgstab, gmres and lsqr.
#include <octave/pager.h>
#include <octave/parse.h>
#include <octave/utils.h>

#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "octave/sparse/arguments.hpp"
#include "octave/sparse/linear_maps.hpp"
#include "octave/sparse/parts.hpp"

namespace gpumex::binding {
namespace {

using namespace krylov;

// A call of the form (A, b, tol, maxit, M1, M2, x0, ...), in which [] or a missing argument asks for the default.
class Call {
 public:
  Call(std::string solver, octave_value_list args) : solver(std::move(solver)), args_(std::move(args)) {
    if (args_.length() < 2) print_usage(this->solver);
    args_.resize(std::max<octave_idx_type>(args_.length(), 7), Matrix());
    check(is_callable(matrix()) || is_float_matrix(matrix()), "A must be a floating-point matrix or a function");
    check(is_float_matrix(args_(1)) && args_(1).columns() == 1, "b must be a floating-point column");
    check(is_callable(matrix()) || matrix().rows() == equations(), "b must have as many rows as A");
  }

  void check(bool holds, const char* what) const {
    if (!holds) throw Error(id::invalid_argument, solver + ": " + what);
  }

  const octave_value& matrix() const { return args_(0); }
  i64 equations() const { return args_(1).rows(); }
  std::optional<i64> max_iterations() const { return count_in(args_(3)); }

  std::optional<i64> count_in(const octave_value& value) const {
    if (value.isempty()) return std::nullopt;
    return static_cast<i64>(std::ceil(std::clamp(number_in(value), 0.0, 0x1p52)));
  }

  Array right_side() const {
    const Array b = to_full(to_any_matrix(args_(1)));
    return convert(b, float_type(is_single(b.type()) || matrix().is_single_type(), is_complex(b.type())));
  }

  MapRules rules(const char* mode = nullptr, Transposition transposition = Transposition::none) const {
    octave_value_list parameters = args_.slice(7, args_.length() - 7);
    if (mode != nullptr) parameters.prepend(mode);
    return {solver, parameters, transposition};
  }

  LinearMap preconditioner(i64 unknowns, const MapRules& rules) const {
    const bool reversed = rules.transposition != Transposition::none;
    for (const octave_value& factor : {args_(4), args_(5)}) {
      check(factor.isempty() || is_callable(factor) ||
                (is_float_matrix(factor) && (factor.numel() == 1 || factor.dims() == dim_vector(unknowns, unknowns))),
            "a preconditioner must be a function, a number, or a square matrix with as many columns as A");
    }
    return inverse_map(args_(reversed ? 5 : 4), args_(reversed ? 4 : 5), unknowns, rules);
  }

  Problem problem(i64 unknowns, i64 iterations, const MapRules& rules) const {
    check(is_callable(matrix()) || matrix().columns() == unknowns, "A must be square");
    const octave_value& guess = args_(6);
    check(guess.isempty() || (is_float_matrix(guess) && guess.dims() == dim_vector(unknowns, 1)),
          "x0 must be a column with an element for each unknown");
    const Array b = right_side();
    return {product_map(matrix(), equations(), rules),
            preconditioner(unknowns, rules),
            b,
            guess.isempty() ? filled(real_type(b.type()), {unknowns, 1}, 0) : copy(to_full(to_any_matrix(guess))),
            args_(2).isempty() ? 1e-6 : number_in(args_(2)),
            iterations};
  }

  std::string solver;

 private:
  static bool is_float_matrix(const octave_value& value) { return value.isfloat() && value.ndims() == 2; }

  double number_in(const octave_value& value) const {
    check(value.isnumeric() && value.isreal() && value.numel() == 1 && !std::isnan(value.double_value()),
          "the tolerance and the counts of iterations must be real numbers");
    return value.double_value();
  }

  octave_value_list args_;
};

constexpr i64 default_iterations = 20;

template <class Solver>
Solution solved(const Problem& problem, const Solver& solver) {
  if (any_element(defer(Op::cast, problem.right_side, Type::logical))) return solver();
  return {filled(problem.right_side.type(), problem.guess.shape(), 0), Ending::converged, {0}, 0, 0};
}

octave_value device_column(const std::vector<double>& numbers, i64 columns = 1) {
  return wrap(Array::upload(Type::f64, {std::ssize(numbers) / columns, columns}, numbers.data()));
}

// A caller who does not ask for the flag is told how it went.
octave_value_list outputs(const Call& call, const Solution& solution, double steps_per_iteration, int nargout) {
  constexpr std::array endings{"converged", "reached the limit of iterations", "met a singular preconditioner",
                               "stagnated", "broke down"};
  const double best = static_cast<double>(solution.best_step) / steps_per_iteration;
  if (nargout < 2) {
    octave_stdout << octave::asprintf("%s %s; iterate %.15g has relative residual %.2g\n", call.solver.c_str(),
                                      endings.at(static_cast<int>(solution.ending)), best, solution.relative_residual);
  }
  return ovl(wrap(solution.x), device_number(static_cast<int>(solution.ending)),
             device_number(solution.relative_residual), device_number(best), device_column(solution.residuals));
}

Problem square_problem(const Call& call) {
  const i64 order = call.equations();
  return call.problem(order, call.max_iterations().value_or(std::min(order, default_iterations)), call.rules());
}

// The extreme eigenvalues of the Lanczos matrix that the steps before the last imply.
std::vector<double> spectrum_bounds(const Coefficients& coefficients, Ending ending) {
  const auto& [lengths, squares] = coefficients;
  const i64 order = std::ssize(lengths) - 1;
  if (ending == Ending::broke_down || order < 1) {
    warning_with_id(
        "gpumex:eigenvalueEstimate", "pcg: no estimate of the eigenvalues: %s",
        ending == Ending::broke_down ? "the matrix is not positive definite" : "the iteration converged too fast");
    return {NAN, NAN};
  }
  Matrix lanczos(order, order, 0.0);
  for (i64 k = 0; k < order; ++k) {
    lanczos(k, k) = 1 / lengths[k];
    if (k == 0) continue;
    const double ratio = squares[k] / squares[k - 1];
    lanczos(k, k) += ratio / lengths[k - 1];
    lanczos(k, k - 1) = lanczos(k - 1, k) = std::sqrt(ratio) / lengths[k - 1];
  }
  const ColumnVector eigenvalues = octave::feval("eig", ovl(lanczos), 1)(0).column_vector_value();
  return {eigenvalues.min(), eigenvalues.max()};
}

octave_value_list pcg(Args args, int nargout) {
  const Call call("pcg", args);
  const Problem problem = square_problem(call);
  Coefficients coefficients;
  const Solution solution =
      solved(problem, [&] { return conjugate_gradients(problem, nargout > 5 ? &coefficients : nullptr); });
  octave_value_list results = outputs(call, solution, 1, nargout);
  if (nargout <= 5) return results;
  std::vector<double> both = solution.residuals;
  coefficients.weighted_squares.resize(both.size());
  for (const double square : coefficients.weighted_squares) both.push_back(std::sqrt(square));
  results(4) = device_column(both, 2);
  return results.append(device_column(spectrum_bounds(coefficients, solution.ending), 2));
}

octave_value_list bicgstab(Args args, int nargout) {
  const Call call("bicgstab", args);
  const Problem problem = square_problem(call);
  return outputs(call, solved(problem, [&] { return stabilized_biconjugate_gradients(problem); }), 2, nargout);
}

octave_value_list gmres(Args args, int nargout) {
  octave_value_list usual = args.slice(0, std::min<octave_idx_type>(args.length(), 2));
  if (args.length() > 3) usual.append(args.slice(3, args.length() - 3));
  const Call call("gmres", usual);
  const std::optional<i64> asked = call.count_in(args.length() > 2 ? args(2) : Matrix()), limit = call.max_iterations();
  call.check(asked.value_or(1) > 0 && limit.value_or(1) > 0, "MAXIT and RESTART must be positive integers");
  // With restarts the limit counts cycles, and without them steps.
  constexpr i64 default_limit = 10;
  const i64 order = call.equations(), restart = std::clamp<i64>(asked.value_or(order), 1, std::max<i64>(order, 1));
  const bool cycles = asked.has_value() && (asked.value_or(0) != order || limit.value_or(0) > order);
  const double allowed = static_cast<double>(limit.value_or(default_limit)) * static_cast<double>(cycles ? restart : 1);
  const auto steps = static_cast<i64>(std::min(allowed, cycles && limit ? 0x1p52 : static_cast<double>(order)));

  const Problem problem = call.problem(order, steps, call.rules());
  const Solution solution = solved(problem, [&] { return minimal_residuals(problem, restart); });
  octave_value_list results = outputs(call, solution, 1, nargout);
  const i64 cycle = (solution.best_step + restart - 1) / restart;
  const i64 step = cycle == 0 ? 0 : solution.best_step - (cycle - 1) * restart;
  results(3) = device_column({static_cast<double>(cycle), static_cast<double>(step)}, 2);
  return results;
}

octave_value_list lsqr(Args args, int nargout) {
  const Call call("lsqr", args);
  const MapRules backward = call.rules("transp", Transposition::conjugate_transpose);
  // Only its result tells how many unknowns a function has.
  const i64 unknowns = !is_callable(call.matrix())
                           ? call.matrix().columns()
                           : product_map(call.matrix(), any_length, backward)(call.right_side()).count();
  const i64 iterations = call.max_iterations().value_or(std::min({call.equations(), unknowns, default_iterations}));
  const Problem problem = call.problem(unknowns, iterations, call.rules("notransp"));
  const Adjoints adjoints{product_map(call.matrix(), unknowns, backward), call.preconditioner(unknowns, backward)};
  std::vector<double> normal_errors;
  const Solution solution = solved(problem, [&] { return least_squares(problem, adjoints, normal_errors); });
  return outputs(call, solution, 1, nargout).append(device_column(normal_errors));
}

}  // namespace

void install_iterative_solvers(Methods& methods) {
  for (const auto& [name, solver] :
       {std::pair{"pcg", &pcg}, {"bicgstab", bicgstab}, {"gmres", gmres}, {"lsqr", lsqr}}) {
    methods.on_device(name, solver);
    methods.on_sparse(name, solver);
  }
}

}  // namespace gpumex::binding
