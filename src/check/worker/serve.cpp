// Loads, calls and unloads MEX files for the interpreter.
#include "check/worker/serve.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <octave/oct.h>
// After oct.h, whose declarations they assume.
#include <octave/interpreter.h>
#include <octave/ov-mex-fcn.h>
#include <octave/pager.h>

#include <iostream>

#include "base/error.hpp"
#include "check/worker/call.hpp"
#include "check/worker/device.hpp"
#include "check/worker/gpu_arrays.hpp"
#include "check/worker/imports.hpp"
#include "check/worker/leaks.hpp"
#include "check/worker/link.hpp"
#include "check/worker/signals.hpp"
#include "core/node.hpp"
#include "octave/interpreter.hpp"
#include "octave/value.hpp"

namespace gpumex::check {
namespace {

struct LoadedFile {
  void* library;
  Gateway gateway;
  bool interleaved;
  octave_value function;
};

std::map<int, LoadedFile> files;
std::string sanitizer_log_path;

// mexPrintf's text goes to the user's Octave, where evalc and diary see it.
class ForwardedOutput final : public std::streambuf {
  std::streamsize xsputn(const char* text, std::streamsize length) override {
    if (Call::current() == nullptr) return static_cast<std::streamsize>(fwrite(text, 1, length, stdout));
    ask_interpreter({Kind::print, std::string(text, length)});
    return length;
  }

  int overflow(int letter) override {
    const char text = traits_type::to_char_type(letter);
    if (letter != traits_type::eof()) xsputn(&text, 1);
    return 0;
  }
};

octave::symbol_table& symbol_table() { return octave::interpreter::the_interpreter()->get_symbol_table(); }

octave_value_list start(int gpu_index) {
  start_device(gpu_index, sanitizer_log_path);
  catch_signals();
  // What the code printed last before a fault matters most.
  setvbuf(stdout, nullptr, _IONBF, 0);
  octave_stdout.rdbuf(new ForwardedOutput);
  return ovl(getpid());
}

void load(int number, std::string path, const std::string& name) {
  // The loader knows files by name, and the interpreter's descriptors are used again. Ours stays open.
  if (path.starts_with("/proc/")) path = fmt::format("/proc/self/fd/{}", open(path.c_str(), O_RDONLY | O_CLOEXEC));
  note_loaded_file(path, number);
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) throw Error(id::check_setup, fmt::format("{}: cannot load the file: {}", name, dlerror()));
  const auto gateway = reinterpret_cast<Gateway>(dlsym(library, "mexFunction"));
  if (gateway == nullptr) throw Error(id::check_setup, name + ": the checker needs a C or C++ mexFunction");
  hook_imports(library);
  const bool interleaved = dlsym(library, "__mx_has_interleaved_complex__") != nullptr;
  auto* function = new octave_mex_function(reinterpret_cast<void*>(Call::checked_gateway), interleaved, false,
                                           octave::dynamic_library(), name);
  files[number] = {library, gateway, interleaved, function};
}

void unload(int number) {
  LoadedFile file = files.extract(number).mapped();
  {
    const Call call(nullptr, file.interleaved);
    file.function.function_value()->unlock();
    symbol_table().install_cmdline_function(file.function.function_value()->name(), octave_value());
    file.function = octave_value();
    dlclose(file.library);
  }
  fflush(nullptr);
  send_doubts();
  forget_doubts();
}

octave_value bytes_as_value(std::span<const std::byte> bytes) {
  return binding::host_array(Type::u8, {std::ssize(bytes), 1},
                             [&](void* to) { std::memcpy(to, bytes.data(), bytes.size()); });
}

// Undefined if the MEX file has left the argument as it was.
octave_value changed_elements(const octave_value& argument, const std::vector<ReceivedGpuArray>& received) {
  if (!binding::is_gpu_array(argument)) {
    const std::span<std::byte> storage = storage_of(argument);
    const Lock lock = lock_state();
    const Region* region = region_at(reinterpret_cast<Word>(storage.data()));
    return region != nullptr && region->written ? bytes_as_value(storage) : octave_value();
  }
  if (argument.issparse()) return {};  // no mxGPUArray can hold it
  const Array array = binding::to_array(argument);
  const auto lent = Call::current()->lent.find(array.node()->buffer.data());
  if (lent == Call::current()->lent.end()) return {};
  const auto original = std::ranges::find_if(received, [&](const auto& one) { return one.array.is_copy_of(argument); });
  const octave_value now = binding::to_host(array, false);
  if (std::memcmp(storage_of(now).data(), storage_of(original->original_elements).data(), array.bytes()) == 0)
    return {};
  const auto& [name, site] = lent->second;
  suspect(
      {"inputWrite",
       fmt::format("the code writes to {} through this read-only pointer: variables that share it change too", name),
       site});
  return bytes_as_value(storage_of(now));
}

void finish_call(const octave_value_list& arguments, const std::vector<ReceivedGpuArray>& received, bool failed) {
  const std::vector<octave_value> storage = storage_of_arguments(arguments);
  for (int i = 0; i < std::ssize(storage); ++i) {
    const octave_value changed = changed_elements(storage[i], received);
    if (changed.is_defined()) ask_interpreter({Kind::write_back, "", ovl(changed), i});
  }
  finish_gpu_arrays(failed);
  suspect_leaks();
  release_objects();
  send_doubts();
}

octave_value_list call(const Message& request) {
  const std::vector<ReceivedGpuArray> received = take_received_gpu_arrays();
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a nested request may change the map
  const LoadedFile file = files.at(request.file);
  // A folder that has been removed is one that the MEX file could not use either.
  (void)!chdir(request.text.c_str());
  // mexUnlock and mexIsLocked look the function up by its name.
  symbol_table().install_cmdline_function(file.function.function_value()->name(), file.function);

  const Call call(file.gateway, file.interleaved);
  octave_value_list results;
  try {
    results = binding::call(file.function, request.values, request.count);
  } catch (const octave::execution_exception&) {
    finish_call(request.values, received, true);
    throw;
  }
  finish_call(request.values, received, false);
  return results;
}

octave_value_list serve_request(const Message& request) {
  if (request.kind == Kind::start) return start(request.count);
  if (request.kind == Kind::call) return call(request);
  if (request.kind == Kind::load) load(request.file, request.text, request.values(0).string_value());
  if (request.kind == Kind::unload) unload(request.file);
  return {};
}

}  // namespace

void serve(const std::string& requests_path, const std::string& answers_path, const std::string& log_path) {
  sanitizer_log_path = log_path;
  talk(requests_path, answers_path, serve_request);
}

}  // namespace gpumex::check
