// Restarted GMRES. The basis is one matrix on the device, and the small least-squares problem is solved on the host.
#include <utility>

#include "core/index.hpp"
#include "core/matrix.hpp"
#include "core/sparse/krylov.hpp"
#include "core/sparse/lists.hpp"

namespace gpumex::krylov {
namespace {

using namespace lists;
using Number = std::complex<double>;
using Numbers = std::vector<Number>;

// An orthonormal basis, which takes memory as it grows.
class Basis {
 public:
  Basis(const Array& first, i64 most)
      : most_(most), vectors_(Array::uninitialized(first.type(), {first.count(), std::min(most, first_room)})) {
    add(first);
  }

  Array last() const { return slice(vectors_, (count_ - 1) * length(), length()); }

  // Adds what is new in `w`, and returns its coordinates. Classical Gram-Schmidt reads the basis in two large kernels
  // instead of two small ones for each vector, and done twice it is as accurate as the modified kind.
  Numbers extend(Array w) {
    const Array rough = remove_from(w), fine = remove_from(w), norm = norm_of(w);
    const Array sums = computed(convert(rough + fine, Type::c128));
    Numbers coordinates(count_);
    add(w / norm);
    sums.download(coordinates.data());
    coordinates.emplace_back(read_real(norm));
    return coordinates;
  }

  Array combination(const Numbers& weights) const {
    const Array all = Array::upload(Type::c128, {std::ssize(weights), 1}, weights.data());
    const Array in_type = convert(is_complex(vectors_.type()) ? all : apply(Op::real, all), vectors_.type());
    return multiply(leading(in_type.count()), in_type);
  }

 private:
  static constexpr i64 first_room = 32;

  i64 length() const { return vectors_.shape()[0]; }
  Array leading(i64 count) const { return slice(vectors_, 0, length() * count).reshaped({length(), count}); }

  Array remove_from(Array& w) const {
    Array coordinates = multiply(leading(count_), w, Transposition::conjugate_transpose);
    w = computed(w - multiply(leading(count_), coordinates));
    return coordinates;
  }

  void add(const Array& vector) {
    if (count_ == most_) return;
    if (count_ == vectors_.shape()[1]) vectors_ = resized(vectors_, {length(), std::min(most_, 2 * count_)});
    assign(vectors_, std::array{Subscript::colon(), Subscript::range(count_++, 1, 1)}, vector);
  }

  i64 most_, count_ = 0;
  Array vectors_;
};

// Minimises |H y - norm e1| for a Hessenberg matrix that grows by columns, by keeping it rotated to a triangle.
class SmallProblem {
 public:
  explicit SmallProblem(double norm) : right_side_{norm} {}

  double residual() const { return std::abs(right_side_.back()); }

  // False if the column adds nothing, which happens only for a singular matrix.
  bool add(Numbers column) {
    const std::size_t k = columns_.size();
    for (std::size_t i = 0; i < k; ++i) rotations_[i].turn(column[i], column[i + 1]);
    const double length = std::hypot(std::abs(column[k]), std::abs(column[k + 1]));
    if (length == 0) return false;
    const Rotation& rotation = rotations_.emplace_back(Rotation{column[k] / length, column[k + 1] / length});
    column[k] = length;
    columns_.push_back(std::move(column));
    right_side_.emplace_back();
    rotation.turn(right_side_[k], right_side_[k + 1]);
    return true;
  }

  Numbers solution() const {
    Numbers y(right_side_.begin(), right_side_.end() - 1);
    for (std::size_t j = y.size(); j-- > 0;) {
      y[j] /= columns_[j][j];
      for (std::size_t i = 0; i < j; ++i) y[i] -= columns_[j][i] * y[j];
    }
    return y;
  }

 private:
  struct Rotation {
    void turn(Number& upper, Number& lower) const {
      const Number before = std::exchange(upper, std::conj(cosine) * upper + std::conj(sine) * lower);
      lower = cosine * lower - sine * before;
    }
    Number cosine, sine;
  };

  std::vector<Numbers> columns_;
  std::vector<Rotation> rotations_;
  Numbers right_side_;
};

// The basis is orthonormal, so distances between weights are those between iterates.
double distance(const Numbers& longer, const Numbers& shorter) {
  double total = 0;
  for (std::size_t i = 0; i < longer.size(); ++i) {
    total = std::hypot(total, std::abs(longer[i] - (i < shorter.size() ? shorter[i] : 0.0)));
  }
  return total;
}

// Takes up to `steps` steps from `x`, whose residual is `r`. Returns whether they stagnated.
bool run_cycle(const Problem& problem, const Array& r, double goal, i64 steps, Array& x, Solution& solution) {
  const Array start_norm = norm_of(x), norm = norm_of(r);
  if (read_real(norm) == 0) {
    solution.record(x, 0);
    return false;
  }
  Basis basis(r / norm, steps);
  SmallProblem small(read_real(norm));
  Numbers weights;
  bool stagnated = false;
  do {
    stagnated =
        !small.add(basis.extend(preconditioned(problem.preconditioner, problem.matrix(computed(basis.last())))));
    Numbers next = small.solution();
    stagnated |= is_negligible(distance(next, weights), std::max(read_real(start_norm), distance(next, {})));
    if (stagnated) break;
    weights = std::move(next);
    solution.residuals.push_back(small.residual());
  } while (small.residual() > goal && std::ssize(weights) < steps);
  if (weights.empty()) return stagnated;

  // Within a cycle the residual never rises, so only the last iterate is formed.
  x = computed(x + basis.combination(weights));
  const double residual = solution.residuals.back();
  solution.residuals.pop_back();
  solution.record(x, residual);
  return stagnated;
}

}  // namespace

Solution minimal_residuals(const Problem& problem, i64 restart) {
  Array x = problem.guess;
  const auto residual = [&] {
    return preconditioned(problem.preconditioner, computed(problem.right_side - problem.matrix(x)));
  };
  Solution solution{x};
  try {
    const double scale = read_real(norm_of(preconditioned(problem.preconditioner, problem.right_side)));
    const double goal = problem.tolerance * scale;
    const Array first = residual();
    solution.record(x, read_real(norm_of(first)));
    bool stagnated = false;
    while (!stagnated && solution.residuals.back() > goal && solution.steps() < problem.max_iterations) {
      const i64 steps = std::min(restart, problem.max_iterations - solution.steps());
      stagnated = run_cycle(problem, solution.steps() == 0 ? first : residual(), goal, steps, x, solution);
    }
    solution.relative_residual = solution.residuals.back() / scale;
    if (solution.residuals.back() <= goal) solution.ending = Ending::converged;
    if (stagnated) solution.ending = Ending::stagnated;
  } catch (const SingularPreconditioner&) {
    solution.ending = Ending::singular_preconditioner;
    solution.residuals = {read_real(norm_of(problem.right_side))};
  }
  return solution;
}

}  // namespace gpumex::krylov
