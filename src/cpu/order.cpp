#include "base/order.hpp"

#include "cpu/primitives.hpp"

namespace gpumex::cpu {
namespace {

class CpuOrder final : public Order {};

}  // namespace

std::shared_ptr<Order> make_order() { return std::make_shared<CpuOrder>(); }

}  // namespace gpumex::cpu
