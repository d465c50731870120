#include "core/sparse/product.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/order.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/matrix.hpp"
#include "core/order/sets.hpp"
#include "core/promote.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/product_analysis.hpp"

namespace gpumex {
namespace {

// An analysis costs several products with a vector, so it waits until a matrix is evidently being reused.
constexpr i64 uses_before_analysis = 3;
// A product this many times too large before cancellation is refused without computing what cancels.
constexpr double hopeless_excess = 8;

struct Size {
  i64 rows, columns;
};

Size after(Size size, Transposition of) { return of == Transposition::none ? size : Size{size.columns, size.rows}; }

Size product_size(Size a, Size b) {
  if (a.columns == b.rows) return {a.rows, b.columns};
  throw Error(id::nonconformant, fmt::format("operator *: nonconformant arguments (op1 is {}x{}, op2 is {}x{})", a.rows,
                                             a.columns, b.rows, b.columns));
}

// Its layout may be dropped by any allocation, but the pointers stay valid.
SparseParts parts_of(const SparseMatrix& x) {
  if (index_type(std::max(x.rows, x.columns)) != Type::i32) {
    throw Error(id::invalid_argument,
                "operator *: a sparse gpuArray factor has at most 2147483647 columns, or rows against a full one");
  }
  return {x.type(),
          x.rows,
          x.columns,
          x.nonzeros(),
          x.starts.type() == Type::i64,
          stored(*x.starts.node()).data(),
          static_cast<i32*>(stored(*x.row_indices.node()).data()),
          stored(*x.values.node()).data(),
          &analysis_of(x).layout};
}

bool is_reused(const SparseMatrix& x, i64 uses) { return (analysis_of(x).uses += uses) >= uses_before_analysis; }

SparseMatrix kept_transpose(const SparseMatrix& x) {
  SparseAnalysis& analysis = analysis_of(x);
  if (!analysis.transpose) analysis.transpose = transposed(x, Transposition::transpose);
  return *analysis.transpose;
}

SparseMatrix as_factor(const SparseMatrix& x, Transposition of) {
  if (of == Transposition::none || !is_reused(x, 1)) return transposed(x, of);
  SparseMatrix plain = kept_transpose(x);
  if (of == Transposition::transpose || !is_complex(x.type())) return plain;
  return {plain.rows, plain.columns, plain.starts, plain.row_indices, apply(Op::conj, plain.values)};
}

double bytes_for(Type type, i64 nonzeros) {
  return static_cast<double>(nonzeros) * static_cast<double>(size_of(type) + sizeof(i32));
}

std::optional<SparseMatrix> room_for(Type type, Size size, i64 nonzeros) {
  if (bytes_for(type, nonzeros) > static_cast<double>(device_capacity())) return std::nullopt;
  try {
    return SparseMatrix{size.rows, size.columns, Array::uninitialized(index_type(nonzeros), {size.columns + 1, 1}),
                        Array::uninitialized(Type::i32, {nonzeros, 1}), Array::uninitialized(type, {nonzeros, 1})};
  } catch (const OutOfMemory&) {
    return std::nullopt;
  }
}

SparseMatrix product_of(const SparseMatrix& a, const SparseMatrix& b) {
  const Type type = common_type(a.type(), b.type());
  const SparseParts left = parts_of(a), right = parts_of(b);
  const auto product = making_room([&] { return device().sparse().start_product(left, right); });
  // A second round follows only if elements have cancelled.
  for (bool exact = false; product->nonzeros() > 0; exact = true) {
    const i64 nonzeros = product->nonzeros();
    if (const auto result = room_for(type, {a.rows, b.columns}, nonzeros)) {
      const SparseParts parts = parts_of(*result);
      product->compute(&parts);
      if (product->nonzeros() == nonzeros) return *result;
    } else if (!exact && bytes_for(type, nonzeros) < hopeless_excess * static_cast<double>(device_capacity())) {
      product->compute(nullptr);
    } else {
      throw Error(id::out_of_memory,
                  fmt::format("operator *: out of memory on the device: the {}x{} product has {} nonzeros, which need "
                              "{:.0f} bytes; {} are free",
                              a.rows, b.columns, nonzeros, bytes_for(type, nonzeros), device().available_memory()));
    }
  }
  return without_nonzeros(type, a.rows, b.columns);
}

// Kernels number rows in 32 bits, which is enough for those that occur.
SparseMatrix product_of_tall(const SparseMatrix& a, const SparseMatrix& b) {
  const Distinct distinct = distinct_rows(a.row_indices, Representative::first_sorted, 3);
  const SparseMatrix packed{distinct.rows.count(), a.columns, a.starts, convert(*distinct.groups, Type::i32), a.values};
  return with_rows_renumbered(product_of(packed, b), a.rows, distinct.rows);
}

// The transpose, if the back end prefers it and there is room.
std::optional<SparseMatrix> analysed(const SparseMatrix& matrix, bool transposed, i64 vectors) {
  if (!is_reused(matrix, vectors)) return std::nullopt;
  try {
    if (device().sparse().tune(parts_of(matrix)) && !transposed && matrix.nonzeros() <= max_sorted_length)
      return kept_transpose(matrix);
  } catch (const OutOfMemory&) {
    analysis_of(matrix).uses = -16 * uses_before_analysis;  // not worth another try soon
  }
  return std::nullopt;
}

// matrix * x or matrix.' * x for the columns of `x`, or for its rows if `interleaved`.
Array times_vectors(const SparseMatrix& matrix, bool transposed, bool conjugated, const Array& x, bool interleaved,
                    Size size) {
  const Type type = common_type(matrix.type(), x.type());
  const Shape shape(size.rows, size.columns);
  if (matrix.nonzeros() == 0 || shape.count() == 0) return filled(type, shape, 0);
  const Array factors = x.type() == Type::logical ? convert(x, real_type(type)) : x;
  const void* elements = stored(*factors.node()).data();
  Array y = Array::uninitialized(type, shape);
  const i64 vectors = interleaved ? size.rows : size.columns;
  const std::optional<SparseMatrix> transpose = analysed(matrix, transposed, vectors);
  const DenseProduct product{parts_of(transpose ? *transpose : matrix),
                             transposed || transpose,
                             conjugated,
                             factors.type(),
                             elements,
                             vectors,
                             interleaved};
  making_room([&] { device().sparse().multiply(product, y.node()->buffer); });
  return y;
}

Size size_of_factor(const SparseMatrix& x, Transposition of) {
  x.values.require_exists();
  return after({x.rows, x.columns}, of);
}

Size size_of_factor(const Array& x, Transposition of) {
  x.require_exists();
  if (is_integer(x.type()) || x.shape().rank() > 2) refuse("operator *", x.type());
  return after({x.shape()[0], x.shape()[1]}, of);
}

}  // namespace

SparseMatrix multiply(const SparseMatrix& a, const SparseMatrix& b, Transposition of_a, Transposition of_b) {
  const Size size = product_size(size_of_factor(a, of_a), size_of_factor(b, of_b));
  if (a.nonzeros() == 0 || b.nonzeros() == 0)
    return without_nonzeros(common_type(a.type(), b.type()), size.rows, size.columns);
  return (index_type(size.rows) == Type::i32 ? product_of : product_of_tall)(as_factor(a, of_a), as_factor(b, of_b));
}

Array multiply(const SparseMatrix& a, const Array& b, Transposition of_a, Transposition of_b) {
  const Size size = product_size(size_of_factor(a, of_a), size_of_factor(b, of_b));
  return times_vectors(a, of_a != Transposition::none, of_a == Transposition::conjugate_transpose, transposed(b, of_b),
                       false, size);
}

Array multiply(const Array& a, const SparseMatrix& b, Transposition of_a, Transposition of_b) {
  const Size size = product_size(size_of_factor(a, of_a), size_of_factor(b, of_b));
  // x' * b for a real vector needs no copy of x.
  const bool as_stored = a.shape().is_vector() && (of_a != Transposition::conjugate_transpose || !is_complex(a.type()));
  return times_vectors(b, of_b == Transposition::none, of_b == Transposition::conjugate_transpose,
                       as_stored ? a : transposed(a, of_a), true, size);
}

}  // namespace gpumex
