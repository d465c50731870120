#include "cuda/blas.hpp"

#include <limits>

namespace gpumex::cuda {
namespace {

cublasOperation_t operation(Transposition transposition) {
  constexpr std::array operations{CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C};
  return operations[static_cast<int>(transposition)];
}

double* elements(const void* data) { return static_cast<double*>(const_cast<void*>(data)); }

// A complex number starts with a real one of the same precision.
const double* one(Type type) {
  alignas(16) static constexpr c64 in_single{1, 0};
  alignas(16) static constexpr c128 in_double{1, 0};
  return is_single(type) ? elements(&in_single) : &in_double.re;
}
alignas(16) constexpr double zero[2] = {};

}  // namespace

int narrow_size(i64 size) {
  if (size > std::numeric_limits<int>::max())
    throw Error(id::invalid_argument, "gpuArray: this matrix is too large for a 32-bit routine of the CUDA libraries");
  return static_cast<int>(size);
}

cublasOperation_t operation(Type type, bool adjoint) {
  if (!adjoint) return CUBLAS_OP_N;
  return is_complex(type) ? CUBLAS_OP_C : CUBLAS_OP_T;
}

Blas::Blas(const Context& context) {
  check(cublasCreate_v2(&handle_));
  check(cublasSetStream_v2(handle_, context.stream()));
}

Blas::~Blas() { cublasDestroy_v2(handle_); }

void Blas::check(cublasStatus_t status) const {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  throw Error(status == CUBLAS_STATUS_ALLOC_FAILED ? id::out_of_memory : id::cuda,
              std::string("gpuArray: cuBLAS failed: ") + cublasGetStatusString(status));
}

template <class Signature, class... Arguments>
void Blas::call(Type type, const char* name, Arguments... arguments) const {
  check(library.find<Signature>((std::string("cublas") + blas_letter(type) + name).c_str())(handle_, arguments...));
}

#define GPUMEX_CUBLAS(name, type, ...) call<decltype(cublasD##name)>(type, #name, __VA_ARGS__)

void Blas::multiply(const algebra::PageProduct& product, void* result) const {
  const auto& [type, a, b, rows, columns, depth] = product.first;
  if (product.pages == 1) {
    return GPUMEX_CUBLAS(gemm_v2_64, type, operation(a.transposition), operation(b.transposition), rows, columns, depth,
                         one(type), elements(a.data), a.stored_rows, elements(b.data), b.stored_rows, zero,
                         elements(result), rows);
  }
  GPUMEX_CUBLAS(gemmStridedBatched_64, type, operation(a.transposition), operation(b.transposition), rows, columns,
                depth, one(type), elements(a.data), a.stored_rows, product.a_stride, elements(b.data), b.stored_rows,
                product.b_stride, zero, elements(result), rows, rows * columns, product.pages);
}

void Blas::multiply_lower_gram(const MatrixProduct& product, void* result) const {
  const Type type = product.type;
  call<decltype(cublasDsyrk_v2_64)>(type, is_complex(type) ? "herk_v2_64" : "syrk_v2_64", CUBLAS_FILL_MODE_LOWER,
                                    operation(type, product.a.transposition != Transposition::none), product.rows,
                                    product.depth, one(type), elements(product.a.data), product.a.stored_rows, zero,
                                    elements(result), product.rows);
}

void Blas::solve_triangular(const algebra::Matrix& a, algebra::Half half, bool adjoint, const algebra::Matrix& b,
                            bool unit_diagonal) const {
  const auto diagonal = unit_diagonal ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
  const auto fill = half == algebra::Half::upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
  if (b.columns == 1) {
    return GPUMEX_CUBLAS(trsv_v2_64, a.type, fill, operation(a.type, adjoint), diagonal, a.columns, elements(a.data),
                         a.rows, elements(b.data), 1);
  }
  GPUMEX_CUBLAS(trsm_v2_64, a.type, CUBLAS_SIDE_LEFT, fill, operation(a.type, adjoint), diagonal, a.columns, b.columns,
                one(a.type), elements(a.data), a.rows, elements(b.data), b.rows);
}

void Blas::take_adjoint(const algebra::Matrix& of, void* result) const {
  GPUMEX_CUBLAS(geam_64, of.type, operation(of.type, true), CUBLAS_OP_N, of.columns, of.rows, one(of.type),
                elements(of.data), of.rows, zero, elements(result), of.columns, elements(result), of.columns);
}

void Blas::solve_pages(const algebra::PageSystem& system, void* a, void* x, int* pivots, int* infos) const {
  const int n = narrow_size(system.order), pages = narrow_size(system.pages);
  int invalid_argument = 0;
  GPUMEX_CUBLAS(getrfBatched, system.type, n, static_cast<double**>(a), n, pivots, infos, pages);
  GPUMEX_CUBLAS(getrsBatched, system.type, CUBLAS_OP_N, n, narrow_size(system.columns), static_cast<double**>(a), n,
                pivots, static_cast<double**>(x), n, &invalid_argument, pages);
}

}  // namespace gpumex::cuda
