// The one gate to the device: a stream, its kernels, and the rules for faults, foreign code and exit.
#pragma once

#include <string>

#include "base/backend.hpp"
#include "cuda/kernel_cache.hpp"

namespace gpumex::cuda {

class Queue {
 public:
  // `fault` receives the reason when the device is lost.
  Queue(int ordinal, Backend& backend, std::string& fault);

  const Context& context() const { return context_; }
  // For primitives that are built on other primitives.
  Backend& backend() const { return backend_; }
  KernelCache& kernels() { return kernels_; }
  // It may be dropped as soon as the work that uses it is queued. Throws OutOfMemory.
  Buffer scratch(std::size_t bytes) const { return {backend_, bytes}; }

  // Every use of the device goes through here.
  template <class Work>
  void guarded(const Work& work) {
    require_usable();
    try {
      check(foreign_.empty() ? cuCtxSetCurrent(context_.handle) : wait_for_foreign_work(), "waiting for the device");
      work();
    } catch (const Error&) {
      raise_if_faulted();
      throw;
    }
  }

  // For work that goes on after it returns.
  template <class Work>
  void queued(const Work& work) {
    guarded([&] {
      work();
      busy_ = true;
      last_work_ticket_ = 0;
      if (!foreign_.empty()) wait_for_own_work();
    });
  }

  // The kernel of that name in kernels/FILE.cu.
  CUfunction precompiled(const std::string& file, const std::string& name) {
    CUfunction kernel = nullptr;
    guarded([&] { kernel = kernels_.precompiled(file, name); });
    return kernel;
  }

  // The kernel of that name in this source, which may include scalar/*.hpp and cuda/kernels/*.{hpp,cuh}.
  CUfunction compiled(const std::string& source, const std::string& name) {
    CUfunction kernel = nullptr;
    guarded([&] { kernel = kernels_.compiled(source, name); });
    return kernel;
  }

  // Each argument has the size and layout of the kernel's parameter.
  template <class... Arguments>
  void launch(CUfunction kernel, const Grid& grid, const Arguments&... arguments) {
    queued([&] { cuda::launch(kernel, grid, context_.stream(), &arguments...); });
  }

  void synchronize() {
    guarded([&] { wait_for_own_work(); });
  }
  // The last queued work will post this mail, so all is done when it has arrived.
  void ends_with(u64 ticket) { last_work_ticket_ = ticket; }
  void arrived(u64 ticket) { busy_ &= ticket != last_work_ticket_; }

  void switch_to_foreign(const std::string& name);
  void abandon();
  // Whether memory can be given back now. A failure is a fault, which the next call that can report one meets again.
  bool may_release() const noexcept;

 private:
  void require_usable() const;
  void raise_if_faulted();
  CUresult wait_for_foreign_work() const;
  void wait_for_own_work();

  Context context_;
  Backend& backend_;
  std::string& fault_;
  KernelCache kernels_{context_};
  std::string foreign_;
  bool busy_ = true;
  u64 last_work_ticket_ = 0;
  bool abandoned_ = false;
};

}  // namespace gpumex::cuda
