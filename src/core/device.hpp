// Which back end runs, and operations on it as a whole.
#pragma once

#include <functional>
#include <string>

#include "base/backend.hpp"

namespace gpumex {

// The back end, started on first use as GPUMEX_BACKEND says. Throws if that asks for a GPU and none works.
Backend& device();
// Null until the back end has started.
Backend* started_device();

struct GpuSurvey {
  std::vector<DeviceInfo> gpus;
  std::string problem;  // why there are none
};
// The real GPUs, whichever back end runs.
const GpuSurvey& survey_gpus();
// Whether gpuArrays are, or would be, on a working GPU.
bool can_use_gpu();

// Called once, with the reason, when the CPU back end stands in for a missing GPU.
void on_missing_gpu(std::function<void(const std::string&)> warn);

// Runs every pending expression and waits for the device.
void wait_for_device();
// Frees every array, after which using one is an error, and restarts the random stream.
void reset_device();
// Resets, then moves to GPU `index`, from 1. The CPU back end answers to 1.
void select_device(int index);
// After this no CUDA function is called. It also runs when the library's static objects are destroyed.
void begin_exit();

struct RandomState {
  u64 seed = 0;
  u64 draws = 0;
};
RandomState& random_state();
// The seed and position of the next random draw.
RandomDraw next_draw(Distribution distribution, Type type);

}  // namespace gpumex
