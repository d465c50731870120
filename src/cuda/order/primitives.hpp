// The functions behind Order, whose comments say what each does.
#pragma once

#include "base/order.hpp"
#include "cuda/order/runner.hpp"

namespace gpumex::cuda::order {

void scan(Runner& runner, const Scan& scan, const Buffer& x, Buffer& result, Buffer* positions);
void merge_sort(Runner& runner, const Columns& x, Direction direction, Buffer& result, Buffer* positions,
                Numbering numbering);
void radix_sort(Runner& runner, const Columns& x, Direction direction, Buffer& result, Buffer* positions,
                Numbering numbering);
void select(Runner& runner, const Columns& x, const Buffer& ranks, Buffer& result);
void search(Runner& runner, const Buffer& table, const Columns& values, Answer answer, Buffer& result);
void histogram(Runner& runner, const Buffer& edges, const Columns& values, Buffer& result);
void filter(Runner& runner, const Coefficients& coefficients, const Columns& x, const Buffer* initial_state,
            Buffer& result, Buffer* final_state);

}  // namespace gpumex::cuda::order
