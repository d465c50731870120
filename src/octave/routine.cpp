// arrayfun and bsxfun. What the device cannot run goes to the host, with the reason.
#include <octave/oct-string.h>
#include <octave/quit.h>
#include <octave/utils.h>

#include <algorithm>

#include "core/elementwise.hpp"
#include "core/routine/run.hpp"
#include "octave/arguments.hpp"
#include "octave/edge.hpp"
#include "octave/install.hpp"
#include "octave/routine/world.hpp"

namespace gpumex::binding {
namespace {

using routine::Entity;

bool signal_is_waiting() { return octave_signal_caught != 0; }

class Mapping {
 public:
  // The inputs are the arguments from the second up to `end`.
  Mapping(const char* caller, Args args, int end, int nargout) : caller_(caller), args_(args), nargout_(nargout) {
    require(end >= 2);
    const bool is_name = args(0).is_string() && args(0).rows() == 1 && octave::valid_identifier(args(0).string_value());
    function_ = is_name ? handle_named(args(0).string_value()) : args(0);
    require(function_.is_function_handle());
    request_ = {OctaveWorld::entity_of(function_), {}, nargout};
    require(request_.function.kind == Entity::Kind::handle);
    request_.inputs.reserve(end - 1);
    for (int i = 1; i < end; ++i) request_.inputs.emplace_back(operand(args, i)).require_exists();
    const std::optional<Shape> shape = routine::expanded_shape(request_.inputs);
    require(shape.has_value());
    shape_ = *shape;
  }

  const Shape& shape() const { return shape_; }
  routine::Request& request() { return request_; }

  // With `handles_errors`, the host has a use for each element's error.
  octave_value_list on_device(bool handles_errors = false) const {
    try {
      OctaveWorld world;
      std::optional<std::vector<Array>> outputs;
      // The kernel has ended before Octave answers a signal, since that may need the device. If it is harmless, the
      // work starts again.
      while (!(outputs = routine::run(world, request_, shape_, signal_is_waiting))) octave_quit();
      octave_value_list results(std::ssize(*outputs));
      for (int i = 0; i < results.length(); ++i) results(i) = wrap((*outputs)[i]);
      return results;
    } catch (const routine::Stopped& stop) {
      if (stop.is_error && !handles_errors && shape_.count() > 0) raise_error_of(stop);
      return on_host(stop.what());
    }
  }

  octave_value_list on_host(const std::string& reason) const {
    return fall_back(caller_ + ": " + reason, expands() ? with_inputs_expanded() : args_,
                     [&](Args host) { return call(ordinary_function(caller_), host, nargout_); });
  }

 private:
  // The host's arrayfun takes only inputs of one size.
  bool expands() const {
    const auto differs = [&](const Array& input) { return input.shape() != shape_; };
    return !request_.stands_for_arrays && std::ranges::any_of(request_.inputs, differs);
  }

  octave_value_list with_inputs_expanded() const {
    octave_value_list args = args_;
    for (int i = 0; i < std::ssize(request_.inputs); ++i) {
      args(i + 1) = wrap(routine::expanded(request_.inputs[i], shape_));
    }
    return args;
  }

  // The function words its own error when it runs on that element here. It returns if there is none after all.
  void raise_error_of(const routine::Stopped& stop) const {
    if (stop.is_random) {
      throw Error(id::invalid_argument,
                  caller_ + ": element " + std::to_string(stop.element + 1) + " met " + stop.what());
    }
    octave_value_list args = ovl(function_);
    for (const Array& input : request_.inputs)
      args.append(to_host(routine::expanded_element(input, shape_, stop.element)));
    call(ordinary_function(caller_), args, nargout_);
  }

  std::string caller_;
  Args args_;
  int nargout_;
  octave_value function_;
  routine::Request request_;
  Shape shape_{0, 0};
};

bool abbreviates(const std::string& given, const std::string& option) {
  return given.size() >= 2 && octave::string::strncmpi(given, option, given.size());
}

octave_value_list arrayfun(Args args, int nargout) {
  int end = args.length();
  bool is_uniform = true, handles_errors = false;
  for (; end > 3 && args(end - 2).is_string(); end -= 2) {
    require(args(end - 2).rows() == 1);
    const std::string option = args(end - 2).string_value();
    const octave_value setting = gathered(args(end - 1));
    if (abbreviates(option, "ErrorHandler")) {
      require(setting.is_function_handle() || setting.is_string());
      handles_errors = true;
    } else {
      require(abbreviates(option, "UniformOutput") && host_type(setting) && setting.numel() == 1);
      is_uniform &= setting.is_true();
    }
  }
  const Mapping mapping("arrayfun", args, end, nargout);
  if (!is_uniform) return mapping.on_host("\"UniformOutput\", false");
  if (mapping.shape().count() > 0) return mapping.on_device(handles_errors);
  // The function is never called, so the class is double.
  return octave_value_list(std::max(nargout, 1), wrap(Array::uninitialized(Type::f64, mapping.shape())));
}

octave_value_list bsxfun(Args args, int nargout) {
  require(args.length() == 3 && nargout <= 1);
  Mapping mapping("bsxfun", args, 3, 1);
  routine::Request& request = mapping.request();
  request.stands_for_arrays = true;
  // These expand their operands themselves, and fuse with what comes before and after.
  for (const OpInfo& op : all_ops()) {
    if (op.arity == 2 && op.op != Op::make_complex && request.function.is_library && request.function.text == op.name) {
      return ovl(wrap(apply(op.op, request.inputs[0], request.inputs[1])));
    }
  }
  return mapping.on_device();
}

}  // namespace

void install_routine(Methods& methods) {
  methods.on_device("arrayfun", arrayfun);
  methods.on_device("bsxfun", bsxfun);
}

}  // namespace gpumex::binding
