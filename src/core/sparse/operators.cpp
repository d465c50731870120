#include "core/sparse/operators.hpp"

#include "base/error.hpp"
#include "core/matrix.hpp"
#include "core/reduce.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/elementwise.hpp"
#include "core/sparse/lists.hpp"
#include "core/sparse/product.hpp"
#include "core/subscript.hpp"

namespace gpumex {
namespace {

using namespace lists;

void refuse_integers(const AnyMatrix& a, const AnyMatrix& b) {
  if (is_integer(element_type(a)) || is_integer(element_type(b))) throw Unsupported("integers beside a sparse matrix");
}

AnyMatrix flipped(const AnyMatrix& x, Transposition transposition) {
  if (transposition == Transposition::none) return x;
  return std::visit([&](const auto& matrix) { return AnyMatrix(transposed(matrix, transposition)); }, x);
}

AnyMatrix folded(const AnyMatrix& x) {
  return is_sparse(x) ? x : std::get<Array>(x).reshaped(Shape(folded_extents(shape_of(x), 2)));
}

// A sparse scalar leaves a full matrix full.
bool is_full_matrix(const AnyMatrix& x) { return !is_sparse(x) && shape_of(x).count() != 1; }

}  // namespace

AnyMatrix matrix_product(const AnyMatrix& a, const AnyMatrix& b, Transposition of_a, Transposition of_b) {
  refuse_integers(a, b);
  if (shape_of(a).count() != 1 && shape_of(b).count() != 1) {
    return std::visit([&](const auto& x, const auto& y) { return AnyMatrix(multiply(x, y, of_a, of_b)); }, folded(a),
                      folded(b));
  }
  if (is_full_matrix(a) || is_full_matrix(b)) return multiply(to_full(a), to_full(b), of_a, of_b);
  return apply_sparse(Op::times, flipped(a, of_a), flipped(b, of_b));
}

AnyMatrix divided(const AnyMatrix& a, const AnyMatrix& divisor) {
  refuse_integers(a, divisor);
  if (is_full_matrix(a)) return std::get<Array>(a) / to_full(divisor);
  if (!is_sparse(a)) return to_sparse(std::get<Array>(a) / to_full(divisor));
  return apply_to_entries(Op::divide, std::get<SparseMatrix>(a), to_full(divisor));
}

SparseMatrix matrix_power(const SparseMatrix& square, i64 exponent) {
  const Type type = float_type(is_single(square.type()), is_complex(square.type()));
  if (exponent == 0) return sparse_identity(type, shape_of(square));
  if (exponent == 1) return convert(square, type);
  const SparseMatrix root = matrix_power(square, exponent / 2);
  const AnyMatrix even = matrix_product(root, root);
  return to_sparse(exponent % 2 == 0 ? even : matrix_product(even, square));
}

bool is_invertible_diagonal(const SparseMatrix& x) {
  if (x.rows != x.columns || x.nonzeros() != x.rows) return false;
  const Array places = ascending(x.rows);
  return !any_element((entry_rows(x) != places) | (wide(slice(x.starts, 0, x.rows)) != places));
}

AnyMatrix solve_diagonal(const SparseMatrix& diagonal, const AnyMatrix& b) {
  refuse_integers(diagonal, b);
  if (!is_sparse(b)) return std::get<Array>(b) / diagonal.values;
  const auto& matrix = std::get<SparseMatrix>(b);
  return with_values(matrix, matrix.values / pick(diagonal.values, entry_rows(matrix)));
}

}  // namespace gpumex
