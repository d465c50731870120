// The CUDA back end's families of primitives. Each is made when first needed.
#pragma once

#include "cuda/queue.hpp"

namespace gpumex::cuda {

#define X(Family, name) std::shared_ptr<Family> make_##name(Queue& queue);
GPUMEX_FAMILIES(X)
#undef X

}  // namespace gpumex::cuda
