// Instantiating and launching the templates in kernels/order.
#pragma once

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "cuda/kernels/order/arguments.hpp"
#include "cuda/queue.hpp"

namespace gpumex::cuda::order {

inline void* data_of(const Buffer* buffer) { return buffer != nullptr ? buffer->data() : nullptr; }

class Runner {
 public:
  explicit Runner(Queue& gate);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  // The kernel that passes `function` an argument of that type, and then one of type `more` if that is given. Its
  // registers leave room for `resident` blocks on a multiprocessor.
  CUfunction kernel(const char* header, const std::string& function, const char* arguments,
                    const std::string& more = "", int resident = 0);

  // Words of which none has `stamp` as its high half.
  struct Board {
    u64* slots;
    u32 stamp;
    Buffer owned;
  };
  Board board(i64 words);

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
  i64 slices(i64 length, i64 columns, i64 share, i64 resident = 4) const {
    return std::min(divide_up(length, share), std::max<i64>(resident * multiprocessors_ / columns, 1));
  }

  CUstream stream() const { return queue.context().stream(); }

  Queue& queue;

 private:
  i64 multiprocessors_;
  CUdeviceptr kept_board_ = 0;
  u32 last_stamp_ = 0;
};

}  // namespace gpumex::cuda::order
