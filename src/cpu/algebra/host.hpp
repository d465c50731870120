// Linear algebra on host memory, for either back end: the primitives, and what only LAPACK has.
#pragma once

#include "base/algebra.hpp"

namespace gpumex::cpu {

Algebra& host_algebra();

// As Algebra::factor_qr, of the columns that `order` lists from 1.
void factor_pivoted_qr(const algebra::Matrix& a, const algebra::Matrix& scales, std::span<i64> order);

// The rest need finite elements in `a`. Those that return a flag say whether they converged.

// The solution of least norm replaces `b`, which has as many rows as the longer side of `a`.
bool least_squares(const algebra::Matrix& a, const algebra::Matrix& b);
// Makes `a` into inv (D) * a * D, whose rows and columns have like norms. `scales` is the real diagonal of D.
void balance(const algebra::Matrix& a, const algebra::Matrix& scales);

// Values and vectors are laid out as by Algebra::general_eigen.
struct EigenResults {
  algebra::Matrix values, left, right;
};
bool general_eigen(const algebra::Matrix& a, bool balanced, const EigenResults& results);
// The values are numerators; `denominators` has the type of the matrices.
bool pencil_eigen(const algebra::Matrix& a, const algebra::Matrix& b, const EigenResults& results,
                  const algebra::Matrix& denominators);

}  // namespace gpumex::cpu
