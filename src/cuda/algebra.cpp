// The linear algebra primitives, each handed to cuSOLVER, cuBLAS or a kernel of our own.
#include "base/algebra.hpp"

#include <numeric>

#include "base/arithmetic.hpp"
#include "cuda/algebra/small_systems.hpp"
#include "cuda/algebra/solver.hpp"
#include "cuda/blas.hpp"
#include "cuda/families.hpp"
#include "cuda/kernels/pages.hpp"
#include "scalar/survey.hpp"

namespace gpumex::cuda {
namespace {

using algebra::Survey;

// Beyond this, a thread's sum takes longer than the tiles of cuBLAS waste.
constexpr i64 max_small_depth = 64;
// From this side on, cuBLAS wastes none of a tile.
constexpr i64 blas_tile = 16;
// For singular values alone.
constexpr i64 min_polar_columns = 64;
// Half of a smaller result has too few tiles to fill the device.
constexpr i64 min_half_product_order = 2048;

Grid threads(i64 count) { return {divide_up(count, block_threads)}; }

SmallProducts::Factor small_factor(const MatrixProduct::Factor& factor, i64 page_stride, bool on_left) {
  const auto rows = static_cast<u32>(factor.stored_rows);
  const bool sums_down = (factor.transposition == Transposition::none) != on_left;
  return {factor.data, page_stride, sums_down ? rows : 1, sums_down ? 1 : rows,
          factor.transposition == Transposition::conjugate_transpose};
}

class CudaAlgebra final : public Algebra {
 public:
  explicit CudaAlgebra(Queue& queue) : queue_(queue) {}

  Survey survey(const Matrix& square) override {
    const Buffer on_device = queue_.scratch(sizeof(Survey));
    queue_.queued([&] { GPUMEX_CALL(cuMemsetD8Async, address(on_device.data()), 0, sizeof(Survey), stream()); });
    launch("survey", square.type, threads(32 * square.columns), square.data, square.rows, on_device.data());
    Survey found{};
    queue_.backend().download(&found, on_device);
    return found;
  }

  void mirror(const Matrix& square, Half from) override {
    const i64 tiles = divide_up(square.rows, transpose_tile);
    launch("mirror", square.type, {tiles, tiles}, square.data, square.rows, from == Half::upper);
  }

  bool factor_lu(const Matrix& a, std::span<i64> pivots) override { return answer(&Solver::factor_lu, a, pivots); }

  i64 factor_cholesky(const Matrix& a, Half half) override {
    // cuSOLVER is much slower on the upper half.
    if (half == Half::upper) mirror(a, Half::upper);
    const i64 failure = answer(&Solver::factor_lower_cholesky, a);
    if (half == Half::upper) mirror(a, Half::lower);
    return failure;
  }

  void factor_qr(const Matrix& a, const Matrix& scales) override {
    queue_.queued([&] { solver().factor_qr(a, scales); });
  }

  void solve_lu(const Matrix& factors, std::span<const i64> pivots, bool adjoint, const Matrix& b) override {
    // cuSOLVER's own solve swaps the rows one at a time, which takes longer than the substitutions.
    std::vector<i64> sources(b.rows);
    std::iota(sources.begin(), sources.end(), 0);
    for (i64 step = 0; step < b.rows; ++step) {
      const i64 row = adjoint ? b.rows - 1 - step : step;
      std::swap(sources[row], sources[pivots[row] - 1]);
    }
    if (!adjoint) reorder_rows(b, sources);
    queue_.queued([&] {
      blas().solve_triangular(factors, adjoint ? Half::upper : Half::lower, adjoint, b, !adjoint);
      blas().solve_triangular(factors, adjoint ? Half::lower : Half::upper, adjoint, b, adjoint);
    });
    if (adjoint) reorder_rows(b, sources);
  }

  void solve_triangular(const Matrix& a, Half half, bool adjoint, const Matrix& b) override {
    queue_.queued([&] { blas().solve_triangular(a, half, adjoint, b); });
  }

  void form_q(const Matrix& reflectors, const Matrix& scales) override {
    queue_.queued([&] { solver().form_q(reflectors, scales); });
  }

  void apply_q(const Matrix& reflectors, const Matrix& scales, bool adjoint, const Matrix& b) override {
    queue_.queued([&] { solver().apply_q(reflectors, scales, adjoint, b); });
  }

  bool svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v_adjoint) override {
    const bool polar_is_faster = u.data != nullptr || a.columns > min_polar_columns;
    return (polar_is_faster && polar_svd(a, values, u, v_adjoint)) || answer(&Solver::svd, a, values, u, v_adjoint);
  }

  bool hermitian_eigen(const Matrix& a, const Matrix& values, bool with_vectors) override {
    return answer(&Solver::hermitian_eigen, a, values, with_vectors);
  }

  bool general_eigen(const Matrix& a, const Matrix& values, const Matrix& vectors) override {
    return answer(&Solver::general_eigen, a, values, vectors);
  }

  void multiply_gram(const MatrixProduct& product, void* result) override {
    if (product.rows < min_half_product_order) {
      multiply_pages({product}, result);
    } else {
      queue_.queued([&] { blas().multiply_lower_gram(product, result); });
    }
    mirror({result, product.type, product.rows, product.rows}, Half::lower);
  }

  void multiply_pages(const algebra::PageProduct& product, void* result) override {
    const auto& [type, a, b, rows, columns, depth] = product.first;
    if (rows * columns > block_threads || depth > max_small_depth || std::min({rows, columns, depth}) >= blas_tile) {
      return queue_.queued([&] { blas().multiply(product, result); });
    }
    const SmallProducts small{small_factor(a, product.a_stride, true),
                              small_factor(b, product.b_stride, false),
                              product.pages,
                              static_cast<u32>(rows),
                              static_cast<u32>(columns),
                              static_cast<u32>(depth)};
    launch("multiply_pages", type, {divide_up(product.pages, block_threads / (rows * columns))}, small, result);
  }

  void solve_pages(const algebra::PageSystem& system, void* x, bool* doubtful) override {
    const auto [type, a, b, order, columns, pages] = system;
    if (fits_in_registers(type, order) && columns <= max_small_depth) {
      constexpr int few = 128;  // threads, as each has many registers
      return queue_.launch(queue_.compiled(small_systems_source(type, order), "solve_pages"),
                           {divide_up(pages, few), 1, few}, a, b, columns, pages, x, doubtful);
    }
    const i64 column_bytes = order * static_cast<i64>(size_of(type));
    const Buffer factors = copied(a, pages * order * column_bytes);
    if (b != nullptr) {
      copy(x, b, pages * columns * column_bytes);
    } else {
      launch("identity_pages", type, threads(pages * order * order), x, order, pages * order * order);
    }
    const Buffer each_a = pointers(factors.data(), order * column_bytes, pages);
    const Buffer each_x = pointers(x, columns * column_bytes, pages);
    const Buffer integers = queue_.scratch(pages * (order + 1) * sizeof(int));
    auto* infos = static_cast<int*>(integers.data());
    queue_.queued([&] { blas().solve_pages(system, each_a.data(), each_x.data(), infos + pages, infos); });
    launch("doubt_pages", type, threads(pages), factors.data(), order, pages, doubtful);
  }

 private:
  CUstream stream() const { return queue_.context().stream(); }
  Blas& blas() { return blas_ ? *blas_ : blas_.emplace(queue_.context()); }
  Solver& solver() { return solver_ ? *solver_ : solver_.emplace(queue_); }

  template <class Result, class... Parameters, class... Arguments>
  Result answer(Result (Solver::*routine)(Parameters...), const Arguments&... arguments) {
    Result result{};
    queue_.queued([&] { result = (solver().*routine)(arguments...); });
    return result;
  }

  template <class... Arguments>
  void launch(const std::string& name, Type type, const Grid& grid, const Arguments&... arguments) {
    queue_.launch(queue_.precompiled("algebra", name + '_' + blas_letter(type)), grid, arguments...);
  }

  void copy(void* to, const void* from, std::size_t bytes) {
    queue_.queued([&] { GPUMEX_CALL(cuMemcpyDtoDAsync, address(to), address(from), bytes, stream()); });
  }

  Buffer copied(const void* data, std::size_t bytes) {
    Buffer result = queue_.scratch(bytes);
    copy(result.data(), data, bytes);
    return result;
  }

  void reorder_rows(const Matrix& x, std::span<const i64> sources) {
    Buffer on_device = queue_.scratch(sources.size_bytes());
    queue_.backend().upload(on_device, sources.data());
    const Buffer before = copied(x.data, x.bytes());
    const i64 count = x.rows * x.columns;
    launch("pick_rows", x.type, threads(count), before.data(), on_device.data(), x.rows, count, x.data);
  }

  Buffer pointers(void* first, i64 page_bytes, i64 pages) {
    Buffer result = queue_.scratch(pages * sizeof(void*));
    queue_.launch(queue_.precompiled("algebra", "point_to_pages"), threads(pages), first, page_bytes, pages,
                  result.data());
    return result;
  }

  // Several times faster than bidiagonalization. It leaves `a` as it was.
  bool polar_svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v_adjoint) {
    const bool with_vectors = u.data != nullptr;
    // It works in both sets of vectors even if they are not wanted.
    const Buffer elements = copied(a.data, a.bytes()), left = queue_.scratch(with_vectors ? 0 : a.bytes());
    const Buffer right = queue_.scratch(a.columns * a.columns * size_of(a.type));
    const auto like_a = [&](const Buffer& buffer) { return Matrix{buffer.data(), a.type, a.rows, a.columns}; };
    const Matrix v{right.data(), a.type, a.columns, a.columns};
    if (!answer(&Solver::polar_svd, like_a(elements), values, with_vectors ? u : like_a(left), v, with_vectors))
      return false;
    if (with_vectors) queue_.queued([&] { blas().take_adjoint(v, v_adjoint.data); });
    return true;
  }

  Queue& queue_;
  std::optional<Blas> blas_;
  std::optional<Solver> solver_;
};

}  // namespace

std::shared_ptr<Algebra> make_algebra(Queue& queue) { return std::make_shared<CudaAlgebra>(queue); }

}  // namespace gpumex::cuda
