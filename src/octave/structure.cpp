// The argument lists of diag, tril, kron, linspace and their like.
#include "core/structure.hpp"

#include "core/expression.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"
#include "octave/dimensions.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

i64 whole_at(Args args, int position, i64 otherwise) {
  if (position >= args.length()) return otherwise;
  require(args(position).numel() == 1);
  return whole_numbers(args(position))[0];
}

Array matrix_at(Args args, int position) {
  require(args(position).ndims() == 2);
  return operand(args, position);
}

octave_value_list diag(Args args, int) {
  require(args.length() <= 3);
  const Array x = matrix_at(args, 0);
  if (args.length() == 3) {
    require(x.shape().is_vector());
    return ovl(wrap(with_diagonal(x, whole_at(args, 1, 0), whole_at(args, 2, 0))));
  }
  const i64 which = whole_at(args, 1, 0);
  if (x.shape() == Shape(0, 0)) return ovl(wrap(x));
  if (!x.shape().is_vector()) return ovl(wrap(diagonal(x, which)));
  require(std::abs(which) < i64{1} << 62);
  const i64 order = x.count() + std::abs(which);
  return ovl(wrap(with_diagonal(x, order, order, which)));
}

octave_value_list trace(Args args, int nargout) {
  require(args.length() == 1);
  if (args(0).isempty()) return answer_for_empty("trace", args, nargout);
  const Array x = matrix_at(args, 0);
  return ovl(wrap(x.shape().is_vector() ? diagonal(x) : accumulate(Reducer::Sum, diagonal(x), 0)));
}

Function triangular(algebra::Half side) {
  return [side](octave_value_list args, int) {
    const bool packed = take_option(args, "pack");
    require(args.length() <= 2);
    const Array x = matrix_at(args, 0);
    const i64 diagonal = whole_at(args, 1, 0);
    if (!packed) return ovl(wrap(triangle(x, side, diagonal)));
    return ovl(wrap(defer_lookup(x, find_offsets(triangle_mask(x.shape(), side, diagonal)))));
  };
}

octave_value_list kron(Args args, int) {
  require(args.length() >= 2);
  const auto folded = [&](int position) {
    const Array x = operand(args, position);
    require(x.shape().rank() == 2 || !is_integer(x.type()));
    return x.reshaped(Shape(folded_extents(x.shape(), 2)));
  };
  Array product = folded(0);
  for (int i = 1; i < args.length(); ++i) product = kronecker(product, folded(i));
  return ovl(wrap(product));
}

octave_value_list linspace(Args args, int) {
  require(args.length() == 2 || args.length() == 3);
  const auto end = [&](int position) {
    const Array x = operand(args, position);
    require(x.shape().is_vector());
    return as_float(x).reshaped({x.count(), 1});
  };
  const Array first = end(0), last = end(1);
  require(first.count() == last.count() || first.count() == 1 || last.count() == 1);
  i64 count = 100;
  if (args.length() == 3) {
    require(args(2).isnumeric() && args(2).numel() <= 1);
    count = args(2).isempty() ? 1 : std::max<i64>(gathered(args(2)).idx_type_value(), 0);
  }
  return ovl(wrap(evenly_spaced(first, last, count)));
}

octave_value_list nonzeros(Args args, int) {
  require(args.length() == 1);
  const Array x = operand(args, 0);
  return ovl(wrap(defer_lookup(x, find_offsets(x))));
}

}  // namespace

void install_structure(Methods& methods) {
  methods.on_device("diag", diag);
  methods.on_device("trace", trace);
  methods.on_device("tril", triangular(algebra::Half::lower));
  methods.on_device("triu", triangular(algebra::Half::upper));
  methods.on_device("kron", kron);
  methods.on_device("linspace", linspace);
  methods.on_device("nonzeros", nonzeros);
}

}  // namespace gpumex::binding
