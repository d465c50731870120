#pragma once

#include "core/algebra/bench.hpp"

namespace gpumex::algebra {

// A square matrix in a form that systems can be solved with.
class Factorization {
 public:
  enum class Method : u8 { lower, upper, cholesky, lu };

  // By the cheapest method that the elements allow, as the host chooses.
  explicit Factorization(const Surveyed& a);
  // A matrix that is known to be triangular.
  Factorization(const Bench& bench, Work matrix, Half half, double norm);

  // The half that holds a triangular matrix with no zero on its diagonal.
  static std::optional<Half> triangular(const Survey& survey);

  const Bench& bench() const { return bench_; }
  Method method() const { return method_; }
  // A pivot is zero, and nothing can be solved.
  bool broke_down() const { return broke_down_; }
  // In place of a Cholesky factorization that proved nearly singular.
  void use_lu();

  // The solution replaces `b`.
  void solve(const Work& b, bool adjoint = false) const;
  std::complex<double> determinant() const;

  // The reciprocal of the condition number in the 1-norm, given that norm of the inverse.
  double reciprocal_condition(double inverse_norm) const;
  // The same, estimated with a few solves.
  double reciprocal_condition() const;
  // The estimate, if it is not above `limit`. One solve rules that out for most matrices.
  std::optional<double> reciprocal_condition_within(double limit) const;

 private:
  Numbers solved(const Numbers& b, bool adjoint) const;
  double estimate_inverse_norm() const;

  Bench bench_;
  Work matrix_, factors_;
  double norm_;
  Method method_;
  std::vector<i64> pivots_;
  bool broke_down_ = false;
};

}  // namespace gpumex::algebra
