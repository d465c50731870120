// Functions that make a gpuArray from nothing.
#pragma once

#include "octave/arguments.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {

// `like` is the prototype's type, or double.
using Maker = std::function<octave_value(Args args, Type like)>;

// For gpuArray.NAME (...).
void add_static_method(const std::string& name, Maker maker);
// For that, NAME (..., "gpuArray") and NAME (..., "like", g).
void install_maker(Methods& methods, const std::string& name, const Maker& maker);

enum class Classes : u8 { any, numeric, floating, logical };
struct Request {
  Type type;
  Shape shape;
};
// Reads sizes and then perhaps a class.
Request requested_array(const char* name, Classes classes, Args args, Type like);

}  // namespace gpumex::binding
