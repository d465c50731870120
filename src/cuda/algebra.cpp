#include "base/algebra.hpp"

#include "cuda/families.hpp"

namespace gpumex::cuda {
namespace {

class CudaAlgebra final : public Algebra {
 public:
  explicit CudaAlgebra(Queue& queue) : queue_(queue) {}

 private:
  Queue& queue_;
};

}  // namespace

std::shared_ptr<Algebra> make_algebra(Queue& queue) { return std::make_shared<CudaAlgebra>(queue); }

}  // namespace gpumex::cuda
