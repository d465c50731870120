#include <fmt/format.h>

#include <algorithm>

#include "core/routine/builtins.hpp"

namespace gpumex::routine {
namespace {

// Each call is inlined, so a function may be under way only this many times at once.
constexpr int max_recursion = 3;

}  // namespace

Translator::Frame Translator::frame_for(const Thing& function) {
  const bool is_lambda = function.is(Thing::Kind::lambda);
  const Definition* definition = is_lambda ? function.lambda : entities_[function.entity].definition.get();
  Frame frame{definition, function.entity, is_lambda, variables_.size(), frame_};
  int under_way = 0;
  for (const Frame* caller = frame_; caller != nullptr; caller = caller->caller) {
    under_way += caller->definition == definition;
  }
  if (under_way >= max_recursion) decline("recursion");
  // A handle to a nested function brings the variables that it shares from outside.
  if (definition->nesting > 0 && function.is(Thing::Kind::function)) {
    if (frame_->is_lambda) decline("a call of a nested function from an anonymous one");
    for (const Frame* outer = frame_; outer != nullptr && frame.enclosing == nullptr; outer = outer->enclosing) {
      const Definition& candidate = *outer->definition;
      if (!candidate.name.empty() && candidate.nesting == definition->nesting - 1) frame.enclosing = outer;
    }
  }
  return frame;
}

Values Translator::inline_call(const Thing& function, const Values& arguments, int outputs) {
  Frame frame = frame_for(function);
  const Definition& definition = *frame.definition;
  const std::size_t named = definition.parameters.size();
  const bool is_anonymous = definition.name.empty();
  if (arguments.size() > named && !definition.has_varargin) fail("a call with too many inputs");
  if (!is_anonymous && definition.has_varargout) decline(fmt::format("varargout of '{}'", definition.name));
  if (!is_anonymous && outputs > std::ssize(definition.results)) fail("a call with too many outputs");
  frame.inputs = static_cast<int>(arguments.size());
  frame.outputs = outputs;

  const Temporarily inside(frame_, &frame);
  variables_.insert(variables_.end(), function.parts.begin(), function.parts.end());
  variables_.resize(frame.first_variable + definition.names.size(), undefined());
  for (std::size_t i = 0; i < named; ++i) {
    if (i < arguments.size()) {
      variables_[slot_of(definition.parameters[i]).value()] = arguments[i];
    } else {
      execute(definition.defaults[i]);
    }
  }
  if (definition.has_varargin) {
    const auto rest = arguments.begin() + std::min(named, arguments.size());
    variables_[slot_of("varargin").value()] = list_of(Thing::Kind::cell, {rest, arguments.end()});
  }

  Values results;
  if (is_anonymous) {
    results = evaluate(definition.body, outputs);
  } else {
    scope([&](Label on_return) {
      frame.on_return = frame.on_break = frame.on_continue = on_return;
      execute(definition.body);
    });
    for (const std::string& name : definition.results) results.push_back(variables_[slot_of(name).value()]);
  }
  variables_.resize(frame.first_variable);
  return results;
}

Value Translator::call(const Thing& function, const Values& arguments, int outputs) {
  if (!function.is(Thing::Kind::lambda)) {
    // A copy, since entities are added meanwhile.
    const Entity entity = entities_[function.entity];
    if (entity.is_library && is_builtin(entity.text)) return call_builtin(*this, entity.text, arguments, outputs);
    if (!entity.definition) decline(fmt::format("the function '{}'", entity.text));
  }
  Values results = inline_call(function, arguments, outputs);
  if (outputs > std::ssize(results)) fail("a call with too many outputs");
  results.resize(std::max(outputs, 1), undefined());
  return list_of(Thing::Kind::cell, std::move(results));
}

}  // namespace gpumex::routine
