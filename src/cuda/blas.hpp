#pragma once

#include <cublas_v2.h>

#include "base/algebra.hpp"
#include "cuda/context.hpp"
#include "cuda/shared_library.hpp"

namespace gpumex::cuda {

// As in the names of the routines for that type.
inline char blas_letter(Type type) { return "DSZC"[static_cast<int>(type)]; }
// For a routine that has no 64-bit form.
int narrow_size(i64 size);
cublasOperation_t operation(Type type, bool adjoint);

// cuBLAS on the context's stream. Constructing it loads the library, which takes a while.
class Blas {
 public:
  explicit Blas(const Context& context);
  Blas(const Blas&) = delete;
  Blas& operator=(const Blas&) = delete;
  ~Blas();

  void multiply(const algebra::PageProduct& product, void* result) const;
  // The lower half of a matrix times its own adjoint.
  void multiply_lower_gram(const MatrixProduct& product, void* result) const;
  void solve_triangular(const algebra::Matrix& a, algebra::Half half, bool adjoint, const algebra::Matrix& b,
                        bool unit_diagonal = false) const;
  void take_adjoint(const algebra::Matrix& of, void* result) const;
  // `a` and `x` point to each page. The factors replace `a`, and the solutions the right-hand sides in `x`.
  void solve_pages(const algebra::PageSystem& system, void* a, void* x, int* pivots, int* infos) const;

 private:
  void check(cublasStatus_t status) const;
  // Calls the routine of that name for `type`. Its double form gives the signature.
  template <class Signature, class... Arguments>
  void call(Type type, const char* name, Arguments... arguments) const;

  SharedLibrary library{"libcublas.so." + std::to_string(CUBLAS_VER_MAJOR)};
  GPUMEX_IMPORT(cublasGetStatusString);
  GPUMEX_IMPORT(cublasCreate_v2);
  GPUMEX_IMPORT(cublasDestroy_v2);
  GPUMEX_IMPORT(cublasSetStream_v2);
  cublasHandle_t handle_ = nullptr;
};

}  // namespace gpumex::cuda
