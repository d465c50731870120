// zeros, eye and their like.
#include <octave/parse.h>

#include "core/create.hpp"
#include "core/index.hpp"
#include "core/notation.hpp"
#include "core/structure.hpp"
#include "octave/makers.hpp"

namespace gpumex::binding {
namespace {

struct Filler {
  const char* name;
  Classes classes;
  double value;
};

octave_value make_identity(Args args, Type like) {
  const auto [type, shape] = requested_array("eye", Classes::any, args, like);
  if (shape.rank() > 2) throw Error(id::invalid_argument, "eye: takes at most two dimensions");
  return wrap(identity(type, shape[0], shape[1]));
}

// The host's range holds no elements, and settles the count and the last one.
octave_value make_range(Args args, Type) {
  octave_value range = octave::feval("colon", gathered(args), 1)(0);
  const i64 count = range.numel();
  if (!range.is_range() || count < 3) return uploaded(range);
  const double step = args.length() == 3 ? gathered(args(1)).double_value() : 1;
  const auto element = [&](i64 position) { return to_array(range.index_op(ovl(position))); };
  Array row = element(1) + counting(count, 1) * step;
  const Subscript last = Subscript::range(count - 1, 1, 1);
  assign(row, {&last, 1}, element(count));
  return wrap(row);
}

}  // namespace

void install_constructors(Methods& methods) {
  for (const Filler filler : {Filler{"zeros", Classes::any, 0},
                              {"ones", Classes::any, 1},
                              {"false", Classes::logical, 0},
                              {"true", Classes::logical, 1},
                              {"Inf", Classes::floating, unbounded},
                              {"inf", Classes::floating, unbounded},
                              {"NaN", Classes::floating, NAN},
                              {"nan", Classes::floating, NAN}}) {
    install_maker(methods, filler.name, [filler](Args args, Type like) {
      const auto [type, shape] = requested_array(filler.name, filler.classes, args, like);
      return wrap(filled(type, shape, filler.value));
    });
  }
  install_maker(methods, "eye", make_identity);
  add_static_method("speye",
                    [](octave_value_list args, Type) { return octave::feval("speye", args.append("gpuArray"), 1)(0); });
  add_static_method("colon", make_range);
  for (const char* name : {"linspace", "logspace"}) {
    add_static_method(name, [name](octave_value_list args, Type) {
      if (!args.empty()) args(0) = uploaded(args(0));
      return octave::feval(name, args, 1)(0);
    });
  }
}

}  // namespace gpumex::binding
