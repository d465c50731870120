// The CUDA back end's sparse products; base/sparse.hpp gives their contracts.
#pragma once

#include "cuda/sparse/kernels.hpp"

namespace gpumex::cuda {

std::unique_ptr<SparseProduct> start_general_product(SparseKernels& kernels, const SparseParts& a,
                                                     const SparseParts& b);
// Null unless both factors are banded.
std::unique_ptr<SparseProduct> start_banded_product(SparseKernels& kernels, const SparseParts& a, const SparseParts& b);
void multiply(SparseKernels& kernels, const DenseProduct& product, Buffer& y);

// The template arguments for the factors and their product.
inline std::string factor_types(Type a, Type b, Type product) {
  return std::string(type_name(a)) + ", " + type_name(b) + ", " + type_name(product);
}

}  // namespace gpumex::cuda
