#include <algorithm>

#include "core/routine/translator.hpp"

namespace gpumex::routine {

using Thing::Kind::cell, Thing::Kind::lambda, Thing::Kind::other, Thing::Kind::record, Thing::Kind::row,
    Thing::Kind::table, Thing::Kind::text;

std::optional<Type> Translator::element_type(const Thing& thing) const {
  if (thing.is(Thing::Kind::number)) return thing.number.type;
  if (thing.is(table)) return entities_[thing.entity].array->type();
  if (thing.is(row)) return thing.parts.empty() ? Type::f64 : thing.parts.front().front().number.type;
  return std::nullopt;
}

std::vector<Number> Translator::extents(const Thing& thing) {
  if (thing.is(other)) decline(thing.text);
  if (thing.is(table)) {
    std::vector<Number> all(entities_[thing.entity].array->shape().rank());
    for (int d = 0; d < std::ssize(all); ++d) all[d] = operand({thing.entity, d}, Type::f64);
    return all;
  }
  const std::size_t length = thing.is(text)                    ? thing.text.size()
                             : thing.is(row) || thing.is(cell) ? thing.parts.size()
                                                               : 1;
  return {literal(length > 0 ? 1 : 0), literal(static_cast<double>(length))};
}

std::vector<Number> Translator::extents(const Thing& thing, std::size_t count) {
  std::vector<Number> all = extents(thing);
  for (std::size_t d = count; d < all.size(); ++d) all[count - 1] = compute(Op::times, all[count - 1], all[d]);
  all.resize(count, literal(1));
  return all;
}

// In doubles, which hold every offset exactly and do not saturate.
Number Translator::offset(const Thing& thing, std::span<const Number> subscripts) {
  const std::vector<Number> limits = extents(thing, subscripts.size());
  std::optional<Number> offset;
  Number valid = flag(true);
  for (std::size_t d = subscripts.size(); d-- > 0;) {
    const Number given = real_only(subscripts[d]);
    if (given.type == Type::logical) decline_if(negation(given), "a subscript that selects nothing");
    const Number at = cast(given, Type::f64);
    const Number inside = both(compute(Op::greater_equal, at, 1), compute(Op::less_equal, at, limits[d]));
    valid = both(valid, both(inside, negation(is_fraction(given))));
    const Number from_zero = compute(Op::minus, at, 1);
    offset = offset ? compute(Op::plus, compute(Op::times, *offset, limits[d]), from_zero) : from_zero;
  }
  fail_if(negation(valid), "a subscript that is out of range or not whole");
  return *offset;
}

Value Translator::element(const Thing& thing, std::span<const Number> subscripts) {
  if (thing.is(text) || thing.is(record)) decline("a subscript on a string or a struct");
  const Number at = offset(thing, subscripts);
  if (thing.is(table)) return value_of(lookup(thing.entity, at));
  if (!thing.is(row) && !thing.is(cell)) return {thing};
  if (thing.parts.empty()) fail("a subscript on an empty array");
  const std::function<Value(std::size_t, std::size_t)> among = [&](std::size_t first, std::size_t end) {
    if (end - first == 1) return thing.parts[first];
    const std::size_t middle = (first + end) / 2;
    return choose(
        compute(Op::less, at, static_cast<double>(middle)), [&] { return among(first, middle); },
        [&] { return among(middle, end); });
  };
  return among(0, thing.parts.size());
}

Values Translator::subscripts(const Thing& thing, Syntaxes syntaxes) {
  Values all;
  for (const Syntax& syntax : syntaxes) {
    const Temporarily indexed(frame_->indexed, {&thing, all.size(), syntaxes.size()});
    const bool is_only_element = syntax.kind == Syntax::Kind::all && thing.is(Thing::Kind::number);
    all.push_back(is_only_element ? value_of(literal(1)) : value(syntax));
  }
  return all;
}

Value Translator::subscripted(const Thing& thing, const Syntax& syntax) {
  if (thing.is(other)) decline(thing.text);
  if (thing.is(cell) != (syntax.text == "{")) decline("this kind of subscript");
  require_true_scalar(thing, "a subscript");
  const Syntaxes given = Syntaxes(syntax.parts).subspan(1);
  if (given.empty()) return {thing};
  return with_all(subscripts(thing, given), [&](Things things) {
    std::vector<Number> numbers;
    for (const Thing& subscript : things) {
      if (subscript.is(text)) decline("a string as a subscript");
      // Arrays as subscripts would pick every combination, and a mask would pick by position.
      if (things.size() > 1 || element_type(subscript) == Type::logical) {
        if (!known(number(subscript))) require_true_scalar(subscript, "this subscript");
      }
      numbers.push_back(number(subscript));
    }
    return element(thing, numbers);
  });
}

Values Translator::index(const Syntax& syntax, int outputs) {
  const Value target = refer(syntax.parts.front());
  const Syntaxes given = Syntaxes(syntax.parts).subspan(1);
  const bool takes_all = syntax.text == "{" && given.size() == 1 && given.front().kind == Syntax::Kind::all;
  if (takes_all && target.size() == 1 && target.front().is(cell)) return target.front().parts;
  const Value results = with(target, [&](const Thing& thing) {
    if (!thing.is_callable() || syntax.text != "(") {
      if (outputs > 1) fail("an assignment of too few values");
      return list_of(cell, {subscripted(thing, syntax)});
    }
    // Its arguments only make the message, which the host words.
    const Entity& entity = entities_[thing.entity];
    if (!thing.is(lambda) && entity.is_library && entity.text == "error") fail("a call of 'error'");
    return call(thing, values(given), outputs);
  });
  return results.front().parts;
}

// `y(mask) = value` on a scalar, as functions that were written for arrays have it.
Value Translator::assign_element(const Syntax& target, const Syntax& source) {
  const Syntax& name = target.parts.front();
  const std::optional<std::size_t> slot = name.kind == Syntax::Kind::name ? slot_of(name.text) : std::nullopt;
  const std::string what = "an assignment to a part of an array, a cell or a struct";
  if (!slot || target.text != "(" || target.parts.size() != 2) decline(what);
  const Value result = with(Value(variables_[*slot]), [&](const Thing& old) {
    if (!old.is(Thing::Kind::number)) decline(what);
    return with(subscripts(old, {&target.parts[1], 1}).front(), [&](const Thing& subscript) {
      const Number at = number(subscript);
      if (at.type != Type::logical) {
        require_true_scalar(old, "a subscript");
        decline_if(apply(Op::not_equal, at, literal(1)), what);
      }
      const Type type = real_type(old.number.type);
      const auto replacement = [&] {
        return with(value(source), [&](const Thing& given) {
          if (!given.is(Thing::Kind::number)) decline(what);
          if (type == Type::logical && given.number.type != type) decline(what);
          return value_of(convert(given.number, type));
        });
      };
      return choose(at.type == Type::logical ? at : flag(true), replacement, [&] { return Value{old}; });
    });
  });
  store(name, result);
  return {{.kind = other, .text = "the value of an assignment to an element"}};
}

}  // namespace gpumex::routine
