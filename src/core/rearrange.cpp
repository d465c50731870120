#include "core/rearrange.hpp"

#include "base/error.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/matrix.hpp"

namespace gpumex {
namespace {

Type joined_type(Type a, Type b) {
  if (!is_integer(a) && !is_integer(b)) {
    return a == b ? a : common_type(a, b);
  }
  if (is_complex(a) || is_complex(b)) throw Unsupported("integers cannot be joined with complex numbers");
  return is_integer(a) ? a : b;
}

// All of every dimension but one.
std::vector<Subscript> slab(int rank, int dimension, i64 first, i64 count) {
  std::vector<Subscript> subscripts(std::max(rank, dimension + 1), Subscript::colon());
  subscripts[dimension] = Subscript::range(first, 1, count);
  return subscripts;
}

}  // namespace

Array concatenate(std::span<const Array> parts, int dimension, const Shape& shape) {
  Type type = parts.front().type();
  for (const Array& part : parts) {
    part.require_exists();
    type = joined_type(type, part.type());
  }
  Array result = Array::uninitialized(type, shape);
  i64 first = 0;
  for (const Array& part : parts) {
    if (part.count() == 0) continue;
    assign(result, slab(shape.rank(), dimension, first, part.shape()[dimension]), convert(part, type));
    first += part.shape()[dimension];
  }
  return result;
}

Array permute(const Array& x, std::span<const int> order) {
  std::vector<i64> strides(order.size(), 1), extents;
  for (std::size_t d = 1; d < order.size(); ++d) strides[d] = strides[d - 1] * x.shape()[static_cast<int>(d) - 1];
  View view;
  for (const int d : order) {
    extents.push_back(x.shape()[d]);
    view.push_back({x.shape()[d], strides[d]});
  }
  const Shape shape(extents);
  view = simplified(view);
  // Two axes that have changed places are a transpose, whose kernel both reads and writes in order.
  if (view.size() == 2 && x.count() > 0) {
    return transposed(x.reshaped({view[1].extent, view[0].extent}), Transposition::transpose).reshaped(shape);
  }
  return defer_view(x, shape, view);
}

Array swap_leading(const Array& x, i64 rows, i64 columns) {
  if (rows == 1 || columns == 1 || x.count() == 0) return x;
  return permute(x.reshaped(Shape(std::array{rows, columns, x.count() / (rows * columns)})), std::array{1, 0, 2});
}

Array tile(const Array& x, const Shape& copies) {
  std::vector<i64> extents;
  View view;
  i64 stride = 1;
  for (int d = 0; d < std::max(x.shape().rank(), copies.rank()); stride *= x.shape()[d++]) {
    extents.push_back(Shape(x.shape()[d], copies[d]).count());  // which checks the product
    view.insert(view.end(), {{x.shape()[d], stride}, {copies[d], 0}});
  }
  return defer_view(x, Shape(extents), view);
}

Array differences(const Array& x, int dimension) {
  const i64 count = std::max<i64>(x.shape()[dimension] - 1, 0);
  const auto from = [&](i64 first) { return index(x, slab(x.shape().rank(), dimension, first, count)); };
  return apply(Op::minus, from(1), from(0));
}

}  // namespace gpumex
