// The page functions on the device. Their function files word the errors, and serve host arrays.
#include "core/algebra/pages.hpp"

#include <octave/ov-fcn-handle.h>

#include "octave/algebra/operators.hpp"
#include "octave/algebra/parts.hpp"

namespace gpumex::binding {
namespace {

using namespace matrices;
using enum Transposition;

Transposition flag_at(Args args, int position) {
  if (is_option(args(position), "none")) return none;
  if (is_option(args(position), "transpose")) return transpose;
  require(is_option(args(position), "ctranspose"));
  return conjugate_transpose;
}

octave_value_list multiply_pages(Args args, int nargout) {
  require(nargout <= 1 && (args.length() == 2 || args.length() == 4));
  if (args.length() == 2) return ovl(wrap(algebra::multiply_pages(operand(args, 0), operand(args, 1), none, none)));
  return ovl(wrap(algebra::multiply_pages(operand(args, 0), operand(args, 2), flag_at(args, 1), flag_at(args, 3))));
}

Function transposing(Transposition transposition) {
  return [transposition](Args args, int nargout) {
    require(nargout <= 1 && args.length() == 1);
    return ovl(wrap(algebra::transposed_pages(operand(args, 0), transposition)));
  };
}

// Nothing if the pages are to be taken one at a time.
std::optional<Array> in_one_batch(const std::string& name, Args operands) {
  for (int i = 0; i < operands.length(); ++i) {
    if (!operands(i).isfloat() || operands(i).issparse() || operands(i).isempty()) return std::nullopt;
  }
  const bool inverts = (name == "inv" || name == "inverse") && operands.length() == 1;
  const bool right = name == "mrdivide";
  if (!inverts && (operands.length() != 2 || (name != "mldivide" && !right))) return std::nullopt;
  const auto flipped = [right](const Array& x) { return algebra::transposed_pages(x, right ? transpose : none); };
  const Array a = flipped(operand(operands, right));
  if (!algebra::suits_batch(a)) return std::nullopt;
  const auto b = inverts ? std::nullopt : std::optional(flipped(operand(operands, !right)));
  return flipped(algebra::solve_pages(a, b, warn_singular));
}

octave_value_list for_each_page(Args args, int nargout) {
  if (nargout <= 1 && args(0).is_function_handle()) {
    if (const auto result = in_one_batch(args(0).fcn_handle_value()->fcn_name(), args.slice(1, args.length() - 1)))
      return ovl(wrap(*result));
  }
  return call(ordinary_function("pagefun"), args, nargout);
}

}  // namespace

void install_pages(Methods& methods) {
  methods.on_device("pagemtimes", multiply_pages);
  methods.on_device("pagetranspose", transposing(transpose));
  methods.on_device("pagectranspose", transposing(conjugate_transpose));
  methods.on_device("pagefun", for_each_page);
}

}  // namespace gpumex::binding
