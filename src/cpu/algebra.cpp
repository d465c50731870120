// The linear algebra primitives on LAPACK.
#include "base/algebra.hpp"

#include <cmath>

#include "cpu/algebra/host.hpp"
#include "cpu/algebra/lapack.hpp"
#include "cpu/primitives.hpp"
#include "scalar/survey.hpp"

namespace gpumex::cpu {

GPUMEX_LAPACK(getrf, getrf);
GPUMEX_LAPACK(getrs, getrs);
GPUMEX_LAPACK(potrf, potrf);
GPUMEX_LAPACK(trtrs, trtrs);
GPUMEX_LAPACK(geqrf, geqrf);
GPUMEX_LAPACK(orgqr, ungqr);
GPUMEX_LAPACK(ormqr, unmqr);
GPUMEX_LAPACK(gesvd, gesvd);
GPUMEX_LAPACK(syev, heev);

namespace {

using namespace lapack;
using algebra::Survey;

// Calls `function(T{})` for a floating-point type.
template <class Function>
void with_float(Type type, const Function& function) {
  with_type(type, [&]<class T>(T element) {
    if constexpr (Float<T> || ComplexFloat<T>) function(element);
  });
}

const char* letter(algebra::Half half) { return option(half == algebra::Half::upper, "U", "L"); }
const char* operation(Type type, bool adjoint) { return option(adjoint, option(is_complex(type), "C", "T")); }
const void* advanced(const void* data, Type type, i64 elements) {
  return static_cast<const std::byte*>(data) + elements * size_of(type);
}

class Lapack final : public Algebra {
 public:
  Survey survey(const Matrix& square) override {
    Survey found{};
    with_float(square.type, [&]<class T>(T) {
      const auto* elements = static_cast<const T*>(square.data);
      for (i64 column = 0, n = square.rows; column < n; ++column) {
        f64 sum = 0;
        for (i64 row = 0; row < n; ++row) {
          const T element = elements[column * n + row];
          sum += scalar::abs(element);
          found.traits = algebra::with_traits_of(element, elements, n, row, column, found.traits);
        }
        if (sum > found.norm || std::isnan(sum)) found.norm = sum;
      }
    });
    return found;
  }

  void mirror(const Matrix& square, Half from) override {
    with_float(square.type, [&]<class T>(T) {
      auto* elements = static_cast<T*>(square.data);
      const i64 n = square.rows, down = from == Half::upper ? 1 : n, across = from == Half::upper ? n : 1;
      for (i64 j = 0; j < n; ++j) {
        for (i64 i = 0; i < j; ++i) elements[j * down + i * across] = scalar::conj(elements[i * down + j * across]);
        elements[j * (n + 1)] = scalar::cast<T>(scalar::real(elements[j * (n + 1)]));
      }
    });
  }

  bool factor_lu(const Matrix& a, std::span<i64> pivots) override {
    std::vector<int> rows(pivots.size());
    const int info = call(getrf, a.type, a.rows, a.columns, a.data, a.rows, rows.data());
    std::copy(rows.begin(), rows.end(), pivots.begin());
    return info == 0;
  }

  i64 factor_cholesky(const Matrix& a, Half half) override {
    return call(potrf, a.type, letter(half), a.rows, a.data, a.rows);
  }

  void factor_qr(const Matrix& a, const Matrix& scales) override {
    with_workspace(a.type, [&](void* work, i64 size) {
      return call(geqrf, a.type, a.rows, a.columns, a.data, a.rows, scales.data, work, size);
    });
  }

  void solve_lu(const Matrix& factors, std::span<const i64> pivots, bool adjoint, const Matrix& b) override {
    const std::vector<int> rows(pivots.begin(), pivots.end());
    call(getrs, b.type, operation(b.type, adjoint), b.rows, b.columns, factors.data, b.rows, rows.data(), b.data,
         b.rows);
  }

  void solve_triangular(const Matrix& a, Half half, bool adjoint, const Matrix& b) override {
    call(trtrs, a.type, letter(half), operation(a.type, adjoint), "N", a.columns, b.columns, a.data, a.rows, b.data,
         b.rows);
  }

  void form_q(const Matrix& q, const Matrix& scales) override {
    with_workspace(q.type, [&](void* work, i64 size) {
      return call(orgqr, q.type, q.rows, q.columns, scales.rows, q.data, q.rows, scales.data, work, size);
    });
  }

  void apply_q(const Matrix& reflectors, const Matrix& scales, bool adjoint, const Matrix& b) override {
    with_workspace(b.type, [&](void* work, i64 size) {
      return call(ormqr, b.type, "L", operation(b.type, adjoint), b.rows, b.columns, scales.rows, reflectors.data,
                  b.rows, scales.data, b.data, b.rows, work, size);
    });
  }

  bool svd(const Matrix& a, const Matrix& values, const Matrix& u, const Matrix& v_adjoint) override {
    const char* job = option(u.data, option(u.columns == a.rows && v_adjoint.rows == a.columns, "A", "S"));
    const auto reals = scratch(values.type, 5 * values.rows);
    const Padded matrix(a), rows(v_adjoint);
    return 0 == with_workspace(a.type, [&](void* work, i64 size) {
             const auto run = [&](auto... extra) {
               return call(gesvd, a.type, job, job, a.rows, a.columns, matrix.data(), a.rows, values.data, u.data,
                           a.rows, rows.data(), std::max<i64>(v_adjoint.rows, 1), work, size, extra...);
             };
             return is_complex(a.type) ? run(reals.get()) : run();
           });
  }

  bool hermitian_eigen(const Matrix& a, const Matrix& values, bool with_vectors) override {
    const auto reals = scratch(values.type, 3 * a.rows);
    const Padded matrix(a);
    return 0 == with_workspace(a.type, [&](void* work, i64 size) {
             const auto run = [&](auto... extra) {
               return call(syev, a.type, option(with_vectors), "U", a.rows, matrix.data(), a.rows, values.data, work,
                           size, extra...);
             };
             return is_complex(a.type) ? run(reals.get()) : run();
           });
  }

  bool general_eigen(const Matrix& a, const Matrix& values, const Matrix& vectors) override {
    return cpu::general_eigen(a, false, {values, {}, vectors});
  }

  void multiply_gram(const MatrixProduct& product, void* result) override {
    multiply(product, result);
    mirror({result, product.type, product.rows, product.rows}, Half::upper);
  }

  void multiply_pages(const algebra::PageProduct& product, void* result) override {
    MatrixProduct page = product.first;
    for (i64 i = 0; i < product.pages; ++i) {
      multiply(page, static_cast<std::byte*>(result) + i * page.rows * page.columns * size_of(page.type));
      page.a.data = advanced(page.a.data, page.type, product.a_stride);
      page.b.data = advanced(page.b.data, page.type, product.b_stride);
    }
  }

  void solve_pages(const algebra::PageSystem& system, void* x, bool* doubtful) override {
    const i64 n = system.order, count = n * system.columns;
    std::vector<i64> pivots(n);
    with_float(system.type, [&]<class T>(T) {
      std::vector<T> factors(n * n);
      const Matrix a{factors.data(), system.type, n, n};
      for (i64 page = 0; page < system.pages; ++page) {
        std::copy_n(static_cast<const T*>(system.a) + page * n * n, n * n, factors.begin());
        T* solution = static_cast<T*>(x) + page * count;
        for (i64 i = 0; i < count; ++i) {
          solution[i] = system.b != nullptr ? static_cast<const T*>(system.b)[page * count + i]
                        : i % (n + 1) == 0  ? scalar::cast<T>(1.0)
                                            : T{};
        }
        factor_lu(a, pivots);
        solve_lu(a, pivots, false, {solution, system.type, n, system.columns});
        doubtful[page] = algebra::pivots_are_doubtful(factors.data(), static_cast<int>(n));
      }
    });
  }
};

}  // namespace

std::shared_ptr<Algebra> make_algebra() { return std::make_shared<Lapack>(); }

Algebra& host_algebra() {
  static Lapack routines;
  return routines;
}

}  // namespace gpumex::cpu
