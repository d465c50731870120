#include "base/order.hpp"

#include "cuda/families.hpp"

namespace gpumex::cuda {
namespace {

class CudaOrder final : public Order {
 public:
  explicit CudaOrder(Queue& queue) : queue_(queue) {}

 private:
  Queue& queue_;
};

}  // namespace

std::shared_ptr<Order> make_order(Queue& queue) { return std::make_shared<CudaOrder>(queue); }

}  // namespace gpumex::cuda
