// The CUDA back end: each primitive handed to the part that runs it.
#include "base/backend.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/algebra.hpp"
#include "base/arithmetic.hpp"
#include "cuda/devices.hpp"
#include "cuda/families.hpp"
#include "cuda/launcher.hpp"
#include "cuda/pool.hpp"
#include "cuda/ptx_kernel.hpp"
#include "cuda/transfer.hpp"

namespace gpumex::cuda {
namespace {

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(DeviceInfo info) : info_(std::move(info)) {}

  const DeviceInfo& info() const override { return info_; }

  void trim() override {
    queue_.guarded([&] {
      fourier_.reset();
      pool_.trim();
    });
  }

  void upload(Buffer& to, const void* from) override {
    queue_.queued([&] { transfers_.upload(to.data(), from, to.bytes()); });
  }

  void download(void* to, const Buffer& from) override {
    queue_.guarded([&] {
      if (!mailbox_.collect(from.host_copy, to, from.bytes())) {
        transfers_.download(to, from.data(), from.bytes());
      } else {
        queue_.arrived(from.host_copy);
      }
    });
  }

  bool map(const Program& program, Buffer& result) override {
    bool tripped = false;
    queue_.queued([&] { tripped = launcher_.map(program, result); });
    return tripped;
  }

  void reduce(const Program& program, const Reduction& reduction, Buffer& result, Buffer* positions) override {
    queue_.queued([&] { launcher_.reduce(program, reduction, result, positions); });
    queue_.ends_with(result.host_copy);
  }

  Buffer find(const Buffer& mask, Numbering numbering, const std::function<Buffer(i64)>& allocate) override {
    const i64 length = mask.bytes();
    const i64 chunks = divide_up(length, find_chunk);
    Buffer on_device = allocate(chunks);
    run_precompiled("count_true", Type::logical, {chunks}, mask.data(), length, on_device.data());
    // The total has to reach the host anyway, and there are few enough counts to add them there.
    std::vector<i64> starts(chunks + 1);
    download(&starts[1], on_device);
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer result = allocate(starts.back());
    if (starts.back() == 0) return result;
    upload(on_device, starts.data());
    run_precompiled("list_true", Type::logical, {chunks}, mask.data(), length, on_device.data(), numbering,
                    result.data());
    return result;
  }

  void transpose(Type type, const Buffer& matrix, i64 rows, i64 columns, Buffer& result) override {
    run_precompiled("transpose", type, {divide_up(rows, transpose_tile) * divide_up(columns, transpose_tile)},
                    matrix.data(), rows, columns, result.data());
  }

  void multiply(const MatrixProduct& product, Buffer& result) override {
    algebra().multiply_pages({product}, result.data());
  }

  void multiply_symmetric(Type type, const Buffer& matrix, const Buffer& vector, Buffer& result) override {
    const i64 order = vector.bytes() / size_of(type);
    const i64 tiles = divide_up(order, symmetric_tile);
    const Buffer partials(*this, tiles * vector.bytes());
    run_precompiled("multiply_symmetric", type, {tiles + 1, divide_up(tiles, 2)}, matrix.data(), vector.data(), order,
                    partials.data());
    reduce(reading(partials.data(), type, order * tiles), {Reducer::Sum, order, tiles, 1}, result, nullptr);
  }

  void random(const RandomDraw& draw, Buffer& result) override {
    const i64 blocks = divide_up(result.bytes(), 16);
    if (draw.distribution == Distribution::whole) {
      return run_precompiled("random_whole", draw.type, {divide_up(blocks, block_threads)}, draw.least, draw.span,
                             draw.seed, draw.draw, blocks, result.data());
    }
    run_precompiled("random", draw.type, {divide_up(blocks, block_threads)}, draw.distribution == Distribution::normal,
                    draw.seed, draw.draw, blocks, result.data());
  }

#define X(Family, name)                                                   \
  Family& name() override {                                               \
    if (!name##_) queue_.guarded([&] { name##_ = make_##name(queue_); }); \
    return *name##_;                                                      \
  }
  GPUMEX_FAMILIES(X)
#undef X

  void synchronize() override { queue_.synchronize(); }

  void finish_compiling() override {
    queue_.guarded([&] { queue_.kernels().finish_compiling(); });
  }

  void switch_to_foreign(const std::string& name) override { queue_.switch_to_foreign(name); }

  std::unique_ptr<ForeignKernel> load_kernel(const std::string& code, const std::string& entry) override {
    const auto gate = [this](const auto& work) { queue_.queued(work); };
    return load_ptx_kernel(context_, gate, code, entry);
  }

  void abandon() override { queue_.abandon(); }

 private:
  void* allocate(std::size_t bytes) override {
    // Within a foreign call too, all work on a spare block has been waited for.
    void* data = pool_.take_spare(bytes);
    if (data != nullptr) return data;
    // Foreign streams are not ordered after the allocation, so within a foreign call it must have happened.
    queue_.queued([&] { data = pool_.allocate(bytes); });
    return data;
  }

  void release(void* data, std::size_t bytes) noexcept override {
    if (queue_.may_release()) pool_.release(data, bytes);
  }

  std::size_t free_memory() override {
    std::size_t bytes = 0;
    queue_.guarded([&] { bytes = pool_.free_memory(); });
    return bytes;
  }

  // Precompiled kernels are named for the size of their elements.
  template <class... Arguments>
  void run_precompiled(const char* name, Type type, Grid grid, const Arguments&... arguments) {
    queue_.launch(queue_.precompiled("core", fmt::format("{}_{}", name, size_of(type))), grid, arguments...);
  }

  DeviceInfo info_;
  Queue queue_{info_.index - 1, *this, fault_};
  const Context& context_ = queue_.context();
  Pool pool_{context_};
  Transfers transfers_{context_};
  Mailbox mailbox_{context_};
  Launcher launcher_{context_, queue_.kernels(), mailbox_, *this};
#define X(Family, name) std::shared_ptr<Family> name##_;
  GPUMEX_FAMILIES(X)
#undef X
};

Backend* open(int index) { return new CudaBackend(list_devices().at(index - 1)); }

}  // namespace
}  // namespace gpumex::cuda

extern "C" const gpumex::Plugin gpumex_cuda_plugin{gpumex::cuda::list_devices, gpumex::cuda::open};
