#include "core/sparse/elementwise.hpp"

#include "base/error.hpp"
#include "core/create.hpp"
#include "core/evaluate.hpp"
#include "core/reduce.hpp"
#include "core/sparse/lists.hpp"
#include "core/subscript.hpp"

namespace gpumex {
namespace {

using namespace lists;

bool is_scalar(const AnyMatrix& x) { return shape_of(x).count() == 1; }
bool any_nonzero(const Array& x) { return any_element(defer(Op::cast, x, Type::logical)); }
Array zero_like(const SparseMatrix& x) { return constant(real_type(x.type()), 0); }

Array in_order(Op op, const Array& own, const Array& other, bool other_first) {
  return other_first ? apply(op, other, own) : apply(op, own, other);
}

bool same_places(const SparseMatrix& a, const SparseMatrix& b) {
  const auto same = [](const Array& x, const Array& y) { return x.node() == y.node() || !any_element(x != y); };
  return a.nonzeros() == b.nonzeros() && same(a.starts, b.starts) && same(a.row_indices, b.row_indices);
}

SparseMatrix product_of_shared_entries(const SparseMatrix& a, const SparseMatrix& b) {
  if (same_places(a, b)) return with_values(a, a.values * b.values);
  if (b.nonzeros() < a.nonzeros()) return product_of_shared_entries(b, a);
  const Array others = computed(elements_at(b, entry_offsets(a)));
  const Array products = a.values * others;
  return with_values(a, where(others != 0, products, constant(products.type(), 0)));
}

// Beside a sparse operand NaN counts as true.
AnyMatrix truth_of(const AnyMatrix& x) {
  if (!is_sparse(x)) return defer(Op::cast, std::get<Array>(x), Type::logical);
  const auto& matrix = std::get<SparseMatrix>(x);
  return compressed(shape_of(matrix), matrix.starts, matrix.row_indices, defer(Op::cast, matrix.values, Type::logical));
}

bool is_positive_power(const Array& exponent) {
  const Scalar value = read_scalar(*narrow(exponent).node());
  return is_complex(value.type) || !(value.real_part() <= 0);
}

bool result_is_sparse(Op op, const AnyMatrix& a, const AnyMatrix& b) {
  const bool both = is_sparse(a) && is_sparse(b);
  const auto full_scalar = [](const AnyMatrix& x) { return !is_sparse(x) && is_scalar(x); };
  switch (op) {
    case Op::plus:
    case Op::minus:
    case Op::make_complex:
      return both;
    case Op::divide:
      return !full_scalar(a);
    case Op::power:
      return full_scalar(b) ? is_positive_power(std::get<Array>(b)) : !full_scalar(a);
    case Op::minimum:
    case Op::maximum:
      return (both || full_scalar(a) || full_scalar(b)) &&
             (element_type(a) != Type::logical || element_type(b) != Type::logical);
    case Op::atan2:
      return is_sparse(a);
    default:
      return true;
  }
}

// The host words each of these errors.
void require_defined(Op op, const AnyMatrix& a, const AnyMatrix& b) {
  const Shape left = shape_of(a), right = shape_of(b);
  const bool both = is_sparse(a) && is_sparse(b);
  const bool left_spreads = is_scalar(a) && !(both && info(op).rule == Rule::extreme);
  const bool right_spreads =
      is_scalar(b) && !(both && info(op).rule == Rule::extreme) && !(op == Op::power && is_sparse(b));
  if (is_integer(element_type(a)) || is_integer(element_type(b)) || left.rank() > 2 || right.rank() > 2 ||
      (left != right && !left_spreads && !right_spreads)) {
    throw Unsupported("these operands beside a sparse matrix");
  }
}

// Whether `op` gives zero wherever `x` has no entry, so that only its entries need computing.
bool keeps_zeros(Op op, const SparseMatrix& x, const AnyMatrix& other, const Array& values, bool other_first) {
  const bool scales = op == Op::times || ((op == Op::divide || op == Op::power) && !is_sparse(other) && !other_first);
  if (scales && is_scalar(other)) return true;
  // Complex numbers are ordered by modulus, and a lone zero would be taken for a real one.
  const bool by_modulus = is_complex(x.type()) && (info(op).rule == Rule::ordering || info(op).rule == Rule::extreme);
  return !any_nonzero(in_order(op, zero_like(x), by_modulus ? apply(Op::abs, values) : values, other_first));
}

// Empty if the result has entries where the operands have none.
std::optional<SparseMatrix> apply_without_filling(Op op, const AnyMatrix& a, const AnyMatrix& b) {
  if (is_sparse(a) && is_sparse(b) && shape_of(a) == shape_of(b)) {
    const auto &left = std::get<SparseMatrix>(a), &right = std::get<SparseMatrix>(b);
    if (op == Op::times) return product_of_shared_entries(left, right);
    if (any_nonzero(apply(op, zero_like(left), zero_like(right)))) return std::nullopt;
    return apply_to_union(op, left, right);
  }
  const bool other_first = !is_sparse(a) || (is_sparse(b) && is_scalar(a));
  const AnyMatrix& other = other_first ? a : b;
  const SparseMatrix x = narrow(std::get<SparseMatrix>(other_first ? b : a));
  if (shape_of(x).count() == 1 && !is_scalar(other)) return std::nullopt;
  const Array values = to_full(other);
  if (op == Op::times && is_sparse(other) && std::get<SparseMatrix>(other).nonzeros() == 0) {
    return sparse_zeros((zero_like(x) * values).type(), shape_of(x));
  }
  if (!keeps_zeros(op, x, other, values, other_first)) return std::nullopt;
  if (is_scalar(other)) return apply_to_entries(op, x, values, other_first);
  // The values at the entries alone might be real, and then be ordered differently.
  if (is_complex(values.type()) && info(op).rule == Rule::ordering) return std::nullopt;
  return with_values(x, in_order(op, x.values, pick(values, entry_offsets(x)), other_first));
}

AnyMatrix apply_defined(Op op, const AnyMatrix& a, const AnyMatrix& b) {
  if (!result_is_sparse(op, a, b)) return apply(op, to_full(a), to_full(b));
  if (const auto result = apply_without_filling(op, a, b)) return *result;
  return to_sparse(apply(op, to_full(a), to_full(b)));
}

}  // namespace

SparseMatrix apply_sparse(Op op, const SparseMatrix& x) {
  if (any_nonzero(apply(op, zero_like(x)))) return to_sparse(apply(op, to_full(x)));
  const Array values = apply(op, x.values);
  const bool no_new_zeros = op == Op::negate || op == Op::conj || op == Op::abs;
  return no_new_zeros ? compressed(shape_of(x), x.starts, x.row_indices, values) : with_values(x, values);
}

AnyMatrix apply_sparse(Op op, const AnyMatrix& a, const AnyMatrix& b) {
  require_defined(op, a, b);
  return info(op).rule == Rule::boolean ? apply_defined(op, truth_of(a), truth_of(b)) : apply_defined(op, a, b);
}

SparseMatrix apply_to_union(Op op, const SparseMatrix& a, const SparseMatrix& b) {
  if (same_places(a, b)) return with_values(a, apply(op, a.values, b.values));
  const Array of_a = computed(entry_offsets(a)), of_b = computed(entry_offsets(b));
  const Array before_b = count_below(of_a, of_b);
  const Array only_b = a.nonzeros() == 0
                           ? computed(ascending(b.nonzeros()))
                           : find_offsets(pick(of_a, apply(Op::minimum, before_b, integer(a.nonzeros() - 1))) != of_b);
  if (only_b.count() == 0) {
    Array spread = filled(b.type(), a.values.shape(), 0);
    place(spread, before_b, b.values);
    return with_values(a, apply(op, a.values, spread));
  }
  const Array places_a = ascending(a.nonzeros()) + count_below(pick(of_b, only_b), of_a);
  const Array places_b = before_b + count_below(only_b, ascending(b.nonzeros()));

  const Shape list(a.nonzeros() + only_b.count(), 1);
  Array rows = Array::uninitialized(a.row_indices.type(), list);
  Array left = filled(a.type(), list, 0), right = filled(b.type(), list, 0);
  place(rows, places_a, a.row_indices);
  place(rows, places_b, b.row_indices);
  place(left, places_a, a.values);
  place(right, places_b, b.values);
  const SparseMatrix places = compressed(shape_of(a), wide(a.starts) + count_below(only_b, wide(b.starts)), rows, left);
  return with_values(places, apply(op, left, right));
}

SparseMatrix apply_to_entries(Op op, const SparseMatrix& x, const Array& scalar, bool scalar_first) {
  return with_values(x, in_order(op, x.values, scalar, scalar_first));
}

}  // namespace gpumex
