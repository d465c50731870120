#include <cub/device/device_radix_sort.cuh>
#include <utility>

#include "cuda/order/radix_library.hpp"

namespace gpumex::cuda::order {
namespace {

template <class Key>
cudaError_t run(RadixJob& job) {
  cub::DoubleBuffer<Key> keys(static_cast<Key*>(job.keys[0]), static_cast<Key*>(job.keys[1]));
  cub::DoubleBuffer<unsigned> offsets(job.offsets[0], job.offsets[1]);
  const cudaError_t status = job.offsets[0] != nullptr
                                 ? cub::DeviceRadixSort::SortPairs(job.scratch, job.scratch_bytes, keys, offsets,
                                                                   job.length, job.low_bit, job.high_bit, job.stream)
                                 : cub::DeviceRadixSort::SortKeys(job.scratch, job.scratch_bytes, keys, job.length,
                                                                  job.low_bit, job.high_bit, job.stream);
  if (keys.selector != 0) std::swap(job.keys[0], job.keys[1]);
  if (offsets.selector != 0) std::swap(job.offsets[0], job.offsets[1]);
  return status;
}

}  // namespace
}  // namespace gpumex::cuda::order

extern "C" [[gnu::visibility("default")]] const char* gpumex_radix_sort(gpumex::cuda::order::RadixJob* job) {
  using gpumex::cuda::order::run;
  const cudaError_t status = job->key_bytes == 4 ? run<unsigned>(*job) : run<unsigned long long>(*job);
  return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}
