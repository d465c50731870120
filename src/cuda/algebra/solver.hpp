#pragma once

#include <cusolverDn.h>

#include "base/algebra.hpp"
#include "cuda/queue.hpp"
#include "cuda/shared_library.hpp"

namespace gpumex::cuda {

// cuSOLVER on the queue's stream. Constructing it loads the library. Calls must be made within Queue::queued;
// base/algebra.hpp gives their contracts.
class Solver {
 public:
  using Matrix = algebra::Matrix;

  explicit Solver(Queue& queue);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  bool factor_lu(const Matrix& a, std::span<i64> pivots);
  i64 factor_lower_cholesky(const Matrix& a);
  void factor_qr(const Matrix& a, const Matrix& scales);
  void form_q(const Matrix& q, const Matrix& scales);
  void apply_q(const Matrix& reflectors, const Matrix& scales, bool adjoint, const Matrix& b);
  bool svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v_adjoint);
  // Through the polar decomposition. False if it had to perturb the matrix, as it does a singular one.
  bool polar_svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v, bool with_vectors);
  bool hermitian_eigen(const Matrix& a, const Matrix& values, bool with_vectors);
  bool general_eigen(const Matrix& a, const Matrix& values, const Matrix& vectors);

 private:
  // Asks a 64-bit routine what workspace it needs, then calls it with that, the status and `last`.
  template <class Query, class Routine, class... Arguments, class... Last>
  void run(const std::string& name, const std::tuple<Arguments...>& arguments, Last... last);
  // The same for one of the routines that make or apply Q, which exist only by type.
  template <class Query, class Routine, class... Arguments>
  void run_on_q(const char* name, Type type, Arguments... arguments);
  int* status() const { return static_cast<int*>(status_.get()); }
  int wait_for_status() const;

  Queue& queue_;
  SharedLibrary library{"libcusolver.so." + std::to_string(CUSOLVER_VER_MAJOR)};
  GPUMEX_IMPORT(cusolverDnCreate);
  GPUMEX_IMPORT(cusolverDnDestroy);
  GPUMEX_IMPORT(cusolverDnSetStream);
  GPUMEX_IMPORT(cusolverDnCreateParams);
  GPUMEX_IMPORT(cusolverDnDestroyParams);
  GPUMEX_IMPORT(cusolverDnXgetrf_bufferSize);
  GPUMEX_IMPORT(cusolverDnXgetrf);
  cusolverDnHandle_t handle_ = nullptr;
  cusolverDnParams_t options_ = nullptr;
  struct Free {
    void operator()(void* data) const { cuMemFree(address(data)); }
  };
  std::unique_ptr<void, Free> status_;
};

}  // namespace gpumex::cuda
