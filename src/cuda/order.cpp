#include "base/order.hpp"

#include "cuda/families.hpp"
#include "cuda/order/primitives.hpp"

namespace gpumex::cuda {
namespace {

// From here on, a radix sort takes fewer passes over a column than merging does.
constexpr i64 min_radix_length = 1 << 21;

class CudaOrder final : public Order {
 public:
  explicit CudaOrder(Queue& queue) : runner_(queue) {}

  void scan(const Scan& scan, const Buffer& x, Buffer& result, Buffer* positions) override {
    order::scan(runner_, scan, x, result, positions);
  }

  void sort(const Columns& x, Direction direction, Buffer& result, Buffer* positions, Numbering numbering) override {
    (x.length >= min_radix_length ? order::radix_sort : order::merge_sort)(runner_, x, direction, result, positions,
                                                                           numbering);
  }

  void select(const Columns& x, const Buffer& ranks, Buffer& result) override {
    order::select(runner_, x, ranks, result);
  }

  void search(const Buffer& table, const Columns& values, Answer answer, Buffer& result) override {
    order::search(runner_, table, values, answer, result);
  }

  void histogram(const Buffer& edges, const Columns& values, Buffer& result) override {
    order::histogram(runner_, edges, values, result);
  }

  void filter(const Coefficients& coefficients, const Columns& x, const Buffer* initial_state, Buffer& result,
              Buffer* final_state) override {
    order::filter(runner_, coefficients, x, initial_state, result, final_state);
  }

 private:
  order::Runner runner_;
};

}  // namespace

std::shared_ptr<Order> make_order(Queue& queue) { return std::make_shared<CudaOrder>(queue); }

}  // namespace gpumex::cuda
