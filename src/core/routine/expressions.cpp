#include <fmt/format.h>

#include <algorithm>

#include "core/routine/builtins.hpp"

namespace gpumex::routine {

using Kind = Syntax::Kind;

// The longest list that brackets, braces or a call may hold.
constexpr std::size_t max_list = 256;

Type concatenated(Type a, Type b) {
  if (is_integer(a) || b == Type::logical) return a;
  if (is_integer(b) || a == Type::logical) return b;
  return common_type(a, b);
}

Number Translator::number(const Thing& thing) {
  if (thing.is(Thing::Kind::number)) return thing.number;
  if (thing.is(Thing::Kind::text)) {
    if (thing.text.size() != 1) decline("an operation on a string");
    return literal(static_cast<unsigned char>(thing.text.front()));
  }
  if (thing.is(Thing::Kind::table) || thing.is(Thing::Kind::row)) decline("an operation on a whole array");
  decline(thing.is(Thing::Kind::other) ? thing.text : "an operation on something that is not a number");
}

Value Translator::row_of(Things elements) {
  Type type = Type::logical;
  for (const Thing& thing : elements) {
    if (!thing.is(Thing::Kind::number)) decline("joining arrays or strings");
    type = concatenated(type, thing.number.type);
  }
  Values parts;
  for (const Thing& thing : elements) parts.push_back(value_of(convert(thing.number, type)));
  return parts.size() == 1 ? parts.front() : list_of(Thing::Kind::row, std::move(parts));
}

std::optional<std::size_t> Translator::slot_of(const std::string& name) const {
  for (const Frame* frame = frame_; frame != nullptr; frame = frame->enclosing) {
    const auto& names = frame->definition->names;
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return frame->first_variable + (found - names.begin());
  }
  return std::nullopt;
}

// Like value(), but a function's name does not call it yet.
Value Translator::refer(const Syntax& syntax) {
  const auto deeper = descend(syntax);
  const std::string& name = syntax.text;
  if (syntax.kind == Kind::field) {
    return with(value(syntax.parts.front()), [&](const Thing& thing) {
      if (!thing.is(Thing::Kind::record)) decline(thing.is(Thing::Kind::other) ? thing.text : "this use of a field");
      return outside(thing.entity, name);
    });
  }
  if (syntax.kind != Kind::name) return value(syntax);
  if (const Indexed& indexed = frame_->indexed; name == "end" && indexed.thing != nullptr) {
    return value_of(extents(*indexed.thing, indexed.count)[indexed.position]);
  }
  const std::optional<std::size_t> slot = slot_of(name);
  Value variable = slot ? variables_[*slot] : undefined();
  if (std::ranges::none_of(variable, [](const Thing& thing) { return thing.is(Thing::Kind::undefined); })) {
    return variable;
  }
  const Definition& function = *frame_->definition;
  const bool is_own = std::ranges::count(function.parameters, name) + std::ranges::count(function.results, name) > 0;
  return with(variable, [&](const Thing& thing) {
    if (!thing.is(Thing::Kind::undefined)) return Value{thing};
    if (is_own) fail(fmt::format("the undefined variable '{}'", name));
    return outside(frame_->entity, name);
  });
}

Values Translator::evaluate(const Syntax& syntax, int outputs) {
  const auto deeper = descend(syntax);
  if (syntax.kind == Kind::index) return index(syntax, outputs);
  if (syntax.kind != Kind::name && syntax.kind != Kind::field) return {evaluate_single(syntax)};
  Value referred = refer(syntax);
  const auto is_name = [](const Thing& thing) { return thing.is(Thing::Kind::function); };
  if (std::ranges::none_of(referred, is_name)) return {std::move(referred)};
  if (referred.size() == 1) return call(referred.front(), {}, outputs).front().parts;
  return {with(referred, [&](const Thing& thing) {
    return is_name(thing) ? call(thing, {}, 1).front().parts.front() : Value{thing};
  })};
}

Value Translator::evaluate_single(const Syntax& syntax) {
  const auto& parts = syntax.parts;
  const auto second = [&] { return condition(parts[1]); };
  switch (syntax.kind) {
    case Kind::number:
      return value_of(literal(syntax.number));
    case Kind::text:
      return value_of(syntax.text);
    case Kind::handle:
      return handle_named(syntax.text);
    case Kind::lambda: {
      Thing made{.kind = Thing::Kind::lambda, .entity = frame_->entity};
      made.lambda = &frame_->definition->lambdas[syntax.lambda];
      for (const std::string& name : made.lambda->names) {
        const std::optional<std::size_t> slot = slot_of(name);
        const bool captured = slot && std::ranges::count(made.lambda->parameters, name) == 0;
        made.parts.push_back(captured ? variables_[*slot] : undefined());
      }
      spend_on(made.parts);
      return {made};
    }
    case Kind::operation:
      return call_builtin(*this, syntax.text, values(parts), 1).front().parts.front();
    case Kind::both:
      return value_of(pick(condition(parts[0]), second, [&] { return flag(false); }));
    case Kind::either:
      return value_of(pick(
          condition(parts[0]), [&] { return flag(true); }, second));
    case Kind::row:
      return with_all(values(parts), [&](Things elements) {
        if (elements.size() > 1) require_true_scalar(elements.front(), "joining");
        return row_of(elements);
      });
    case Kind::cell:
      return list_of(Thing::Kind::cell, values(parts));
    case Kind::assign:
      return assign(syntax);
    case Kind::range:
      decline("a range outside the head of a for loop");
    case Kind::all:
      decline("a colon as a subscript");
    default:
      decline(syntax.text);
  }
}

Value Translator::defined(const Value& value) {
  if (std::ranges::none_of(value, [](const Thing& thing) { return thing.is(Thing::Kind::undefined); })) return value;
  return with(value, [&](const Thing& thing) {
    if (thing.is(Thing::Kind::undefined)) fail("an output that was given no value");
    return Value{thing};
  });
}

Value Translator::value(const Syntax& syntax) {
  const Values all = evaluate(syntax, 1);
  if (all.size() != 1) decline("a list where one value is needed");
  return defined(all.front());
}

Values Translator::values(Syntaxes syntaxes) {
  Values all;
  for (const Syntax& syntax : syntaxes) {
    for (const Value& each : evaluate(syntax, 1)) all.push_back(defined(each));
    if (all.size() > max_list) decline("a list of this length");
  }
  spend_on(all);
  return all;
}

Number Translator::condition(const Syntax& syntax) {
  return with(value(syntax), [&](const Thing& thing) { return value_of(truth(number(thing))); }).front().number;
}

void Translator::store(const Syntax& target, const Value& value) {
  if (target.kind != Kind::name) decline("an assignment to a part of an array, a cell or a struct");
  if (target.text == "~") return;
  const std::optional<std::size_t> slot = slot_of(target.text);
  if (!slot) decline(fmt::format("an assignment to the shared variable '{}'", target.text));
  Value checked = defined(value);
  variables_[*slot] = std::move(checked);
}

Value Translator::assign(const Syntax& syntax) {
  const Syntaxes targets = Syntaxes(syntax.parts).first(syntax.parts.size() - 1);
  const Syntax& first = targets.front();
  if (targets.size() == 1 && first.kind == Kind::index) return assign_element(first, syntax.parts.back());
  const Values results = evaluate(syntax.parts.back(), std::ssize(targets));
  if (results.size() < targets.size()) fail("an assignment of too few values");
  for (std::size_t i = 0; i < targets.size(); ++i) store(targets[i], results[i]);
  return results.front();
}

}  // namespace gpumex::routine
