#include "core/sparse/index.hpp"

#include "base/error.hpp"
#include "core/order/search.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex {
namespace {

using namespace lists;

bool is_interval(const Subscript& s) { return !s.listed && (s.step == 1 || s.count() == 1); }
bool is_whole(const Subscript& s, i64 extent) { return is_interval(s) && s.count() == extent; }

void require_within(const Subscript& subscript, i64 extent) {
  if (subscript.end > extent) throw Unsupported("index out of bound");
}

SparseMatrix pick_columns(const SparseMatrix& x, const Subscript& columns) {
  if (is_whole(columns, x.columns)) return x;
  const Shape shape(x.rows, columns.count());
  if (is_interval(columns)) {
    const i64 first = read_index(x.starts, columns.first), count = read_index(x.starts, columns.end) - first;
    return compressed(shape, wide(slice(x.starts, columns.first, shape[1] + 1)) - first,
                      slice(x.row_indices, first, count), slice(x.values, first, count));
  }
  const Array firsts = wide(pick(x.starts, columns.offsets()));
  const Slices slices(firsts, wide(pick(x.starts, columns.offsets() + 1)) - firsts);
  return compressed(shape, slices.starts, pick(x.row_indices, slices.sources), pick(x.values, slices.sources));
}

SparseMatrix pick_rows(const SparseMatrix& x, const Subscript& rows) {
  if (is_whole(rows, x.rows)) return x;
  if (!rows.listed && rows.step > 0) {
    const Array places = last_place_in(rows, entry_rows(x));
    return kept(compressed({rows.count(), x.columns}, x.starts, places, x.values), places >= 0);
  }
  // Each entry is copied once for every time that its row is asked for.
  const Ordered wanted = ordered(rows.offsets());
  const Array firsts = count_below(wanted.values, entry_rows(x));
  const Slices slices(firsts, search(wanted.values, entry_rows(x)) - firsts);
  return assemble(rows.count(), x.columns, pick(wanted.origins, slices.sources), pick(entry_columns(x), slices.owners),
                  pick(x.values, slices.owners));
}

SparseMatrix index_linearly(const SparseMatrix& x, const Subscript& subscript) {
  const Shape own = shape_of(x), column(own.count(), 1);
  if (subscript.is_colon) return reshaped(x, column);
  require_within(subscript, own.count());
  // A vector indexed by a vector keeps its own direction. Otherwise the result has the subscript's shape.
  Shape shape(folded_extents(subscript.shape, 2));
  if (own.is_vector() && own.count() != 1 && shape.is_vector()) {
    shape = x.rows == 1 ? Shape(1, shape.count()) : Shape(shape.count(), 1);
  }
  if (shape.count() == 0) return sparse_zeros(x.type(), shape);
  if (!subscript.listed && subscript.step > 0) return reshaped(pick_rows(reshaped(x, column), subscript), shape);
  return to_sparse(elements_at(x, subscript.offsets()).reshaped(shape));
}

SparseMatrix erase_lines(const SparseMatrix& x, const Subscript& removed, int dimension) {
  require_within(removed, shape_of(x)[dimension]);
  if (removed.count() == 0) return x;
  const Array gone = distinct(removed.offsets());
  const auto lines_of = dimension == 0 ? entry_rows : entry_columns;
  const SparseMatrix rest = kept(x, last_offset_in(gone, lines_of(x)) < 0);
  const Array lines = lines_of(rest), moved = lines - count_below(gone, lines);
  if (dimension == 0) return compressed({x.rows - gone.count(), x.columns}, rest.starts, moved, rest.values);
  const Shape shape(x.rows, x.columns - gone.count());
  return compressed(shape, count_below(moved, ascending(shape[1] + 1)), rest.row_indices, rest.values);
}

}  // namespace

Subscript as_subscript(const SparseMatrix& x) {
  if (x.type() != Type::logical) return Subscript::on_device(to_full(x));
  Subscript subscript{.shape = found_shape(shape_of(x), x.nonzeros())};
  if (x.nonzeros() == 0) return subscript;
  subscript.listed = computed(entry_offsets(x));
  subscript.end = read_index(*subscript.listed, x.nonzeros() - 1) + 1;
  return subscript;
}

Array last_place_in(const Subscript& subscript, const Array& offsets) {
  const Array absent = integer(-1);
  if (subscript.count() == 0) return repeated(absent, offsets.count());
  if (!subscript.listed && subscript.step != 0) {
    const Array distances = offsets - subscript.first;
    const Array places = subscript.step == 1 ? distances : distances / subscript.step;
    const Array inside = (places >= 0) & (places < subscript.count());
    return where(subscript.step == 1 ? inside : inside & (places * subscript.step == distances), places, absent);
  }
  const Ordered listed = ordered(subscript.offsets());
  const Array found = last_offset_in(listed.values, offsets);
  return where(found >= 0, pick(listed.origins, apply(Op::maximum, found, integer(0))), absent);
}

SparseMatrix index(const SparseMatrix& x, Subscripts subscripts) {
  x.values.require_exists();
  if (subscripts.size() == 1) return index_linearly(x, subscripts[0]);
  if (subscripts.size() != 2) throw Unsupported("a sparse matrix has two dimensions");
  const std::vector<Subscript> bounded = within(subscripts, std::array{x.rows, x.columns});
  require_within(bounded[0], x.rows);
  require_within(bounded[1], x.columns);
  const Shape shape(bounded[0].count(), bounded[1].count());
  if (shape.count() == 0 || x.nonzeros() == 0) return sparse_zeros(x.type(), shape);
  return pick_rows(pick_columns(x, bounded[1]), bounded[0]);
}

SparseMatrix erase(const SparseMatrix& x, Subscripts subscripts) {
  x.values.require_exists();
  if (subscripts.size() == 1) {
    const bool row = x.rows == 1 && x.columns != 1;
    if (subscripts[0].is_colon) return sparse_zeros(x.type(), {row ? 1 : 0, x.columns == 1 ? 1 : 0});
    if (subscripts[0].count() == 0) return x;
    if (x.columns == 1) return erase_lines(x, subscripts[0], 0);
    return erase_lines(reshaped(x, {1, shape_of(x).count()}), subscripts[0], 1);
  }
  if (subscripts.size() != 2 || (!subscripts[0].is_colon && !subscripts[1].is_colon)) {
    throw Unsupported("this form of deletion");
  }
  if (subscripts[0].is_colon && subscripts[1].is_colon) return sparse_zeros(x.type(), {x.rows, 0});
  const int dimension = subscripts[0].is_colon ? 1 : 0;
  return erase_lines(x, subscripts[dimension], dimension);
}

}  // namespace gpumex
