#include "core/order/statistics.hpp"

#include <cmath>

#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/notation.hpp"
#include "core/order/lines.hpp"
#include "core/order/scan.hpp"
#include "core/order/sort.hpp"
#include "core/rearrange.hpp"

namespace gpumex {
namespace {

// Shorter columns are sorted in one pass over memory, and smaller arrays in fewer launches than a selection takes.
constexpr i64 min_selected_length = 4096, min_selected_count = 1 << 16;

bool selection_pays(const Array& matrix, i64 ranks) {
  return !is_complex(matrix.type()) && matrix.shape()[0] > min_selected_length &&
         matrix.count() >= min_selected_count && ranks <= max_selected_ranks;
}

// `offsets` has one column, or one for each of the matrix.
Array select(const Array& matrix, const Array& offsets) {
  require_sortable(matrix.shape()[0]);
  const Shape shape(offsets.shape()[0], matrix.shape()[1]);
  const Array ranks = offsets.shape() == shape ? offsets : tile(offsets, {1, shape[1]});
  Array result = Array::uninitialized(matrix.type(), shape);
  making_room([&] { device().order().select(stored_columns(matrix), stored(*ranks.node()), result.node()->buffer); });
  return result;
}

Array as_offsets(const Array& subscripts) { return convert(apply(Op::minus, subscripts, number(1)), Type::i64); }

// For each of several equally shaped arrays of offsets, the elements that an ascending sort would put there.
std::vector<Array> ranked(const Array& matrix, const std::vector<Array>& offsets) {
  std::vector<Array> found;
  found.reserve(offsets.size());
  const Shape& shape = offsets.front().shape();
  const i64 rows = shape[0] * static_cast<i64>(offsets.size());
  if (selection_pays(matrix, rows)) {
    const Array all = select(matrix, concatenate(offsets, 0, {rows, shape[1]}));
    for (i64 first = 0; first < rows; first += shape[0]) found.push_back(row_range(all, first, shape[0]));
  } else {
    const Array sorted = sort(matrix, 0).values;
    for (const Array& each : offsets) found.push_back(pick_in_columns(sorted, each));
  }
  return found;
}

// How many elements of each column are not NaN. At least 1, since then a column of NaN gives NaN.
Array count_numbers(const Array& matrix) {
  const Array present = apply(Op::logical_not, apply(Op::is_nan, matrix));
  return apply(Op::maximum, accumulate(Reducer::Sum, present, 0), number(1));
}

Array half(const Array& x) { return apply(Op::divide, x, number(2)); }

Array midpoint(const Array& low, const Array& high) {
  if (low.type() == Type::logical) return high;
  Array halved_sum = half(apply(Op::plus, low, high));
  if (is_float(low.type())) return halved_sum;
  // Between integers of one sign the difference fits, and between the others the sum does.
  const Array half_gap = half(apply(Op::minus, high, low)), zero = constant(low.type(), 0);
  return where(apply(Op::greater_equal, low, zero), apply(Op::plus, low, half_gap),
               where(apply(Op::less, high, zero), apply(Op::minus, high, half_gap), halved_sum));
}

Array interpolated_quantiles(const Array& matrix, const Array& p, const Array& count, int method) {
  struct Plotting {
    double added_to_count, added_to_place;
  };
  static constexpr std::array<Plotting, 6> rules{{{0, 0}, {0, 0.5}, {1, 0}, {-1, 1}, {1. / 3, 1. / 3}, {0.25, 0.375}}};
  const Plotting& rule = rules.at(method - 4);
  const Array one = number(1);
  const Array place = apply(Op::plus, apply(Op::times, p, apply(Op::plus, count, number(rule.added_to_count))),
                            number(rule.added_to_place));
  const Array whole = convert(apply(Op::floor, place), Type::f64);
  const Array below = apply(Op::maximum, apply(Op::minimum, whole, apply(Op::minus, count, one)), one);
  const Array weight = apply(Op::maximum, apply(Op::minimum, apply(Op::minus, place, below), one), number(0));
  const std::vector<Array> ends =
      ranked(matrix, {as_offsets(below), as_offsets(apply(Op::minimum, apply(Op::plus, below, one), count))});
  return apply(Op::plus, apply(Op::times, apply(Op::minus, one, weight), ends[0]), apply(Op::times, weight, ends[1]));
}

Array stepped_quantiles(const Array& matrix, const Array& p, const Array& count, int method) {
  const Array place = convert(apply(Op::times, p, count), Type::f64);
  const auto bounded = [&](const Array& x) { return apply(Op::minimum, apply(Op::maximum, x, number(1)), count); };
  const Array rounded = bounded(apply(method == 3 ? Op::roundb : Op::ceil, place));
  if (method != 2) return ranked(matrix, {as_offsets(rounded)})[0];
  const Array next = bounded(apply(Op::floor, apply(Op::plus, place, number(1))));
  const std::vector<Array> ends = ranked(matrix, {as_offsets(rounded), as_offsets(next)});
  return midpoint(ends[0], ends[1]);
}

// At each element of sorted columns, how many equal ones end there.
Array run_lengths(const Array& sorted) {
  const Array previous = predecessors(sorted);
  // As in Octave, floating values are equal if their difference is 0, which that of two infinities is not.
  const Array differs = is_float(sorted.type()) ? apply(Op::not_equal, apply(Op::minus, sorted, previous), number(0))
                                                : apply(Op::not_equal, sorted, previous);
  return apply(Op::plus, apply(Op::minus, row_offsets(sorted.shape()), run_starts(differs)), constant(Type::i32, 1));
}

}  // namespace

Array ranked_range(const Array& matrix, i64 first, i64 count, i64 step) {
  if (selection_pays(matrix, count)) return select(matrix, Subscript::range(first, step, count).offsets());
  return row_range(sort(matrix, 0).values, first, count, step);
}

Array median(const Array& matrix, bool omit_nan) {
  const i64 length = matrix.shape()[0];
  const bool floating = is_float(matrix.type());
  if (omit_nan && floating) {
    const Array centre = half(apply(Op::plus, count_numbers(matrix), number(1)));
    const Array below = apply(Op::floor, centre), above = apply(Op::ceil, centre);
    const std::vector<Array> found = ranked(matrix, {as_offsets(below), as_offsets(above)});
    return where(apply(Op::equal, below, above), found[0], midpoint(found[0], found[1]));
  }
  std::vector<Array> offsets{integer((length - 1) / 2)};
  if (length % 2 == 0) offsets.push_back(integer(length / 2));
  // The last element is NaN if any is.
  if (floating) offsets.push_back(integer(length - 1));
  const std::vector<Array> found = ranked(matrix, offsets);
  const Array middle = length % 2 == 0 ? midpoint(found[0], found[1]) : found[0];
  return floating ? where(apply(Op::is_nan, found.back()), constant(middle.type(), NAN), middle) : middle;
}

Array quantiles(const Array& matrix, const Array& probabilities, int method) {
  const Array x = as_float(matrix);
  const Array given = as_column(probabilities), count = count_numbers(x);
  const Array p = apply(Op::minimum, apply(Op::maximum, given, number(0)), number(1));
  if (x.shape()[0] == 1) method = 1;
  const Array inside = (method <= 3 ? stepped_quantiles : interpolated_quantiles)(x, p, count, method);
  const Array outside = apply(Op::times, apply(Op::minus, given, p), number(unbounded));
  return where(apply(Op::equal, given, p), convert(inside, x.type()), convert(outside, x.type()));
}

Modes::Modes(const Array& matrix)
    : sorted_(sort(matrix, 0).values), run_lengths_(run_lengths(sorted_)), longest_(sorted_), end_of_longest_(sorted_) {
  const Extremes longest = extremes(Reducer::Greatest, run_lengths_, 0, true);
  longest_ = longest.values;
  end_of_longest_ = *longest.positions;
}

Array Modes::frequencies() const { return convert(longest_, Type::f64); }

Array Modes::values() const {
  return pick_in_columns(sorted_, convert(apply(Op::minus, end_of_longest_, frequencies()), Type::i64));
}

std::vector<Array> Modes::ties() const {
  const Array ends = apply(Op::equal, run_lengths_, longest_);
  const Array all = defer_lookup(sorted_, find_offsets(ends));
  std::vector<double> counts(sorted_.shape()[1]);
  accumulate(Reducer::Sum, ends, 0).download(counts.data());
  std::vector<Array> ties;
  i64 first = 0;
  for (const double count : counts) {
    ties.push_back(row_range(all, first, static_cast<i64>(count)));
    first += ties.back().count();
  }
  return ties;
}

}  // namespace gpumex
