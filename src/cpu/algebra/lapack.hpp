// Calling the Fortran LAPACK, which is the one that Octave has loaded.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "base/algebra.hpp"
#include "base/error.hpp"

namespace gpumex::cpu::lapack {

using Routine = void(...);
// In the order of Type.
using Family = std::array<Routine*, 4>;

// Declares the family `real`, whose complex members are named after `complex`.
#define GPUMEX_LAPACK(real, complex)                                               \
  extern "C" lapack::Routine d##real##_, s##real##_, z##complex##_, c##complex##_; \
  constexpr lapack::Family real { d##real##_, s##real##_, z##complex##_, c##complex##_ }

inline int by_value(i64 size) {
  if (size > std::numeric_limits<int>::max())
    throw Error(id::invalid_argument, "gpuArray: this matrix is too large for the CPU's LAPACK");
  return static_cast<int>(size);
}
inline const void* by_value(const void* data) { return data; }
inline const void* by_reference(const int& number) { return &number; }
inline const void* by_reference(const void* data) { return data; }

// Takes sizes, options and pointers, and returns INFO. The lengths of up to four options follow it.
template <class... Arguments>
int call(const Family& family, Type type, const Arguments&... arguments) {
  int info = 0;
  constexpr std::size_t one = 1;
  family[static_cast<int>(type)](by_reference(by_value(arguments))..., &info, one, one, one, one);
  return info;
}

inline auto scratch(Type type, i64 count) { return std::make_unique_for_overwrite<std::byte[]>(count * size_of(type)); }

// The complex matrix-vector product of OpenBLAS 0.3.21 reads one stride past a vector's end. For a routine that passes
// it rows, this stands in for a matrix, with a spare column after it, and hands the elements back at the end.
class Padded {
 public:
  explicit Padded(const algebra::Matrix& matrix) : matrix_(matrix) {
    if (matrix.data == nullptr || !is_complex(matrix.type)) return;
    copy_ = scratch(matrix.type, matrix.rows * (matrix.columns + 1));
    std::memcpy(copy_.get(), matrix.data, matrix.bytes());
  }
  Padded(const Padded&) = delete;
  Padded& operator=(const Padded&) = delete;
  ~Padded() {
    if (copy_) std::memcpy(matrix_.data, copy_.get(), matrix_.bytes());
  }

  void* data() const { return copy_ ? copy_.get() : matrix_.data; }

 private:
  algebra::Matrix matrix_;
  std::unique_ptr<std::byte[]> copy_;
};

// `run(work, size)` is called twice: first to ask for the size.
template <class Run>
int with_workspace(Type type, const Run& run) {
  Scalar wanted{type};
  run(wanted.bytes.data(), -1);
  // A single may have rounded the size down.
  const auto size = static_cast<i64>(wanted.real_part() * (1 + 0x1p-22)) + 1;
  // Matrices within the workspace need a spare column too.
  return run(scratch(type, 2 * size).get(), size);
}

inline const char* option(bool wanted, const char* yes = "V", const char* no = "N") { return wanted ? yes : no; }

}  // namespace gpumex::cpu::lapack
