// The argument lists of the element-wise and structural functions, for sparse operands.
#include "core/create.hpp"
#include "core/sparse/assemble.hpp"
#include "core/sparse/elementwise.hpp"
#include "core/sparse/index.hpp"
#include "core/sparse/lists.hpp"
#include "core/sparse/structure.hpp"
#include "octave/sparse/arguments.hpp"
#include "octave/sparse/parts.hpp"

namespace gpumex::binding {
namespace {

using namespace lists;

Function mapping(Op op) {
  return [op](Args args, int nargout) {
    require(args.length() == info(op).arity && nargout <= 1);
    if (args.length() == 1) return ovl(wrap(apply_sparse(op, sparse_operand(args))));
    return ovl(wrap(apply_sparse(op, any_operand(args, 0), any_operand(args, 1))));
  };
}

octave_value_list make_complex(Args args, int nargout) {
  if (args.length() != 1) return mapping(Op::make_complex)(args, nargout);
  const SparseMatrix x = sparse_operand(args);
  return ovl(wrap(convert(x, complex_type(x.type()))));
}

octave_value_list make_logical(Args args, int) {
  require(args.length() == 1);
  return ovl(wrap(convert(sparse_operand(args), Type::logical)));
}

octave_value_list exclusive_or(Args args, int) {
  require(args.length() == 2);
  const auto truth = [&](int position) {
    return std::visit([](const auto& x) { return AnyMatrix(convert(x, Type::logical)); }, any_operand(args, position));
  };
  return ovl(wrap(apply_sparse(Op::not_equal, truth(0), truth(1))));
}

octave_value_list find(Args args, int nargout) {
  require(args.length() <= 3 && nargout <= 5);
  const SparseMatrix x = sparse_operand(args);
  const std::string end = args.length() == 3 && args(2).is_string() ? args(2).string_value() : "";
  require(args.length() < 3 || end == "first" || end == "last");
  const bool unlimited = args.length() > 1 && args(1).is_real_scalar() && args(1).double_value() == unbounded;
  const Dimension limit = unlimited ? std::nullopt : dimension_at(args, 1, args.length());
  const i64 count = limit ? std::min<i64>(*limit + 1, x.nonzeros()) : x.nonzeros();
  const auto found = [&](const Array& list) {
    return wrap(slice(list, end == "last" ? x.nonzeros() - count : 0, count).reshaped(found_shape(shape_of(x), count)));
  };
  const auto from_one = [&](const Array& offsets) { return found(convert(offsets, Type::f64) + 1); };
  if (nargout <= 1) return ovl(from_one(entry_offsets(x)));
  return ovl(from_one(entry_rows(x)), from_one(entry_columns(x)), found(x.values), device_number(x.rows),
             device_number(x.columns));
}

octave_value_list nonzeros(Args args, int) {
  require(args.length() == 1);
  return ovl(wrap(copy(sparse_operand(args).values)));
}

octave_value_list count_nonzeros(Args args, int) {
  require(args.length() == 1);
  return ovl(device_number(sparse_operand(args).nonzeros()));
}

octave_value_list count_stored(Args args, int) {
  require(args.length() == 1);
  return ovl(device_number(args(0).issparse() ? args(0).nzmax() : args(0).numel()));
}

i64 diagonal_number(Args args) {
  require(args.length() == 1 || (args.length() == 2 && args(1).numel() == 1));
  return args.length() == 1 ? 0 : whole_numbers(args(1))[0];
}

octave_value_list diag(Args args, int) { return ovl(wrap(diagonal(sparse_operand(args), diagonal_number(args)))); }

octave_value_list lower_triangle(Args args, int) {
  const SparseMatrix x = sparse_operand(args);
  return ovl(wrap(band(x, -x.rows, diagonal_number(args))));
}

octave_value_list upper_triangle(Args args, int) {
  const SparseMatrix x = sparse_operand(args);
  return ovl(wrap(band(x, diagonal_number(args), x.columns)));
}

std::vector<SparseMatrix> all_as_sparse(Args args) {
  std::vector<SparseMatrix> matrices;
  for (int i = 0; i < args.length(); ++i) {
    require(!args(i).is_string() && args(i).ndims() == 2);
    matrices.push_back(to_sparse_matrix(args(i)));
  }
  return matrices;
}

octave_value_list kron(Args args, int) {
  require(args.length() >= 2);
  const std::vector<SparseMatrix> factors = all_as_sparse(args);
  SparseMatrix product = factors[0];
  for (const SparseMatrix& factor : std::span(factors).subspan(1)) product = kronecker(product, factor);
  return ovl(wrap(product));
}

octave_value_list blkdiag(Args args, int) {
  for (int i = 0; i < args.length(); ++i) require(args(i).isfloat());
  return ovl(wrap(block_diagonal(all_as_sparse(args))));
}

octave_value_list repeat(Args args, int) {
  require(args.length() == 2 || (args.length() == 3 && args(1).numel() == 1 && args(2).numel() == 1));
  std::vector<i64> copies = whole_numbers(args(1));
  if (copies.size() == 1) copies.push_back(whole_numbers(args(args.length() - 1))[0]);
  require(copies.size() == 2);
  const Shape grid(std::max<i64>(copies[0], 0), std::max<i64>(copies[1], 0));
  return ovl(wrap(kronecker(to_sparse(filled(Type::logical, grid, 1)), sparse_operand(args))));
}

octave_value_list permute(Args args, int) {
  require(args.length() == 2);
  const std::vector<i64> order = whole_numbers(args(1));
  require(order == std::vector<i64>{1, 2} || order == std::vector<i64>{2, 1});
  const SparseMatrix x = sparse_operand(args);
  return ovl(wrap(order[0] == 1 ? x : transposed(x, Transposition::transpose)));
}

octave_value_list difference(Args args, int) {
  require(args.length() <= 3);
  SparseMatrix x = sparse_operand(args);
  const int order = args.length() > 1 && !args(1).is_zero_by_zero() ? *dimension_at(args, 1, 2) + 1 : 1;
  const int dimension = dimension_at(args, 2, args.length()).value_or(shape_of(x).first_non_singleton());
  require(dimension < 2 && order < shape_of(x)[dimension]);
  const auto from = [&](i64 first) {
    std::array subscripts{Subscript::colon(), Subscript::colon()};
    subscripts[dimension] = Subscript::range(first, 1, shape_of(x)[dimension] - 1);
    return index(x, subscripts);
  };
  for (int i = 0; i < order; ++i) x = apply_to_union(Op::minus, from(1), from(0));
  return ovl(wrap(x));
}

bool equal(const SparseMatrix& a, const SparseMatrix& b) {
  return shape_of(a) == shape_of(b) && a.nonzeros() == b.nonzeros() &&
         apply_to_union(Op::not_equal, a, b).nonzeros() == 0;
}

// Like the other predicates, these answer on the host.
octave_value_list all_equal(Args args, int) {
  require(args.length() >= 2);
  for (int i = 0; i < args.length(); ++i) require((args(i).isfloat() || args(i).islogical()) && args(i).ndims() == 2);
  const SparseMatrix first = to_sparse_matrix(args(0));
  for (int i = 1; i < args.length(); ++i) {
    if (!equal(first, to_sparse_matrix(args(i)))) return ovl(false);
  }
  return ovl(true);
}

Function equals_own(Transposition transposition) {
  return [transposition](Args args, int) {
    require(args.length() == 1 && args(0).isfloat());
    const SparseMatrix x = sparse_operand(args);
    return ovl(x.rows == x.columns && equal(x, transposed(x, transposition)));
  };
}

// Operators need no method, and some functions are not the host's for sparse matrices.
bool has_sparse_method(const OpInfo& op) {
  const bool is_operator =
      op.op == Op::negate || op.op == Op::logical_not || (op.op >= Op::plus && op.op <= Op::logical_or);
  return *op.name != '\0' && !is_operator && op.rule != Rule::bitwise && op.rule != Rule::extreme;
}

}  // namespace

octave_value joined_sparse(const octave_value_list& parts, int dimension, const Shape& shape) {
  require(dimension < 2 && shape.rank() == 2);
  return wrap(concatenate(all_as_sparse(parts), dimension, shape));
}

void install_sparse_functions(Methods& methods) {
  methods.on_sparse("complex", make_complex);
  for (const OpInfo& op : all_ops()) {
    if (has_sparse_method(op)) methods.on_sparse(op.name, mapping(op.op));
  }
  methods.on_sparse("angle", mapping(Op::arg));
  methods.on_sparse("gammaln", mapping(Op::lgamma));
  methods.on_sparse("logical", make_logical);
  methods.on_sparse("xor", exclusive_or);
  methods.on_sparse("find", find);
  methods.on_sparse("nonzeros", nonzeros);
  methods.on_sparse("nnz", count_nonzeros);
  methods.on_device("nzmax", count_stored);
  methods.on_sparse("nzmax", count_stored);
  methods.on_sparse("diag", diag);
  methods.on_sparse("tril", lower_triangle);
  methods.on_sparse("triu", upper_triangle);
  methods.on_sparse("kron", kron);
  methods.on_sparse("blkdiag", blkdiag);
  methods.on_sparse("repmat", repeat);
  methods.on_sparse("permute", permute);
  methods.on_sparse("ipermute", permute);
  methods.on_sparse("diff", difference);
  methods.on_sparse("isequal", all_equal);
  methods.on_sparse("issymmetric", equals_own(Transposition::transpose));
  methods.on_sparse("ishermitian", equals_own(Transposition::conjugate_transpose));
}

}  // namespace gpumex::binding
