#include "core/sparse/structure.hpp"

#include "base/error.hpp"
#include "core/create.hpp"
#include "core/order/lines.hpp"
#include "core/rearrange.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/elementwise.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex {
namespace {

using namespace lists;

Array entry_diagonals(const SparseMatrix& x) { return entry_columns(x) - entry_rows(x); }

Type joined_type(std::span<const SparseMatrix> parts) {
  Type type = parts.front().type();
  for (const SparseMatrix& part : parts) {
    if (part.type() == type) continue;
    type = float_type(is_single(type) || is_single(part.type()), is_complex(type) || is_complex(part.type()));
  }
  return type;
}

SparseMatrix side_by_side(const std::vector<SparseMatrix>& parts, const Shape& shape) {
  std::vector<Array> starts, rows, values;
  i64 count = 0;
  for (const SparseMatrix& part : parts) {
    starts.push_back(wide(slice(part.starts, 0, part.columns)) + count);
    rows.push_back(part.row_indices);
    values.push_back(part.values);
    count += part.nonzeros();
  }
  starts.push_back(integer(count));
  return compressed(shape, concatenate(starts, 0, {shape[1] + 1, 1}), concatenate(rows, 0, {count, 1}),
                    concatenate(values, 0, {count, 1}));
}

SparseMatrix stacked(const std::vector<SparseMatrix>& parts, const Shape& shape) {
  Array starts = repeated(integer(0), shape[1] + 1);
  i64 count = 0;
  for (const SparseMatrix& part : parts) {
    starts = starts + wide(part.starts);
    count += part.nonzeros();
  }
  Array rows = Array::uninitialized(index_type(shape[0]), {count, 1});
  Array values = Array::uninitialized(parts.front().type(), {count, 1});
  Array next = slice(computed(starts), 0, shape[1]);  // in each column, the first place that is still free
  i64 first_row = 0;
  for (const SparseMatrix& part : parts) {
    const Array shifts = next - wide(slice(part.starts, 0, shape[1]));
    const Array places = ascending(part.nonzeros()) + pick(shifts, entry_columns(part));
    place(rows, places, entry_rows(part) + first_row);
    place(values, places, part.values);
    next = computed(next + lengths_of(part.starts));
    first_row += part.rows;
  }
  return compressed(shape, starts, rows, values);
}

// Where an element of the compact matrix lies: its row there is the column of a tall matrix, the row of a wide one.
struct DiagonalPlaces {
  DiagonalPlaces(const Array& compact_rows, const Array& diagonals, const Shape& shape)
      : columns(compact_rows + diagonals * (shape[0] < shape[1] ? 1 : 0)),
        rows(columns - diagonals),
        inside((rows >= 0) & (rows < shape[0]) & (columns >= 0) & (columns < shape[1])) {}

  Array columns, rows, inside;
};

}  // namespace

SparseMatrix concatenate(std::span<const SparseMatrix> parts, int dimension, const Shape& shape) {
  const Type type = joined_type(parts);
  if (shape.count() == 0) return sparse_zeros(type, shape);
  std::vector<SparseMatrix> present;
  for (const SparseMatrix& part : parts) {
    if (shape_of(part).count() > 0) present.push_back(convert(part, type));
  }
  return dimension == 0 ? stacked(present, shape) : side_by_side(present, shape);
}

SparseMatrix block_diagonal(std::span<const SparseMatrix> blocks) {
  i64 rows = 0, columns = 0, first_row = 0;
  for (const SparseMatrix& block : blocks) {
    if (__builtin_add_overflow(rows, block.rows, &rows)) throw Unsupported("so many rows");
    columns += block.columns;
  }
  std::vector<SparseMatrix> strips;
  for (const SparseMatrix& block : blocks) {
    strips.push_back(compressed({rows, block.columns}, block.starts, entry_rows(block) + first_row, block.values));
    first_row += block.rows;
  }
  return concatenate(strips, 1, {rows, columns});
}

SparseMatrix kronecker(const SparseMatrix& a, const SparseMatrix& b) {
  const Shape shape(Shape(a.rows, b.rows).count(), Shape(a.columns, b.columns).count());
  // Pairs of entries, and pairs of columns, lie in grids with those of `b` running down.
  const Array products = b.values * as_row(a.values);
  if (products.count() == 0) return sparse_zeros(products.type(), shape);
  const Array firsts_a = wide(slice(a.starts, 0, a.columns)), firsts_b = wide(slice(b.starts, 0, b.columns));
  const Array lengths_a = lengths_of(a.starts), lengths_b = lengths_of(b.starts);
  const Array firsts = as_row(firsts_a * b.nonzeros()) + as_row(lengths_a) * firsts_b;
  const Array starts = concatenate(std::array{as_column(firsts), integer(products.count())}, 0, {shape[1] + 1, 1});

  const Array columns_a = entry_columns(a), columns_b = entry_columns(b);
  const Array first_a = pick(firsts_a, columns_a), first_b = pick(firsts_b, columns_b);
  const Array places = as_row(first_a * b.nonzeros()) + as_row(pick(lengths_a, columns_a)) * first_b +
                       as_row(ascending(a.nonzeros()) - first_a) * pick(lengths_b, columns_b) +
                       (ascending(b.nonzeros()) - first_b);
  Array rows = Array::uninitialized(index_type(shape[0]), {products.count(), 1});
  Array values = Array::uninitialized(products.type(), {products.count(), 1});
  place(rows, places, as_row(entry_rows(a) * b.rows) + entry_rows(b));
  place(values, places, products);
  return with_values(compressed(shape, starts, rows, values), values);
}

SparseMatrix band(const SparseMatrix& x, i64 lowest, i64 highest) {
  const Array diagonals = entry_diagonals(x);
  return kept(x, (diagonals >= lowest) & (diagonals <= highest));
}

SparseMatrix diagonal(const SparseMatrix& x, i64 which) {
  const Shape shape = shape_of(x);
  if (shape.count() == 0) return sparse_zeros(x.type(), {0, 0});
  const i64 first_row = std::max<i64>(-which, 0), first_column = std::max<i64>(which, 0);
  if (shape.is_vector()) {
    i64 order = 0;
    if (__builtin_add_overflow(shape.count(), std::abs(which), &order)) throw Unsupported("so distant a diagonal");
    const Shape square(order, order);
    return from_offsets(square, computed(entry_offsets(x) * (order + 1) + (first_column * order + first_row)),
                        x.values);
  }
  const SparseMatrix on_it = band(x, which, which);
  const i64 length = std::max<i64>(std::min(x.rows - first_row, x.columns - first_column), 0);
  return from_offsets({length, 1}, entry_rows(on_it) - first_row, on_it.values);
}

Array occupied_diagonals(const SparseMatrix& x) { return distinct(entry_diagonals(x)); }

Array compact_diagonals(const SparseMatrix& x, const Array& which) {
  const Shape shape(std::min(x.rows, x.columns), which.count());
  const Type type = float_type(is_single(x.type()), is_complex(x.type()));
  if (shape.count() == 0) return filled(type, shape, 0);
  const DiagonalPlaces places(ascending(shape[0]), as_row(which), shape_of(x));
  return convert(elements_at(x, where(places.inside, places.columns * x.rows + places.rows, integer(-1))), type);
}

SparseMatrix from_diagonals(const SparseMatrix& compact, const Array& which, const Shape& shape) {
  if (compact.nonzeros() == 0) return sparse_zeros(compact.type(), shape);
  if (compact.columns > which.count()) throw Unsupported("more columns than diagonals");
  const DiagonalPlaces places(entry_rows(compact), pick(which, entry_columns(compact)), shape);
  const Array entries = find_offsets(places.inside);
  return assemble(shape[0], shape[1], pick(places.rows, entries), pick(places.columns, entries),
                  pick(compact.values, entries));
}

SparseMatrix with_diagonals(const SparseMatrix& x, const SparseMatrix& compact, const Array& which) {
  const SparseMatrix others = kept(x, last_offset_in(ordered(which).values, entry_diagonals(x)) < 0);
  return apply_to_union(Op::plus, others, from_diagonals(compact, which, shape_of(x)));
}

}  // namespace gpumex
