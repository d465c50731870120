// The argument lists of sorting, and of the statistics that rest on it.
#include <octave/Cell.h>

#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/order/sort.hpp"
#include "core/order/statistics.hpp"
#include "octave/order/parts.hpp"

namespace gpumex::binding {
namespace {

octave_value_list sort_lines(Args args, int nargout) {
  TrailingWords words(args, 1);
  const bool descending = !words.take("ascend") && words.take("descend");
  require(words.empty() && words.others() <= 2 && nargout <= 2);
  const Array x = operand(args, 0);
  const int dimension = dimension_or_first(x, args, 1, words.others());
  const Sorted sorted = sort(x, dimension, descending ? Direction::descending : Direction::ascending,
                             nargout == 2 ? std::optional(Numbering::subscripts) : std::nullopt);
  return sorted.positions ? ovl(wrap(sorted.values), wrap(*sorted.positions)) : ovl(wrap(sorted.values));
}

octave_value_list sort_rows(Args args, int nargout) {
  require(args.length() <= 2 && nargout <= 2 && args(0).ndims() == 2);
  const Array x = operand(args, 0);
  Array keys = x;
  std::vector<Direction> directions;
  if (args.length() == 2) {
    require(args(1).dims().isvector());
    std::vector<i64> columns = whole_numbers(args(1));
    for (i64& column : columns) {
      require(column != 0 && std::abs(column) <= x.shape()[1]);
      directions.push_back(column > 0 ? Direction::ascending : Direction::descending);
      column = std::abs(column) - 1;
    }
    keys = index(x, std::array{Subscript::colon(), Subscript::list({1, std::ssize(columns)}, columns)});
  }
  const Array order = row_order(keys, directions);
  const octave_value sorted = wrap(rows_at(x, order));
  return nargout == 2 ? ovl(sorted, wrap(as_subscripts(order))) : ovl(sorted);
}

// The answer is for the host to branch on, so it stays there.
octave_value_list is_sorted(Args args, int nargout) {
  TrailingWords words(args, 1);
  const bool by_rows = words.take("rows"), either = words.take("either");
  const bool descending = !either && !words.take("ascend") && words.take("descend");
  require(words.empty() && words.others() == 1 && nargout <= 1);
  const Array x = operand(args, 0);
  if (x.count() == 0) return ovl(true);
  require(by_rows ? x.shape().rank() == 2 && args(1).string_value() == "rows" : x.shape().is_vector());
  const Array rows = by_rows ? x : as_column(x);
  if (either) return ovl(rows_are_sorted_either_way(rows));
  return ovl(rows_are_sorted(rows, descending ? Direction::descending : Direction::ascending));
}

octave_value_list nth_element(Args args, int nargout) {
  require(args.length() >= 2 && args.length() <= 3 && nargout <= 1);
  const Array x = operand(args, 0);
  const int dimension = dimension_or_first(x, args, 2, args.length());
  require(args(1).numel() <= x.shape()[dimension]);
  const std::vector<i64> ranks = whole_numbers(args(1));
  if (ranks.empty()) return ovl(wrap(Array::uninitialized(x.type(), with_extent(x.shape(), dimension, 0))));
  for (const i64 rank : ranks) require(rank >= 1 && rank <= x.shape()[dimension]);
  const i64 step = ranks.back() < ranks.front() ? -1 : 1;
  for (std::size_t i = 1; i < ranks.size(); ++i) require(ranks[i] - ranks[i - 1] == step);
  const Array found = ranked_range(as_columns(x, dimension), ranks[0] - 1, static_cast<i64>(ranks.size()), step);
  return ovl(wrap(from_columns(found, x.shape(), dimension)));
}

octave_value_list middle(Args args, int nargout) {
  octave_value_list rest = args;
  const bool omit_nan = take_nan_option(rest).value_or(false);
  const bool in_double = take_option(rest, "double");
  const bool floating = !in_double && take_option(rest, "default");
  const bool numeric = !in_double && !floating && take_option(rest, "native");
  require(rest.length() <= 2 && nargout <= 1);
  const bool widens = in_double || (floating && !args(0).isfloat()) || (numeric && args(0).islogical());
  return over_dimensions(1, [=](Args along_one, int) {
    const Array x = operand(along_one, 0);
    const int dimension = dimension_or_first(x, along_one, 1, along_one.length());
    const Array columns = as_columns(widens ? convert(x, float_type(false, is_complex(x.type()))) : x, dimension);
    return ovl(wrap(from_columns(median(columns, omit_nan), x.shape(), dimension)));
  })(rest, nargout);
}

octave_value_list most_frequent(Args args, int nargout) {
  require(args.length() <= 2 && nargout <= 3);
  const Array x = operand(args, 0);
  const int dimension = dimension_or_first(x, args, 1, args.length());
  const Modes modes(as_columns(x, dimension));
  const Array values = from_columns(modes.values(), x.shape(), dimension);
  octave_value_list results = ovl(wrap(values));
  if (nargout > 1) results(1) = wrap(from_columns(modes.frequencies(), x.shape(), dimension));
  if (nargout > 2) {
    Cell ties(to_dims(values.shape()));
    octave_idx_type next = 0;
    for (const Array& each : modes.ties()) ties(next++) = wrap(each);
    results(2) = ties;
  }
  return results;
}

octave_value_list quantile(Args args, int nargout) {
  constexpr int default_method = 5, methods = 9;
  require(args.length() <= 4 && nargout <= 1);
  const Array x = operand(args, 0);
  static constexpr std::array quartiles{0.0, 0.25, 0.5, 0.75, 1.0};
  const bool given = args.length() > 1 && !args(1).isempty();
  const Array p = given ? operand(args, 1) : Array::upload(Type::f64, {1, quartiles.size()}, quartiles.data());
  const int dimension = dimension_or_first(x, args, 2, args.length());
  const int method = dimension_at(args, 3, args.length()).value_or(default_method - 1) + 1;
  require(p.shape().is_vector() && is_float(p.type()) && !is_complex(p.type()) && method <= methods);
  const Array found = from_columns(quantiles(as_columns(x, dimension), p, method), x.shape(), dimension);
  return ovl(wrap(found.shape().is_vector() && p.count() > 1 ? found.reshaped(p.shape()) : found));
}

}  // namespace

void install_sorting(Methods& methods) {
  methods.on_device("sort", sort_lines);
  methods.on_device("sortrows", sort_rows);
  methods.on_device("issorted", is_sorted);
  methods.on_device("nth_element", unless_empty("nth_element", 0, nth_element));
  methods.on_device("median", unless_empty("median", 0, middle));
  methods.on_device("mode", unless_empty("mode", 0, most_frequent));
  methods.on_device("quantile", unless_empty("quantile", 0, quantile));
}

}  // namespace gpumex::binding
