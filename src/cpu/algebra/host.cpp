#include "cpu/algebra/host.hpp"

#include <cmath>

#include "cpu/algebra/lapack.hpp"

namespace gpumex::cpu {

GPUMEX_LAPACK(geqp3, geqp3);
GPUMEX_LAPACK(gelsd, gelsd);
GPUMEX_LAPACK(gebal, gebal);
GPUMEX_LAPACK(geevx, geevx);
GPUMEX_LAPACK(ggev, ggev);

using namespace lapack;
using algebra::Matrix;

namespace {

// The real routines give the parts of their eigenvalues apart.
class SplitValues {
 public:
  explicit SplitValues(const Matrix& values) : values_(values), parts_(scratch(values.type, values.rows)) {}

  std::byte* real() const { return parts_.get(); }
  std::byte* imaginary() const { return parts_.get() + values_.bytes() / 2; }

  void join() const {
    const std::size_t part = size_of(values_.type) / 2;
    auto* to = static_cast<std::byte*>(values_.data);
    for (i64 i = 0; i < values_.rows; ++i, to += 2 * part) {
      std::memcpy(to, real() + i * part, part);
      std::memcpy(to + part, imaginary() + i * part, part);
    }
  }

 private:
  Matrix values_;
  std::unique_ptr<std::byte[]> parts_;
};

}  // namespace

void factor_pivoted_qr(const Matrix& a, const Matrix& scales, std::span<i64> order) {
  std::vector<int> columns(a.columns);
  const auto norms = scratch(a.type, a.columns);
  with_workspace(a.type, [&](void* work, i64 size) {
    // A real routine would take the extra workspace for its INFO.
    const auto run = [&](auto... extra) {
      return call(geqp3, a.type, a.rows, a.columns, a.data, a.rows, columns.data(), scales.data, work, size, extra...);
    };
    return is_complex(a.type) ? run(norms.get()) : run();
  });
  std::copy(columns.begin(), columns.end(), order.begin());
}

bool least_squares(const Matrix& a, const Matrix& b) {
  const Type real = real_type(a.type);
  const auto values = scratch(real, std::min(a.rows, a.columns));
  const Scalar machine_precision = is_single(real) ? Scalar::of(-1.0F) : Scalar::of(-1.0);
  const Padded matrix(a);
  int rank = 0;
  const auto run = [&](void* work, i64 size, void* reals, int* integers) {
    const auto with = [&](auto... extra) {
      return call(gelsd, a.type, a.rows, a.columns, b.columns, matrix.data(), a.rows, b.data, b.rows, values.get(),
                  machine_precision.bytes.data(), &rank, work, size, extra..., integers);
    };
    return is_complex(a.type) ? with(reals) : with();
  };
  Scalar real_count{real};
  int integer_count = 0;
  return 0 == with_workspace(a.type, [&](void* work, i64 size) {
           if (size < 0) return run(work, size, real_count.bytes.data(), &integer_count);
           std::vector<int> integers(integer_count + 1);
           return run(work, size, scratch(real, 2 * std::llround(real_count.real_part()) + 1).get(), integers.data());
         });
}

void balance(const Matrix& a, const Matrix& scales) {
  int first = 0, last = 0;
  call(gebal, a.type, "S", a.rows, a.data, a.rows, &first, &last, scales.data);
}

bool general_eigen(const Matrix& a, bool balanced, const EigenResults& results) {
  const i64 n = a.rows;
  const SplitValues split(results.values);
  const auto scales = scratch(a.type, n), unused = scratch(Type::c128, 2 * n);
  int first = 0, last = 0;
  f64 norm = 0;
  const int info = with_workspace(a.type, [&](void* work, i64 size) {
    const auto run = [&](auto... values) {
      return call(geevx, a.type, option(balanced, "B"), option(results.left.data), option(results.right.data), "N", n,
                  a.data, n, values..., results.left.data, n, results.right.data, n, &first, &last, scales.get(), &norm,
                  unused.get(), unused.get(), work, size, unused.get());
    };
    return is_complex(a.type) ? run(results.values.data) : run(split.real(), split.imaginary());
  });
  if (!is_complex(a.type)) split.join();
  return info == 0;
}

bool pencil_eigen(const Matrix& a, const Matrix& b, const EigenResults& results, const Matrix& denominators) {
  const i64 n = a.rows;
  const SplitValues split(results.values);
  const char *left = option(results.left.data), *right = option(results.right.data);
  const int info = with_workspace(a.type, [&](void* work, i64 size) {
    if (is_complex(a.type)) {
      return call(ggev, a.type, left, right, n, a.data, n, b.data, n, results.values.data, denominators.data,
                  results.left.data, n, results.right.data, n, work, size, scratch(a.type, 4 * n).get());
    }
    return call(ggev, a.type, left, right, n, a.data, n, b.data, n, split.real(), split.imaginary(), denominators.data,
                results.left.data, n, results.right.data, n, work, size);
  });
  if (!is_complex(a.type)) split.join();
  return info == 0;
}

}  // namespace gpumex::cpu
