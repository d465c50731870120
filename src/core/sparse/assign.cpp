#include "base/error.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/elementwise.hpp"
#include "core/sparse/index.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex {
namespace {

using namespace lists;

// A matrix keeps its class, unless that cannot hold complex values.
Type type_after_assignment(Type matrix, Type values) {
  if (is_integer(values)) throw Unsupported("integers in a sparse matrix");
  return is_complex(values) ? complex_type(matrix) : matrix;
}

// The values as a matrix of the selection's shape.
SparseMatrix laid_out(const AnyMatrix& values, Type type, const Shape& selection) {
  const SparseMatrix given = convert(to_sparse(values), type);
  if (shape_of(given).count() != 1) return reshaped(given, selection);
  if (given.nonzeros() == 0 || selection.count() == 0) return sparse_zeros(type, selection);
  return from_offsets(selection, ascending(selection.count()), repeated(given.values, selection.count()));
}

bool may_repeat(const Subscript& s) { return s.may_repeat || (!s.listed && s.step == 0); }

Array offsets_at(const Subscript& s, const Array& places) {
  return s.listed ? pick(*s.listed, places) : places * s.step + s.first;
}

// The entries of `block` moved to the rows and columns that the subscripts name.
SparseMatrix spread(SparseMatrix block, const Subscript& rows, const Subscript& columns, const Shape& shape) {
  const auto is_last = [](const Subscript& s, const Array& at) { return last_place_in(s, offsets_at(s, at)) == at; };
  if (may_repeat(rows)) block = kept(block, is_last(rows, entry_rows(block)));
  if (may_repeat(columns)) block = kept(block, is_last(columns, entry_columns(block)));
  if (block.nonzeros() == 0) return sparse_zeros(block.type(), shape);
  const Array i = offsets_at(rows, entry_rows(block)), j = offsets_at(columns, entry_columns(block));
  const auto rises = [](const Subscript& s) { return !s.may_repeat && (s.listed || s.step > 0); };
  if (rises(rows) && rises(columns)) return from_offsets(shape, computed(j * shape[0] + i), block.values);
  return assemble(shape[0], shape[1], i, j, block.values);
}

// The subscripts are within `x`, and the values fit them.
SparseMatrix overwritten(const SparseMatrix& x, const Subscript& rows, const Subscript& columns,
                         const AnyMatrix& values) {
  const Type type = type_after_assignment(x.type(), element_type(values));
  const SparseMatrix added =
      spread(laid_out(values, type, {rows.count(), columns.count()}), rows, columns, shape_of(x));
  const Array outside = (last_place_in(rows, entry_rows(x)) < 0) | (last_place_in(columns, entry_columns(x)) < 0);
  SparseMatrix rest = convert(kept(x, outside), type);
  if (added.nonzeros() == 0) return rest;
  return apply_to_union(type == Type::logical ? Op::logical_or : Op::plus, rest, added);
}

SparseMatrix assigned_linearly(const SparseMatrix& x, const Subscript& given, const AnyMatrix& values) {
  Shape shape = shape_of(x);
  const Subscript subscript = within({&given, 1}, std::array{shape.count()})[0];
  const i64 count = shape_of(values).count();
  if (count != 1 && count != subscript.count()) throw Unsupported("the values do not fit the subscript");
  if (subscript.end > shape.count()) {
    const bool row = x.rows == 1 || shape == Shape(0, 0);
    if (!row && x.columns != 1) throw Unsupported("an ambiguous resize");
    shape = row ? Shape(1, subscript.end) : Shape(subscript.end, 1);
  }
  const SparseMatrix column = reshaped(resized(x, shape), {shape.count(), 1});
  return reshaped(overwritten(column, subscript, Subscript::range(0, 1, 1), values), shape);
}

// In a 0x0 matrix a colon takes its extent from the values.
i64 extent_after(const SparseMatrix& x, Subscripts subscripts, int dimension, const Shape& values) {
  const Subscript &own = subscripts[dimension], &other = subscripts[1 - dimension];
  if (!own.is_colon || shape_of(x) != Shape(0, 0)) return std::max(shape_of(x)[dimension], own.end);
  return !other.is_colon && other.count() == 1 && values.is_vector() ? values.count() : values[dimension];
}

}  // namespace

SparseMatrix assigned(const SparseMatrix& x, Subscripts subscripts, const AnyMatrix& values) {
  x.values.require_exists();
  if (subscripts.size() == 1) return assigned_linearly(x, subscripts[0], values);
  if (subscripts.size() != 2) throw Unsupported("a sparse matrix has two dimensions");
  const Shape given(folded_extents(shape_of(values), 2));
  const Shape shape(extent_after(x, subscripts, 0, given), extent_after(x, subscripts, 1, given));
  const std::vector<Subscript> bounded = within(subscripts, shape.extents());
  const Shape selection(bounded[0].count(), bounded[1].count());
  const bool both_vectors = given.is_vector() && selection.is_vector() && given.count() == selection.count();
  if (given.count() != 1 && given != selection && !both_vectors) {
    throw Unsupported("the values do not fit the subscripts");
  }
  return overwritten(resized(x, shape), bounded[0], bounded[1], values);
}

}  // namespace gpumex
