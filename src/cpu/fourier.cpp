#include "base/fourier.hpp"

#include "cpu/primitives.hpp"

namespace gpumex::cpu {
namespace {

class CpuFourier final : public Fourier {};

}  // namespace

std::shared_ptr<Fourier> make_fourier() { return std::make_shared<CpuFourier>(); }

}  // namespace gpumex::cpu
