// Iterative solvers. Vectors and the scalars that scale them stay on the device; the host reads a few numbers in each
// iteration, to decide whether to go on, while the device is still working.
#pragma once

#include <complex>
#include <functional>
#include <vector>

#include "core/array.hpp"

namespace gpumex::krylov {

// From a column to a column.
using LinearMap = std::function<Array(const Array&)>;

// A preconditioner's map throws this, at its first use, if it has no inverse.
struct SingularPreconditioner {};

struct Problem {
  LinearMap matrix;
  LinearMap preconditioner;  // applies the inverse; empty if there is none
  Array right_side;          // not zero
  Array guess;
  double tolerance;
  i64 max_iterations;
};

// In the order of Octave's flags.
enum class Ending : u8 { converged, out_of_iterations, singular_preconditioner, stagnated, broke_down };

struct Solution {
  Array x;  // the iterate with the least residual
  Ending ending = Ending::out_of_iterations;
  std::vector<double> residuals = {};  // norms: of the guess, then after each step
  i64 best_step = 0;
  double relative_residual = 1;

  i64 steps() const { return std::max<i64>(std::ssize(residuals) - 1, 0); }
  void record(const Array& iterate, double residual);
};

// The scalars of each step, from which the spectrum can be estimated.
struct Coefficients {
  std::vector<double> step_lengths;
  std::vector<double> weighted_squares;  // r' * (M \ r), of the guess and after each step
};

Solution conjugate_gradients(const Problem& problem, Coefficients* coefficients);
// A step is half an iteration.
Solution stabilized_biconjugate_gradients(const Problem& problem);
// It is preconditioned on the left, and so are its residuals.
Solution minimal_residuals(const Problem& problem, i64 restart);

struct Adjoints {
  LinearMap matrix, preconditioner;
};
// `normal_errors` gets, for each step, an estimate of the scaled error in the normal equations.
Solution least_squares(const Problem& problem, const Adjoints& adjoints, std::vector<double>& normal_errors);

// For the solvers.
Array norm_of(const Array& column);
Array preconditioned(const LinearMap& preconditioner, const Array& column);
// These wait for that scalar alone.
std::complex<double> read_complex(const Array& scalar);
inline double read_real(const Array& scalar) { return read_complex(scalar).real(); }
// Whether a step is lost in the rounding of what it was added to.
bool is_negligible(double step_norm, double iterate_norm);

}  // namespace gpumex::krylov
