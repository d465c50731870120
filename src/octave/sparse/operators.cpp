// Octave's operators, for each pair of operands that has both a sparse matrix and a gpuArray in it.
#include "core/sparse/operators.hpp"

#include <octave/interpreter.h>

#include "core/sparse/assemble.hpp"
#include "core/sparse/elementwise.hpp"
#include "octave/arguments.hpp"
#include "octave/sparse/parts.hpp"
#include "octave/sparse/value.hpp"

namespace gpumex::binding {
namespace {

using enum Transposition;
using Operand = const octave_value&;

octave_value borrow(const octave_base_value& value) { return {const_cast<octave_base_value*>(&value), true}; }

AnyMatrix compact(Operand x) { return is_structured(x) ? AnyMatrix(to_sparse_matrix(x)) : to_any_matrix(x); }

template <Op op>
AnyMatrix elementwise(Operand a, Operand b) {
  const auto matrix = [](Operand x) {
    return x.is_diag_matrix() && (op == Op::plus || op == Op::minus) ? compact(x) : to_any_matrix(x);
  };
  return apply_sparse(op, matrix(a), matrix(b));
}

AnyMatrix left_divide(Operand a, Operand b) { return elementwise<Op::divide>(b, a); }

template <Transposition of_a, Transposition of_b>
AnyMatrix product(Operand a, Operand b) {
  return matrix_product(compact(a), compact(b), of_a, of_b);
}

AnyMatrix matrix_divide(Operand a, Operand b) {
  require(b.numel() == 1);
  return divided(to_any_matrix(a), to_any_matrix(b));
}

AnyMatrix matrix_left_divide(Operand a, Operand b) {
  if (a.numel() == 1) return matrix_divide(b, a);
  require((a.issparse() || a.is_diag_matrix()) && b.ndims() == 2 && a.rows() == b.rows());
  const SparseMatrix matrix = to_sparse_matrix(a);
  require(is_invertible_diagonal(matrix));
  return solve_diagonal(matrix, compact(b));
}

AnyMatrix power(Operand a, Operand b) {
  require(a.issparse() && a.rows() == a.columns() && !a.isempty() && b.numel() == 1 && b.isfloat() && !b.issparse());
  const i64 exponent = whole_numbers(b)[0];
  require(exponent >= 0);
  return matrix_power(to_sparse_matrix(a), exponent);
}

// The host has no single beside a sparse matrix, so it works in double.
octave_value on_host(octave_value::binary_op op, Operand a, Operand b) {
  const auto widened = [](Operand x) { return x.is_single_type() ? x.as_double() : x; };
  const octave_value result = ask_host(octave_value::binary_op_fcn_name(op), ovl(a, b), [&](Args host) {
    return ovl(octave::binary_op(op, widened(host(0)), widened(host(1))));
  })(0);
  return result.isfloat() && (a.is_single_type() || b.is_single_type()) ? result.as_single() : result;
}

octave_value on_host(octave_value::compound_binary_op op, Operand a, Operand b) {
  return ask_host("mtimes", ovl(a, b), [op](Args host) { return ovl(octave::binary_op(op, host(0), host(1))); })(0);
}

template <auto op, AnyMatrix (*on_device)(Operand, Operand)>
octave_value binary(const octave_base_value& left, const octave_base_value& right) {
  return at_edge([&] {
    const octave_value a = borrow(left), b = borrow(right);
    try {
      return wrap(on_device(a, b));
    } catch (const Unsupported&) {
      return on_host(op, a, b);
    }
  });
}

template <SparseMatrix (*on_device)(const SparseMatrix&)>
octave_value unary(const octave_base_value& operand) {
  return at_edge([&] { return wrap(on_device(to_sparse_matrix(borrow(operand)))); });
}

template <Op op>
SparseMatrix mapped(const SparseMatrix& x) {
  return apply_sparse(op, x);
}
template <Transposition transposition>
SparseMatrix flipped(const SparseMatrix& x) {
  return transposed(x, transposition);
}
SparseMatrix unchanged(const SparseMatrix& x) { return x.type() == Type::logical ? convert(x, Type::f64) : x; }

octave_base_value* widen(const octave_base_value& host) {
  return at_edge([&] { return new SparseValue(to_sparse_matrix(borrow(host))); });
}

class Registrar {
 public:
  Registrar() {
    const string_vector names = types_.installed_type_names();
    for (int type = 0; type < names.numel(); ++type) {
      const std::string& name = names(type);
      if (!is_operand_type(name)) continue;
      pairs_.insert({{SparseValue::id, type}, {type, SparseValue::id}});
      if (name.ends_with("gpuArray") || name.ends_with("string")) continue;
      // `host(i) = g` makes a gpuArray, which is sparse if `host` was.
      const bool sparse = name.starts_with("sparse");
      types_.install_pref_assign_conv(type, SparseValue::id, sparse ? SparseValue::id : ArrayValue::id);
      if (!sparse) continue;
      types_.install_pref_assign_conv(type, ArrayValue::id, SparseValue::id);
      types_.install_widening_op(type, SparseValue::id, widen);
      pairs_.insert({{ArrayValue::id, type}, {type, ArrayValue::id}});
    }
  }

  template <auto op, AnyMatrix (*on_device)(Operand, Operand)>
  void add() {
    for (const auto& [left, right] : pairs_) types_.install_binary_op(op, left, right, binary<op, on_device>);
  }

  void add(octave_value::unary_op op, octave::type_info::unary_op_fcn function) {
    types_.install_unary_op(op, SparseValue::id, function);
  }

 private:
  octave::type_info& types_ = octave::interpreter::the_interpreter()->get_type_info();
  std::set<std::pair<int, int>> pairs_;
};

}  // namespace

void install_sparse_operators() {
  using V = octave_value;
  Registrar registrar;
  registrar.add<V::op_add, elementwise<Op::plus>>();
  registrar.add<V::op_sub, elementwise<Op::minus>>();
  registrar.add<V::op_el_mul, elementwise<Op::times>>();
  registrar.add<V::op_el_div, elementwise<Op::divide>>();
  registrar.add<V::op_el_ldiv, left_divide>();
  registrar.add<V::op_el_pow, elementwise<Op::power>>();
  registrar.add<V::op_eq, elementwise<Op::equal>>();
  registrar.add<V::op_ne, elementwise<Op::not_equal>>();
  registrar.add<V::op_lt, elementwise<Op::less>>();
  registrar.add<V::op_le, elementwise<Op::less_equal>>();
  registrar.add<V::op_gt, elementwise<Op::greater>>();
  registrar.add<V::op_ge, elementwise<Op::greater_equal>>();
  registrar.add<V::op_el_and, elementwise<Op::logical_and>>();
  registrar.add<V::op_el_or, elementwise<Op::logical_or>>();
  registrar.add<V::op_div, matrix_divide>();
  registrar.add<V::op_ldiv, matrix_left_divide>();
  registrar.add<V::op_pow, power>();
  registrar.add<V::op_mul, product<none, none>>();
  registrar.add<V::op_trans_mul, product<transpose, none>>();
  registrar.add<V::op_herm_mul, product<conjugate_transpose, none>>();
  registrar.add<V::op_mul_trans, product<none, transpose>>();
  registrar.add<V::op_mul_herm, product<none, conjugate_transpose>>();
  registrar.add(V::op_uminus, unary<mapped<Op::negate>>);
  registrar.add(V::op_uplus, unary<unchanged>);
  registrar.add(V::op_not, unary<mapped<Op::logical_not>>);
  registrar.add(V::op_transpose, unary<flipped<transpose>>);
  registrar.add(V::op_hermitian, unary<flipped<conjugate_transpose>>);
}

}  // namespace gpumex::binding
