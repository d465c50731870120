#include "base/sparse.hpp"

#include "cuda/families.hpp"

namespace gpumex::cuda {
namespace {

class CudaSparse final : public Sparse {
 public:
  explicit CudaSparse(Queue& queue) : queue_(queue) {}

 private:
  Queue& queue_;
};

}  // namespace

std::shared_ptr<Sparse> make_sparse(Queue& queue) { return std::make_shared<CudaSparse>(queue); }

}  // namespace gpumex::cuda
