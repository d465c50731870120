#include "core/routine/builtins.hpp"

#include <fmt/format.h>

namespace gpumex::routine {
namespace {

Values as_values(Things things) {
  Values values;
  for (const Thing& thing : things) values.push_back({thing});
  return values;
}

Values merge(const Call& call) {
  call.require(call.count() == 3);
  const auto argument = [&](int i) { return [&call, i] { return Value{call.arguments[i]}; }; };
  return {call.in.choose(call.in.truth(call.number(0)), argument(1), argument(2))};
}

Values deal(const Call& call) {
  const int outputs = std::max(call.outputs, 1);
  call.require(call.count() == 1 || call.count() == outputs);
  Values values = as_values(call.arguments);
  values.resize(outputs, Value(values.front()));
  return values;
}

Values feval(const Call& call) {
  call.require(call.count() >= 1);
  const Thing& given = call.arguments.front();
  const Thing function = given.is(Thing::Kind::text) ? call.in.handle_named(given.text).front() : given;
  call.require(function.is_callable());
  return call.in.call(function, as_values(call.arguments.subspan(1)), call.outputs).front().parts;
}

Values common_size(const Call& call) {
  call.require(call.count() >= 2);
  Values values = result(call.in.literal(0));
  for (int i = 0; i < call.count(); ++i) values.push_back(value_of(call.number(i)));
  return values;
}

Values assertion(const Call& call) {
  call.require(call.count() == 1 || (call.count() > 1 && call.arguments[1].is(Thing::Kind::text)));
  call.require(call.arguments.front().is(Thing::Kind::number));
  call.in.fail_if(call.in.negation(call.in.cast(call.number(0), Type::logical)), "an assertion that fails");
  return {};
}

const Builtins& builtins() {
  static const Builtins& all = *[] {
    auto* table = new Builtins{{"merge", merge}, {"ifelse", merge},     {"deal", deal},
                               {"feval", feval}, {"assert", assertion}, {"common_size", common_size}};
    for (const char* name : {"error", "print_usage"}) {
      (*table)[name] = [](const Call& call) -> Values { call.in.fail(fmt::format("a call of '{}'", call.name)); };
    }
    add_maths(*table);
    add_queries(*table);
    add_sources(*table);
    return table;
  }();
  return all;
}

}  // namespace

void Call::require(bool condition) const {
  if (!condition) in.decline(fmt::format("this form of '{}'", name));
}

Number Call::number(int position) const {
  require(position < count());
  return in.number(arguments[position]);
}

const Thing& Call::only() const {
  require(count() == 1);
  return arguments.front();
}

bool is_builtin(const std::string& name) { return builtins().contains(name); }

Value call_builtin(Translator& in, const std::string& name, const Values& arguments, int outputs) {
  if (!is_builtin(name)) in.decline(fmt::format("the operator '{}'", name));
  return in.with_all(arguments, [&](Things things) {
    const Call call{in, name, things, outputs};
    Values results = builtins().at(name)(call);
    call.require(outputs <= std::ssize(results));
    results.resize(std::max(outputs, 1), undefined());
    return list_of(Thing::Kind::cell, std::move(results));
  });
}

}  // namespace gpumex::routine
