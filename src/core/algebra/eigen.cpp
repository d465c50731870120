#include "core/algebra/eigen.hpp"

#include "base/error.hpp"
#include "core/algebra/bench.hpp"
#include "core/algebra/parts.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/reduce.hpp"
#include "cpu/algebra/host.hpp"

namespace gpumex::algebra {
namespace {

void require_convergence(bool converged) {
  if (!converged) throw Unsupported("the eigenvalues did not converge");
}

double finite_scale(const Array& a) {
  const std::optional<double> scale = safe_scale(a);
  if (!scale) throw Unsupported("the elements must be finite");
  return *scale;
}

Eigen hermitian_eigen(const Array& a, Sides sides) {
  const double scale = finite_scale(a);
  const Bench bench(Effort::diagonalize, a.count());
  const Work matrix = bench.copy(scaled(a, 1 / scale)), values = bench.blank(real_type(a.type()), matrix.rows, 1);
  require_convergence(bench->hermitian_eigen(matrix, values, sides != Sides::none));
  Eigen result{.values = scaled(values.array(), scale), .unitary = true};
  if (sides != Sides::none) result.right = matrix.array();
  if (sides == Sides::both) result.left = copy(*result.right);
  return result;
}

// Room for the results of a general problem, and their reading.
class GeneralResults {
 public:
  GeneralResults(const Bench& bench, Type type, i64 order, Sides sides)
      : values(bench.blank(complex_type(type), order, 1)),
        left(sides == Sides::both ? bench.blank(type, order, order) : Work()),
        right(sides != Sides::none ? bench.blank(type, order, order) : Work()),
        type_(type) {}

  Eigen read() const {
    const Numbers numbers = values.elements();
    const bool real = std::all_of(numbers.begin(), numbers.end(), [](auto z) { return z.imag() == 0; });
    const auto vectors = [&](const Work& packed) -> std::optional<Array> {
      if (packed.data == nullptr) return std::nullopt;
      return real || is_complex(type_) ? packed.array() : paired(packed.array(), numbers);
    };
    return {real ? apply(Op::real, values.array()) : values.array(), vectors(right), vectors(left)};
  }

  Work values, left, right;

 private:
  // Of two neighbouring columns, the first is the real part of a vector and of its conjugate.
  Array paired(const Array& packed, const Numbers& numbers) const {
    const i64 n = std::ssize(numbers);
    std::vector<i64> real(n), imaginary(n);
    Numbers signs(n);
    for (i64 j = 0; j < n; ++j) {
      real[j] = imaginary[j] = j;
      if (numbers[j].imag() == 0 || j + 1 == n) continue;
      real[j + 1] = j;
      imaginary[j] = imaginary[j + 1] = j + 1;
      signs[j] = 1;
      signs[++j] = -1;
    }
    const Array sign = as_row(Bench::host().column(type_, signs).array());
    return apply(Op::make_complex, pick(packed, 1, real), apply(Op::times, pick(packed, 1, imaginary), sign));
  }

  Type type_;
};

// Nothing if the back end could not do it.
std::optional<Eigen> general_on_device(const Bench& bench, const Array& a, Sides sides, bool balanced) {
  const i64 n = a.shape()[0];
  Array matrix = a;
  std::optional<Array> scales;
  if (balanced) {
    const Work copy = Bench::host().copy(a), diagonal = Bench::host().blank(real_type(a.type()), n, 1);
    cpu::balance(copy, diagonal);
    if (diagonal.elements() != Numbers(n, 1)) std::tie(matrix, scales) = std::pair(copy.array(), diagonal.array());
  }
  const double scale = finite_scale(matrix);
  const GeneralResults results(bench, a.type(), n, sides);
  if (!bench->general_eigen(bench.copy(scaled(matrix, 1 / scale)), results.values, results.right)) return std::nullopt;
  Eigen found = results.read();
  found.values = scaled(found.values, scale);
  if (found.right) {
    const Array vectors = scales ? apply(Op::times, *found.right, *scales) : *found.right;
    found.right = apply(Op::divide, vectors, vector_norm(vectors, 2, 0));
  }
  return found;
}

// With b = R' * R, the vectors are R \ those of R' \ a / R. Nothing if `b` is not positive definite.
std::optional<Eigen> definite_pencil(const Array& a, const Array& b, Sides sides) {
  const Bench bench(Effort::factor, a.count());
  const Work factor = bench.copy(b);
  if (bench->factor_cholesky(factor, Half::upper) != 0) return std::nullopt;
  const auto divided = [&](const Array& x, bool adjoint) {
    const Work quotient = bench.copy(x);
    bench->solve_triangular(factor, Half::upper, adjoint, quotient);
    return quotient.array();
  };
  Eigen result = hermitian_eigen(divided(adjoint_of(divided(a, true)), true), sides);
  result.unitary = false;
  if (result.right) result.right = divided(*result.right, false);
  if (result.left) result.left = copy(*result.right);
  return result;
}

}  // namespace

Eigen eigen(const Array& matrix, Sides sides, bool balanced) {
  const Array a = narrow(matrix);
  const Survey survey = Surveyed(a).survey;
  if (!survey.has(Survey::not_hermitian)) return hermitian_eigen(a, sides);
  finite_scale(a);
  const Bench bench(Effort::schur, a.count());
  // cuSOLVER has no left vectors, and only LAPACK reads a triangle's values off its diagonal.
  const bool triangular = !survey.has(Survey::fills_lower) || !survey.has(Survey::fills_upper);
  if (!bench.on_host() && sides != Sides::both && !triangular) {
    if (auto found = general_on_device(bench, a, sides, balanced)) return *found;
  }
  const GeneralResults results(Bench::host(), a.type(), a.shape()[0], sides);
  require_convergence(
      cpu::general_eigen(Bench::host().copy(a), balanced, {results.values, results.left, results.right}));
  return results.read();
}

Eigen pencil_eigen(const Array& first, const Array& second, Sides sides, bool by_qz) {
  Array a = narrow(first), b = narrow(second);
  const Type type = common_type(a.type(), b.type());
  for (Array* matrix : {&a, &b}) finite_scale(*matrix = convert(*matrix, type));
  if (!by_qz && !Surveyed(a).survey.has(Survey::not_hermitian) && !Surveyed(b).survey.has(Survey::not_hermitian)) {
    if (auto found = definite_pencil(a, b, sides)) return *found;
  }
  const Bench host = Bench::host();
  const GeneralResults results(host, type, a.shape()[0], sides);
  const Work denominators = host.blank(type, a.shape()[0], 1);
  require_convergence(
      cpu::pencil_eigen(host.copy(a), host.copy(b), {results.values, results.left, results.right}, denominators));
  Eigen found = results.read();
  const Array numerators = results.values.array(), divisors = denominators.array();
  if (is_complex(type)) {
    found.values = apply(Op::divide, numerators, divisors);
  } else if (is_complex(found.values.type())) {
    // A real value stays real when it is infinite.
    const Array imaginary = apply(Op::imag, numerators), zero = constant(type, 0);
    found.values = apply(Op::make_complex, apply(Op::divide, apply(Op::real, numerators), divisors),
                         where(apply(Op::equal, imaginary, zero), zero, apply(Op::divide, imaginary, divisors)));
  } else {
    found.values = apply(Op::divide, found.values, divisors);
  }
  return found;
}

}  // namespace gpumex::algebra
