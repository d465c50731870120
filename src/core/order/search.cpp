#include "core/order/search.hpp"

#include "base/error.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/order/scan.hpp"

namespace gpumex {
namespace {

Type compared_type(Type a, Type b) { return a == b ? a : float_type(is_single(a) || is_single(b), false); }

Array last_of(const Array& x) { return defer_view(x, {1, 1}, {}, x.count() - 1); }

}  // namespace

Array search(const Array& table, const Array& values, Answer answer) {
  const Type type = compared_type(table.type(), values.type());
  const Array entries = convert(table, type), sought = as_column(convert(values, type));
  if (table.count() == 0 || values.count() == 0) return filled(answer_type(answer), values.shape(), 0);
  Array result = Array::uninitialized(answer_type(answer), values.shape());
  device().order().search(stored(*entries.node()), stored_columns(sought), answer, result.node()->buffer);
  return result;
}

Array histogram(const Array& x, const Array& edges, int dimension) {
  const Type type = compared_type(edges.type(), x.type());
  const Array entries = convert(edges, type), columns = as_columns(convert(x, type), dimension);
  const Array counts = Array::uninitialized(Type::f64, {edges.count(), columns.shape()[1]});
  device().order().histogram(stored(*entries.node()), stored_columns(columns), counts.node()->buffer);
  return from_columns(counts, x.shape(), dimension);
}

Array bins_of(const Array& x, const Array& edges) {
  const Type type = compared_type(edges.type(), x.type());
  const Array inside = apply(Op::less_equal, convert(x, type), convert(last_of(edges), type));
  return apply(Op::times, search(edges, x, Answer::count_as_double), inside);
}

Array repeat_slices(const Array& x, const Array& counts, int dimension) {
  const Array numbers = convert(counts, Type::f64);
  const Array whole = apply(Op::maximum, apply(Op::fix, numbers), constant(Type::f64, 0));
  if (any_element(apply(Op::not_equal, whole, numbers))) throw Unsupported("counts must be whole and not negative");
  const auto [inner, length, outer] = lines_along(x.shape(), dimension);
  if (counts.count() == 1) {
    const i64 count = read_scalar(*convert(counts, Type::i64).node()).as<i64>();
    const Shape shape = with_extent(x.shape(), dimension, Shape(length, count).count());  // which checks the product
    return defer_view(x, shape, {{inner, 1}, {count, 0}, {length * outer, inner}});
  }
  const Array ends = scan(Scanner::SaturatingSum, as_column(counts), Type::i64, 0);
  const i64 total = length == 0 ? 0 : read_scalar(*last_of(ends).node()).as<i64>();
  std::vector<Subscript> subscripts(std::max(x.shape().rank(), dimension + 1), Subscript::colon());
  subscripts[dimension] = trusted_subscript(search(ends, defer_positions({total, 1})), length);
  return index(x, subscripts);
}

}  // namespace gpumex
