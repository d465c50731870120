#include "base/fourier.hpp"

#include "cuda/families.hpp"

namespace gpumex::cuda {
namespace {

class CudaFourier final : public Fourier {
 public:
  explicit CudaFourier(Queue& queue) : queue_(queue) {}

 private:
  Queue& queue_;
};

}  // namespace

std::shared_ptr<Fourier> make_fourier(Queue& queue) { return std::make_shared<CudaFourier>(queue); }

}  // namespace gpumex::cuda
