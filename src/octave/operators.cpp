// Octave's operators, registered for a gpuArray beside every kind of host array.
#include <octave/interpreter.h>

#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/matrix.hpp"
#include "octave/algebra/operators.hpp"
#include "octave/array_value.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

using enum Transposition;
using Operands = const octave_value&;

octave_value borrow(const octave_base_value& value) { return {const_cast<octave_base_value*>(&value), true}; }

template <Op op>
Array elementwise(Operands a, Operands b) {
  return apply(op, to_array(a), to_array(b));
}

Array left_divide(Operands a, Operands b) { return elementwise<Op::divide>(b, a); }

template <Transposition of_a, Transposition of_b>
Array product(Operands a, Operands b) {
  return matrix_product(a, b, of_a, of_b);
}

template <Transposition of_a>
Array solution(Operands a, Operands b) {
  return matrix_left_divide(a, b, of_a);
}

template <auto op, Array (*on_device)(Operands, Operands)>
octave_value binary(const octave_base_value& left, const octave_base_value& right) {
  return at_edge([&] {
    const octave_value a = borrow(left), b = borrow(right);
    try {
      return wrap(on_device(a, b));
    } catch (const Unsupported&) {
      return ask_host(octave_value::binary_op_fcn_name(op), ovl(a, b),
                      [](const octave_value_list& host) { return ovl(octave::binary_op(op, host(0), host(1))); })(0);
    }
  });
}

template <Array (*on_device)(const Array&)>
octave_value unary(const octave_base_value& operand) {
  return at_edge([&] { return wrap(on_device(static_cast<const ArrayValue&>(operand).array())); });
}

Array negated(const Array& x) { return apply(Op::negate, x); }
Array logical_not(const Array& x) { return apply(Op::logical_not, x); }
Array unchanged(const Array& x) { return x.type() == Type::logical ? convert(x, Type::f64) : copy(x); }
template <Transposition transposition>
Array flipped(const Array& x) {
  return transposed(x, transposition);
}

template <Op op>
void step(octave_base_value& operand) {
  auto& value = static_cast<ArrayValue&>(operand);
  at_edge([&] { value.replace(apply(op, value.array(), constant(Type::f64, 1))); });
}

octave_base_value* widen(const octave_base_value& host) {
  return at_edge([&] { return new ArrayValue(to_array(borrow(host))); });
}

class Registrar {
 public:
  explicit Registrar(Methods& methods) : methods_(methods) {
    const string_vector names = types_.installed_type_names();
    for (int type = 0; type < names.numel(); ++type) {
      // By name, since asking for a type's prototype aborts on some types.
      const std::string& name = names(type);
      if (!is_operand_type(name) || name.starts_with("sparse")) continue;
      operand_types_.push_back(type);
      if (name.ends_with("gpuArray") || name.ends_with("string")) continue;
      // `host(i) = g` makes a gpuArray, as in MATLAB.
      types_.install_pref_assign_conv(type, ArrayValue::id, ArrayValue::id);
      types_.install_widening_op(type, ArrayValue::id, widen);
    }
  }

  template <auto op, Array (*on_device)(Operands, Operands)>
  void add() {
    for (const int type : operand_types_) {
      types_.install_binary_op(op, ArrayValue::id, type, binary<op, on_device>);
      if (type != ArrayValue::id) types_.install_binary_op(op, type, ArrayValue::id, binary<op, on_device>);
    }
    if constexpr (std::is_same_v<decltype(op), octave_value::binary_op>)
      methods_.on_device_as_written(octave_value::binary_op_fcn_name(op));
  }

  void add(octave_value::unary_op op, octave::type_info::unary_op_fcn function) {
    types_.install_unary_op(op, ArrayValue::id, function);
    methods_.on_device_as_written(octave_value::unary_op_fcn_name(op));
  }

  void add(octave_value::unary_op op, octave::type_info::non_const_unary_op_fcn function) {
    types_.install_non_const_unary_op(op, ArrayValue::id, function);
  }

 private:
  Methods& methods_;
  octave::type_info& types_ = octave::interpreter::the_interpreter()->get_type_info();
  std::vector<int> operand_types_;
};

}  // namespace

void install_operators(Methods& methods) {
  using V = octave_value;
  Registrar registrar(methods);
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
  registrar.add<V::op_ldiv, solution<none>>();
  registrar.add<V::op_trans_ldiv, solution<transpose>>();
  registrar.add<V::op_herm_ldiv, solution<conjugate_transpose>>();
  registrar.add<V::op_pow, matrix_power>();
  registrar.add<V::op_mul, product<none, none>>();
  registrar.add<V::op_trans_mul, product<transpose, none>>();
  registrar.add<V::op_herm_mul, product<conjugate_transpose, none>>();
  registrar.add<V::op_mul_trans, product<none, transpose>>();
  registrar.add<V::op_mul_herm, product<none, conjugate_transpose>>();
  registrar.add(V::op_uminus, unary<negated>);
  registrar.add(V::op_uplus, unary<unchanged>);
  registrar.add(V::op_not, unary<logical_not>);
  registrar.add(V::op_transpose, unary<flipped<transpose>>);
  registrar.add(V::op_hermitian, unary<flipped<conjugate_transpose>>);
  registrar.add(V::op_incr, step<Op::plus>);
  registrar.add(V::op_decr, step<Op::minus>);
}

}  // namespace gpumex::binding
