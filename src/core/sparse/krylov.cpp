#include "core/sparse/krylov.hpp"

#include <bit>
#include <limits>
#include <utility>

#include "core/evaluate.hpp"
#include "core/reduce.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex::krylov {
namespace {

using namespace lists;

double precision_of(const Array& x) {
  return is_single(x.type()) ? std::numeric_limits<f32>::epsilon() : std::numeric_limits<f64>::epsilon();
}

// Slices the iteration, which gives the ending unless the tolerance is reached or the iterations run out.
template <class Iteration>
Solution solve(const Problem& problem, const Iteration& iterate) {
  const Array scale = norm_of(problem.right_side);
  const Array residual = computed(problem.right_side - problem.matrix(problem.guess));
  Solution solution{problem.guess};
  solution.record(problem.guess, read_real(norm_of(residual)));
  try {
    solution.ending = iterate(solution, residual, problem.tolerance * read_real(scale));
  } catch (const SingularPreconditioner&) {
    solution.ending = Ending::singular_preconditioner;
  }
  solution.relative_residual = solution.residuals[solution.best_step] / read_real(scale);
  if (solution.ending == Ending::out_of_iterations && solution.relative_residual <= problem.tolerance) {
    solution.ending = Ending::converged;
  }
  return solution;
}

// The test for stagnation costs two passes, so it is made only when a step may be that small.
class StagnationWatch {
 public:
  bool stalled(const Array& x, const Array& previous, double least_step_norm) {
    // The margin allows for the growth of x since it was measured.
    constexpr double margin = 1 << 12;
    constexpr u64 steps_between_measures = 32;
    ++steps_;
    const bool due = std::has_single_bit(steps_) || steps_ % steps_between_measures == 0;
    if (!due && least_step_norm > margin * precision_of(x) * norm_) return false;
    const Array step_norm = norm_of(x - previous);
    norm_ = read_real(norm_of(x));
    return is_negligible(read_real(step_norm), norm_);
  }

 private:
  u64 steps_ = 0;
  double norm_ = 0;
};

}  // namespace

void Solution::record(const Array& iterate, double residual) {
  residuals.push_back(residual);
  if (!(residual <= residuals[best_step])) return;
  best_step = steps();
  x = iterate;
}

Array norm_of(const Array& column) { return vector_norm(column, 2, 0); }

Array preconditioned(const LinearMap& preconditioner, const Array& column) {
  return preconditioner ? computed(preconditioner(column)) : column;
}

std::complex<double> read_complex(const Array& scalar) {
  const auto value = read_scalar(*convert(scalar, Type::c128).node()).as<c128>();
  return {value.re, value.im};
}

bool is_negligible(double step_norm, double iterate_norm) {
  return step_norm <= std::numeric_limits<double>::epsilon() * iterate_norm;
}

Solution conjugate_gradients(const Problem& problem, Coefficients* coefficients) {
  return solve(problem, [&](Solution& solution, Array r, double goal) {
    const double slack = std::max(problem.tolerance, 64 * precision_of(r));
    const auto is_indefinite = [slack](std::complex<double> form) {
      return form.real() <= 0 || std::abs(form.imag()) > slack * form.real();
    };
    const auto weighted_square = [&](const Array& z) {
      const double norm = solution.residuals.back();
      return problem.preconditioner ? dot(z, r, 0) : constant(real_type(r.type()), norm * norm);
    };
    Array x = problem.guess, direction = r, last_square = constant(Type::f64, 1);
    StagnationWatch watch;
    Ending ending = Ending::out_of_iterations;
    while (solution.residuals.back() > goal && solution.steps() < problem.max_iterations) {
      const Array z = preconditioned(problem.preconditioner, r), square = weighted_square(z);
      direction = solution.steps() == 0 ? z : computed(z + square / last_square * direction);
      last_square = square;
      const Array image = problem.matrix(direction), curvature = dot(direction, image, 0);
      r = computed(r - square / curvature * image);
      const Array residual = norm_of(r);
      // Queued last, so that the device has work while the host decides.
      const Array previous = std::exchange(x, computed(x + square / curvature * direction));

      const std::complex<double> rho = read_complex(square), sigma = read_complex(curvature);
      const double length = rho.real() / sigma.real();
      if (coefficients != nullptr) coefficients->weighted_squares.push_back(rho.real());
      if (is_indefinite(rho) || is_indefinite(sigma)) return Ending::broke_down;
      if (coefficients != nullptr) coefficients->step_lengths.push_back(length);
      // The direction's inner product with the last residual is rho, which bounds its norm from below.
      const double least_step_norm = length * rho.real() / solution.residuals.back();
      solution.record(x, read_real(residual));
      if (watch.stalled(x, previous, least_step_norm)) {
        ending = Ending::stagnated;
        break;
      }
    }
    if (coefficients != nullptr) {
      coefficients->weighted_squares.push_back(read_real(weighted_square(preconditioned(problem.preconditioner, r))));
    }
    return ending;
  });
}

Solution stabilized_biconjugate_gradients(const Problem& problem) {
  return solve(problem, [&](Solution& solution, const Array& shadow, double goal) {
    Array x = problem.guess, r = shadow, direction = shadow, rho = dot(shadow, shadow, 0);
    while (solution.residuals.back() > goal && solution.steps() / 2 < problem.max_iterations) {
      const Array p = preconditioned(problem.preconditioner, direction), v = computed(problem.matrix(p));
      const Array pivot = dot(shadow, v, 0), alpha = rho / pivot;
      const Array s = computed(r - alpha * v), half_residual = norm_of(s);
      if (read_complex(pivot) == 0.0) return Ending::broke_down;
      solution.record(x + alpha * p, read_real(half_residual));
      if (solution.residuals.back() <= goal) break;

      const Array q = preconditioned(problem.preconditioner, s), t = computed(problem.matrix(q));
      const Array overlap = dot(t, s, 0), omega = overlap / dot(t, t, 0);
      r = computed(s - omega * t);
      const Array previous = std::exchange(x, computed(x + alpha * p + omega * q));
      const Array residual = norm_of(r), step_norm = norm_of(x - previous), iterate_norm = norm_of(x);
      const Array next_rho = dot(shadow, r, 0);
      direction = computed(r + next_rho / pivot / omega * (direction - omega * v));
      rho = next_rho;

      if (read_complex(overlap) == 0.0) return Ending::broke_down;
      solution.record(x, read_real(residual));
      if (is_negligible(read_real(step_norm), read_real(iterate_norm))) return Ending::stagnated;
      if (read_complex(rho) == 0.0 && solution.residuals.back() > goal) return Ending::broke_down;
    }
    return Ending::out_of_iterations;
  });
}

}  // namespace gpumex::krylov
