#include "cuda/queue.hpp"

#include <fmt/format.h>
#include <pthread.h>

namespace gpumex::cuda {
namespace {

// A forked child has neither the device nor the compiler's thread.
bool forked = false;

}  // namespace

Queue::Queue(int ordinal, Backend& backend, std::string& fault) : context_(ordinal), backend_(backend), fault_(fault) {
  pthread_atfork(nullptr, nullptr, [] { forked = true; });
}

void Queue::require_usable() const {
  if (abandoned_) throw Error(id::cuda, "gpuArray: the device cannot be used while the process exits");
  if (forked)
    throw Error(id::cuda, "gpuArray: a forked process cannot use its parent's GPU; start a new Octave instead");
  if (!fault_.empty()) throw Error(id::device_fault, fault_);
}

// Only a fault makes every later call fail too.
void Queue::raise_if_faulted() {
  const CUresult status = cuCtxSynchronize();
  if (status == CUDA_SUCCESS) return;
  fault_ = fmt::format(
      "gpuArray: the GPU faulted in {}: {}. Every gpuArray is lost, and this process cannot use the GPU again",
      foreign_.empty() ? "a gpumex kernel, or in code that mexcuda did not build" : "'" + foreign_ + "'",
      describe(status));
  throw Error(id::device_fault, fault_);
}

// Foreign code may have made another context current, so ours is named again.
CUresult Queue::wait_for_foreign_work() const {
  const CUresult result = cuCtxSetCurrent(context_.handle);
  return result != CUDA_SUCCESS ? result : cuCtxSynchronize();
}

void Queue::wait_for_own_work() {
  if (busy_) context_.wait();
  busy_ = false;
}

void Queue::switch_to_foreign(const std::string& name) {
  if (abandoned_ || forked) return;
  try {
    // Code that needs no GPU still runs after a fault.
    if (fault_.empty()) synchronize();
  } catch (const Error&) {
    foreign_.clear();
    throw;
  }
  foreign_ = name;
}

void Queue::abandon() {
  abandoned_ = true;
  if (!forked) kernels_.stop_compiling();
}

bool Queue::may_release() const noexcept {
  if (abandoned_ || forked || !fault_.empty()) return false;
  return foreign_.empty() || wait_for_foreign_work() == CUDA_SUCCESS;
}

}  // namespace gpumex::cuda
