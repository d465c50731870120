// The argument lists of the decompositions.
#include <octave/version.h>

#include "core/algebra/eigen.hpp"
#include "core/algebra/factors.hpp"
#include "core/algebra/singular.hpp"
#include "core/elementwise.hpp"
#include "core/structure.hpp"
#include "octave/algebra/parts.hpp"

namespace gpumex::binding {
namespace {

using namespace matrices;

// As a row of subscripts.
Array permutation_vector(const algebra::Permutation& order, Type type) {
  std::vector<double> subscripts(order.begin(), order.end());
  for (double& subscript : subscripts) ++subscript;
  return convert(Array::upload(Type::f64, {1, std::ssize(order)}, subscripts.data()), type);
}

// The columns or the rows of the identity in that order. It is the host's kind, which stores only the order, and whose
// products with gpuArrays only move elements.
octave_value permutation_matrix(const algebra::Permutation& order, bool of_columns) {
  ::Array<octave_idx_type> offsets(dim_vector(std::ssize(order), 1));
  std::copy(order.begin(), order.end(), offsets.fortran_vec());
  return PermMatrix(offsets, of_columns);
}

octave_value_list lu(Args args, int nargout) {
  require(args.length() == 1 || (args.length() == 2 && says_exactly(args(1), "vector")));
  if (args(0).isempty()) return empty_results(args, 3);
  const algebra::Lu found = algebra::lu(matrix_at(args, 0));
  if (nargout <= 1) return ovl(wrap(found.packed));
  if (nargout == 2)
    return ovl(wrap(algebra::pick(found.lower(), 0, algebra::inverted(found.rows))), wrap(found.upper()));
  return ovl(wrap(found.lower()), wrap(found.upper()),
             args.length() == 2 ? wrap(permutation_vector(found.rows, Type::f64).reshaped({std::ssize(found.rows), 1}))
                                : permutation_matrix(found.rows, false));
}

octave_value_list cholesky(Args args, int nargout) {
  require(args.length() <= 3 && nargout <= 2);
  for (int i = 1; i < args.length(); ++i)
    require(is_option(args(i), "lower") || is_option(args(i), "upper") ||
            (is_option(args(i), "vector") && args(0).isempty()));
  if (args(0).isempty()) return empty_results(args, 1);
  const auto half = is_option(args(args.length() - 1), "lower") ? algebra::Half::lower : algebra::Half::upper;
  const algebra::Cholesky found = algebra::cholesky(square_at(args, 0), half);
  if (found.failure != 0 && nargout < 2) error("chol: input matrix must be positive definite");
  return ovl(wrap(found.factor), uploaded(static_cast<double>(found.failure)));
}

octave_value_list qr(Args args, int nargout) {
  int count = static_cast<int>(args.length());
  require(count <= 3);
  const octave_value& last = args(count - 1);
  const bool zero = count > 1 && !last.is_string() && last.numel() == 1 && last.isreal() && real_number(last) == 0;
  const bool economy = zero || (OCTAVE_MAJOR_VERSION >= 8 && says_exactly(last, "econ"));
  const bool as_vector = zero || says_exactly(last, "vector");
  if (economy || as_vector || says_exactly(last, "matrix")) --count;
  require(count == 1 || (count == 2 && nargout <= 2));
  const std::optional<Array> b = count == 2 ? std::optional(matrix_at(args, 1)) : std::nullopt;
  const Array a = matrix_at(args, 0);
  const algebra::Qr found(a, nargout >= 3, economy);
  if (nargout <= 1) return ovl(wrap(found.packed()));
  const Array first =
      b ? found.projected(convert(*b, float_type(is_single(a.type()), is_complex(b->type())))) : found.q();
  if (nargout == 2) return ovl(wrap(first), wrap(found.r()));
  return ovl(wrap(first), wrap(found.r()),
             as_vector ? wrap(permutation_vector(found.columns(), real_type(a.type())))
                       : permutation_matrix(found.columns(), true));
}

octave_value_list svd(Args args, int nargout) {
  require(args.length() <= 2 && nargout <= 3 && args(0).ndims() == 2);
  // That driver names a routine of LAPACK, for a relative accuracy which the others lack.
  if (is_option(call(ordinary_function("svd_driver"), {}, 1)(0), "gejsv")) {
    octave_value_list results = call(ordinary_function("svd"), gathered(args), nargout);
    for (int i = 0; i < results.length(); ++i) results(i) = uploaded(results(i));
    return results;
  }
  const Array a = matrix_at(args, 0);
  if (nargout <= 1) return ovl(wrap(algebra::svd(a, algebra::Vectors::none).values));
  // A number, unlike a word, asks for economy only if the matrix is tall.
  const bool economy = args.length() == 2 && (!gathered(args(1)).is_real_scalar() || a.shape()[0] > a.shape()[1]);
  const algebra::Svd found = algebra::svd(a, economy ? algebra::Vectors::economy : algebra::Vectors::full);
  return ovl(wrap(*found.u), wrap(with_diagonal(found.values, found.u->shape()[1], found.v->shape()[1])),
             wrap(*found.v));
}

octave_value_list eigen(Args args, int nargout) {
  require(args.length() <= 4);
  const bool pencil = args.length() > 1 && !args(1).is_string();
  if (args(0).isempty() || (pencil && args(1).isempty() && args(0).isfloat() && args(0).rows() == args(0).columns()))
    return empty_results(args, 2);
  require(args(0).isfloat() && (!pencil || (args(1).isfloat() && args(1).dims() == args(0).dims())));
  // Each option is one of a pair that exclude each other.
  int chosen = 0;
  const auto choice = [&](const char* first, const char* second) {
    int firsts = 0, seconds = 0;
    for (int i = 1 + pencil; i < args.length(); ++i) {
      firsts += is_option(args(i), first);
      seconds += is_option(args(i), second);
    }
    require(firsts == 0 || seconds == 0);
    chosen += firsts + seconds;
    return firsts > 0;
  };
  const bool as_matrix = nargout <= 1 ? choice("matrix", "vector") : !choice("vector", "matrix");
  const bool unusual = pencil ? choice("qz", "chol") : choice("nobalance", "balance");
  require(1 + pencil + chosen == args.length());

  const Array a = square_at(args, 0);
  const auto sides = static_cast<algebra::Sides>(std::clamp(nargout - 1, 0, 2));
  const algebra::Eigen found =
      pencil ? algebra::pencil_eigen(
                   a, convert(square_at(args, 1), float_type(is_single(a.type()), args(1).iscomplex())), sides, unusual)
             : algebra::eigen(a, sides, !unusual);
  const octave_value values = wrap(as_matrix ? with_diagonal(found.values, a.shape()[0], a.shape()[0]) : found.values);
  if (!found.right) return ovl(values);
  return found.left ? ovl(wrap(*found.right), values, wrap(*found.left)) : ovl(wrap(*found.right), values);
}

Function from_singular_values(Array (*function)(const Array&, std::optional<double>)) {
  return [function](Args args, int nargout) {
    require(args.length() <= 2 && nargout <= 1 && args(0).ndims() == 2);
    if (function == algebra::column_space && args(0).isempty()) return empty_results(args, 1);
    return ovl(wrap(function(matrix_at(args, 0), tolerance_at(args, 1))));
  };
}

}  // namespace

void install_decompositions(Methods& methods) {
  methods.on_device("lu", lu);
  methods.on_device("chol", cholesky);
  methods.on_device("qr", qr);
  methods.on_device("svd", svd);
  methods.on_device("eig", eigen);
  methods.on_device("rank", from_singular_values(algebra::rank));
  methods.on_device("null", from_singular_values(algebra::null_space));
  methods.on_device("orth", from_singular_values(algebra::column_space));
  methods.on_device_as_written("cond");
}

}  // namespace gpumex::binding
