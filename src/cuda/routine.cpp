#include "base/routine.hpp"

#include <atomic>
#include <chrono>
#include <thread>
#include <unordered_map>

#include "base/arithmetic.hpp"
#include "cuda/families.hpp"
#include "cuda/kernels/routine_arguments.hpp"
#include "cuda/routine_source.hpp"
#include "scalar/failure_word.hpp"

namespace gpumex::cuda {
namespace {

using scalar::FailureWord;

constexpr std::size_t max_remembered_kernels = 4096;

class CudaRoutines final : public Routines {
 public:
  explicit CudaRoutines(Queue& queue) : queue_(queue) {
    queue_.queued([&] {
      signals_ = allocate_pinned(sizeof(RoutineSignals));
      CUdeviceptr failure = 0;
      GPUMEX_CALL(cuMemAlloc, &failure, sizeof(u64));
      failure_.reset(reinterpret_cast<u64*>(failure));
      clear_failure();
    });
  }

  std::optional<RoutineStop> run(const Routine& routine, const RoutineCall& call) override {
    const RoutineVariant variant = choose_variant(routine, call);
    if (kernels_.size() > max_remembered_kernels) kernels_.clear();
    CUfunction& kernel = kernels_[kernel_key(routine, call, variant)];
    if (kernel == nullptr) kernel = queue_.compiled(kernel_source(routine, call, variant), "gpumex_own_routine");

    const i64 count = call.operands.count;
    const RoutineArguments arguments{static_cast<u64>(count), call.seed, call.draw, failure_.get(), &signals()};
    queue_.queued([&] {
      launch(kernel, {divide_up(count, block_threads * variant.unroll * variant.access.width)},
             queue_.context().stream(), source_argument(call, variant).data(), &arguments);
      if (routine.may_not_end) watch(call);
    });
    if (!routine.may_fail && !routine.may_not_end) return std::nullopt;
    queue_.synchronize();
    signals().interrupt = 0;
    if (signals().failed == 0) return std::nullopt;
    u64 word = 0;
    queue_.queued([&] {
      GPUMEX_CALL(cuMemcpyDtoH, &word, address(failure_.get()), sizeof word);
      clear_failure();
    });
    return RoutineStop{word == FailureWord::interrupt, FailureWord::element(word), FailureWord::reason(word)};
  }

 private:
  struct Free {
    void operator()(u64* word) const { cuMemFree(address(word)); }
  };

  RoutineSignals& signals() const { return *static_cast<RoutineSignals*>(signals_.get()); }

  void clear_failure() {
    signals() = {};
    GPUMEX_CALL(cuMemsetD8Async, address(failure_.get()), 0xff, sizeof(u64), queue_.context().stream());
  }

  // Waits for the kernel, and passes an interrupt on to it.
  void watch(const RoutineCall& call) const {
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    while (cuStreamQuery(queue_.context().stream()) == CUDA_ERROR_NOT_READY) {
      if (call.interrupted()) std::atomic_ref(signals().interrupt).store(1);
      if (std::chrono::steady_clock::now() - start > 100ms) std::this_thread::sleep_for(500us);
    }
  }

  Queue& queue_;
  PinnedMemory signals_;
  std::unique_ptr<u64, Free> failure_;
  std::unordered_map<std::string, CUfunction> kernels_;
};

}  // namespace

std::shared_ptr<Routines> make_routines(Queue& queue) { return std::make_shared<CudaRoutines>(queue); }

}  // namespace gpumex::cuda
