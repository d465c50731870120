// The argument lists of rand, randn, randi and randperm.
#include "core/create.hpp"
#include "core/elementwise.hpp"
#include "core/expression.hpp"
#include "core/permutation.hpp"
#include "octave/makers.hpp"

namespace gpumex::binding {
namespace {

constexpr i64 largest_whole = (i64{1} << 53) - 1;

std::vector<i64> bounded_whole_numbers(const octave_value& value, const char* what) {
  const NDArray numbers = value.isnumeric() && value.isreal() ? gathered(value).array_value() : NDArray();
  const auto is_whole = [](double x) { return std::abs(x) <= largest_whole && x == std::floor(x); };
  if (numbers.isempty() || !std::all_of(numbers.data(), numbers.data() + numbers.numel(), is_whole))
    throw Error(id::invalid_argument, std::string(what) + " must be whole and below flintmax");
  return whole_numbers(numbers);
}

octave_value make_whole(Args args, Type like) {
  if (args.empty()) print_usage("randi");
  const std::vector<i64> bounds = bounded_whole_numbers(args(0), "randi: IMIN and IMAX");
  const i64 least = bounds.size() > 1 ? bounds[0] : 1, greatest = bounds.back();
  if (bounds.size() > 2) throw Error(id::invalid_argument, "randi: the bounds are IMAX or [IMIN, IMAX]");
  if (least > greatest) throw Error(id::invalid_argument, "randi: require IMIN <= IMAX");
  const auto [type, shape] = requested_array("randi", Classes::numeric, args.slice(1, args.length() - 1), like);
  const auto limit = [type = type](double sign) {
    return is_integer(type) ? to_host(constant(type, sign * unbounded)).double_value()
                            : sign * (is_single(type) ? 0x1p24 : 0x1p53);
  };
  if (least < limit(-1) || greatest > limit(1))
    throw Error(id::invalid_argument, std::string("randi: IMIN and IMAX do not fit in ") + class_name(type));
  const auto draw = [&, type = type, &shape = shape] {
    return convert(random_whole(least, greatest, shape), real_type(type));
  };
  const Array real = draw();
  return wrap(is_complex(type) ? apply(Op::make_complex, real, draw()) : real);
}

octave_value make_permutation(Args args, Type) {
  if (args.empty() || args.length() > 2 || args(0).numel() != 1 || args(args.length() - 1).numel() != 1)
    print_usage("randperm");
  const i64 limit = bounded_whole_numbers(args(0), "randperm: N")[0];
  const i64 count = bounded_whole_numbers(args(args.length() - 1), "randperm: M")[0];
  if (count < 0 || count > limit) throw Error(id::invalid_argument, "randperm: M must be from 0 to N");
  return wrap(random_permutation(limit, count));
}

}  // namespace

void install_random(Methods& methods) {
  for (const auto& kind : {std::pair{"rand", Distribution::uniform}, {"randn", Distribution::normal}}) {
    install_maker(methods, kind.first, [kind](Args args, Type like) {
      const auto [type, shape] = requested_array(kind.first, Classes::floating, args, like);
      return wrap(random(kind.second, type, shape));
    });
  }
  install_maker(methods, "randi", make_whole);
  install_maker(methods, "randperm", make_permutation);
}

}  // namespace gpumex::binding
