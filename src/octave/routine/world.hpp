// What the names in a user's function mean to Octave. It uses interpreter internals, so CI tests it on two versions.
#pragma once

#include <octave/oct.h>

#include "core/routine/world.hpp"

namespace gpumex::binding {

class OctaveWorld final : public routine::World {
 public:
  static routine::Entity entity_of(const octave_value& value);

  routine::Entity find(const routine::Entity& owner, const std::string& name) override;
  std::optional<Scalar> constant(const std::string& name, const std::string& class_name) override;
};

// A handle to the function that this name means to the caller of the running built-in.
octave_value handle_named(const std::string& name);

}  // namespace gpumex::binding
