// Factorizations, solves and products of pages. Matrices have floating-point types, and most primitives overwrite
// them as their namesakes in LAPACK do. Those that return a value wait for the device.
#pragma once

#include <span>

#include "base/backend.hpp"

namespace gpumex {
namespace algebra {

struct Survey;

// Column-major, with no gaps. Null data stands for a result that is not wanted.
struct Matrix {
  void* data = nullptr;
  Type type = Type::f64;
  i64 rows = 0, columns = 0;

  std::size_t bytes() const { return rows * columns * size_of(type); }
};

enum class Half : u8 { lower, upper };

// The strides, in elements, are 0 for an operand whose one page serves all.
struct PageProduct {
  MatrixProduct first;
  i64 pages = 1, a_stride = 0, b_stride = 0;
};

// a * x = b on each page, with `a` square. Without `b`, x is the inverse.
struct PageSystem {
  Type type;
  const void *a, *b;
  i64 order, columns, pages;
};

}  // namespace algebra

class Algebra {
 public:
  using Matrix = algebra::Matrix;
  using Half = algebra::Half;

  virtual ~Algebra() = default;

  virtual algebra::Survey survey(const Matrix& square) = 0;
  // Makes it Hermitian: the other half becomes the conjugate of this one, and the diagonal real.
  virtual void mirror(const Matrix& square, Half from) = 0;

  // Row i changed places with row pivots[i], counted from 1. False if a pivot is zero.
  virtual bool factor_lu(const Matrix& a, std::span<i64> pivots) = 0;
  // The order of the first minor that is not positive, or 0. The other half is left undefined.
  virtual i64 factor_cholesky(const Matrix& a, Half half) = 0;
  // Leaves R above Householder reflectors, whose scales go to `scales`.
  virtual void factor_qr(const Matrix& a, const Matrix& scales) = 0;

  virtual void solve_lu(const Matrix& factors, std::span<const i64> pivots, bool adjoint, const Matrix& b) = 0;
  // Only the first `a.columns` rows of `a` and `b` take part.
  virtual void solve_triangular(const Matrix& a, Half half, bool adjoint, const Matrix& b) = 0;
  // The reflectors, in its first columns, become the first columns of Q. It must not be wide.
  virtual void form_q(const Matrix& reflectors, const Matrix& scales) = 0;
  virtual void apply_q(const Matrix& reflectors, const Matrix& scales, bool adjoint, const Matrix& b) = 0;

  // The rest of the decompositions need finite elements, and return false if they did not converge.
  // Either no vectors are wanted or both sets; the size of `u` says how many. On a GPU, `a` must not be wide.
  virtual bool svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v_adjoint) = 0;
  // The vectors replace the matrix.
  virtual bool hermitian_eigen(const Matrix& a, const Matrix& values, bool with_vectors) = 0;
  // The values are complex. For a real matrix, two columns hold the parts of each conjugate pair of vectors. It is also
  // false if the library is too old to have this.
  virtual bool general_eigen(const Matrix& a, const Matrix& values, const Matrix& vectors) = 0;

  // A matrix times its own adjoint, on either side. The result is exactly Hermitian.
  virtual void multiply_gram(const MatrixProduct& product, void* result) = 0;
  virtual void multiply_pages(const algebra::PageProduct& product, void* result) = 0;
  // Sets a flag for each page whose pivots are doubtful.
  virtual void solve_pages(const algebra::PageSystem& system, void* x, bool* doubtful) = 0;
};

}  // namespace gpumex
