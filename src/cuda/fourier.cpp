#include "base/fourier.hpp"

#include <cufftXt.h>
#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "cuda/families.hpp"
#include "cuda/shared_library.hpp"

namespace gpumex::cuda {
namespace {

using enum Transform::Kind;

struct Cufft {
  SharedLibrary library{fmt::format("libcufft.so.{}", CUFFT_VER_MAJOR)};
  GPUMEX_IMPORT(cufftCreate);
  GPUMEX_IMPORT(cufftDestroy);
  GPUMEX_IMPORT(cufftSetAutoAllocation);
  GPUMEX_IMPORT(cufftSetStream);
  GPUMEX_IMPORT(cufftSetWorkArea);
  GPUMEX_IMPORT(cufftMakePlanMany64);
  GPUMEX_IMPORT(cufftXtExec);
};

void check(cufftResult result) {
  if (result == CUFFT_SUCCESS) return;
  if (result == CUFFT_ALLOC_FAILED) throw Error(id::out_of_memory, "fft: out of device memory for cuFFT's plan");
  throw Error(id::cuda, fmt::format("fft: cuFFT failed with status {}", static_cast<int>(result)));
}

cufftType cufft_type(const Transform& transform) {
  if (transform.kind == from_real) return transform.single ? CUFFT_R2C : CUFFT_D2Z;
  if (transform.kind == to_real) return transform.single ? CUFFT_C2R : CUFFT_Z2D;
  return transform.single ? CUFFT_C2C : CUFFT_Z2Z;
}

// It holds no work area, since a cache of them would take several times the arrays' memory.
struct Plan {
  std::shared_ptr<cufftHandle> handle;
  std::size_t work_bytes = 0;
};

class CudaFourier final : public Fourier {
 public:
  explicit CudaFourier(Queue& queue) : queue_(queue) {}

  void transform(const Transform& transform, const Buffer& input, Buffer& result) override {
    // cuFFT has one batch dimension: `inner` if there is one, and then we loop over `outer`.
    const i64 calls = transform.inner > 1 ? transform.outer : 1;
    Transform key = transform;
    key.outer /= calls;
    if (key.kind == backward) key.kind = forward;
    queue_.queued([&] {
      const Plan& plan = plans_.find(key, [&] { return make_plan(key); });
      const Buffer work = queue_.scratch(plan.work_bytes);
      if (plan.work_bytes > 0) check(cufft_.cufftSetWorkArea(*plan.handle, work.data()));
      for (std::size_t at = 0; at < result.bytes(); at += result.bytes() / calls) {
        check(cufft_.cufftXtExec(
            *plan.handle, static_cast<char*>(input.data()) + at, static_cast<char*>(result.data()) + at,
            transform.kind == backward || transform.kind == to_real ? CUFFT_INVERSE : CUFFT_FORWARD));
      }
    });
    const scalar::Spectra spectra = transform.spectra();
    if (transform.kind != from_real || spectra.missing() == 0) return;
    queue_.launch(queue_.precompiled("fourier", transform.single ? "complete_spectra_f32" : "complete_spectra_f64"),
                  {divide_up(spectra.missing(), block_threads)}, spectra, result.data());
  }

 private:
  Plan make_plan(const Transform& transform) {
    cufftHandle handle = 0;
    check(cufft_.cufftCreate(&handle));
    Plan plan{{new cufftHandle(handle), [destroy = cufft_.cufftDestroy](const cufftHandle* owned) {
                 destroy(*owned);
                 delete owned;
               }}};
    check(cufft_.cufftSetAutoAllocation(handle, 0));
    check(cufft_.cufftSetStream(handle, queue_.context().stream()));
    std::vector<long long> extents(transform.extents.rbegin(), transform.extents.rend());
    const bool strided = transform.inner > 1;
    // The default layout is the fastest, but a real transform must leave room for the other half of its result.
    long long* layout = strided || transform.kind == from_real ? extents.data() : nullptr;
    const i64 distance = strided ? 1 : transform.points();
    check(cufft_.cufftMakePlanMany64(handle, static_cast<int>(extents.size()), extents.data(), layout, transform.inner,
                                     distance, layout, transform.inner, distance, cufft_type(transform),
                                     transform.inner * transform.outer, &plan.work_bytes));
    return plan;
  }

  Queue& queue_;
  Cufft cufft_;
  PlanCache<Plan> plans_;
};

}  // namespace

std::shared_ptr<Fourier> make_fourier(Queue& queue) { return std::make_shared<CudaFourier>(queue); }

}  // namespace gpumex::cuda
