// Instantiating and launching the templates in kernels/order.
#pragma once

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "cuda/devices.hpp"
#include "cuda/kernels/order/arguments.hpp"
#include "cuda/queue.hpp"

namespace gpumex::cuda::order {

inline void* data_of(const Buffer* buffer) { return buffer != nullptr ? buffer->data() : nullptr; }

class Runner {
 public:
  explicit Runner(Queue& gate)
      : queue(gate), multiprocessors_(attribute(gate.context().device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)) {}

  // The kernel that passes its parameters, which are named `arguments` and perhaps `more`, to `function`.
  CUfunction kernel(const char* header, const std::string& function, const char* arguments,
                    const std::string& more = "") {
    return queue.compiled(fmt::format(R"(#include "cuda/kernels/order/{}.cuh"
namespace gpumex::cuda {{
extern "C" __global__ void __launch_bounds__(block_threads) gpumex_order({} arguments{}) {{ {}(arguments{}); }}
}}
)",
                                      header, arguments, more.empty() ? "" : ", " + more + " more", function,
                                      more.empty() ? "" : ", more"),
                          "gpumex_order");
  }

  void clear(const Buffer& buffer) {
    queue.queued([&] { GPUMEX_CALL(cuMemsetD8Async, address(buffer.data()), 0, buffer.bytes(), stream()); });
  }

  Buffer zeros(std::size_t bytes) {
    Buffer buffer = queue.scratch(bytes);
    clear(buffer);
    return buffer;
  }

  template <class T>
  Buffer uploaded(const std::vector<T>& values) {
    Buffer buffer = queue.scratch(values.size() * sizeof(T));
    queue.backend().upload(buffer, values.data());
    return buffer;
  }

  // How many blocks should sweep each column, if each is to get at least `share` elements and all to run at once.
  i64 slices(i64 length, i64 columns, i64 share) const {
    return std::min(divide_up(length, share), std::max<i64>(4 * multiprocessors_ / columns, 1));
  }

  CUstream stream() const { return queue.context().stream(); }

  Queue& queue;

 private:
  i64 multiprocessors_;
};

}  // namespace gpumex::cuda::order
