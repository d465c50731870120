#include "core/index.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "core/create.hpp"
#include "core/expression.hpp"
#include "core/notation.hpp"

namespace gpumex {
namespace {

// The only dimension whose extent is not 1, if there is exactly one.
std::optional<int> vector_dimension(const Shape& shape) {
  const std::vector<i64> extents = shape.extents();
  if (std::count(extents.begin(), extents.end(), 1) != shape.rank() - 1) return std::nullopt;
  return shape.first_non_singleton();
}

// A vector indexed by a vector keeps its own direction. Otherwise the result has the subscript's shape.
Array shaped_by_one_subscript(const Array& picked, const Shape& source, const Shape& subscript) {
  const auto direction = vector_dimension(source);
  return direction && vector_dimension(subscript) ? along(picked, *direction) : picked.reshaped(subscript);
}

Array pick(const Array& x, Subscripts subscripts, std::span<const i64> extents) {
  const std::vector<Subscript> bounded = within(subscripts, extents);
  for (std::size_t d = 0; d < bounded.size(); ++d) {
    if (bounded[d].end > extents[d]) throw Unsupported("index out of bound");
  }
  const Selection selection(bounded, extents);
  if (selection.offsets) return defer_lookup(x, selection.offsets->reshaped(selection.shape));
  return defer_view(x, selection.shape, selection.view, selection.first);
}

Subscript complement(const Subscript& subscript, i64 extent) {
  if (subscript.end > extent) throw Unsupported("index out of bound");
  if (!subscript.listed && (subscript.step == 1 || subscript.count() == 1)) {
    if (subscript.first == 0) return Subscript::range(subscript.end, 1, extent - subscript.end);
    if (subscript.end == extent) return Subscript::range(0, 1, subscript.first);
  }
  Array kept = filled(Type::logical, {1, extent}, 1);
  assign(kept, {&subscript, 1}, constant(Type::logical, 0));
  return Subscript::on_device(kept);
}

}  // namespace

Array index(const Array& x, Subscripts subscripts) {
  x.require_exists();
  const int rank = static_cast<int>(subscripts.size());
  if (rank == 1 && subscripts[0].is_colon) return as_column(x);
  Array picked = pick(x, subscripts, folded_extents(x.shape(), rank));
  return rank > 1 ? picked : shaped_by_one_subscript(picked, x.shape(), subscripts[0].shape);
}

std::optional<Array> index_checked(const Array& x, const Array& subscripts) {
  x.require_exists();
  const Array given = convert(subscripts, Type::f64);
  const Array safe =
      apply(Op::minimum, apply(Op::maximum, apply(Op::fix, given), number(1)), number(static_cast<double>(x.count())));
  const Array invalid = safe != given, picked = defer_lookup(x, convert(safe - 1, Type::i64));
  if (computed_with_check(picked, invalid)) return std::nullopt;
  return shaped_by_one_subscript(picked, x.shape(), subscripts.shape());
}

Array erase(const Array& x, Subscripts subscripts) {
  x.require_exists();
  const auto is_colon = [](const Subscript& subscript) { return subscript.is_colon; };
  const int rank = static_cast<int>(subscripts.size());
  const int dimension =
      static_cast<int>(std::find_if_not(subscripts.begin(), subscripts.end(), is_colon) - subscripts.begin());
  if (dimension == rank) {
    std::vector<i64> extents = rank == 1 ? std::vector<i64>{0, 0} : x.shape().extents();
    extents[0] = 0;
    return Array::uninitialized(x.type(), Shape(extents));
  }
  const Subscript& removed = subscripts[dimension];
  if (std::count_if(subscripts.begin(), subscripts.end(), is_colon) != rank - 1 || dimension >= x.shape().rank()) {
    throw Unsupported("this form of deletion");
  }
  if (removed.count() == 0) return x;
  if (rank == 1 && !x.shape().is_vector()) throw Unsupported("deleting elements of a matrix");
  std::vector<Subscript> kept(rank == 1 ? 1 : x.shape().rank(), Subscript::colon());
  kept[dimension] = complement(removed, rank == 1 ? x.count() : x.shape()[dimension]);
  return index(x, kept);
}

}  // namespace gpumex
