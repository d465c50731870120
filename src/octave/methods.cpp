// Octave's functions that have no device version. Each gets a method, because on a gpuArray a built-in may read
// nothing, and a function file may go wrong on `class (x)`.
#include <octave/oct.h>
#include <octave/utils.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "octave/edge.hpp"
#include "octave/install.hpp"
#include "octave/value.hpp"

namespace gpumex::binding {
namespace {

constexpr const char* untouched_names =
    "class isa size size_equal ndims numel length rows columns sizeof typeinfo end numfields "
    "isempty isscalar isvector isrow iscolumn ismatrix issquare isreal iscomplex isnumeric isfloat isinteger islogical "
    "isbool issparse ischar isstring iscell iscellstr isstruct isfield isobject isjava isnull is_function_handle "
    "is_sq_string is_dq_string isvarname strcmp strcmpi strncmp strncmpi "
    "struct setfield getfield substruct subsref subsasgn deal feval cellfun nthargout assignin "
    "validateattributes parseparams methods __methods__ ismethod isprop";

// These need the data on the host by their nature, so they are not fallbacks, and their results stay there.
constexpr const char* output_names =
    "disp display fdisp printf fprintf sprintf puts fputs fwrite error warning num2str int2str mat2str rat rats "
    "num2hex "
    "char jsonencode colon cell pause set get ishghandle image imagesc imshow imwrite colormap";
constexpr const char* output_groups = "plot gui io audio testfun";

std::set<std::string> words(const char* text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

enum class Kind { fallback, output };

octave_value_list run_without_device_version(const std::string& name, Kind kind, const octave_value_list& args,
                                             int nargout) {
  const octave_value function = ordinary_function(name);
  if (function.is_undefined()) error_with_id("Octave:undefined-function", "'%s' undefined", name.c_str());
  // The user's own function of the same name.
  if (!is_octaves_own(function)) return call(function, args, nargout);
  const auto on_host = [&](const octave_value_list& host) { return call(function, host, nargout); };
  if (kind == Kind::fallback) return fall_back(name, args, on_host);
  return on_host(gathered(args));
}

// Given a name, cellfun finds the function once, without looking at the arguments, and so would pass a gpuArray to a
// built-in. Given a handle, it looks each time.
octave_value_list dispatching_cellfun(const octave_value& original, const octave_value_list& args, int nargout) {
  static const auto& answered_by_cellfun =
      *new auto(words("isempty islogical isnumeric isreal length ndims numel prodofsize size isclass"));
  if (args.empty() || !args(0).is_string() || args(0).rows() != 1) return call(original, args, nargout);
  const std::string name = args(0).string_value();
  if (answered_by_cellfun.contains(name) || !octave::valid_identifier(name)) return call(original, args, nargout);
  for (octave_idx_type i = 1; i < args.length(); ++i) {
    const Cell elements = args(i).iscell() ? args(i).cell_value() : Cell();
    if (std::none_of(elements.data(), elements.data() + elements.numel(), is_gpu_array)) continue;
    octave_value_list with_handle = args;
    with_handle(0) = call(ordinary_function("str2func"), ovl(name), 1)(0);
    return call(original, with_handle, nargout);
  }
  return call(original, args, nargout);
}

bool any_of(const octave_value_list& args, bool (*test)(const octave_value&)) {
  for (octave_idx_type i = 0; i < args.length(); ++i) {
    if (test(args(i))) return true;
  }
  return false;
}

Function or_on_host(const std::string& name, const Function& function) {
  return [name, function](const octave_value_list& args, int nargout) {
    try {
      return function(args, nargout);
    } catch (const Unsupported&) {
      return ask_host(name, args,
                      [&](const octave_value_list& host) { return call(ordinary_function(name), host, nargout); });
    }
  };
}

}  // namespace

void Methods::on_device(const std::string& name, const Function& function) {
  on_device_.emplace(name, family_);
  other(name, or_on_host(name, [function](const octave_value_list& args, int nargout) {
          if (any_of(args, [](const octave_value& x) { return x.issparse() && is_gpu_array(x); }))
            throw Unsupported("a sparse argument");
          return function(args, nargout);
        }));
}

void Methods::on_sparse(const std::string& name, const Function& function) {
  on_device_.emplace(name, family_);
  on_sparse_.emplace(name, or_on_host(name, function));
  if (!settled_.contains(name) || installed_.contains(name)) return;
  install(name, [name](const auto& args, int nargout) { return call(ordinary_function(name), args, nargout); });
}

void Methods::on_device_as_written(const std::string& name) {
  on_device_.emplace(name, family_);
  untouched(name);
}

void Methods::other(const std::string& name, Function function) {
  if (settled_.insert(name).second) install(name, std::move(function));
}

void Methods::install(const std::string& name, Function function) {
  installed_.insert(name);
  install_method("gpuArray", name, [this, name, function = std::move(function)](const auto& args, int nargout) {
    if (const octave_value method = users_method(name); method.is_defined()) return call(method, args, nargout);
    const bool sparse = any_of(args, [](const octave_value& x) { return x.issparse(); }) && on_sparse_.contains(name);
    return (sparse ? on_sparse_.at(name) : function)(args, nargout);
  });
}

void install_fallbacks(Methods& methods) {
  for (const std::string& name : words(untouched_names)) methods.untouched(name);
  override_function("cellfun", dispatching_cellfun);
  const auto outputs = words(output_names), groups = words(output_groups);
  for (const LibraryFunction& function : octaves_functions()) {
    Kind kind = Kind::fallback;
    if (outputs.contains(function.name) || groups.contains(function.group) || function.name.starts_with("__go_"))
      kind = Kind::output;
    methods.other(function.name, [name = function.name, kind](const octave_value_list& args, int nargout) {
      return run_without_device_version(name, kind, args, nargout);
    });
  }
}

}  // namespace gpumex::binding
