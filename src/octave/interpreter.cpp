#include "octave/interpreter.hpp"

#include <octave/defaults.h>
#include <octave/interpreter.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>

#include <filesystem>
#include <map>
#include <optional>

#include "octave/edge.hpp"

namespace gpumex::binding {
namespace {

octave::interpreter& interpreter() { return *octave::interpreter::the_interpreter(); }

class Closure final : public octave_builtin {
 public:
  Closure(const std::string& name, Function function, std::string class_name, const std::string& help = "")
      : octave_builtin(static_cast<fcn>(nullptr), name, help),
        function_(std::move(function)),
        class_(std::move(class_name)) {
    lock();
  }

  // It pushes no frame, so a function that it passes the call to sees the real caller.
  octave_value_list call(octave::tree_evaluator&, int nargout, const octave_value_list& args) override {
    return at_edge([&] { return function_(args, nargout); });
  }
  octave_value_list execute(octave::tree_evaluator& evaluator, int nargout, const octave_value_list& args) override {
    return call(evaluator, nargout, args);
  }

  // `help` on an override of a function file still shows that file's text.
  std::string doc_string(const std::string& topic) const override {
    const std::string own = octave_builtin::doc_string(topic);
    bool found = false;
    return own.empty() ? octave::get_help_from_file(name(), found) : own;
  }

  bool handles_dispatch_class(const std::string& name) const override { return name == class_; }
  // Without this, a handle to a function file bypasses the method.
  bool is_legacy_method(const std::string&) const override { return !class_.empty(); }

 private:
  Function function_;
  std::string class_;
};

// The part of `path` below one of Octave's own function folders, if it is there.
std::optional<std::string> below_library(const std::string& path) {
  static const auto* const roots =
      new std::array{std::filesystem::weakly_canonical(octave::config::fcn_file_dir()).string(),
                     std::filesystem::weakly_canonical(octave::config::oct_file_dir()).string()};
  for (const std::string& root : *roots) {
    if ((path + '/').starts_with(root + '/')) return path.substr(std::min(path.size(), root.size() + 1));
  }
  return std::nullopt;
}

}  // namespace

void install_method(const std::string& class_name, const std::string& name, Function function) {
  // The table caches a built-in as the method of a class that it handles, and keeps it after the built-in is replaced.
  octave::symbol_table& table = interpreter().get_symbol_table();
  const octave_value original = table.find_built_in_function(name);
  table.install_built_in_function(name, new Closure(name, std::move(function), class_name));
  table.find_method(name, class_name);
  table.install_built_in_function(name, original);
}

void override_function(const std::string& name, const Override& function) {
  octave::symbol_table& table = interpreter().get_symbol_table();
  const octave_value original = table.find_built_in_function(name);
  const auto bound = [original, function](const octave_value_list& args, int nargout) {
    return function(original, args, nargout);
  };
  if (original.is_defined()) {
    table.install_built_in_function(name, new Closure(name, bound, "", original.function_value()->doc_string()));
  } else {
    table.install_cmdline_function(name, new Closure(name, bound, ""));
  }
}

octave_value ordinary_function(const std::string& name) { return interpreter().get_symbol_table().find_function(name); }

octave_value function_on_path(const std::string& name) {
  const octave_value function = interpreter().get_symbol_table().find_user_function(name);
  if (function.is_undefined()) error_with_id("Octave:undefined-function", "'%s' undefined", name.c_str());
  return function;
}

octave_value users_method(const std::string& name) {
  std::string folder;
  const std::string file = interpreter().get_load_path().find_method("gpuArray", name, folder);
  if (file.empty()) return {};
  static auto& parsed = *new std::map<std::string, std::pair<std::filesystem::file_time_type, octave_value>>;
  std::error_code ignored;
  const auto written = std::filesystem::last_write_time(file, ignored);
  auto& [parsed_at, method] = parsed[file];
  if (method.is_undefined() || parsed_at != written) method = octave::load_fcn_from_file(file, folder, "gpuArray");
  parsed_at = written;
  return method;
}

octave_value_list call(const octave_value& function, const octave_value_list& args, int nargout) {
  return function.function_value()->call(interpreter().get_evaluator(), nargout, args);
}

bool is_octaves_own(const octave_value& function) {
  return function.is_builtin_function() || below_library(function.function_value()->fcn_file_name());
}

std::string running_function_name() {
  const octave_function* function = interpreter().get_evaluator().current_function();
  return function != nullptr ? function->name() : "gpuArray";
}

bool running_octaves_own() {
  const octave_function* function = interpreter().get_evaluator().current_function();
  return function != nullptr && below_library(function->fcn_file_name());
}

std::vector<LibraryFunction> octaves_functions() {
  std::vector<LibraryFunction> functions;
  const auto add = [&](const string_vector& names, const std::string& group) {
    for (octave_idx_type i = 0; i < names.numel(); ++i) functions.push_back({names(i), group});
  };
  add(string_vector(interpreter().get_symbol_table().built_in_function_names()), "");
  const octave::load_path& path = interpreter().get_load_path();
  for (const std::string& folder : path.dir_list()) {
    if (const auto below = below_library(folder)) add(path.files(folder, true), below->substr(0, below->find('/')));
  }
  return functions;
}

int register_type(const std::string& class_name, octave_base_value* prototype) {
  return interpreter().get_type_info().register_type(class_name, class_name, prototype);
}

}  // namespace gpumex::binding
