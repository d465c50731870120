// LU, Cholesky and QR factors, of floating-point matrices.
#pragma once

#include <vector>

#include "base/algebra.hpp"
#include "core/array.hpp"

namespace gpumex::algebra {

// Offsets, from 0, in their new order.
using Permutation = std::vector<i64>;
Permutation inverted(const Permutation& permutation);

// a(rows, :) = lower () * upper ()
struct Lu {
  Array lower() const;
  Array upper() const;

  Array packed;
  Permutation rows;
};
// `a` is not empty.
Lu lu(const Array& a);

struct Cholesky {
  Array factor;  // of the largest leading block that is positive definite
  i64 failure;   // the order of the next, or 0 if there is none
};
// Reads only that half of `a`, which is square and not empty.
Cholesky cholesky(const Array& a, Half half);

// a(:, columns) = q * r
class Qr {
 public:
  Qr(const Array& a, bool pivoted, bool economy);

  Array q() const;
  Array r() const;
  // q' * b, without forming q.
  Array projected(const Array& b) const;
  // r, above the reflectors times their scales.
  Array packed() const;
  const Permutation& columns() const { return columns_; }

 private:
  Array factors_, scales_;
  Permutation columns_;
  i64 inner_;  // the columns of q
};

}  // namespace gpumex::algebra
