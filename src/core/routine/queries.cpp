// Questions about sizes, classes and the call itself. Most answers are constants, which decide branches at once.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/routine/builtins.hpp"

namespace gpumex::routine {
namespace {

using enum Thing::Kind;

const Thing& measured(const Call& call, int position = 0) {
  call.require(position < call.count());
  call.in.require_true_scalar(call.arguments[position], fmt::format("'{}'", call.name));
  return call.arguments[position];
}

std::vector<Number> extents(const Call& call) {
  call.require(call.count() == 1);
  return call.in.extents(measured(call));
}

Number count(const Call& call) {
  call.require(call.count() == 1);
  return call.in.extents(measured(call), 1).front();
}

Values length(const Call& call) {
  Translator& in = call.in;
  Number longest = in.literal(0);
  for (const Number extent : extents(call)) longest = in.compute(Op::maximum, longest, extent);
  return result(in.compute(Op::minimum, longest, count(call)));
}

Values size(const Call& call) {
  Translator& in = call.in;
  const Thing& x = measured(call);
  Values all;
  if (call.count() == 2) {
    const std::optional<double> dimension = in.known(call.number(1));
    call.require(dimension >= 1 && *dimension == std::floor(*dimension));
    const std::vector<Number> each = in.extents(x);
    return result(*dimension > std::ssize(each) ? in.literal(1) : each[static_cast<int>(*dimension) - 1]);
  }
  call.require(call.count() == 1);
  for (const Number extent : call.outputs > 1 ? in.extents(x, call.outputs) : in.extents(x)) {
    all.push_back(value_of(extent));
  }
  return call.outputs > 1 ? all : Values{list_of(row, all)};
}

Values size_equal(const Call& call) {
  for (int i = 0; i < call.count(); ++i) call.require(measured(call, i).is(number));
  return result(call.in.flag(true));
}

std::string class_of(const Call& call, const Thing& thing) {
  if (const auto type = call.in.element_type(thing)) return class_name(*type);
  if (thing.is(other)) call.in.decline(thing.text);
  return thing.is(text) ? "char" : thing.is(cell) ? "cell" : thing.is(record) ? "struct" : "function_handle";
}

bool belongs_to(const Call& call, const Thing& thing, const std::string& kind) {
  const std::optional<Type> type = call.in.element_type(thing);
  if (kind == class_of(call, thing)) return true;
  if (!type) return false;
  if (kind == "numeric") return type != Type::logical;
  return (kind == "float" && is_float(*type)) || (kind == "integer" && is_integer(*type));
}

Number is_complex_now(const Call& call) {
  const Thing& x = call.only();
  if (x.is(number)) return call.in.has_imaginary_part(x.number);
  const std::optional<Type> type = call.in.element_type(x);
  call.require(type && !is_complex(*type));
  return call.in.flag(false);
}

Values same_text(const Call& call) {
  call.require(call.count() == 2);
  const Thing &a = call.arguments[0], &b = call.arguments[1];
  call.require(std::ranges::all_of(call.arguments, [](const Thing& x) { return x.is(text) || x.is(number); }));
  return result(call.in.flag(a.is(text) && b.is(text) && a.text == b.text));
}

Values same_number(const Call& call) {
  call.require(call.count() == 2 && measured(call, 0).is(number) && measured(call, 1).is(number));
  return result(call.in.apply(Op::equal, call.number(0), call.number(1)));
}

}  // namespace

void add_queries(Builtins& builtins) {
  builtins["numel"] = [](const Call& call) { return result(count(call)); };
  builtins["isempty"] = [](const Call& call) { return result(call.in.compute(Op::equal, count(call), 0)); };
  builtins["isscalar"] = [](const Call& call) { return result(call.in.compute(Op::equal, count(call), 1)); };
  builtins["rows"] = [](const Call& call) { return result(extents(call)[0]); };
  builtins["columns"] = [](const Call& call) { return result(extents(call)[1]); };
  builtins["ndims"] = [](const Call& call) { return result(call.in.literal(std::ssize(extents(call)))); };
  builtins["length"] = length;
  builtins["size"] = size;
  builtins["size_equal"] = size_equal;

  builtins["class"] = [](const Call& call) { return Values{value_of(class_of(call, call.only()))}; };
  builtins["isa"] = [](const Call& call) {
    call.require(call.count() == 2 && call.arguments[1].is(text));
    return result(call.in.flag(belongs_to(call, call.arguments[0], call.arguments[1].text)));
  };
  for (const auto& [name, kind] : {std::pair{"isnumeric", "numeric"},
                                   {"isfloat", "float"},
                                   {"isinteger", "integer"},
                                   {"islogical", "logical"},
                                   {"isbool", "logical"},
                                   {"ischar", "char"},
                                   {"iscell", "cell"},
                                   {"isstruct", "struct"},
                                   {"is_function_handle", "function_handle"},
                                   {"issparse", "sparse"}}) {
    builtins[name] = [kind = kind](const Call& call) {
      return result(call.in.flag(belongs_to(call, call.only(), kind)));
    };
  }
  builtins["iscomplex"] = [](const Call& call) { return result(is_complex_now(call)); };
  builtins["isreal"] = [](const Call& call) { return result(call.in.negation(is_complex_now(call))); };
  builtins["strcmp"] = same_text;
  builtins["isequal"] = same_number;

  builtins["nargin"] = builtins["nargout"] = [](const Call& call) {
    call.require(call.count() == 0);
    return result(call.in.literal(call.name == "nargin" ? call.in.inputs_given() : call.in.outputs_wanted()));
  };
}

}  // namespace gpumex::routine
