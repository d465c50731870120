#include "core/algebra/pages.hpp"

#include <numeric>

#include "base/error.hpp"
#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/rearrange.hpp"
#include "core/reduce.hpp"

namespace gpumex::algebra {
namespace {

i64 page_size(const Array& x) { return x.shape()[0] * x.shape()[1]; }

// Pages of this size, as many in each dimension as the two arrays broadcast to.
Shape broadcast_pages(i64 rows, i64 columns, const Shape& a, const Shape& b) {
  std::vector<i64> extents{rows, columns};
  for (int d = 2; d < std::max(a.rank(), b.rank()); ++d) {
    if (a[d] != b[d] && a[d] != 1 && b[d] != 1) throw Unsupported("the numbers of pages do not agree");
    extents.push_back(a[d] == 1 ? b[d] : a[d]);
  }
  return Shape(extents);
}

// With a page for each one of `shape`.
Array repeated_pages(const Array& x, const Shape& shape) {
  std::vector<i64> copies{1, 1};
  for (int d = 2; d < shape.rank(); ++d) copies.push_back(shape[d] / x.shape()[d]);
  return Shape(copies).count() == 1 ? x : tile(x, Shape(copies));
}

const void* elements(const Array& x) { return stored(*x.node()).data(); }

}  // namespace

Array transposed_pages(const Array& x, Transposition transposition) {
  if (transposition == Transposition::none) return x;
  std::vector<int> order(x.shape().rank());
  std::iota(order.begin(), order.end(), 0);
  std::swap(order[0], order[1]);
  const Array result = permute(x, order);
  return transposition == Transposition::conjugate_transpose ? apply(Op::conj, result) : result;
}

Array multiply_pages(const Array& a, const Array& b, Transposition of_a, Transposition of_b) {
  for (const Array* factor : {&a, &b}) {
    factor->require_exists();
    if (is_integer(factor->type())) throw Unsupported("a product of integer pages");
  }
  const Type type = common_type(a.type(), b.type());
  const bool flips_a = of_a != Transposition::none, flips_b = of_b != Transposition::none;
  const i64 rows = a.shape()[flips_a], depth = a.shape()[!flips_a], columns = b.shape()[!flips_b];
  const Shape shape = broadcast_pages(rows, columns, a.shape(), b.shape());
  if (page_size(a) == 1 || page_size(b) == 1)
    return apply(Op::times, transposed_pages(a, of_a), transposed_pages(b, of_b));
  if (depth != b.shape()[flips_b]) throw Unsupported("the sizes do not agree");
  if (a.count() == 0 || b.count() == 0) return filled(type, shape, 0);

  const auto prepared = [&](const Array& x) {
    return x.shape().rank() == 2 ? convert(x, type) : repeated_pages(convert(x, type), shape);
  };
  const auto stride = [](const Array& x) { return x.shape().rank() == 2 ? 0 : page_size(x); };
  const Array x = prepared(a), y = prepared(b);
  const PageProduct product{
      {type, {elements(x), of_a, x.shape()[0]}, {elements(y), of_b, y.shape()[0]}, rows, columns, depth},
      shape.count() / (rows * columns),
      stride(x),
      stride(y)};
  Array result = Array::uninitialized(type, shape);
  device().algebra().multiply_pages(product, result.node()->buffer.data());
  return result;
}

bool suits_batch(const Array& a) {
  const i64 order = a.shape()[0];
  // A batch gives each page one multiprocessor, and a single factorization has them all.
  return is_float(a.type()) && a.count() > 0 && order > 1 && order == a.shape()[1] && a.shape().rank() > 2 &&
         order <= 16 * (a.count() / page_size(a));
}

Array solve_pages(const Array& a, const std::optional<Array>& b, const Warn& warn) {
  const Array& other = b ? *b : a;
  const Type type = common_type(a.type(), other.type());
  const i64 order = a.shape()[0], columns = other.shape()[1];
  if (other.shape()[0] != order) throw Unsupported("the sizes do not agree");
  const Shape shape = broadcast_pages(order, columns, a.shape(), other.shape());
  const i64 pages = shape.count() / (order * columns);
  const auto listed = [&](const Array& x) {
    return repeated_pages(convert(x, type), shape).reshaped(Shape(std::array{order, x.shape()[1], pages}));
  };
  const Array matrices = listed(a), right = b ? listed(*b) : matrices;
  const PageSystem system{type, elements(matrices), b ? elements(right) : nullptr, order, columns, pages};
  Array x = Array::uninitialized(type, right.shape());
  const Array doubtful = Array::uninitialized(Type::logical, {pages, 1});
  device().algebra().solve_pages(system, x.node()->buffer.data(), static_cast<bool*>(doubtful.node()->buffer.data()));
  if (!any_element(doubtful)) return x.reshaped(shape);

  // These pages get the checks, warnings and results of a single matrix.
  const Array offsets = find_offsets(doubtful);
  std::vector<i64> again(offsets.count());
  offsets.download(again.data());
  for (const i64 page : again) {
    const std::array at{Subscript::colon(), Subscript::colon(), Subscript::range(page, 1, 1)};
    if (b) {
      assign(x, at, left_divide(index(matrices, at), index(right, at), Transposition::none, warn));
      continue;
    }
    const Inverse inverted = inverse(index(matrices, at));
    if (is_singular(inverted.reciprocal_condition, type)) warn(inverted.reciprocal_condition);
    assign(x, at, inverted.matrix);
  }
  return x.reshaped(shape);
}

}  // namespace gpumex::algebra
