#include "core/order/sets.hpp"

#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/order/lines.hpp"
#include "core/order/scan.hpp"
#include "core/order/search.hpp"
#include "core/order/sort.hpp"
#include "core/rearrange.hpp"

namespace gpumex {
namespace {

Array minus_one(const Array& offsets) { return apply(Op::minus, offsets, integer(1)); }

Sorted sorted_rows(const Array& matrix, bool with_offsets) {
  if (matrix.shape()[1] == 1)
    return sort(matrix, 0, Direction::ascending, with_offsets ? std::optional(Numbering::offsets) : std::nullopt);
  const Array order = row_order(matrix);
  return {rows_at(matrix, order), order};
}

// Before each sorted row and after the last, whether a run of equal rows starts or ends there.
Array boundaries(const Array& sorted) {
  const i64 rows = sorted.shape()[0];
  const Array gaps = defer_positions({rows + 1, 1});
  const Array above = apply(Op::maximum, minus_one(gaps), integer(0));
  const Array below = apply(Op::minimum, gaps, integer(rows - 1));
  const Array differs = apply(Op::not_equal, rows_at(sorted, above), rows_at(sorted, below));
  return apply(Op::logical_or, apply(Op::equal, above, below), sorted.shape()[1] == 1 ? differs : any(differs, 1));
}

Array parts_side_by_side(const Array& z) {
  const Array column = as_column(z);
  return concatenate(std::array{apply(Op::real, column), apply(Op::imag, column)}, 1, {z.count(), 2});
}

}  // namespace

Distinct distinct_rows(const Array& matrix, Representative representative, int outputs) {
  const bool as_given = representative == Representative::first_as_given;
  const Sorted sorted = sorted_rows(matrix, outputs > 1 || as_given);
  const Array is_boundary = boundaries(sorted.values), limits = find_offsets(is_boundary);
  const i64 count = limits.count() - 1;
  const Array firsts = row_range(limits, 0, count), lasts = minus_one(row_range(limits, 1, count));
  // Of 0 and -0, Octave keeps the later.
  Distinct result{rows_at(sorted.values, lasts)};
  if (outputs == 1 && !as_given) return result;

  result.sources = defer_lookup(*sorted.positions, representative == Representative::last_sorted ? lasts : firsts);
  std::optional<Array> runs;
  if (outputs > 2) runs = minus_one(row_range(running_count(is_boundary), 0, matrix.shape()[0]));
  if (as_given) {
    const Sorted by_source = sort(*result.sources, 0, Direction::ascending, Numbering::offsets);
    result = {rows_at(matrix, by_source.values), by_source.values};
    if (runs) runs = defer_lookup(place_in_columns(defer_positions({count, 1}), *by_source.positions), *runs);
  }
  if (runs) result.groups = place_in_columns(*runs, *sorted.positions);
  return result;
}

Array find_members(const Array& x, const Array& set, bool locate) {
  for (const Array* operand : {&x, &set}) operand->require_exists();
  if (x.count() == 0 || set.count() == 0) return filled(locate ? Type::f64 : Type::logical, x.shape(), 0);
  if (is_complex(x.type()) || is_complex(set.type())) {
    const Type type = float_type(is_single(x.type()) || is_single(set.type()), true);
    return find_member_rows(parts_side_by_side(convert(x, type)), parts_side_by_side(convert(set, type)), locate)
        .reshaped(x.shape());
  }
  if (!locate) return search(sort(as_column(set), 0).values, x, Answer::has_match);
  const Sorted sorted = sort(as_column(set), 0, Direction::ascending, Numbering::subscripts);
  const Array match = convert(search(sorted.values, x, Answer::last_match), Type::i64);
  return where(convert(match, Type::logical),
               defer_lookup(*sorted.positions, apply(Op::maximum, minus_one(match), integer(0))),
               constant(Type::f64, 0));
}

Array find_member_rows(const Array& x, const Array& set, bool locate) {
  for (const Array* operand : {&x, &set}) operand->require_exists();
  const i64 rows = x.shape()[0];
  const Type type = locate ? Type::f64 : Type::logical;
  if (x.count() == 0 || set.count() == 0) return filled(type, {rows, 1}, 0);
  if (set.shape()[0] == 1) return convert(all(apply(Op::equal, x, set), 1), type);
  const Array both = concatenate(std::array{x, set}, 0, {rows + set.shape()[0], x.shape()[1]});
  const Distinct distinct = distinct_rows(both, Representative::last_sorted, 3);
  const Array last_equal = defer_lookup(*distinct.sources, row_range(*distinct.groups, 0, rows));
  const Array in_set = apply(Op::minus, last_equal, integer(rows));
  return locate ? as_subscripts(apply(Op::maximum, in_set, integer(-1))) : apply(Op::greater_equal, in_set, integer(0));
}

}  // namespace gpumex
