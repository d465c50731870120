// The parts of the binding, each installed once when the package loads.
#pragma once

#include <map>
#include <set>
#include <string>

#include "base/backend.hpp"
#include "octave/interpreter.hpp"

namespace gpumex::binding {

// Says what each of Octave's functions does with a gpuArray. The first word on a name stands.
class Methods {
 public:
  // The heading in the manual for the device functions that follow.
  void family(std::string heading) { family_ = std::move(heading); }
  // `function` may throw Unsupported, and then the host is asked.
  void on_device(const std::string& name, const Function& function);
  // Octave's own version needs no method to run on the device: it is written in operations that do.
  void on_device_as_written(const std::string& name);
  // Takes the calls that have a sparse argument, whatever else is said of the name. Without it they go to the host.
  void on_sparse(const std::string& name, const Function& function);
  void other(const std::string& name, Function function);
  // Gets gpuArrays as they are, since it only holds them, passes them on, or asks about their size and class.
  void untouched(const std::string& name) { settled_.insert(name); }

  // Each one's family, by name.
  const std::map<std::string, std::string>& device_functions() const { return on_device_; }

 private:
  void install(const std::string& name, Function function);

  std::set<std::string> settled_, installed_;
  std::map<std::string, Function> on_sparse_;
  std::map<std::string, std::string> on_device_;
  std::string family_;
};

void install_operators(Methods& methods);
// Before install_functions, whose min and max take only two arrays.
void install_reductions(Methods& methods);
void install_functions(Methods& methods);
void install_constructors(Methods& methods);
void install_rearranging(Methods& methods);
void install_structure(Methods& methods);
void install_statistics(Methods& methods);
void install_numbers(Methods& methods);
void install_random(Methods& methods);
void install_fourier(Methods& methods);
void install_algebra(Methods& methods);
void install_order(Methods& methods);
void install_routine(Methods& methods);
void install_sparse(Methods& methods);
void install_accumarray(Methods& methods);
void install_shifts(Methods& methods);
void install_subscripts(Methods& methods);
void install_library(Methods& methods);
void install_device_type();
// Makes fieldnames, isprop and the like work on a SavedAsHost class whose stand-in is a struct.
void install_property_queries(const std::string& class_name);
void install_save(Methods& methods);
// For every function of Octave's that is not settled yet, so it comes last.
void install_fallbacks(Methods& methods);

// The function that applies `op` to its arguments.
Function elementwise(Op op);
// Octave's own function file, which sees the class of a gpuArray's elements. Its results go to the device.
Function as_written(const std::string& name);

// What `gpuArray` with no argument gives, so that `gpuArray.zeros (n)` works.
octave_value constructor_namespace();
octave_value current_device();
octave_scalar_map device_properties(const DeviceInfo& info);

}  // namespace gpumex::binding
