// The argument lists of the reductions, for sparse operands.
#include "core/notation.hpp"
#include "core/sparse/elementwise.hpp"
#include "core/sparse/reduce.hpp"
#include "core/sparse/structure.hpp"
#include "octave/sparse/arguments.hpp"
#include "octave/sparse/parts.hpp"

namespace gpumex::binding {
namespace {

// What to reduce, and along which dimension. MATLAB's "all" reduces the matrix as one column.
struct Lines {
  Lines(Args args, int position) : matrix(sparse_operand(args)) {
    require(args.length() <= position + 1);
    if (args.length() > position && is_option(args(position), "all")) {
      matrix = reshaped(matrix, {shape_of(matrix).count(), 1});
      return;
    }
    dimension = dimension_at(args, position, args.length()).value_or(shape_of(matrix).first_non_singleton());
    require(dimension < 2);
  }

  SparseMatrix matrix;
  int dimension = 0;
};

Function accumulation(Reducer reducer) {
  return [reducer](octave_value_list args, int) {
    const bool native = take_option(args, "native"), in_double = take_option(args, "double");
    const auto [given, dimension] = Lines(args, 1);
    if (native && given.type() == Type::logical) {
      return ovl(wrap(reducer == Reducer::Sum ? any(given, dimension) : all(given, dimension)));
    }
    const SparseMatrix x = in_double ? convert(given, float_type(false, is_complex(given.type()))) : given;
    return ovl(wrap(accumulate(reducer, x, dimension)));
  };
}

Function logical_reduction(SparseMatrix (*reduce)(const SparseMatrix&, int)) {
  return [reduce](Args args, int) {
    const auto [x, dimension] = Lines(args, 1);
    return ovl(wrap(reduce(x, dimension)));
  };
}

Function extreme(Reducer reducer, Op pairwise) {
  return [reducer, pairwise](Args args, int nargout) {
    if (args.length() == 2) {
      require(nargout <= 1);
      return ovl(wrap(apply_sparse(pairwise, any_operand(args, 0), any_operand(args, 1))));
    }
    require(nargout <= 2 && (args.length() == 1 || args(1).isempty()));
    const auto [x, dimension] = Lines(args, 2);
    const SparseExtremes found = extremes(reducer, x, dimension, nargout == 2);
    return found.positions ? ovl(wrap(found.values), wrap(*found.positions)) : ovl(wrap(found.values));
  };
}

octave_value_list mean(Args args, int) {
  const auto [x, dimension] = Lines(args, 1);
  require(!args(0).isempty());
  const Array length = number(static_cast<double>(shape_of(x)[dimension]));
  return ovl(wrap(apply_to_entries(Op::divide, accumulate(Reducer::Sum, x, dimension), length)));
}

octave_value_list sum_of_squares(Args args, int) {
  const auto [x, dimension] = Lines(args, 1);
  const Array squares = apply(Op::real, x.values * apply(Op::conj, x.values));
  return ovl(wrap(accumulate(Reducer::Sum, with_values(x, squares), dimension)));
}

octave_value_list trace(Args args, int) {
  const SparseMatrix x = sparse_operand(args);
  require(args.length() == 1);
  if (args(0).isempty()) return ovl(device_number(0));
  return ovl(wrap(shape_of(x).is_vector() ? resized(x, {1, 1}) : accumulate(Reducer::Sum, diagonal(x, 0), 0)));
}

octave_value_list dot_product(Args args, int) {
  require((args.length() == 2 || args.length() == 3) && args(0).isfloat() && args(1).isfloat());
  octave_value a = args(0), b = args(1);
  if (args.length() == 2 && a.dims().isvector() && b.dims().isvector()) {
    a = a.reshape(dim_vector(a.numel(), 1));
    b = b.reshape(dim_vector(b.numel(), 1));
  }
  require(a.dims() == b.dims() && !a.isempty() && (a.issparse() || b.issparse()));
  const int dimension = dimension_at(args, 2, args.length()).value_or(a.dims().first_non_singleton());
  require(dimension < 2);
  // The sparse product passes over a NaN or Inf that meets a zero, and the host's dot does not.
  for (const octave_value& factor : {a, b}) {
    require(
        !any_element(!apply(Op::is_finite, factor.issparse() ? to_sparse_matrix(factor).values : to_array(factor))));
  }
  const AnyMatrix conjugate =
      a.issparse() ? AnyMatrix(apply_sparse(Op::conj, to_sparse_matrix(a))) : apply(Op::conj, to_array(a));
  const SparseMatrix products = to_sparse(apply_sparse(Op::times, conjugate, to_any_matrix(b)));
  return ovl(wrap(to_full(accumulate(Reducer::Sum, products, dimension))));
}

octave_value_list norm(Args given, int) {
  octave_value_list args = given;
  const bool of_rows = take_option(args, "rows"),
             of_columns = take_option(args, "columns") || take_option(args, "cols");
  require(args.length() <= 2 && args(0).isfloat() && !(of_rows && of_columns));
  const octave_value order = args.length() == 2 ? gathered(args(1)) : octave_value(2);
  const bool frobenius = is_option(order, "fro");
  double p = 2;
  if (is_option(order, "inf") || is_option(order, "-inf")) {
    p = is_option(order, "inf") ? unbounded : -unbounded;
  } else if (!frobenius) {
    require(order.isfloat() && order.isreal() && order.numel() == 1);
    p = order.double_value();
  }
  const SparseMatrix x = sparse_operand(args);
  if (of_rows || of_columns) {
    require(p > 0 && !args(0).isempty());
    return ovl(wrap(to_full(line_norms(x, p, of_rows ? 1 : 0))));
  }
  if (frobenius || shape_of(x).is_vector() || args(0).isempty()) {
    const bool has_zero = x.nonzeros() < args(0).numel() || args(0).isempty();
    return ovl(wrap(p < 0 && has_zero ? convert(number(0), real_type(x.type())) : vector_norm(x.values, p, 0)));
  }
  require(p == 1 || p == unbounded);
  return ovl(wrap(vector_norm(line_norms(x, 1, p == 1 ? 0 : 1).values, unbounded, 0)));
}

}  // namespace

void install_sparse_reductions(Methods& methods) {
  methods.on_sparse("sum", accumulation(Reducer::Sum));
  methods.on_sparse("prod", accumulation(Reducer::Product));
  methods.on_sparse("any", logical_reduction(any));
  methods.on_sparse("all", logical_reduction(all));
  methods.on_sparse("min", extreme(Reducer::Least, Op::minimum));
  methods.on_sparse("max", extreme(Reducer::Greatest, Op::maximum));
  methods.on_sparse("mean", mean);
  methods.on_sparse("sumsq", sum_of_squares);
  methods.on_sparse("trace", trace);
  methods.on_sparse("dot", dot_product);
  methods.on_sparse("norm", norm);
}

}  // namespace gpumex::binding
