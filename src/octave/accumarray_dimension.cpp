// accumdim, as accumarray with a subscript for every element.
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/rearrange.hpp"
#include "octave/accumarray_groups.hpp"

namespace gpumex::binding {
namespace {

// Where in the result each element of the values goes, from 0.
Array destinations(const Subscript& slices, const Shape& values, int dimension, i64 extent) {
  const Lines lines = lines_along(values, dimension);
  const std::array subscripts{Subscript::range(0, 1, lines.inner), slices, Subscript::range(0, 1, lines.outer)};
  return as_column(*Selection(subscripts, std::array{lines.inner, extent, lines.outer}).offsets);
}

std::vector<Subscript> along_only(const Subscript& subscript, const Shape& shape, int dimension) {
  std::vector<Subscript> subscripts(std::max(shape.rank(), dimension + 1), Subscript::colon());
  subscripts[dimension] = subscript;
  return subscripts;
}

Array by_function(const octave_value& function, const Subscript& slices, const Array& values, int dimension,
                  const Shape& shape, const octave_value& fill) {
  const Runs runs(slices.offsets());
  const Subscript order = trusted_subscript(runs.arranged(defer_positions({slices.count(), 1})), slices.count());
  const Array arranged = index(values, along_only(order, shape, dimension));
  std::vector<Array> parts;
  for (const Subscript& range : ranges_of(runs, slices.count())) {
    parts.push_back(
        result_of(function, ovl(wrap(index(arranged, along_only(range, shape, dimension))), dimension + 1)));
    require(parts.back().shape() == with_extent(shape, dimension, 1));
  }
  const Array joined = concatenate(parts, dimension, with_extent(shape, dimension, runs.count()));
  Array result = background(shape, fill, joined.type());
  assign(result, along_only(trusted_subscript(runs.keys(), slices.end), shape, dimension), joined);
  return result;
}

}  // namespace

octave_value_list accumulate_slices(Args args, int) {
  require(args.length() >= 2 && args.length() <= 6);
  const Array given = subscripts_from(args(0)), values = operand(args, 1);
  require(given.shape().is_vector());
  const Subscript slices = Subscript::on_device(given);
  int usual = 0;
  while (usual < values.shape().rank() && values.shape()[usual] <= 1) ++usual;
  const int dimension = dimension_at(args, 2, args.length()).value_or(usual % values.shape().rank());
  const std::vector<i64> asked = args.length() > 3 ? whole_numbers(args(3)) : std::vector<i64>();
  require(asked.size() <= 1 && dimension < max_rank && slices.count() == values.shape()[dimension]);
  const i64 extent = asked.empty() || asked[0] == 0 ? slices.end : asked[0];
  const Fold fold = fold_at(args, 4);
  const octave_value fill = fill_at(args, 5);
  require(extent >= std::max<i64>(slices.end, 1) &&
          (fold == Fold::sum ? dimension < values.shape().rank() : slices.count() > 0));
  const Shape shape = with_extent(values.shape(), dimension, extent);

  if (fold == Fold::other || fold == Fold::count)
    return ovl(wrap(by_function(args(4), slices, values, dimension, shape, fill)));
  const Array offsets = values.count() > 0 ? destinations(slices, values.shape(), dimension, extent)
                                           : Array::uninitialized(Type::i64, {0, 1});
  if (fold == Fold::sum) {
    const Array subscripts = apply(Op::plus, offsets, integer(1));
    Array result = sums_by_subscript(subscripts, as_column(values), shape.count()).reshaped(shape);
    if (fill.complex_value() != 0.0) fill_unnamed(result, subscripts, fill);
    return ovl(wrap(result));
  }
  if (values.count() == 0) {
    const bool keeps_type = is_float(values.type()) || fold == Fold::least || fold == Fold::greatest;
    return ovl(wrap(background(shape, fill, keeps_type ? values.type() : Type::f64)));
  }
  const Folded groups = folded(fold, offsets, shape.count(), as_column(values));
  Array result = background(shape, fill, groups.values.type());
  assign(result, std::array{trusted_subscript(groups.offsets, shape.count())}, groups.values);
  return ovl(wrap(result));
}

}  // namespace gpumex::binding
