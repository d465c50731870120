#include "octave/routine/world.hpp"

#include <octave/Cell.h>
#include <octave/interpreter.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>

#include <unordered_map>

#include "base/error.hpp"
#include "core/node.hpp"
#include "octave/interpreter.hpp"
#include "octave/routine/reader.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {
namespace {

using routine::Entity;

constexpr std::size_t max_remembered_functions = 512;

octave::interpreter& interpreter() { return *octave::interpreter::the_interpreter(); }

struct Origin {
  octave_value value;  // a function or a struct; none for a package
  std::shared_ptr<const Reading> reading = {};
  Cell workspaces = {};  // the variables that a function captured or shares, as structs from the innermost
};

struct Known {
  octave_value function;  // so that its address is not used again
  std::shared_ptr<const Reading> reading;
  bool is_library;
};

// A file that is edited is parsed into a new function.
Known known(const octave_value& function) {
  static auto& functions = *new std::unordered_map<const octave_function*, Known>;
  octave_function* code = function.function_value();
  if (const auto found = functions.find(code); found != functions.end()) return found->second;
  std::erase_if(functions, [](const auto& entry) { return entry.second.function.get_count() == 1; });
  if (functions.size() >= max_remembered_functions) functions.clear();
  const auto reading = code->is_user_function() ? read_function(*code->user_function_value()) : nullptr;
  return functions[code] = {function, reading, !code->is_anonymous_function() && is_octaves_own(function)};
}

Entity function_entity(const octave_value& function, Entity::Kind kind, const std::string& name,
                       const Cell& workspaces) {
  if (function.is_undefined()) return {};
  if (function.is_package()) return {.kind = Entity::Kind::record, .text = name, .origin = std::make_shared<Origin>()};
  if (function.is_builtin_function()) return {.kind = kind, .text = name, .is_library = true};
  // Octave unloads compiled functions, so none is held here.
  if (!function.is_user_function()) return {.kind = kind, .text = name};
  const auto [held, reading, is_library] = known(function);
  return {.kind = kind,
          .text = name,
          .definition = {reading, &reading->definition},
          .is_library = is_library,
          .origin = std::make_shared<Origin>(Origin{function, reading, workspaces})};
}

// A plain handle keeps the function that it found first, even after that is edited or defined again.
octave_value function_behind(octave_fcn_handle& handle) {
  octave_value current = handle.is_simple() ? ordinary_function(handle.fcn_name()) : octave_value();
  const auto file = [](const octave_value& function) { return function.function_value()->fcn_file_name(); };
  if (current.is_user_function() && file(current).empty()) return current;
  const octave_value held = handle.fcn_val();
  return held.is_undefined() || (current.is_defined() && file(current) == file(held)) ? current : held;
}

Entity handle_entity(octave_fcn_handle& handle) {
  if (handle.is_class_simple()) return {Entity::Kind::other, "a handle to a method"};
  const bool has_variables = handle.is_anonymous() || handle.is_nested();
  const octave_value workspaces = has_variables ? handle.workspace() : octave_value();
  return function_entity(function_behind(handle), Entity::Kind::handle, handle.fcn_name(),
                         workspaces.iscell() ? workspaces.cell_value() : Cell());
}

}  // namespace

Entity OctaveWorld::entity_of(const octave_value& value) {
  if (value.is_undefined()) return {};
  if (value.is_function_handle()) return handle_entity(*value.fcn_handle_value());
  // These take no room on the host, and a large one would fill the device.
  if ((value.is_range() || is_structured(value)) && value.numel() > 1 << 24)
    return {Entity::Kind::other, "a large captured range or diagonal matrix"};
  if (!value.issparse() && (is_gpu_array(value) || host_type(value)))
    return {.kind = Entity::Kind::array, .array = to_array(value)};
  if (value.is_string() && value.ndims() == 2 && value.rows() <= 1) return {Entity::Kind::text, value.string_value()};
  if (value.isstruct() && value.numel() == 1) {
    return {.kind = Entity::Kind::record, .origin = std::make_shared<Origin>(Origin{value})};
  }
  return {Entity::Kind::other,
          value.issparse() ? "a captured sparse matrix" : "a captured " + value.class_name() + " array"};
}

Entity OctaveWorld::find(const Entity& owner, const std::string& name) {
  static const Origin& none = *new Origin;
  const Origin& origin = owner.origin ? *static_cast<const Origin*>(owner.origin.get()) : none;
  if (owner.kind == Entity::Kind::record) {
    if (origin.value.is_defined()) return entity_of(origin.value.scalar_map_value().getfield(name));
    const std::string member = owner.text + "." + name;
    return function_entity(ordinary_function(member), Entity::Kind::function, member, {});
  }
  if (name.starts_with('#')) return entity_of(origin.reading->matrices.at(std::stoul(name.substr(1))));

  const bool wants_handle = name.starts_with('@');
  for (octave_idx_type i = 0; !wants_handle && i < origin.workspaces.numel(); ++i) {
    const octave_value variable = origin.workspaces(i).scalar_map_value().getfield(name);
    if (variable.is_defined()) return entity_of(variable);
  }
  const std::string bare = name.substr(wants_handle);
  const octave_value function = origin.value.is_defined() ? interpreter().get_symbol_table().find_function(
                                                                bare, origin.value.user_function_value()->scope())
                                                          : ordinary_function(bare);
  Cell shared;
  if (function.is_user_function() && function.function_value()->is_nested_function()) {
    // What an anonymous function captured by value is its own.
    const octave_idx_type own = owner.definition && owner.definition->name.empty() ? 1 : 0;
    shared = Cell(origin.workspaces.linear_slice(own, origin.workspaces.numel()));
  }
  return function_entity(function, wants_handle ? Entity::Kind::handle : Entity::Kind::function, bare, shared);
}

std::optional<Scalar> OctaveWorld::constant(const std::string& name, const std::string& class_name) {
  if (!class_name.empty() && !type_named(class_name)) return std::nullopt;
  try {
    const octave_value function = interpreter().get_symbol_table().find_built_in_function(name);
    if (function.is_undefined()) return std::nullopt;
    const octave_value value = call(function, class_name.empty() ? ovl() : ovl(class_name), 1)(0);
    if (value.numel() == 1 && host_type(value)) return to_array(value).node()->value;
  } catch (const octave::execution_exception&) {
    interpreter().recover_from_exception();
  }
  return std::nullopt;
}

octave_value handle_named(const std::string& name) { return interpreter().get_evaluator().make_fcn_handle(name); }

}  // namespace gpumex::binding
