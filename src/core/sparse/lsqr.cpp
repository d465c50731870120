// LSQR (Paige and Saunders, ACM TOMS 8, 1982) on A / M, whose solution is M times the correction to the guess.
#include "core/create.hpp"
#include "core/sparse/krylov.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex::krylov {
namespace {

using namespace lists;

// A vector as its norm and its direction. A zero vector stays zero.
struct Normalized {
  explicit Normalized(const Array& vector)
      : norm(norm_of(computed(vector))), unit(computed(vector / (norm + (norm == 0)))) {}

  Array norm, unit;
};

Ending iterate(const Problem& problem, const Adjoints& adjoints, double goal, Normalized u, Solution& solution,
               std::vector<double>& normal_errors) {
  const auto backward = [&](const Array& x) { return preconditioned(adjoints.preconditioner, adjoints.matrix(x)); };
  Normalized v(backward(u.unit));
  Array direction = v.unit, y = filled(v.unit.type(), v.unit.shape(), 0);
  double alpha = read_real(v.norm), diagonal = alpha, residual = read_real(u.norm), matrix_norm = 0;
  Ending ending = residual <= goal || alpha == 0 ? Ending::converged : Ending::out_of_iterations;
  while (ending == Ending::out_of_iterations && solution.steps() < problem.max_iterations) {
    u = Normalized(problem.matrix(preconditioned(problem.preconditioner, v.unit)) - v.norm * u.unit);
    v = Normalized(backward(u.unit) - u.norm * v.unit);
    const Array direction_norm = norm_of(direction), iterate_norm = norm_of(y);
    const double beta = read_real(u.norm);
    matrix_norm = std::hypot(matrix_norm, alpha, beta);
    alpha = read_real(v.norm);

    // One rotation keeps the bidiagonal matrix upper triangular.
    const double pivot = std::hypot(diagonal, beta), cosine = diagonal / pivot, sine = beta / pivot;
    const double length = cosine * residual / pivot;
    if (!std::isfinite(length) || !std::isfinite(alpha)) {
      ending = Ending::broke_down;
      break;
    }
    y = computed(y + direction * length);
    direction = computed(v.unit - direction * (sine * alpha / pivot));
    diagonal = -cosine * alpha;
    residual *= sine;
    solution.residuals.push_back(residual);
    normal_errors.push_back(std::abs(diagonal) / matrix_norm);
    if (residual <= goal || normal_errors.back() <= problem.tolerance) {
      ending = Ending::converged;
    } else if (is_negligible(std::abs(length) * read_real(direction_norm), read_real(iterate_norm))) {
      ending = Ending::stagnated;
    }
  }
  solution.x = computed(problem.guess + preconditioned(problem.preconditioner, y));
  solution.best_step = solution.steps();
  return ending;
}

}  // namespace

Solution least_squares(const Problem& problem, const Adjoints& adjoints, std::vector<double>& normal_errors) {
  const double scale = read_real(norm_of(problem.right_side));
  const Normalized first(problem.right_side - problem.matrix(problem.guess));
  Solution solution{problem.guess};
  solution.record(problem.guess, read_real(first.norm));
  try {
    solution.ending = iterate(problem, adjoints, problem.tolerance * scale, first, solution, normal_errors);
  } catch (const SingularPreconditioner&) {
    solution.ending = Ending::singular_preconditioner;
  }
  solution.relative_residual = read_real(norm_of(problem.right_side - problem.matrix(solution.x))) / scale;
  return solution;
}

}  // namespace gpumex::krylov
