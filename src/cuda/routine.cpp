#include "base/routine.hpp"

#include "cuda/families.hpp"

namespace gpumex::cuda {
namespace {

class CudaRoutines final : public Routines {
 public:
  explicit CudaRoutines(Queue& queue) : queue_(queue) {}

 private:
  Queue& queue_;
};

}  // namespace

std::shared_ptr<Routines> make_routines(Queue& queue) { return std::make_shared<CudaRoutines>(queue); }

}  // namespace gpumex::cuda
