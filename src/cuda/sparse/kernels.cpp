#include "cuda/sparse/kernels.hpp"

#include <fmt/format.h>

#include "cuda/devices.hpp"

namespace gpumex::cuda {
namespace {

// No kernel with dynamic shared memory declares more than this besides.
constexpr int static_shared_bytes = 2048;

std::string entry_of(const KernelName& name) { return "gpumex_" + name.function.substr(0, name.function.find('<')); }

std::string source_of(const KernelName& name, int threads) {
  const std::string bounds = name.resident_threads > 0 ? fmt::format("{}, {}", threads, name.resident_threads / threads)
                                                       : std::to_string(threads);
  return fmt::format(R"(#include "cuda/kernels/{0}.cuh"
#include "cuda/kernels/sparse_entry.cuh"
namespace gpumex::cuda {{
extern "C" __global__ void __launch_bounds__({1}) {2}(decltype(argument_of({3})) arguments, bool independent) {{
  begin_kernel(independent);
  {3}(arguments);
  end_kernel(independent);
}}
}}
)",
                     name.file, bounds, entry_of(name), name.function);
}

}  // namespace

SparseKernels::SparseKernels(Queue& queue)
    : queue(queue),
      multiprocessors(attribute(queue.context().device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)),
      cache_bytes(attribute(queue.context().device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)),
      shared_per_block(attribute(queue.context().device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) -
                       static_shared_bytes),
      shared_per_multiprocessor(
          attribute(queue.context().device, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)),
      overlaps_launches_(architecture(queue.context().device) >= 90) {}

void SparseKernels::launch(const KernelName& name, const Grid& grid, const void* arguments, bool independent) {
  queue.queued([&] {
    CUfunction& kernel = kernels_[name.function + std::to_string(grid.threads)];
    if (kernel == nullptr) kernel = queue.compiled(source_of(name, grid.threads), entry_of(name));
    if (grid.shared_bytes > (48 << 10) - static_shared_bytes)
      GPUMEX_CALL(cuFuncSetAttribute, kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, shared_per_block);
    CUlaunchAttribute early_start{};
    early_start.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
    early_start.value.programmaticStreamSerializationAllowed = 1;
    const CUlaunchConfig config{static_cast<u32>(grid.x),
                                static_cast<u32>(grid.y),
                                1,
                                static_cast<u32>(grid.threads),
                                1,
                                1,
                                static_cast<u32>(grid.shared_bytes),
                                queue.context().stream(),
                                &early_start,
                                overlaps_launches_ ? 1U : 0U};
    void* pointers[] = {const_cast<void*>(arguments), &independent};
    GPUMEX_CALL(cuLaunchKernelEx, &config, kernel, pointers, nullptr);
  });
}

void SparseKernels::fill(const Buffer& buffer, u32 word) const {
  queue.queued([&] {
    GPUMEX_CALL(cuMemsetD32Async, address(buffer.data()), word, buffer.bytes() / sizeof word, queue.context().stream());
  });
}

}  // namespace gpumex::cuda
