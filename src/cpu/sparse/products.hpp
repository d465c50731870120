// The CPU back end's sparse products; base/sparse.hpp gives their contracts.
#pragma once

#include "base/sparse.hpp"

namespace gpumex::cpu {

std::unique_ptr<SparseProduct> start_product(const SparseParts& a, const SparseParts& b);
void multiply(const DenseProduct& product, void* y);

inline i64 start_of(const SparseParts& matrix, i64 column) {
  return matrix.wide ? static_cast<const i64*>(matrix.starts)[column] : static_cast<const i32*>(matrix.starts)[column];
}

// Calls `function(A{}, B{}, C{})` for floating-point or logical factors and their product's type.
template <class Function>
void with_factor_types(Type a, Type b, const Function& function) {
  with_type(a, [&]<class A>(A) {
    with_type(b, [&]<class B>(B) {
      if constexpr (!Integer<A> && !Integer<B>) {
        constexpr Type type = common_type(type_of<A>, type_of<B>);
        using Real = std::conditional_t<is_single(type), f32, f64>;
        function(A{}, B{}, std::conditional_t<is_complex(type), Complex<Real>, Real>{});
      }
    });
  });
}

}  // namespace gpumex::cpu
