#include "core/routine/translator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace gpumex::routine {
namespace {

constexpr int max_depth = 600;
// A kernel's arguments take 4 KiB at most.
constexpr std::size_t max_arguments = 128;

}  // namespace

Translator::Translator(World& world, const Request& request, const Assumptions& assumptions,
                       std::vector<Entity>& entities)
    : Arithmetic(assumptions.complex),
      world_(world),
      request_(request),
      entities_(entities),
      translation_{Signature(request.function), assumptions} {}

std::string Translator::place() const {
  const Frame* frame = frame_;
  std::string text;
  for (; frame->definition != nullptr && entities_[frame->entity].is_library; frame = frame->caller) {
    text = fmt::format(" inside '{}'", entities_[frame->entity].text);
  }
  if (frame->definition == nullptr) return text;
  const std::string& name = frame->definition->name;
  text += name.empty() ? " in an anonymous function" : fmt::format(" in '{}'", name);
  return frame->line > 0 ? fmt::format("{} at line {}", text, frame->line) : text;
}

Temporarily<int> Translator::descend(const Syntax& syntax) {
  spend(1);
  if (syntax.line > 0) frame_->line = syntax.line;
  if (depth_ >= max_depth) throw Unsupported("code that is nested this deeply" + place());
  return {depth_, depth_ + 1};
}

Number Translator::operand(Translation::Operand source, Type type) {
  auto& operands = translation_.operands;
  const auto index = std::ranges::find(operands, source) - operands.begin();
  if (index == std::ssize(operands)) {
    operands.push_back(source);
    routine_.operands.push_back(fresh(type, source.dimension >= 0 ? Interval{0} : Interval{}).at);
  }
  return {type, routine_.operands[index]};
}

Number Translator::lookup(int entity, Number offset) {
  auto& tables = translation_.tables;
  const Type type = entities_[entity].array->type();
  const auto index = static_cast<int>(std::ranges::find(tables, entity) - tables.begin());
  if (index == std::ssize(tables)) {
    tables.push_back(entity);
    routine_.tables.push_back(type);
  }
  return emit(Assignment::Kind::lookup, fresh(type), offset.at, index);
}

Value Translator::outside(int owner, const std::string& name) {
  auto& questions = translation_.questions;
  spend(questions.size() / 16);
  const auto asked = std::ranges::find_if(questions, [&](const auto& q) { return q.owner == owner && q.name == name; });
  const auto index = static_cast<int>(entities_.size() - (questions.end() - asked));
  if (asked == questions.end()) {
    entities_.push_back(world_.find(entities_[owner], name));
    questions.push_back({owner, name, Signature(entities_.back())});
  }
  using enum Thing::Kind;
  const Entity& entity = entities_[index];
  switch (entity.kind) {
    case Entity::Kind::array:
      if (entity.array->count() == 1) return value_of(operand({index}, entity.array->type()));
      return {{.kind = table, .entity = index}};
    case Entity::Kind::text:
      return value_of(entity.text);
    case Entity::Kind::record:
      return {{.kind = record, .entity = index}};
    case Entity::Kind::function:
      return {{.kind = function, .entity = index}};
    case Entity::Kind::handle:
      return {{.kind = handle, .entity = index}};
    case Entity::Kind::other:
      return {{.kind = other, .text = entity.text}};
    case Entity::Kind::missing:
      break;
  }
  fail(fmt::format("the undefined name '{}'", name));
}

Value Translator::handle_named(const std::string& name) {
  Value handle = outside(frame_->entity, "@" + name);
  const Thing& thing = handle.front();
  if (thing.is(Thing::Kind::handle)) {
    const auto& definition = entities_[thing.entity].definition;
    if (definition && definition->nesting > 0) decline("making a handle to a nested function");
  }
  return handle;
}

Number Translator::host_constant(const std::string& name, const std::string& class_name) {
  const std::optional<Scalar> value = world_.constant(name, class_name);
  if (!value) decline(fmt::format("this form of '{}'", name));
  return literal(*value);
}

void Translator::require_true_scalar(const Thing& thing, const std::string& what) {
  const bool in_users_code = frame_->definition == nullptr || !entities_[frame_->entity].is_library;
  if (request_.stands_for_arrays && in_users_code && thing.is(Thing::Kind::number)) {
    decline(what + ", which is not element-wise,");
  }
}

// The host converts every element to the class of the first.
Register Translator::output(int index, const Value& value) {
  std::optional<Type> type;
  for (const Thing& thing : value) {
    if (thing.is(Thing::Kind::number)) type = real_type(concatenated(type.value_or(Type::logical), thing.number.type));
  }
  const std::optional<Type> assumed = translation_.assumptions.classes[index];
  const auto is_assumed = [&](const Thing& thing) {
    return thing.is(Thing::Kind::number) && real_type(thing.number.type) == assumed;
  };
  if (std::ranges::any_of(value, is_assumed)) type = assumed;
  const Value converted = with(value, [&](const Thing& thing) {
    if (thing.is(Thing::Kind::undefined) && request_.outputs > 0) fail("an output that was given no value");
    if (!thing.is(Thing::Kind::number)) decline("a result that is not a number");
    if (const Type own = real_type(thing.number.type); own != type) {
      const Number is_first = compute(Op::equal, emit(Assignment::Kind::position, fresh(Type::i64)), 0);
      when(is_first, [&] { stop({Reason::Kind::other_class, "", index, own}); });
    }
    return value_of(convert(thing.number, *type));
  });
  return converted.front().number.at;
}

Translation Translator::run() {
  std::vector<Register> outputs;
  const auto body = [&] {
    Values inputs;
    for (const Array& input : request_.inputs) {
      inputs.push_back(value_of(operand({static_cast<int>(inputs.size()) + 1}, input.type())));
    }
    const Value results = call({.kind = Thing::Kind::handle, .entity = 0}, inputs, request_.outputs);
    for (const Value& result : results.front().parts) outputs.push_back(output(std::ssize(outputs), result));
  };
  try {
    if (request_.inputs.size() + request_.outputs > max_arguments) throw Unsupported("this many inputs and outputs");
    if (survives(body)) {
      if (translation_.operands.size() + translation_.tables.size() + outputs.size() > max_arguments) {
        throw Unsupported("this many captured variables");
      }
      translation_.routine = finish(outputs);
    } else {
      std::ranges::stable_partition(reasons_, [](const Reason& r) { return r.kind != Reason::Kind::unsupported; });
      const bool has_reason = !reasons_.empty() && !reasons_.back().text.empty();
      if (!has_reason) throw Unsupported("a function that never returns");
    }
  } catch (const Unsupported& refusal) {
    reasons_.push_back({Reason::Kind::unsupported, refusal.what()});
  }
  translation_.reasons = std::move(reasons_);
  return std::move(translation_);
}

Translation translate(World& world, const Request& request, const Assumptions& assumptions,
                      std::vector<Entity>& entities) {
  return Translator(world, request, assumptions, entities).run();
}

}  // namespace gpumex::routine
