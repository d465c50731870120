#include "base/routine.hpp"

#include "cpu/primitives.hpp"

namespace gpumex::cpu {
namespace {

class CpuRoutines final : public Routines {};

}  // namespace

std::shared_ptr<Routines> make_routines() { return std::make_shared<CpuRoutines>(); }

}  // namespace gpumex::cpu
