#include "cpu/backend.hpp"

#include <omp.h>
#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "base/arithmetic.hpp"
#include "base/host_memory.hpp"
#include "cpu/evaluator.hpp"
#include "cpu/primitives.hpp"
#include "scalar/random.hpp"

namespace gpumex::cpu {
namespace {

void copy_bytes(void* to, const void* from, i64 bytes) {
  constexpr i64 chunk = 2 << 20;
#pragma omp parallel for if (bytes > 8 * parallel_threshold)
  for (i64 at = 0; at < bytes; at += chunk) {
    std::memcpy(static_cast<char*>(to) + at, static_cast<const char*>(from) + at, std::min(chunk, bytes - at));
  }
}

template <class T>
void transpose_tiles(const T* matrix, i64 rows, i64 columns, T* result) {
  constexpr i64 tile = 32;
#pragma omp parallel for collapse(2) if (rows * columns >= parallel_threshold)
  for (i64 top = 0; top < rows; top += tile) {
    for (i64 left = 0; left < columns; left += tile) {
      for (i64 i = top; i < std::min(top + tile, rows); ++i) {
        for (i64 j = left; j < std::min(left + tile, columns); ++j) result[i * columns + j] = matrix[j * rows + i];
      }
    }
  }
}

template <Float T>
void draw_blocks(const RandomDraw& draw, Buffer& result) {
  auto* blocks = static_cast<scalar::RandomBlock<T>*>(result.data());
  const i64 count = divide_up(result.bytes(), sizeof *blocks);
#pragma omp parallel for if (count >= parallel_threshold / 32)
  for (i64 i = 0; i < count; ++i) {
    if constexpr (same<T, f64>) {
      if (draw.distribution == Distribution::whole) {
        blocks[i] = scalar::random_whole_block(draw.least, draw.span, draw.seed, draw.draw, i);
        continue;
      }
    }
    blocks[i] = scalar::random_block<T>(draw.distribution == Distribution::normal, draw.seed, draw.draw, i);
  }
}

class CpuBackend final : public Backend {
 public:
  CpuBackend() {
    // A forked child would wait for ever on its parent's OpenMP threads.
    pthread_atfork(nullptr, nullptr, [] { omp_set_num_threads(1); });
    info_.total_memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    info_.properties = {{"Name", "CPU back end"},
                        {"ComputeCapability", "0.0"},
                        {"MultiprocessorCount", static_cast<double>(omp_get_max_threads())}};
  }

  const DeviceInfo& info() const override { return info_; }
  void trim() override {}
  void upload(Buffer& to, const void* from) override { copy_bytes(to.data(), from, to.bytes()); }
  void download(void* to, const Buffer& from) override { copy_bytes(to, from.data(), from.bytes()); }

  bool map(const Program& program, Buffer& result) override {
    std::vector<Evaluator> evaluators = evaluators_for(program);
    const int threads = static_cast<int>(evaluators.size());
    bool tripped = false;
#pragma omp parallel for num_threads(threads) schedule(static) reduction(|| : tripped)
    for (i64 begin = 0; begin < program.count; begin += Evaluator::block) {
      Evaluator& evaluator = evaluators[omp_get_thread_num()];
      const int count = static_cast<int>(std::min<i64>(Evaluator::block, program.count - begin));
      evaluator.store(begin, count, result.data());
      if (program.guard >= 0) tripped = tripped || std::memchr(evaluator.values(program.guard), 1, count) != nullptr;
    }
    return tripped;
  }

  void reduce(const Program& program, const Reduction& reduction, Buffer& result, Buffer* positions) override {
    cpu::reduce(program, reduction, result.data(),
                positions != nullptr ? static_cast<f64*>(positions->data()) : nullptr);
  }

  Buffer find(const Buffer& mask, Numbering numbering, const std::function<Buffer(i64)>& allocate) override {
    const std::span flags(static_cast<const bool*>(mask.data()), mask.bytes());
    const i64 count = std::count(flags.begin(), flags.end(), true);
    Buffer result = allocate(count);
    for (i64 at = 0, found = 0; found < count; ++at) {
      store_place(numbering, result.data(), found, at);  // without a branch, which a random mask would mispredict
      found += flags[at];
    }
    return result;
  }

  void transpose(Type type, const Buffer& matrix, i64 rows, i64 columns, Buffer& result) override {
    with_type(type, [&]<class T>(T) {
      transpose_tiles(static_cast<const T*>(matrix.data()), rows, columns, static_cast<T*>(result.data()));
    });
  }

  void multiply(const MatrixProduct& product, Buffer& result) override { cpu::multiply(product, result.data()); }

  void multiply_symmetric(Type type, const Buffer& matrix, const Buffer& vector, Buffer& result) override {
    cpu::multiply_symmetric(type, vector.bytes() / size_of(type), matrix.data(), vector.data(), result.data());
  }

  void random(const RandomDraw& draw, Buffer& result) override {
    (draw.type == Type::f32 ? draw_blocks<f32> : draw_blocks<f64>)(draw, result);
  }

#define X(Family, name) \
  Family& name() override { return *name##_; }
  GPUMEX_FAMILIES(X)
#undef X

  void synchronize() override {}

 private:
  void* allocate(std::size_t bytes) override {
    // Linux would grant more than it has, then kill the process when the pages are touched.
    constexpr std::size_t worth_checking = 64 << 20;
    if (bytes >= worth_checking && bytes > free_memory()) return nullptr;
    void* data = std::malloc(round_up(bytes, 16));
    if (data != nullptr) advise_huge_pages(data, bytes);
    return data;
  }

  void release(void* data, std::size_t) noexcept override { std::free(data); }

  std::size_t free_memory() override {
    std::ifstream meminfo("/proc/meminfo");
    std::string word;
    while (meminfo >> word && word != "MemAvailable:") continue;
    std::size_t kibibytes = info_.total_memory >> 10;
    meminfo >> kibibytes;
    return kibibytes << 10;
  }

  DeviceInfo info_;
#define X(Family, name) std::shared_ptr<Family> name##_ = make_##name();
  GPUMEX_FAMILIES(X)
#undef X
};

}  // namespace

std::unique_ptr<Backend> open() { return std::make_unique<CpuBackend>(); }

}  // namespace gpumex::cpu
