#include "base/sparse.hpp"

#include "cpu/primitives.hpp"

namespace gpumex::cpu {
namespace {

class CpuSparse final : public Sparse {};

}  // namespace

std::shared_ptr<Sparse> make_sparse() { return std::make_shared<CpuSparse>(); }

}  // namespace gpumex::cpu
