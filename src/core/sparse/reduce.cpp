#include "core/sparse/reduce.hpp"

#include <cmath>

#include "base/sparse.hpp"
#include "core/accumulate.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/evaluate.hpp"
#include "core/rearrange.hpp"
#include "core/sparse/lists.hpp"
#include "core/sparse/product.hpp"
#include "core/subscript.hpp"

namespace gpumex {
namespace {

using namespace lists;

Shape reduced_shape(const SparseMatrix& x, int dimension) {
  if (x.rows == 0 && x.columns == 0) return {1, 1};
  return dimension == 0 ? Shape(1, x.columns) : Shape(x.rows, 1);
}

// The columns or rows that have entries, of which there must be one, as the columns of a matrix.
class OccupiedLines {
 public:
  OccupiedLines(const SparseMatrix& x, int dimension)
      : OccupiedLines(dimension == 0 ? columns_of(x) : rows_of(x, Runs(x.row_indices)), reduced_shape(x, dimension)) {}

  // From one value for each entry to one for each line.
  Array reduced(Reducer reducer, const Array& values) const {
    if (packed.columns == 1) {
      const bool accumulates = reducer == Reducer::Sum || reducer == Reducer::Product;
      return accumulates ? accumulate(reducer, values, 0) : extremes(reducer, values, 0, false).values;
    }
    const Buffer& elements = stored(*values.node());
    Array result = Array::uninitialized(values.type(), numbers.shape());
    device().sparse().reduce_runs(reducer, values.type(), elements, stored(*firsts.node()), result.node()->buffer);
    return result;
  }

  Array are_full() const { return lengths_of(packed.starts) == packed.rows; }

  // One value for each line, among zeros for the other lines.
  SparseMatrix result(const Array& values) const {
    const Array nonzero = find_offsets(computed(values));
    return from_offsets(shape_, computed(pick(numbers, nonzero)), pick(values, nonzero));
  }

  Array numbers, firsts;
  SparseMatrix packed;

 private:
  struct Parts {
    i64 length;
    Array numbers, firsts, places, values;
  };

  static Parts columns_of(const SparseMatrix& x) {
    const Array numbers = find_offsets(lengths_of(x.starts));
    return {x.rows, numbers, computed(wide(pick(x.starts, numbers))), x.row_indices, x.values};
  }
  static Parts rows_of(const SparseMatrix& x, const Runs& runs) {
    return {x.columns, wide(runs.keys()), runs.starts(), runs.arranged(entry_columns(x)), runs.arranged(x.values)};
  }

  OccupiedLines(const Parts& parts, Shape shape)
      : numbers(parts.numbers),
        firsts(parts.firsts),
        packed(compressed({parts.length, numbers.count()},
                          concatenate(std::array{firsts, integer(parts.values.count())}, 0, {numbers.count() + 1, 1}),
                          parts.places, parts.values)),
        shape_(std::move(shape)) {}

  Shape shape_;
};

// Of lines that have no entries, which are `value` only if they have no elements either.
SparseMatrix of_nothing(Type type, const SparseMatrix& x, int dimension, double value) {
  const Shape shape = reduced_shape(x, dimension);
  return value != 0 && shape_of(x)[dimension] == 0 ? to_sparse(filled(type, shape, value)) : sparse_zeros(type, shape);
}

}  // namespace

SparseMatrix accumulate(Reducer reducer, const SparseMatrix& x, int dimension) {
  const Type type = is_float(x.type()) ? x.type() : Type::f64;
  if (x.nonzeros() == 0) return of_nothing(type, x, dimension, reducer == Reducer::Product);
  // A product with ones saves sorting by rows, if a number for each row is not too much.
  if (reducer == Reducer::Sum && dimension == 1 && x.columns > 1 && x.rows <= x.nonzeros() + x.columns &&
      index_type(std::max(x.rows, x.columns)) == Type::i32) {
    return to_sparse(multiply(x, filled(real_type(type), {x.columns, 1}, 1), Transposition::none, Transposition::none));
  }
  const OccupiedLines lines(x, dimension);
  const Array totals = lines.reduced(reducer, convert(lines.packed.values, type));
  return lines.result(reducer == Reducer::Sum ? totals : where(lines.are_full(), totals, constant(type, 0)));
}

SparseMatrix any(const SparseMatrix& x, int dimension) {
  const Array numbers = dimension == 0 ? find_offsets(lengths_of(x.starts)) : distinct(entry_rows(x));
  return from_offsets(reduced_shape(x, dimension), numbers, repeated(constant(Type::logical, 1), numbers.count()));
}

SparseMatrix all(const SparseMatrix& x, int dimension) {
  if (x.nonzeros() == 0) return of_nothing(Type::logical, x, dimension, 1);
  const OccupiedLines lines(x, dimension);
  return lines.result(lines.are_full());
}

SparseExtremes extremes(Reducer reducer, const SparseMatrix& x, int dimension, bool with_positions) {
  // There is no extreme of nothing, so the dimension stays empty.
  const Shape shape = shape_of(x)[dimension] == 0 ? shape_of(x) : reduced_shape(x, dimension);
  SparseExtremes found{sparse_zeros(x.type(), shape)};
  if (with_positions) found.positions = filled(Type::f64, shape, 1);
  if (x.nonzeros() == 0) return found;

  const OccupiedLines lines(narrow(x), dimension);
  const SparseMatrix& packed = lines.packed;
  const Array keys = is_complex(packed.type()) ? computed(apply(Op::abs, packed.values)) : packed.values;
  const Array best = lines.reduced(reducer, keys), owners = entry_columns(packed), entries = ascending(x.nonzeros());
  // In a line of nothing but NaN no entry equals the best, and the first is taken.
  const Array matching =
      lines.reduced(Reducer::Least, where(keys == pick(best, owners), entries, integer(x.nonzeros())));
  const Array winners = computed(where(matching < x.nonzeros(), matching, lines.firsts));
  const Array stands = lines.are_full() | (reducer == Reducer::Least ? best < 0.0 : best > 0.0);
  found.values = lines.result(where(stands, pick(packed.values, winners), constant(packed.type(), 0)));
  if (!with_positions) return found;

  // The entries before a line's first zero are those whose place equals their rank.
  const Array places = entry_rows(packed), unbroken = places == entries - pick(lines.firsts, owners);
  const Array first_zeros = lines.reduced(Reducer::Greatest, where(unbroken, places + 1, integer(0)));
  place(*found.positions, lines.numbers, where(stands, wide(pick(packed.row_indices, winners)), first_zeros) + 1);
  return found;
}

SparseMatrix line_norms(const SparseMatrix& x, double p, int dimension) {
  const SparseMatrix magnitudes = compressed(shape_of(x), x.starts, x.row_indices, apply(Op::abs, x.values));
  if (p == 1 || x.nonzeros() == 0) return accumulate(Reducer::Sum, magnitudes, dimension);
  const OccupiedLines lines(magnitudes, dimension);
  const Array& values = lines.packed.values;
  // Scaled by the largest, so that the powers neither overflow nor vanish. The plain sum tells of NaN and Inf.
  const Array largest = lines.reduced(Reducer::Greatest, values), total = lines.reduced(Reducer::Sum, values);
  Array norms = largest;
  if (!std::isinf(p)) {
    const Array powers = apply(Op::power, values / pick(largest, entry_columns(lines.packed)), number(p));
    norms = where(largest == unbounded, largest,
                  largest * apply(Op::power, lines.reduced(Reducer::Sum, powers), number(1 / p)));
  }
  return lines.result(where(apply(Op::is_nan, total), total, norms));
}

}  // namespace gpumex
