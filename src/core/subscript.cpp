#include "core/subscript.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/reduce.hpp"

namespace gpumex {
namespace {

Array affine(const Array& offsets, i64 scale, i64 shift) {
  const Array scaled = scale == 1 ? offsets : apply(Op::times, offsets, integer(scale));
  return shift == 0 ? scaled : apply(Op::plus, scaled, integer(shift));
}

double greatest(const Array& x) {
  return read_scalar(*extremes(Reducer::Greatest, as_column(x), 0, false).values.node()).real_part();
}

Shape counts_of(std::span<const Subscript> subscripts) {
  std::vector<i64> counts(subscripts.size());
  std::transform(subscripts.begin(), subscripts.end(), counts.begin(), [](const Subscript& s) { return s.count(); });
  return Shape(counts);
}

}  // namespace

Subscript Subscript::range(i64 first, i64 step, i64 count) {
  const i64 end = count == 0 ? 0 : std::max(first, first + (count - 1) * step) + 1;
  return {.shape = {1, count}, .end = end, .first = first, .step = step};
}

Subscript Subscript::list(const Shape& shape, std::span<const i64> offsets) {
  const i64 count = shape.count();
  const i64 step = count > 1 ? offsets[1] - offsets[0] : 1;
  const auto uneven = [step](i64 a, i64 b) { return b - a != step; };
  Subscript subscript;
  if (step != 0 && std::adjacent_find(offsets.begin(), offsets.end(), uneven) == offsets.end()) {
    subscript = range(count > 0 ? offsets[0] : 0, step, count);
  } else {
    subscript.end = *std::max_element(offsets.begin(), offsets.end()) + 1;
    subscript.listed = Array::upload(Type::i64, {count, 1}, offsets.data());
    subscript.may_repeat = std::adjacent_find(offsets.begin(), offsets.end(), std::greater_equal()) != offsets.end();
  }
  subscript.shape = shape;
  return subscript;
}

Subscript Subscript::on_device(const Array& values) {
  Subscript subscript{.shape = values.shape()};
  if (values.type() == Type::logical) {
    const Array offsets = find_offsets(values);
    subscript.shape = found_shape(values.shape(), offsets.count());
    if (offsets.count() == 0) return subscript;
    subscript.end = read_scalar(*defer_view(offsets, {1, 1}, {}, offsets.count() - 1).node()).as<i64>() + 1;
    subscript.listed = offsets;
    return subscript;
  }
  if (values.count() == 0) return subscript;
  if (is_complex(values.type())) throw Unsupported("subscripts must be real");
  // One pass finds both the greatest subscript and whether any is invalid.
  constexpr double too_large = 0x1p53;  // from here on a double would round an int64
  const Array numbers = convert(values, Type::f64), one = constant(Type::f64, 1);
  const Array invalid = apply(Op::not_equal, apply(Op::maximum, apply(Op::fix, numbers), one), numbers);
  const double end = greatest(apply(Op::maximum, numbers, apply(Op::times, invalid, constant(Type::f64, too_large))));
  if (end >= too_large) throw Unsupported("subscripts must be positive integers");
  subscript.end = static_cast<i64>(end);
  subscript.listed = affine(convert(values, Type::i64), 1, -1).reshaped({values.count(), 1});
  subscript.may_repeat = true;
  return subscript;
}

std::vector<Subscript> within(std::span<const Subscript> subscripts, std::span<const i64> extents) {
  std::vector<Subscript> bounded(subscripts.begin(), subscripts.end());
  for (std::size_t d = 0; d < bounded.size(); ++d) {
    if (bounded[d].is_colon) bounded[d] = Subscript::range(0, 1, extents[d]);
  }
  return bounded;
}

Array Subscript::offsets() const { return listed ? *listed : affine(defer_positions({count(), 1}), step, first); }

Array find_places(const Array& x, Numbering numbering) {
  x.require_exists();
  const Type type = numbering == Numbering::offsets ? Type::i64 : Type::f64;
  if (x.count() == 0) return Array::uninitialized(type, {0, 1});
  const Array mask = x.type() == Type::logical ? x : defer(Op::cast, x, Type::logical);
  Buffer places = device().find(stored(*mask.node()), numbering, [type](i64 count) { return allocate(type, count); });
  const auto count = static_cast<i64>(places.bytes() / size_of(type));
  auto node = std::make_shared<Node>(type, count);
  node->store(std::move(places));
  return {std::move(node), {count, 1}};
}

Shape found_shape(const Shape& searched, i64 count) {
  if (searched.count() == 1) return {count, count};
  const bool no_columns = folded_extents(searched, 2)[1] == 0;
  if (searched[0] == 0 && no_columns) return {0, 0};
  return searched.rank() == 2 && searched[0] == 1 ? Shape(1, count) : Shape(count, 1);
}

std::vector<i64> folded_extents(const Shape& shape, int rank) {
  std::vector<i64> extents(rank, 1);
  for (int d = 0; d < shape.rank(); ++d) extents[std::min(d, rank - 1)] *= shape[d];
  return extents;
}

Selection::Selection(std::span<const Subscript> subscripts, std::span<const i64> extents)
    : shape(counts_of(subscripts)) {
  if (shape.count() == 0) return;
  const bool listed =
      std::any_of(subscripts.begin(), subscripts.end(), [](const Subscript& s) { return s.listed.has_value(); });
  i64 stride = 1;
  for (int d = 0; d < static_cast<int>(subscripts.size()); stride *= extents[d++]) {
    const Subscript& subscript = subscripts[d];
    if (!listed || (!subscript.listed && subscript.count() == 1)) {
      view.push_back({subscript.count(), subscript.step * stride});
      first += subscript.first * stride;
    } else {
      const Array part = along(affine(subscript.offsets(), stride, 0), d);
      offsets = offsets ? apply(Op::plus, *offsets, part) : part;
    }
  }
  if (offsets) offsets = affine(*offsets, 1, std::exchange(first, 0));
}

Array along(const Array& vector, int dimension) {
  std::vector<i64> extents(dimension + 1, 1);
  extents.back() = vector.count();
  return vector.reshaped(Shape(extents));
}

}  // namespace gpumex
