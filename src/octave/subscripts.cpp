// Converting between subscripts and linear indices.
#include "core/expression.hpp"
#include "core/notation.hpp"
#include "core/subscript.hpp"
#include "octave/arguments.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

// Doubles count exactly up to here.
constexpr i64 max_count = i64{1} << 53;

Array numbers_at(Args args, int position) {
  require(args(position).isnumeric() && args(position).isreal());
  return convert(operand(args, position), Type::f64);
}

Array is_no_index(const Array& x, double greatest) {
  return (apply(Op::maximum, apply(Op::fix, x), number(1)) != x) | (x > greatest);
}

std::vector<i64> extents_for(const octave_value& size, int rank) {
  const std::vector<i64> extents = whole_numbers(size);
  require(!extents.empty() && *std::min_element(extents.begin(), extents.end()) >= 0 &&
          Shape(extents).count() <= max_count);
  return folded_extents(Shape(extents), rank);
}

octave_value_list sub2ind(Args args, int) {
  require(args.length() >= 2);
  const std::vector<i64> extents = extents_for(args(0), static_cast<int>(args.length()) - 1);
  Array index = numbers_at(args, 1), invalid = is_no_index(index, extents[0]);
  double stride = 1;
  for (int d = 1; d < static_cast<int>(extents.size()); ++d) {
    const Array subscript = numbers_at(args, d + 1);
    require(subscript.shape() == index.shape());
    stride *= extents[d - 1];
    index = index + (subscript - 1) * stride;
    invalid = invalid | is_no_index(subscript, extents[d]);
  }
  index = copy(index);
  require(!computed_with_check(index, invalid));
  return ovl(wrap(index));
}

octave_value_list ind2sub(Args args, int nargout) {
  require(args.length() == 2);
  const std::vector<i64> extents = extents_for(args(0), std::max(nargout, 1));
  const Array index = numbers_at(args, 1);
  octave_value_list subscripts;
  Array rest = index - 1;
  for (std::size_t d = 0; d + 1 < extents.size(); ++d) {
    const Array whole = apply(Op::floor, rest / extents[d]);
    subscripts.append(wrap(rest - whole * extents[d] + 1));
    rest = whole;
  }
  const Array last = rest + 1;
  require(!computed_with_check(last, is_no_index(index, Shape(extents).count())));
  return subscripts.append(wrap(last));
}

octave_value_list isindex(Args args, int) {
  require(args.length() == 1 || (args.length() == 2 && args(1).numel() == 1));
  const i64 limit = args.length() == 2 ? whole_numbers(args(1))[0] : 0;
  return ovl(!any_element(is_no_index(numbers_at(args, 0), limit != 0 ? limit : 0x1p63 - 1024)));
}

}  // namespace

void install_subscripts(Methods& methods) {
  methods.on_device("sub2ind", sub2ind);
  methods.on_device("ind2sub", ind2sub);
  methods.on_device("isindex", isindex);
}

}  // namespace gpumex::binding
