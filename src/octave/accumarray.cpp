// The argument list of accumarray, and the host's rules for the places that no subscript names.
#include <octave/Cell.h>
#include <octave/ov-fcn-handle.h>
#include <octave/parse.h>

#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/rearrange.hpp"
#include "core/sparse/assemble.hpp"
#include "octave/accumarray_groups.hpp"
#include "octave/install.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

// A column for each dimension.
std::vector<Array> subscript_columns(const octave_value& given) {
  std::vector<Array> columns;
  if (given.iscell()) {
    const Cell cell = given.cell_value();
    require(cell.numel() > 1);
    for (octave_idx_type d = 0; d < cell.numel(); ++d) {
      columns.push_back(as_column(subscripts_from(cell(d))));
      require(columns.back().count() == columns.front().count());
    }
    return columns;
  }
  const Array matrix = subscripts_from(given);
  if (matrix.shape() == Shape(matrix.count(), 1) || matrix.shape() == Shape(0, 0)) return {as_column(matrix)};
  require(matrix.shape().rank() == 2 && matrix.shape()[1] > 0 && matrix.shape()[1] <= max_rank);
  for (i64 d = 0; d < matrix.shape()[1]; ++d)
    columns.push_back(index(matrix, std::array{Subscript::colon(), Subscript::range(d, 1, 1)}));
  return columns;
}

Array values_for(const octave_value& given, i64 subscripts) {
  require(!given.is_string());
  const Array values = to_array(given);
  require(values.count() == 1 ||
          (values.count() == subscripts &&
           (subscripts == 0 || values.shape()[values.shape().first_non_singleton()] == subscripts)));
  return as_column(values);
}

// Linear subscripts from 1. Those of a single column have not been checked yet.
struct Places {
  Array subscripts;
  Shape shape;
};

Places places_of(const Array& column, const std::vector<i64>& size) {
  if (!size.empty()) return {column, Shape(size)};
  if (column.count() == 0) return {column, {0, 1}};
  const double greatest = read_scalar(*extremes(Reducer::Greatest, column, 0, false).values.node()).real_part();
  require(greatest >= 1 && greatest < 0x1p62);
  return {column, {static_cast<i64>(greatest), 1}};
}

Places places_of(const std::vector<Array>& columns, std::vector<i64> size) {
  require(size.size() != 1 && std::ranges::all_of(size, [](i64 extent) { return extent >= 0; }));
  if (columns.size() == 1) return places_of(columns[0], size);
  require(size.empty() ? columns[0].count() > 0 : size.size() == columns.size());
  Array subscripts = integer(1);
  i64 stride = 1;
  for (std::size_t d = 0; d < columns.size(); ++d) {
    const Subscript checked = Subscript::on_device(columns[d]);
    if (d == size.size()) size.push_back(checked.end);
    require(checked.end <= size[d]);
    subscripts = apply(Op::plus, subscripts, apply(Op::times, checked.offsets(), integer(stride)));
    require(!__builtin_mul_overflow(stride, size[d], &stride));
  }
  return {subscripts, Shape(size)};
}

// `unnamed` goes where no subscript points. For real floating-point values it is NaN unless none of them is.
Array extremes_by_subscript(Reducer reducer, const Array& subscripts, const Array& given, i64 bins, double unnamed) {
  const Array values = given.type() == Type::logical ? convert(given, Type::f64) : narrow(given);
  const Type type = values.type();
  if (!is_complex(type) && type != Type::i64 && type != Type::u64) {
    const Array found = extremes_in_bins(reducer, subscripts, values, bins);
    return convert(where(apply(Op::is_nan, found), constant(Type::f64, unnamed), found), type);
  }
  const Subscript checked = Subscript::on_device(subscripts);
  require(checked.end <= bins);
  Array result = filled(type, {bins, 1}, unnamed);
  if (checked.count() == 0) return result;
  const Folded groups =
      folded(reducer == Reducer::Least ? Fold::least : Fold::greatest, checked.offsets(), bins, values);
  assign(result, std::array{trusted_subscript(groups.offsets, bins)}, groups.values);
  return result;
}

// What the host starts from: a value that loses to all those given.
double neutral_value(Reducer reducer, const Array& values, const Complex<f64>& fill) {
  const bool least = reducer == Reducer::Least;
  if (values.type() == Type::logical) return least ? 1 : 0;
  if (is_integer(values.type())) return least ? unbounded : -unbounded;
  if (fill.re != 0 || fill.im != 0) return NAN;
  const Array wins = apply(least ? Op::less_equal : Op::greater_equal, values, constant(Type::f64, 0));
  return any_element(apply(Op::logical_not, wins)) ? NAN : 0;
}

Array by_extreme(Reducer reducer, const Places& places, const Array& values, const octave_value& fill) {
  const auto number = fill.complex_value();
  const double neutral = neutral_value(reducer, values, {number.real(), number.imag()});
  Array result =
      extremes_by_subscript(reducer, places.subscripts, values, places.shape.count(), neutral).reshaped(places.shape);
  // Where either is NaN the host does not fill.
  if (!std::isnan(neutral) && !std::isnan(std::abs(number)) && number != neutral)
    fill_unnamed(result, places.subscripts, fill);
  return result;
}

Array by_sum(const Places& places, const Array& values, const octave_value& fill) {
  Array result = sums_by_subscript(places.subscripts, values, places.shape.count()).reshaped(places.shape);
  if (fill.complex_value() != 0.0) fill_unnamed(result, places.subscripts, fill);
  return result;
}

bool collects_cells(const octave_value& function) {
  std::string text = octave::feval("func2str", ovl(function), 1)(0).string_value();
  std::erase(text, ' ');
  return text == "@(x){x}";
}

std::vector<Array> groups_of(const Runs& runs, const Array& values, i64 keys) {
  const Array arranged = runs.arranged(values);
  stored(*arranged.node());
  std::vector<Array> groups;
  for (const Subscript& range : ranges_of(runs, keys))
    groups.push_back(row_range(arranged, range.first, range.count()));
  return groups;
}

Cell collected(const Subscript& checked, const Shape& shape, const Array& values) {
  require(checked.end <= shape.count());
  Cell cells(to_dims(shape));
  if (checked.count() == 0) return cells;
  const Runs runs(checked.offsets());
  std::vector<i64> offsets(runs.count());
  runs.keys().download(offsets.data());
  const std::vector<Array> groups = groups_of(runs, values, checked.count());
  for (std::size_t i = 0; i < groups.size(); ++i) cells(offsets[i]) = wrap(groups[i]);
  return cells;
}

// A function with no kernel gets each group as a gpuArray.
Folded fold_groups(Fold fold, Args args, const Subscript& checked, const Array& values) {
  if (fold != Fold::other) return folded(fold, checked.offsets(), checked.end, values);
  const Runs runs(checked.offsets());
  std::vector<Array> results = groups_of(runs, values, checked.count());
  for (Array& group : results) {
    group = result_of(args(3), ovl(wrap(group)));
    require(group.count() == 1 && real_type(group.type()) == real_type(results[0].type()));
  }
  return {runs.keys(), concatenate(results, 0, {runs.count(), 1})};
}

octave_value by_groups(Fold fold, Args args, const Places& places, const Array& values, const octave_value& fill) {
  const Subscript checked = Subscript::on_device(places.subscripts);
  if (fold == Fold::other && collects_cells(args(3))) return collected(checked, places.shape, values);
  if (checked.count() == 0) return wrap(background(places.shape, fill, Type::f64));
  const Folded groups = fold_groups(fold, args, checked, values);
  Array result = background(places.shape, fill, groups.values.type());
  assign(result, std::array{trusted_subscript(groups.offsets, checked.end)}, groups.values);
  return wrap(result);
}

SparseMatrix as_sparse(Fold fold, Args args, std::vector<Array> columns, const Array& values,
                       const std::vector<i64>& size) {
  require(columns.size() <= 2 && (size.empty() || (size.size() == 2 && size[0] >= 0 && size[1] >= 0)));
  const Shape list = columns[0].shape();
  if (columns.size() == 1) columns.push_back(defer_view(integer(1), list));
  // For a row, the host takes the first subscript to be the column.
  if (!size.empty() && size[0] == 1) std::swap(columns[0], columns[1]);
  const Subscript i = Subscript::on_device(columns[0]), j = Subscript::on_device(columns[1]);
  const Shape shape = size.empty() ? Shape(i.end, j.end) : Shape(size);
  require(i.end <= shape[0] && j.end <= shape[1]);
  if (fold == Fold::sum)
    return assemble(shape[0], shape[1], i.offsets(), j.offsets(),
                    values.count() == 1 ? defer_view(values, list) : values);
  require(list.count() > 0 && values.count() == list.count());
  const Array height = integer(shape[0]);
  const Array offsets = apply(Op::plus, i.offsets(), apply(Op::times, j.offsets(), height));
  const Folded groups = fold_groups(fold, args, trusted_subscript(offsets, shape.count()), values);
  require(!is_integer(groups.values.type()));
  return kept(from_offsets(shape, groups.offsets, groups.values), defer(Op::cast, groups.values, Type::logical));
}

octave_value_list accumulate_values(Args args, int) {
  require(args.length() >= 2 && args.length() <= 6);
  const std::vector<Array> columns = subscript_columns(args(0));
  const Array values = values_for(args(1), columns[0].count());
  const std::vector<i64> size = args.length() > 2 && !args(2).isempty() ? whole_numbers(args(2)) : std::vector<i64>();
  const Fold fold = fold_at(args, 3);
  const octave_value fill = fill_at(args, 4);
  if (args.length() == 6 && !args(5).isempty() && gathered(args(5)).is_true()) {
    require(fill.complex_value() == 0.0);
    return ovl(
        wrap(as_sparse(fold, args, columns, convert(values, float_type(false, is_complex(values.type()))), size)));
  }
  const Places places = places_of(columns, size);
  if (fold == Fold::sum) return ovl(wrap(by_sum(places, values, fill)));
  if (fold != Fold::least && fold != Fold::greatest) return ovl(by_groups(fold, args, places, values, fill));
  return ovl(wrap(by_extreme(fold == Fold::least ? Reducer::Least : Reducer::Greatest, places, values, fill)));
}

// Octave's own accumarray ends in these. It runs when the only gpuArrays are inside a cell array, which no method sees.
Function internal_step(Reducer reducer) {
  return [reducer](Args args, int) {
    const int before_size = reducer == Reducer::Sum ? 2 : 3;
    require(args.length() == before_size || args.length() == before_size + 1);
    const Array column = as_column(subscripts_from(args(0))), values = values_for(args(1), column.count());
    const i64 bins = args.length() > before_size ? *dimension_at(args, before_size, args.length()) + 1
                                                 : places_of(column, {}).shape.count();
    if (reducer == Reducer::Sum) return ovl(wrap(sums_by_subscript(column, values, bins)));
    return ovl(wrap(extremes_by_subscript(reducer, column, values, bins, gathered(args(2)).double_value())));
  };
}

}  // namespace

void install_accumarray(Methods& methods) {
  methods.on_device("accumarray", accumulate_values);
  methods.on_device("accumdim", accumulate_slices);
  methods.on_device("__accumarray_sum__", internal_step(Reducer::Sum));
  methods.on_device("__accumarray_min__", internal_step(Reducer::Least));
  methods.on_device("__accumarray_max__", internal_step(Reducer::Greatest));
}

}  // namespace gpumex::binding
