// The argument lists of sets, searches, histograms and repetition.
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"
#include "core/order/lines.hpp"
#include "core/order/search.hpp"
#include "core/order/sets.hpp"
#include "core/order/sort.hpp"
#include "octave/order/parts.hpp"

namespace gpumex::binding {
namespace {

octave_value_list unique(Args args, int nargout) {
  TrailingWords words(args, 1);
  const bool by_rows = words.take("rows"), stable = words.take("stable"), ordered = stable || words.take("sorted");
  const bool legacy = !ordered && words.take("legacy");
  const bool last = !ordered && !words.take("first") && words.take("last");
  require(words.empty() && words.others() == 1 && nargout <= 3 && (!by_rows || args(0).ndims() == 2));
  const Array x = operand(args, 0);
  Representative representative = last || legacy ? Representative::last_sorted : Representative::first_sorted;
  if (stable) representative = Representative::first_as_given;
  const Distinct distinct = distinct_rows(by_rows ? x : as_column(x), representative, std::max(nargout, 1));

  const bool is_row = !by_rows && x.shape() == Shape(1, x.count());
  const auto laid = [](const Array& column, bool as_row) { return wrap(as_row ? along(column, 1) : column); };
  octave_value_list results = ovl(laid(distinct.rows, is_row));
  if (nargout > 1) results(1) = laid(as_subscripts(*distinct.sources), is_row && legacy);
  if (nargout > 2) results(2) = laid(as_subscripts(*distinct.groups), is_row && legacy);
  return results;
}

octave_value_list is_member(Args args, int nargout) {
  TrailingWords words(args, 2);
  const bool by_rows = words.take("rows"), locate = nargout == 2;
  if (!by_rows) words.take("legacy");
  require(words.empty() && words.others() == 2 && nargout <= 2);
  const auto as_numbers = [&](int position) {
    const Array x = to_array(args(position));
    return x.type() == Type::logical ? convert(x, Type::u8) : x;
  };
  const Array x = as_numbers(0), set = as_numbers(1);
  require(!by_rows || (x.shape().rank() == 2 && set.shape().rank() == 2));
  require(!by_rows || x.shape()[1] == set.shape()[1] || x.count() == 0 || set.count() == 0);
  const Array found = (by_rows ? find_member_rows : find_members)(x, set, locate);
  return locate ? ovl(wrap(apply(Op::greater, found, number(0))), wrap(found)) : ovl(wrap(found));
}

octave_value_list lookup(Args args, int nargout) {
  require(args.length() >= 2 && args.length() <= 3 && nargout <= 1 && args(0).isnumeric() && args(1).isnumeric());
  require(args.length() == 2 || (args(2).is_string() && args(2).rows() <= 1));
  const std::string letters = args.length() == 3 ? args(2).string_value() : "";
  const auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
  const auto has_only = [&](const char* allowed) { return letters.find_first_not_of(allowed) == std::string::npos; };
  require(has_only("lr") || has_only("m") || has_only("b"));
  const auto magnitudes = [&](int position) {
    const Array x = narrow(operand(args, position));
    return is_complex(x.type()) ? apply(Op::abs, x) : x;
  };
  const Array table = magnitudes(0), values = magnitudes(1);
  if (table.shape().rank() > 2 || (table.shape()[0] > 1 && table.shape()[1] > 1))
    warning("lookup: table is not a vector");
  if (has('m') || has('b')) return ovl(wrap(search(table, values, has('m') ? Answer::last_match : Answer::has_match)));
  Array found = search(table, values, Answer::count_as_double);
  if (has('r')) found = apply(Op::minimum, found, number(static_cast<double>(table.count() - 1)));
  if (has('l')) found = apply(Op::maximum, found, number(1));
  return ovl(wrap(found));
}

octave_value_list count_in_bins(Args args, int nargout) {
  require(args.length() >= 2 && args.length() <= 3 && nargout <= 2);
  const Array x = narrow(operand(args, 0));
  Array edges = as_column(narrow(operand(args, 1)));
  const int dimension = dimension_or_first(x, args, 2, args.length());
  require(!is_complex(x.type()) && !is_complex(edges.type()) && dimension < x.shape().rank());
  if (is_gpu_array(args(1)) ? !rows_are_sorted(edges, Direction::ascending) : args(1).issorted(ASCENDING) == UNSORTED) {
    warning("histc: edge values not sorted on input");
    edges = sort(edges, 0).values;
  }
  const octave_value counts = wrap(histogram(x, edges, dimension));
  return nargout == 2 ? ovl(counts, wrap(bins_of(x, edges))) : ovl(counts);
}

octave_value_list repeat_elements(Args args, int nargout) {
  const int given = static_cast<int>(args.length()) - 1;
  require(given >= 1 && given < max_rank && nargout <= 1);
  Array x = operand(args, 0);
  require(given > 1 || x.shape().is_vector());
  // As in indexing, the dimensions that have no counts become one.
  if (given > 1) x = x.reshaped(Shape(folded_extents(x.shape(), given + 1)));
  const int first = given == 1 && x.shape()[0] == 1 ? 1 : 0;
  for (int i = 0; i < given; ++i) {
    const Array counts = operand(args, i + 1);
    require(counts.shape().is_vector() && (counts.count() == 1 || counts.count() == x.shape()[first + i]));
    x = repeat_slices(x, counts, first + i);
  }
  return ovl(wrap(x));
}

octave_value_list repeat_picked(Args args, int nargout) {
  require(args.length() == 2 && nargout <= 1 && args(1).ndims() == 2 && args(1).rows() == 2);
  const Array pairs = convert(operand(args, 1), Type::f64);
  const Array picked = index(as_column(operand(args, 0)), std::array{Subscript::on_device(row_range(pairs, 0, 1))});
  return ovl(wrap(repeat_slices(along(picked, 1), row_range(pairs, 1, 1), 1)));
}

}  // namespace

void install_searching(Methods& methods) {
  methods.on_device("unique", unless_empty("unique", 0, unique));
  methods.on_device("ismember", is_member);
  methods.on_device("lookup", lookup);
  methods.on_device("histc", unless_empty("histc", 0, unless_empty("histc", 1, count_in_bins)));
  methods.on_device("repelem", repeat_elements);
  methods.on_device("repelems", repeat_picked);
}

}  // namespace gpumex::binding
