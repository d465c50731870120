#include "core/sparse/assemble.hpp"

#include "core/accumulate.hpp"
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/order/lines.hpp"
#include "core/order/search.hpp"
#include "core/order/sort.hpp"
#include "core/reduce.hpp"

namespace gpumex {
namespace {

// For rising keys, of which each column has `stride`.
Array starts_from(const Array& keys, i64 columns, i64 stride) {
  const Array firsts = apply(Op::times, defer_positions({columns + 1, 1}), integer(stride));
  const Array counts = search(keys, convert(apply(Op::minus, firsts, integer(1)), keys.type()));
  return computed(convert(counts, index_type(keys.count())));
}

Array combined(const Runs& runs, const Array& values, Duplicates duplicates) {
  if (duplicates == Duplicates::last) return runs.last(values);
  return runs.reduced(values.type() == Type::logical ? Reducer::Greatest : Reducer::Sum, values);
}

}  // namespace

SparseMatrix without_nonzeros(Type type, i64 rows, i64 columns) {
  return {rows, columns, filled(Type::i32, {columns + 1, 1}, 0), Array::uninitialized(index_type(rows), {0, 1}),
          Array::uninitialized(type, {0, 1})};
}

SparseMatrix with_rows_renumbered(const SparseMatrix& x, i64 rows, const Array& numbers) {
  const Array row_indices = defer_lookup(numbers, convert(x.row_indices, Type::i64));
  return {rows, x.columns, x.starts, computed(convert(row_indices, index_type(rows))), x.values};
}

SparseMatrix assemble(i64 rows, i64 columns, const Array& row_indices, const Array& column_indices, const Array& values,
                      Duplicates duplicates) {
  for (const Array* part : {&row_indices, &column_indices, &values}) part->require_exists();
  if (values.count() == 0) return without_nonzeros(values.type(), rows, columns);
  require_room_on_device(Type::i32, columns + 1);

  const Array firsts = apply(Op::times, convert(as_column(column_indices), Type::i64), integer(rows));
  const Runs runs(convert(apply(Op::plus, firsts, convert(as_column(row_indices), Type::i64)),
                          index_type(Shape(rows, columns).count())));
  Array keys = runs.keys(), sums = computed(combined(runs, as_column(values), duplicates));
  if (any_element(apply(Op::logical_not, defer(Op::cast, sums, Type::logical)))) {
    const Array kept = find_offsets(sums);
    if (kept.count() == 0) return without_nonzeros(values.type(), rows, columns);
    keys = defer_lookup(computed(keys), kept);
    sums = computed(defer_lookup(sums, kept));
  }
  const Array within_column = apply(Op::rem, computed(keys), convert(integer(rows), keys.type()));
  return {rows, columns, starts_from(keys, columns, rows), computed(convert(within_column, index_type(rows))), sums};
}

SparseMatrix transposed(const SparseMatrix& x, Transposition transposition) {
  if (transposition == Transposition::none) return x;
  x.values.require_exists();
  require_room_on_device(Type::i32, x.rows);
  if (x.nonzeros() == 0) return without_nonzeros(x.type(), x.columns, x.rows);
  // The sort is stable, so the columns still rise within each row.
  const Sorted by_row = sort(x.row_indices, 0, Direction::ascending, Numbering::offsets);
  const Array begun = search(x.starts, convert(defer_positions(x.values.shape()), x.starts.type()));
  const Array columns = convert(apply(Op::minus, begun, integer(1)), index_type(x.columns));
  const Array values = defer_lookup(x.values, *by_row.positions);
  const bool conjugates = transposition == Transposition::conjugate_transpose && is_complex(x.type());
  return {x.columns, x.rows, starts_from(by_row.values, x.rows, 1), computed(defer_lookup(columns, *by_row.positions)),
          computed(conjugates ? apply(Op::conj, values) : values)};
}

}  // namespace gpumex
