#include "core/matrix.hpp"

#include <fmt/format.h>

#include "base/algebra.hpp"
#include "base/error.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/promote.hpp"
#include "core/reduce.hpp"

namespace gpumex {
namespace {

// A smaller matrix is read from the cache faster than the symmetric kernel's extra launch takes.
constexpr std::size_t min_symmetric_bytes = 32 << 20;
// The test for symmetry costs several products, so it waits until a matrix is evidently being reused.
constexpr int products_before_symmetry_test = 3;
// A thinner matrix would leave most of each tile empty, so it is read in place instead.
constexpr i64 min_tiled_side = 8;
constexpr i64 min_order_to_sample = 1024;

Shape shape_after(const Array& x, Transposition transposition) {
  if (transposition == Transposition::none) return x.shape();
  if (x.shape().rank() > 2) {
    const bool conjugates = transposition == Transposition::conjugate_transpose && is_complex(x.type());
    throw Error(id::invalid_argument,
                fmt::format("{}transpose not defined for N-D objects", conjugates ? "complex-conjugate " : ""));
  }
  return {x.shape()[1], x.shape()[0]};
}

Array conjugated(const Array& x, Transposition transposition) {
  return transposition == Transposition::conjugate_transpose && is_complex(x.type()) ? apply(Op::conj, x) : x;
}

bool reused_and_symmetric(const Array& matrix) {
  Node& node = *matrix.node();
  if (matrix.shape()[0] != matrix.shape()[1] || matrix.bytes() < min_symmetric_bytes || node.leases > 0) return false;
  if (!node.facts.symmetric && ++node.facts.vector_products >= products_before_symmetry_test) {
    stored(node);
    node.facts.symmetric = equals_its_transpose(matrix);
  }
  return node.facts.symmetric.value_or(false);
}

// Sums `matrix` along `dimension`, weighted by `vector`. As a fused reduction this reads memory at full speed, takes
// in the expressions on either side, and needs no library to start.
Array contract(const Array& matrix, const Array& vector, int dimension) {
  const i64 length = vector.count();
  if (matrix.type() == vector.type() && !is_complex(matrix.type()) && reused_and_symmetric(matrix)) {
    const Buffer& weights = stored(*vector.node());
    Array result = Array::uninitialized(matrix.type(), {length, 1});
    device().multiply_symmetric(matrix.type(), matrix.node()->buffer, weights, result.node()->buffer);
    return result;
  }
  const Array weights = vector.reshaped(dimension == 0 ? Shape(length, 1) : Shape(1, length));
  return accumulate(Reducer::Sum, defer(Op::times, matrix, weights, matrix.shape()), dimension);
}

// eig and the solvers tell x' * x by its exact symmetry, which the rounding of a general product need not keep.
bool is_gram_product(const Array& a, const Array& b, Transposition of_a, Transposition of_b) {
  const auto [less, more] = std::minmax(of_a, of_b);
  const bool adjoint =
      more == Transposition::conjugate_transpose || (more == Transposition::transpose && !is_complex(a.type()));
  return less == Transposition::none && adjoint && a.node() == b.node() && a.shape() == b.shape();
}

Array multiply_matrices(const Array& a, const Array& b, Transposition of_a, Transposition of_b, const Shape& shape) {
  const MatrixProduct product{a.type(),
                              {stored(*a.node()).data(), of_a, a.shape()[0]},
                              {stored(*b.node()).data(), of_b, b.shape()[0]},
                              shape[0],
                              shape[1],
                              a.count() / shape[0]};
  Array result = Array::uninitialized(a.type(), shape);
  Buffer& elements = result.node()->buffer;
  if (is_gram_product(a, b, of_a, of_b)) {
    device().algebra().multiply_gram(product, elements.data());
  } else {
    device().multiply(product, elements);
  }
  return result;
}

// Multiplying the parts apart halves the work, and keeps an infinite part from making the other one NaN.
Array multiply_mixed(const Array& a, const Array& b, Transposition of_a, Transposition of_b, const Shape& shape) {
  const auto part = [&](Op op) {
    const auto real = [op](const Array& x, Transposition of) {
      return is_complex(x.type()) ? apply(op, conjugated(x, of)) : x;
    };
    return multiply_matrices(real(a, of_a), real(b, of_b), of_a, of_b, shape);
  };
  return apply(Op::make_complex, part(Op::real), part(Op::imag));
}

}  // namespace

Array transposed(const Array& x, Transposition transposition) {
  if (transposition == Transposition::none) return x;
  const Shape shape = shape_after(x, transposition);
  if (shape.is_vector() || shape.count() == 0) {
    const Array elements = conjugated(x, transposition);
    return (elements.node() == x.node() ? copy(x) : elements).reshaped(shape);
  }
  if (std::min(shape[0], shape[1]) < min_tiled_side) {
    return conjugated(defer_view(x, shape, {{shape[0], shape[1]}, {shape[1], 1}}), transposition);
  }
  x.require_exists();
  const Buffer& elements = stored(*x.node());
  const Array result = Array::uninitialized(x.type(), shape);
  device().transpose(x.type(), elements, shape[1], shape[0], result.node()->buffer);
  result.node()->facts.range = x.node()->facts.range;
  return conjugated(result, transposition);
}

bool equals_its_transpose(const Array& matrix, Transposition transposition, bool negated) {
  const i64 n = matrix.shape()[0];
  const auto differs = [&](i64 columns) {
    const Shape shape(n, columns);
    const Array other = conjugated(defer_view(matrix, shape, {{n, n}, {columns, 1}}), transposition);
    return any_element(apply(Op::not_equal, defer_view(matrix, shape, {{n * columns, 1}}),
                             negated ? apply(Op::negate, other) : other));
  };
  // The first columns tell most large matrices apart at almost no cost.
  return !(n >= min_order_to_sample && differs(2)) && !differs(n);
}

Array multiply(const Array& a, const Array& b, Transposition of_a, Transposition of_b) {
  if (a.count() == 1 || b.count() == 1) return apply(Op::times, transposed(a, of_a), transposed(b, of_b));
  const Shape left = shape_after(a, of_a), right = shape_after(b, of_b);
  for (const Array* factor : {&a, &b}) {
    factor->require_exists();
    if (is_integer(factor->type()) || factor->shape().rank() > 2) refuse("operator *", factor->type());
  }
  if (left[1] != right[0]) {
    throw Error(id::nonconformant,
                fmt::format("operator *: nonconformant arguments (op1 is {}, op2 is {})", left.text(), right.text()));
  }
  const Promotion types = promote(Op::times, a.type(), b.type());
  const Shape shape(left[0], right[1]);
  if (a.count() == 0 || b.count() == 0) return filled(*result_type(Op::times, types.a, types.b), shape, 0);

  const Array x = convert(a, types.a), y = convert(b, types.b);
  if (left[1] == 1) return defer(Op::times, transposed(x, of_a), transposed(y, of_b), shape);
  if (shape[1] == 1) {
    return contract(conjugated(x, of_a), conjugated(y, of_b), of_a == Transposition::none ? 1 : 0).reshaped(shape);
  }
  if (shape[0] == 1) {
    return contract(conjugated(y, of_b), conjugated(x, of_a), of_b == Transposition::none ? 0 : 1).reshaped(shape);
  }
  return (types.a == types.b ? multiply_matrices : multiply_mixed)(x, y, of_a, of_b, shape);
}

}  // namespace gpumex
