// Every use of Octave's symbol table and load path. These are internals, so CI tests them on two Octave versions.
#pragma once

#include <octave/oct.h>

#include <functional>
#include <string>
#include <vector>

namespace gpumex::binding {

using Function = std::function<octave_value_list(const octave_value_list& args, int nargout)>;

// Calls of `name` that dispatch to `class_name` go to `function`. Other calls are untouched, no file is needed, and
// it survives `clear all`.
void install_method(const std::string& class_name, const std::string& name, Function function);

// `original` is the built-in that the override hides, if there is one.
using Override =
    std::function<octave_value_list(const octave_value& original, const octave_value_list& args, int nargout)>;
// All calls of `name` go to `function`, with no warning about shadowing.
void override_function(const std::string& name, const Override& function);

// What `name` means with no gpuArray among the arguments, and the user's own @gpuArray/name.m, if there is one.
octave_value ordinary_function(const std::string& name);
octave_value users_method(const std::string& name);
// The function file that an override hides.
octave_value function_on_path(const std::string& name);
octave_value_list call(const octave_value& function, const octave_value_list& args, int nargout);
bool is_octaves_own(const octave_value& function);
std::string running_function_name();
bool running_octaves_own();

struct LibraryFunction {
  std::string name;
  std::string group;  // the top folder of a function file, such as "plot"
};
// Octave's own functions: built in, or in files on the path.
std::vector<LibraryFunction> octaves_functions();

int register_type(const std::string& class_name, octave_base_value* prototype);

}  // namespace gpumex::binding
