#include "base/algebra.hpp"

#include "cpu/primitives.hpp"

namespace gpumex::cpu {
namespace {

class CpuAlgebra final : public Algebra {};

}  // namespace

std::shared_ptr<Algebra> make_algebra() { return std::make_shared<CpuAlgebra>(); }

}  // namespace gpumex::cpu
