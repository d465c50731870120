#include "cuda/kernels/arguments.hpp"
#include "scalar/spectrum.hpp"

namespace gpumex::cuda {

template <class Real>
struct alignas(2 * sizeof(Real)) Pair {
  Real re, im;
};

#define COMPLETE_SPECTRA(Real)                                                                                 \
  extern "C" __global__ void __launch_bounds__(block_threads)                                                  \
      complete_spectra_##Real(scalar::Spectra spectra, Pair<Real>* elements) {                                 \
    const i64 index = i64{blockIdx.x} * block_threads + threadIdx.x;                                           \
    if (index >= spectra.missing()) return;                                                                    \
    spectra.missing() >> 32 ? spectra.fill(index, elements) : spectra.fill(static_cast<u32>(index), elements); \
  }
COMPLETE_SPECTRA(f32)
COMPLETE_SPECTRA(f64)

}  // namespace gpumex::cuda
