#include "base/buffer.hpp"

#include <utility>

#include "base/backend.hpp"
#include "base/error.hpp"
#include "base/peak_memory.hpp"

namespace gpumex {
namespace {

std::size_t peak_bytes = 0;

}  // namespace

std::size_t take_peak_bytes() { return std::exchange(peak_bytes, 0); }

Buffer::Buffer(Backend& backend, std::size_t bytes) : backend_(&backend), bytes_(bytes) {
  if (bytes == 0) return;
  if (bytes <= backend.memory_limit - backend.bytes_in_use_) data_ = backend.allocate(bytes);
  if (data_ == nullptr) throw OutOfMemory(static_cast<double>(bytes), static_cast<double>(backend.available_memory()));
  backend.bytes_in_use_ += bytes;
  peak_bytes = std::max(peak_bytes, backend.bytes_in_use_);
}

Buffer::Buffer(Buffer&& other) noexcept { *this = std::move(other); }

Buffer& Buffer::operator=(Buffer&& other) noexcept {
  std::swap(host_copy, other.host_copy);
  std::swap(backend_, other.backend_);
  std::swap(data_, other.data_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

Buffer::~Buffer() {
  if (data_ == nullptr) return;
  backend_->bytes_in_use_ -= bytes_;
  backend_->release(data_, bytes_);
}

}  // namespace gpumex
