#include "cuda/order/chunking.hpp"

#include <algorithm>
#include <complex>
#include <utility>

#include "base/arithmetic.hpp"
#include "cuda/kernels/order/arguments.hpp"

namespace gpumex::cuda::order {
namespace {

constexpr i64 chunks_to_fill = 1 << 16;
constexpr i64 min_chunk = 128;
constexpr i64 min_parts = 4;

// Square, row by row.
template <class T>
struct Matrix {
  explicit Matrix(i64 rows) : order(rows), elements(rows * rows) {}

  T& operator()(i64 row, i64 column) { return elements[row * order + column]; }
  const T& operator()(i64 row, i64 column) const { return elements[row * order + column]; }

  // False for NaN.
  bool is_within(double bound) const {
    return std::all_of(elements.begin(), elements.end(), [&](const T& x) { return std::abs(x) <= bound; });
  }

  Matrix squared() const {
    Matrix product(order);
    for (i64 i = 0; i < order; ++i) {
      for (i64 k = 0; k < order; ++k) {
        for (i64 j = 0; j < order; ++j) product(i, j) += (*this)(i, k) * (*this)(k, j);
      }
    }
    return product;
  }

  i64 order;
  std::vector<T> elements;
};

// Follows a unit in the first delay. A unit in delay j gets there after j samples, so this gives every column of the
// transition. The state may grow a thousandfold before it decays, hence the extended precision.
template <class T, class Extended>
class FreeResponse {
 public:
  explicit FreeResponse(const std::vector<c128>& a) : delays_(a.size()) {
    for (const c128& term : a) {
      if constexpr (Float<T>) {
        a_.push_back(term.re);
      } else {
        a_.emplace_back(term.re, term.im);
      }
    }
    delays_[0] = 1;
  }

  Matrix<T> transition_over(i64 samples) {
    Matrix<T> transition(static_cast<i64>(a_.size()) - 1);
    while (elapsed_ < samples) {
      const Extended y = delays_[0];
      for (std::size_t k = 1; k < a_.size(); ++k) delays_[k - 1] = delays_[k] - a_[k] * y;
      const i64 column = samples - ++elapsed_;
      for (i64 row = 0; column < transition.order && row < transition.order; ++row)
        transition(row, column) = static_cast<T>(delays_[row]);
    }
    return transition;
  }

 private:
  std::vector<Extended> a_, delays_;
  i64 elapsed_ = 0;
};

template <class T, class Extended>
std::optional<Chunking> plan(const Coefficients& coefficients, const Columns& x) {
  // States are carried in double precision, which leaves room for more growth if the signal is single.
  const double max_growth = is_single(x.type) ? 1e3 : 8;
  const i64 max_groups = max_carry_groups(coefficients.order() * static_cast<i64>(sizeof(T)));
  FreeResponse<T, Extended> response(coefficients.a);
  for (i64 chunk = round_up(divide_up(x.elements(), chunks_to_fill), min_chunk); chunk * min_parts <= x.length;
       chunk *= 2) {
    const Matrix<T> over_chunk = response.transition_over(chunk);
    if (!over_chunk.is_within(1e30)) break;
    const i64 parts = divide_up(x.length, chunk);
    Matrix<T> over_group = over_chunk;
    i64 group = 1;
    // The groups are linked once and each is crossed twice.
    for (; over_group.is_within(max_growth); over_group = over_group.squared(), group *= 2) {
      if (divide_up(parts, group) > std::min(4 * group, max_groups)) continue;
      Chunking chunking{chunk, group, {}};
      for (const Matrix<T>* matrix : {&over_chunk, &std::as_const(over_group)}) {
        const auto* first = reinterpret_cast<const f64*>(matrix->elements.data());
        chunking.transitions.insert(chunking.transitions.end(), first,
                                    first + matrix->elements.size() * (Float<T> ? 1 : 2));
      }
      return chunking;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Chunking> plan_chunks(const Coefficients& coefficients, const Columns& x) {
  return is_complex(x.type) ? plan<std::complex<double>, std::complex<long double>>(coefficients, x)
                            : plan<double, long double>(coefficients, x);
}

}  // namespace gpumex::cuda::order
