// Where one problem of linear algebra is worked: on the device, or on a host copy by LAPACK.
#pragma once

#include <complex>

#include "base/algebra.hpp"
#include "core/array.hpp"
#include "scalar/survey.hpp"

namespace gpumex::algebra {

using Numbers = std::vector<std::complex<double>>;

// A matrix in a bench's memory. Copies of it share the elements.
class Work : public Matrix {
 public:
  // No matrix.
  Work() = default;

  // It must not be written afterwards.
  Array array() const;
  // The same, with zeros in the other half.
  Array array(Half kept) const;
  Work copy() const;
  // These wait for the device.
  Numbers elements() const { return picked(rows * columns, 1); }
  Numbers diagonal() const { return picked(std::min(rows, columns), rows + 1); }

 private:
  friend class Bench;
  Work(Type type, const Shape& shape);
  explicit Work(const Array& x);
  Numbers picked(i64 count, i64 stride) const;

  std::optional<Array> on_device_;
  std::shared_ptr<std::byte[]> on_host_;
};

// The order up to which LAPACK on a copy is quicker than the launches of a GPU library, for each kind of work.
enum class Effort : i64 { substitute = 0, factor = 80, reflect = 88, diagonalize = 64, schur = 256 };

class Bench {
 public:
  // For a problem whose largest matrix has this many elements.
  Bench(Effort effort, i64 elements);
  static Bench host() { return Bench(); }

  bool on_host() const { return on_host_; }
  Algebra* operator->() const;

  // Each takes a floating-point matrix that is not empty.
  Work copy(const Array& x) const;
  // It must not be written.
  Work read(const Array& x) const;
  Work blank(Type type, i64 rows, i64 columns) const;
  Work column(Type type, const Numbers& elements) const;
  Work identity(Type type, i64 order) const;

 private:
  Bench() = default;
  bool on_host_ = true;
};

// A square matrix, read and surveyed on the bench that suits it. That is the host if its norm is not finite, since
// cuSOLVER does not say what it makes of such elements.
struct Surveyed {
  Surveyed(const Array& a, i64 elements);
  explicit Surveyed(const Array& a) : Surveyed(a, a.count()) {}

  Bench bench;
  Work matrix;
  Survey survey;
};

}  // namespace gpumex::algebra
