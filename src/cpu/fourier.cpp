#include "base/fourier.hpp"

#include <fftw3.h>

#include "base/error.hpp"
#include "cpu/primitives.hpp"

namespace gpumex::cpu {
namespace {

using enum Transform::Kind;

template <class Real>
struct Fftw;

#define GPUMEX_FFTW(Real, prefix)                                        \
  template <>                                                            \
  struct Fftw<Real> {                                                    \
    using Plan = prefix##_plan;                                          \
    using Element = prefix##_complex;                                    \
    static constexpr auto plan = prefix##_plan_guru64_dft;               \
    static constexpr auto plan_from_real = prefix##_plan_guru64_dft_r2c; \
    static constexpr auto plan_to_real = prefix##_plan_guru64_dft_c2r;   \
    static constexpr auto run = prefix##_execute_dft;                    \
    static constexpr auto run_from_real = prefix##_execute_dft_r2c;      \
    static constexpr auto run_to_real = prefix##_execute_dft_c2r;        \
    static constexpr auto destroy = prefix##_destroy_plan;               \
  };
GPUMEX_FFTW(f64, fftw)
GPUMEX_FFTW(f32, fftwf)
#undef GPUMEX_FFTW

// FFTW_ESTIMATE does not touch the arrays, and all of ours have the same alignment.
template <class Real>
std::shared_ptr<void> make_plan(const Transform& transform, void* input, void* result) {
  using Library = Fftw<Real>;
  using Element = typename Library::Element;
  std::vector<fftw_iodim64> axes;
  i64 stride = transform.inner;
  for (const i64 extent : transform.extents) {
    axes.insert(axes.begin(), {extent, stride, stride});
    stride *= extent;
  }
  const std::array<fftw_iodim64, 2> batches{
      {{transform.outer, transform.kind == to_real ? stride / 2 + 1 : stride, stride}, {transform.inner, 1, 1}}};
  const auto with = [&](auto planner, auto... rest) {
    return planner(static_cast<int>(axes.size()), axes.data(), 2, batches.data(), rest..., FFTW_ESTIMATE);
  };
  auto* from = static_cast<Element*>(input);
  auto* to = static_cast<Element*>(result);
  const auto plan = transform.kind == from_real ? with(Library::plan_from_real, static_cast<Real*>(input), to)
                    : transform.kind == to_real
                        ? with(Library::plan_to_real, from, static_cast<Real*>(result))
                        : with(Library::plan, from, to, transform.kind == forward ? FFTW_FORWARD : FFTW_BACKWARD);
  if (plan == nullptr) throw Error(id::invalid_argument, "fft: FFTW has no plan for this size");
  return {plan, Library::destroy};
}

class CpuFourier final : public Fourier {
 public:
  void transform(const Transform& transform, const Buffer& input, Buffer& result) override {
    transform.single ? run<f32>(transform, input.data(), result.data())
                     : run<f64>(transform, input.data(), result.data());
  }

 private:
  template <class Real>
  void run(const Transform& transform, void* input, void* result) {
    using Library = Fftw<Real>;
    const auto plan = static_cast<typename Library::Plan>(
        plans_.find(transform, [&] { return make_plan<Real>(transform, input, result); }).get());
    auto* from = static_cast<typename Library::Element*>(input);
    auto* to = static_cast<typename Library::Element*>(result);
    if (transform.kind == to_real) return Library::run_to_real(plan, from, static_cast<Real*>(result));
    if (transform.kind != from_real) return Library::run(plan, from, to);
    Library::run_from_real(plan, static_cast<Real*>(input), to);
    const scalar::Spectra spectra = transform.spectra();
#pragma omp parallel for if (spectra.missing() >= parallel_threshold / 16)
    for (i64 i = 0; i < spectra.missing(); ++i) spectra.fill(i, static_cast<Complex<Real>*>(result));
  }

  PlanCache<std::shared_ptr<void>> plans_;
};

}  // namespace

std::shared_ptr<Fourier> make_fourier() { return std::make_shared<CpuFourier>(); }

}  // namespace gpumex::cpu
