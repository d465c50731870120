#include "core/sparse/entries.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "core/create.hpp"
#include "core/evaluate.hpp"
#include "core/index.hpp"
#include "core/promote.hpp"
#include "core/reduce.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex {

using namespace lists;

Shape shape_of(const AnyMatrix& x) {
  return is_sparse(x) ? shape_of(std::get<SparseMatrix>(x)) : std::get<Array>(x).shape();
}

Type element_type(const AnyMatrix& x) {
  return std::visit([](const auto& matrix) { return matrix.type(); }, x);
}

SparseMatrix compressed(const Shape& shape, const Array& starts, const Array& row_indices, const Array& values) {
  return {shape[0], shape[1], computed(convert(starts, index_type(values.count()))),
          computed(convert(row_indices, index_type(shape[0]))), computed(values)};
}

SparseMatrix sparse_zeros(Type type, const Shape& shape) {
  require_room_on_device(Type::i32, shape[1]);
  return without_nonzeros(type, shape[0], shape[1]);
}

SparseMatrix sparse_identity(Type type, const Shape& shape) {
  require_room_on_device(Type::i32, shape[1]);
  const i64 count = std::min(shape[0], shape[1]);
  return compressed(shape, apply(Op::minimum, ascending(shape[1] + 1), integer(count)), ascending(count),
                    filled(type, {count, 1}, 1));
}

SparseMatrix from_offsets(const Shape& shape, const Array& offsets, const Array& values) {
  if (values.count() == 0) return sparse_zeros(values.type(), shape);
  require_room_on_device(Type::i32, shape[1]);
  const Array starts = count_below(offsets, ascending(shape[1] + 1) * shape[0]);
  return compressed(shape, starts, apply(Op::rem, offsets, integer(shape[0])), values);
}

Array entry_rows(const SparseMatrix& x) { return wide(x.row_indices); }

Array entry_columns(const SparseMatrix& x) { return owners_of(x.starts, x.nonzeros()); }

Array entry_offsets(const SparseMatrix& x) {
  return x.columns == 1 ? entry_rows(x) : entry_columns(x) * x.rows + entry_rows(x);
}

Array elements_at(const SparseMatrix& x, const Array& offsets) {
  const Array zero = constant(x.type(), 0);
  if (x.nonzeros() == 0) return defer_view(zero, offsets.shape());
  const Array entries = last_offset_in(computed(entry_offsets(x)), computed(offsets));
  return where(entries >= 0, pick(x.values, apply(Op::maximum, entries, integer(0))), zero);
}

SparseMatrix kept(const SparseMatrix& x, const Array& mask) {
  const Array entries = find_offsets(mask);
  return compressed(shape_of(x), count_below(entries, wide(x.starts)), pick(x.row_indices, entries),
                    pick(x.values, entries));
}

SparseMatrix with_values(const SparseMatrix& x, const Array& values) {
  const SparseMatrix all = compressed(shape_of(x), x.starts, x.row_indices, values);
  return any_element(all.values == 0) ? kept(all, all.values) : all;
}

SparseMatrix to_sparse(const AnyMatrix& x) {
  if (is_sparse(x)) return std::get<SparseMatrix>(x);
  const auto& full = std::get<Array>(x);
  if (is_integer(full.type())) refuse("sparse", full.type());
  const Array offsets = find_offsets(full);
  return from_offsets(Shape(folded_extents(full.shape(), 2)), offsets, pick(full, offsets));
}

Array to_full(const AnyMatrix& x) {
  if (!is_sparse(x)) return std::get<Array>(x);
  const auto& matrix = std::get<SparseMatrix>(x);
  matrix.values.require_exists();
  Array full = filled(matrix.type(), shape_of(matrix), 0);
  place(full, entry_offsets(matrix), matrix.values);
  return full;
}

SparseMatrix convert(const SparseMatrix& x, Type type) {
  if (is_integer(type)) refuse("sparse", type);
  x.values.require_exists();
  if (type == x.type()) return x;
  const Array values = convert(x.values, type);
  // Only rounding to single can make a zero.
  return is_single(type) ? with_values(x, values) : compressed(shape_of(x), x.starts, x.row_indices, values);
}

SparseMatrix narrow(const SparseMatrix& x) {
  const Array values = narrow(x.values);
  return values.type() == x.type() ? x : compressed(shape_of(x), x.starts, x.row_indices, values);
}

SparseMatrix reshaped(const SparseMatrix& x, const Shape& shape) {
  x.values.require_exists();
  if (shape == shape_of(x)) return x;
  if (shape.count() != shape_of(x).count()) {
    throw Error(id::invalid_argument,
                fmt::format("reshape: can't reshape {} array to {} array", shape_of(x).text(), shape.text()));
  }
  return from_offsets(shape, computed(entry_offsets(x)), x.values);
}

SparseMatrix resized(const SparseMatrix& x, const Shape& shape) {
  if (shape == shape_of(x)) return x;
  require_room_on_device(Type::i32, shape[1]);
  const SparseMatrix rows = shape[0] < x.rows ? kept(x, entry_rows(x) < shape[0]) : x;
  const Array starts = pick(rows.starts, apply(Op::minimum, ascending(shape[1] + 1), integer(x.columns)));
  if (shape[1] >= x.columns) return compressed(shape, starts, rows.row_indices, rows.values);
  const i64 count = read_index(rows.starts, shape[1]);
  return compressed(shape, starts, slice(rows.row_indices, 0, count), slice(rows.values, 0, count));
}

}  // namespace gpumex
