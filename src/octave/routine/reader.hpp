// Reads the parse tree of a user's function. It uses interpreter internals, so CI tests it on two Octave versions.
#pragma once

#include <octave/oct.h>

#include <memory>
#include <vector>

#include "core/routine/syntax.hpp"

class octave_user_function;

namespace gpumex::binding {

struct Reading {
  routine::Definition definition;
  // Matrices written out in the code. The definition knows them as the names "#0", "#1"...
  std::vector<octave_value> matrices;
};

std::shared_ptr<const Reading> read_function(octave_user_function& function);

}  // namespace gpumex::binding
