#include "core/device.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "base/error.hpp"
#include "core/evaluate.hpp"
#include "core/foreign.hpp"
#include "core/kernel.hpp"
#include "core/sparse/product_analysis.hpp"
#include "cpu/backend.hpp"

namespace gpumex {
namespace {

struct State {
  std::unique_ptr<Backend> backend;
  const Plugin* plugin = nullptr;
  std::optional<GpuSurvey> survey;
  std::function<void(const std::string&)> warn;
  RandomState random;
};

// Never destroyed: arrays in other libraries' static objects outlive ours.
State& state() {
  static auto* const instance = new State;
  return *instance;
}

const struct ExitWatch {
  ~ExitWatch() { begin_exit(); }
} exit_watch;

std::string_view requested_backend() {
  const char* value = std::getenv("GPUMEX_BACKEND");
  const std::string_view name = value != nullptr && *value != '\0' ? value : "auto";
  if (name != "auto" && name != "cuda" && name != "cpu") {
    throw Error(id::invalid_argument, fmt::format("GPUMEX_BACKEND must be auto, cuda or cpu, not '{}'", name));
  }
  return name;
}

std::size_t requested_memory_limit() {
  const char* value = std::getenv("GPUMEX_MEMORY_LIMIT");
  if (value == nullptr || *value == '\0') return ~std::size_t{0};
  char* end = nullptr;
  const double bytes = std::strtod(value, &end);
  if (*end != '\0' || !(bytes >= 1 && bytes < 0x1p63)) {
    throw Error(id::invalid_argument, fmt::format("GPUMEX_MEMORY_LIMIT must be a number of bytes, not '{}'", value));
  }
  return static_cast<std::size_t>(bytes);
}

GpuSurvey load_plugin() {
  if (!GPUMEX_HAS_CUDA) return {{}, "gpumex was built without the CUDA toolkit"};
  void* library = dlopen("libgpumex_cuda.so", RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (library == nullptr) return {{}, fmt::format("the NVIDIA driver could not be loaded ({})", dlerror())};
  state().plugin = static_cast<const Plugin*>(dlsym(library, "gpumex_cuda_plugin"));
  try {
    return {state().plugin->devices(), ""};
  } catch (const Error& error) {
    return {{}, error.what()};
  }
}

void adopt(std::unique_ptr<Backend> backend) {
  backend->memory_limit = requested_memory_limit();
  backend->switch_to_foreign(ForeignCall::current());
  state().backend = std::move(backend);
}

void open_gpu(int index) {
  if (survey_gpus().gpus.empty()) throw Error(id::no_device, survey_gpus().problem);
  adopt(std::unique_ptr<Backend>(state().plugin->open(index)));
}

void start(int index) {
  const std::string_view requested = requested_backend();
  if (requested == "cpu") return adopt(cpu::open());
  try {
    open_gpu(index);
  } catch (const Error& error) {
    if (requested == "cuda") {
      throw Error(id::no_device,
                  fmt::format("gpuArray: GPUMEX_BACKEND is cuda, but no GPU is usable: {}", error.what()));
    }
    adopt(cpu::open());
    if (state().warn) state().warn(error.what());
  }
}

}  // namespace

Backend& device() {
  if (!state().backend) start(1);
  return *state().backend;
}

Backend* started_device() { return state().backend.get(); }

const GpuSurvey& survey_gpus() {
  if (!state().survey) state().survey = load_plugin();
  return *state().survey;
}

bool can_use_gpu() {
  if (!state().backend) {
    if (requested_backend() == "cpu" || survey_gpus().gpus.empty()) return false;
    try {
      open_gpu(1);
    } catch (const Error&) {
      return false;
    }
  }
  return device().info().is_gpu && device().fault().empty();
}

void on_missing_gpu(std::function<void(const std::string&)> warn) { state().warn = std::move(warn); }

void wait_for_device() {
  evaluate_all();
  device().synchronize();
}

void reset_device() {
  if (!ForeignCall::current().empty()) {
    throw Error(id::invalid_argument, fmt::format("reset: '{}' is still using the device", ForeignCall::current()));
  }
  for (const auto& node : Node::live(false)) node->lose();
  Kernel::unload_all();
  drop_sparse_analyses();
  state().random = {};
  if (Backend* backend = started_device()) backend->trim();
}

void select_device(int index) {
  const Backend* current = started_device();
  const bool on_cpu = current != nullptr ? !current->info().is_gpu : requested_backend() == "cpu";
  const int count = on_cpu ? 1 : std::max<int>(1, survey_gpus().gpus.size());
  if (index < 1 || index > count) {
    throw Error(id::invalid_argument, fmt::format("gpuDevice: there is no device {}; the last is {}", index, count));
  }
  if (current == nullptr) return start(index);
  reset_device();
  if (!on_cpu && current->info().index != index) open_gpu(index);
}

void begin_exit() {
  if (Backend* backend = started_device()) backend->abandon();
}

RandomState& random_state() { return state().random; }

RandomDraw next_draw(Distribution distribution, Type type) {
  return {distribution, type, state().random.seed, state().random.draws++};
}

}  // namespace gpumex
