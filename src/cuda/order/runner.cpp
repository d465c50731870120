#include "cuda/order/runner.hpp"

#include "cuda/devices.hpp"

namespace gpumex::cuda::order {
namespace {

// A board of up to this size is kept and never cleared, which saves a launch.
constexpr i64 kept_board_words = 1 << 18;

}  // namespace

Runner::Runner(Queue& gate)
    : queue(gate), multiprocessors_(attribute(gate.context().device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)) {}

Runner::~Runner() {
  if (kept_board_ != 0) cuMemFree(kept_board_);
}

CUfunction Runner::kernel(const char* header, const std::string& function, const char* arguments,
                          const std::string& more, int resident) {
  const std::string source = fmt::format(R"(#include "cuda/kernels/order/{}.cuh"
namespace gpumex::cuda {{
extern "C" __global__ void __launch_bounds__(block_threads, {}) gpumex_order({} arguments{}) {{ {}(arguments{}); }}
}}
)",
                                         header, resident, arguments, more.empty() ? "" : ", " + more + " more",
                                         function, more.empty() ? "" : ", more");
  return queue.compiled(source, "gpumex_order");
}

Runner::Board Runner::board(i64 words) {
  if (words > kept_board_words) {
    Buffer owned = zeros(words * sizeof(u64));
    return {static_cast<u64*>(owned.data()), 1, std::move(owned)};
  }
  // At first, and when the stamps have run out.
  if (last_stamp_ == 0) {
    queue.queued([&] {
      if (kept_board_ == 0) GPUMEX_CALL(cuMemAlloc, &kept_board_, kept_board_words * sizeof(u64));
      GPUMEX_CALL(cuMemsetD8Async, kept_board_, 0, kept_board_words * sizeof(u64), stream());
    });
  }
  const u32 stamp = last_stamp_ + 1;
  last_stamp_ = stamp == ~u32{0} ? 0 : stamp;
  return {reinterpret_cast<u64*>(kept_board_), stamp, {}};
}

}  // namespace gpumex::cuda::order
