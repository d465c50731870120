#include "cuda/algebra/solver.hpp"

#include <tuple>

#include "cuda/blas.hpp"

namespace gpumex::cuda {
namespace {

void check(cusolverStatus_t status) {
  if (status == CUSOLVER_STATUS_SUCCESS) return;
  throw Error(status == CUSOLVER_STATUS_ALLOC_FAILED ? id::out_of_memory : id::cuda,
              "gpuArray: cuSOLVER failed with status " + std::to_string(status));
}

cudaDataType data_type(Type type) {
  constexpr std::array types{CUDA_R_64F, CUDA_R_32F, CUDA_C_64F, CUDA_C_32F};
  return types[static_cast<int>(type)];
}

cusolverEigMode_t mode(bool vectors) { return vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR; }
double* elements(const algebra::Matrix& matrix) { return static_cast<double*>(matrix.data); }

}  // namespace

Solver::Solver(Queue& queue) : queue_(queue) {
  CUdeviceptr status = 0;
  GPUMEX_CALL(cuMemAlloc, &status, sizeof(int));
  status_.reset(reinterpret_cast<void*>(status));
  check(cusolverDnCreate(&handle_));
  check(cusolverDnSetStream(handle_, queue.context().stream()));
  check(cusolverDnCreateParams(&options_));
}

Solver::~Solver() {
  cusolverDnDestroyParams(options_);
  cusolverDnDestroy(handle_);
}

int Solver::wait_for_status() const {
  int value = 0;
  GPUMEX_CALL(cuMemcpyDtoHAsync, &value, address(status()), sizeof value, queue_.context().stream());
  queue_.context().wait();
  return value;
}

template <class Query, class Routine, class... Arguments, class... Last>
void Solver::run(const std::string& name, const std::tuple<Arguments...>& arguments, Last... last) {
  const auto call = [&](auto* function, auto... more) {
    check(std::apply([&](auto... first) { return function(handle_, options_, first..., more...); }, arguments));
  };
  std::size_t device_bytes = 0, host_bytes = 0;
  call(library.find<Query>((name + "_bufferSize").c_str()), &device_bytes, &host_bytes);
  const Buffer on_device = queue_.scratch(device_bytes);
  const auto on_host = std::make_unique_for_overwrite<std::byte[]>(host_bytes);
  call(library.find<Routine>(name.c_str()), on_device.data(), device_bytes, on_host.get(), host_bytes, status(),
       last...);
  if (host_bytes > 0) queue_.context().wait();
}

#define GPUMEX_CUSOLVER(name, ...) \
  run<decltype(cusolverDnX##name##_bufferSize), decltype(cusolverDnX##name)>("cusolverDnX" #name, __VA_ARGS__)

template <class Query, class Routine, class... Arguments>
void Solver::run_on_q(const char* name, Type type, Arguments... arguments) {
  const std::string routine = std::string("cusolverDn") + blas_letter(type) + (is_complex(type) ? "un" : "or") + name;
  int size = 0;
  check(library.find<Query>((routine + "_bufferSize").c_str())(handle_, arguments..., &size));
  const Buffer work = queue_.scratch(size * size_of(type));
  check(
      library.find<Routine>(routine.c_str())(handle_, arguments..., static_cast<double*>(work.data()), size, status()));
}

bool Solver::factor_lu(const Matrix& a, std::span<i64> pivots) {
  const Buffer rows = queue_.scratch(pivots.size_bytes());
  const cudaDataType type = data_type(a.type);
  // This routine alone has an argument that its query lacks.
  std::size_t device_bytes = 0, host_bytes = 0;
  check(cusolverDnXgetrf_bufferSize(handle_, options_, a.rows, a.columns, type, a.data, a.rows, type, &device_bytes,
                                    &host_bytes));
  const Buffer on_device = queue_.scratch(device_bytes);
  std::vector<std::byte> on_host(host_bytes);
  check(cusolverDnXgetrf(handle_, options_, a.rows, a.columns, type, a.data, a.rows, static_cast<i64*>(rows.data()),
                         type, on_device.data(), device_bytes, on_host.data(), host_bytes, status()));
  queue_.backend().download(pivots.data(), rows);
  // A column that has overflowed to NaN has no largest element, and what is recorded must still be a row.
  for (i64 i = 0; i < std::ssize(pivots); ++i) {
    if (pivots[i] <= i || pivots[i] > a.rows) pivots[i] = i + 1;
  }
  return wait_for_status() == 0;
}

i64 Solver::factor_lower_cholesky(const Matrix& a) {
  const cudaDataType type = data_type(a.type);
  GPUMEX_CUSOLVER(potrf, std::tuple{CUBLAS_FILL_MODE_LOWER, a.rows, type, a.data, a.rows, type});
  return wait_for_status();
}

void Solver::factor_qr(const Matrix& a, const Matrix& scales) {
  const cudaDataType type = data_type(a.type);
  GPUMEX_CUSOLVER(geqrf, std::tuple{a.rows, a.columns, type, a.data, a.rows, type, scales.data, type});
}

void Solver::form_q(const Matrix& q, const Matrix& scales) {
  narrow_size(q.rows * q.columns);
  const int rows = narrow_size(q.rows);
  run_on_q<decltype(cusolverDnDorgqr_bufferSize), decltype(cusolverDnDorgqr)>(
      "gqr", q.type, rows, narrow_size(q.columns), narrow_size(scales.rows), elements(q), rows, elements(scales));
}

void Solver::apply_q(const Matrix& reflectors, const Matrix& scales, bool adjoint, const Matrix& b) {
  narrow_size(b.rows * std::max(b.columns, scales.rows));
  const int rows = narrow_size(b.rows);
  run_on_q<decltype(cusolverDnDormqr_bufferSize), decltype(cusolverDnDormqr)>(
      "mqr", b.type, CUBLAS_SIDE_LEFT, operation(b.type, adjoint), rows, narrow_size(b.columns),
      narrow_size(scales.rows), elements(reflectors), rows, elements(scales), elements(b), rows);
}

bool Solver::svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v_adjoint) {
  const cudaDataType type = data_type(a.type);
  const signed char job = u.data == nullptr ? 'N' : u.columns == a.rows ? 'A' : 'S';
  GPUMEX_CUSOLVER(gesvd, std::tuple{job, job, a.rows, a.columns, type, a.data, a.rows, data_type(values.type),
                                    values.data, type, u.data, a.rows, type, v_adjoint.data, a.columns, type});
  return wait_for_status() == 0;
}

bool Solver::polar_svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v, bool with_vectors) {
  const cudaDataType type = data_type(a.type);
  double perturbation = 0;
  GPUMEX_CUSOLVER(gesvdp,
                  std::tuple{mode(with_vectors), int{u.columns < a.rows}, a.rows, a.columns, type, a.data, a.rows,
                             data_type(values.type), values.data, type, u.data, a.rows, type, v.data, a.columns, type},
                  &perturbation);
  return wait_for_status() == 0 && perturbation == 0;
}

bool Solver::hermitian_eigen(const Matrix& a, const Matrix& values, bool with_vectors) {
  const cudaDataType type = data_type(a.type);
  GPUMEX_CUSOLVER(syevd, std::tuple{mode(with_vectors), CUBLAS_FILL_MODE_LOWER, a.rows, type, a.data, a.rows,
                                    data_type(values.type), values.data, type});
  return wait_for_status() == 0;
}

#if CUSOLVER_VERSION >= 11701
bool Solver::general_eigen(const Matrix& a, const Matrix& values, const Matrix& vectors) {
  const cudaDataType type = data_type(a.type);
  GPUMEX_CUSOLVER(
      geev, std::tuple{mode(false), mode(vectors.data != nullptr), a.rows, type, a.data, a.rows, data_type(values.type),
                       values.data, type, nullptr, a.rows, type, vectors.data, a.rows, type});
  return wait_for_status() == 0;
}
#else
bool Solver::general_eigen(const Matrix&, const Matrix&, const Matrix&) { return false; }
#endif

}  // namespace gpumex::cuda
