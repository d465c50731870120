#include "octave/commands.hpp"

#include <octave/oct-map.h>
#include <octave/parse.h>

#include "base/peak_memory.hpp"
#include "core/device.hpp"
#include "octave/array_value.hpp"
#include "octave/install.hpp"
#include "octave/kernel_value.hpp"

namespace gpumex::binding {
namespace {

// A thread's own objects are destroyed before any library's statics or exit handlers, CUDA's included.
struct ExitWatch {
  ~ExitWatch() { begin_exit(); }
};

void redirect(const std::string& name, const std::string& target) {
  override_function(name, [target](const octave_value&, const octave_value_list& args, int nargout) {
    return octave::feval(target, args, nargout);
  });
}

const Methods& install() {
  static thread_local const ExitWatch exit_watch;
  on_missing_gpu([](const std::string& reason) {
    warning_with_id("gpumex:noGPU", "gpumex: gpuArrays will be on the CPU, because %s", reason.c_str());
  });
  ArrayValue::id = register_type("gpuArray", new ArrayValue);
  install_device_type();
  install_kernel_type();
  auto& methods = *new Methods;
  for (const auto& [family, part] : {std::pair{"Operators", &install_operators},
                                     {"Reductions", install_reductions},
                                     {"Statistics", install_statistics},
                                     {"Numbers and bits", install_numbers},
                                     {"Element-wise", install_functions},
                                     {"New arrays", install_constructors},
                                     {"Random numbers", install_random},
                                     {"Indexing, joining and moving", install_rearranging},
                                     {"Indexing, joining and moving", install_subscripts},
                                     {"Indexing, joining and moving", install_shifts},
                                     {"Structured arrays", install_structure},
                                     {"Fourier transforms", install_fourier},
                                     {"Linear algebra", install_algebra},
                                     {"Scans, sorting and sets", install_order},
                                     {"Your own functions", install_routine},
                                     {"Accumulation", install_accumarray},
                                     {"Sparse matrices", install_sparse}}) {
    methods.family(family);
    part(methods);
  }
  install_library(methods);
  install_save(methods);
  install_fallbacks(methods);
  redirect("mex", "__gpumex_mex__");
  return methods;
}

octave_value real_gpus() {
  const std::vector<DeviceInfo>& gpus = survey_gpus().gpus;
  if (gpus.empty())
    return octave_map(dim_vector(0, 0), string_vector(std::list<std::string>{"Name", "ComputeCapability"}));
  std::vector<octave_scalar_map> each(gpus.size());
  std::transform(gpus.begin(), gpus.end(), each.begin(), device_properties);
  return octave_map::cat(1, static_cast<octave_idx_type>(each.size()), each.data());
}

// The names, and the family of each.
octave_value_list function_table(const Methods& methods) {
  string_vector names, families;
  for (const auto& [name, family] : methods.device_functions()) {
    if (name.starts_with("__")) continue;
    names.append(name);
    families.append(family);
  }
  return ovl(Cell(names), Cell(families));
}

octave_value upload(const octave_value& value) {
  if (value.is_string()) throw Error(id::invalid_argument, "gpuArray: needs a full numeric or logical array, not text");
  return value.issparse() ? uploaded(value) : wrap(to_array(value));
}

}  // namespace

octave_value_list run_command(const octave_value_list& args) {
  static const Methods& methods = install();
  const std::string command = args.empty() ? "load" : args(0).xstring_value("__gpumex__: COMMAND must be text");
  const auto is = [&](const char* name, int operands) { return command == name && args.length() == operands + 1; };
  return at_edge([&]() -> octave_value_list {
    if (is("upload", 1)) return upload(args(1));
    if (is("constructors", 0)) return constructor_namespace();
    if (is("device", 0)) return current_device();
    if (is("devices", 0)) return real_gpus();
    if (is("kernel", 1)) return load_kernel(args(1).scalar_map_value());
    if (is("demangle", 1)) return ovl(demangled(args(1).string_value()));
    if (is("no_gpu_reason", 0)) return ovl(survey_gpus().problem);
    if (is("can_use_gpu", 0)) return ovl(can_use_gpu());
    if (is("functions", 0)) return function_table(methods);
    if (is("bytes_in_use", 0)) return ovl(static_cast<double>(device().bytes_in_use()));
    if (is("peak_bytes", 0)) return ovl(static_cast<double>(take_peak_bytes()));
    if (is("random_state", 0))
      return ovl(static_cast<double>(random_state().seed), static_cast<double>(random_state().draws));
    if (is("set_random_state", 2)) {
      random_state() = {args(1).uint64_value(), args(2).uint64_value()};
    } else if (is("select", 1)) {
      select_device(args(1).int_value());
    } else if (is("reset", 0)) {
      reset_device();
    } else if (is("finish_compiling", 0)) {
      device().finish_compiling();
    } else if (command != "load") {
      error("__gpumex__: unknown command '%s', or the wrong number of arguments", command.c_str());
    }
    return {};
  });
}

}  // namespace gpumex::binding
