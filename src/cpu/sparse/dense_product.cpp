#include "cpu/primitives.hpp"
#include "cpu/sparse/products.hpp"
#include "scalar/sparse_term.hpp"

namespace gpumex::cpu {
namespace {

template <class A, class X, class Y>
void multiply_vector(const DenseProduct& product, const X* x, Y* y) {
  const SparseParts& matrix = product.matrix;
  const i64 step = product.interleaved ? product.vectors : 1;
  // Only transposed do the columns write to different elements.
#pragma omp parallel for schedule(guided) if (product.transposed && matrix.nonzeros >= parallel_threshold)
  for (i64 column = 0; column < matrix.columns; ++column) {
    for (i64 at = start_of(matrix, column), end = start_of(matrix, column + 1); at < end; ++at) {
      const i64 row = matrix.row_indices[at];
      const A entry = scalar::conj_if(product.conjugated, static_cast<const A*>(matrix.values)[at]);
      Y& sum = y[(product.transposed ? column : row) * step];
      sum = scalar::plus(sum, scalar::term<Y>(entry, x[(product.transposed ? row : column) * step]));
    }
  }
}

}  // namespace

void multiply(const DenseProduct& product, void* y) {
  std::memset(y, 0, product.y_length() * product.vectors * size_of(product.type()));
  with_factor_types(product.matrix.type, product.x_type, [&]<class A, class X, class Y>(A, X, Y) {
    if constexpr (!Logical<X>) {
      for (i64 v = 0; v < product.vectors; ++v) {
        multiply_vector<A>(product,
                           static_cast<const X*>(product.x) + v * (product.interleaved ? 1 : product.x_length()),
                           static_cast<Y*>(y) + v * (product.interleaved ? 1 : product.y_length()));
      }
    }
  });
}

}  // namespace gpumex::cpu
