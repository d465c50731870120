// The terms of products with a sparse factor.
#pragma once

#include "scalar/complex.hpp"

namespace gpumex::scalar {

// Whether a sparse matrix stores it, as it does NaN.
template <class T>
GPUMEX_FN bool is_entry(T x) {
  return cast<bool>(x);
}

template <class T>
GPUMEX_FN T conj_if(bool conjugate, T x) {
  if constexpr (ComplexFloat<T>) x.im = conjugate ? -x.im : x.im;
  return x;
}

// In the precision of Result. A real factor stays real, so an infinite part of the other does not make a NaN.
template <class Result, class T>
GPUMEX_FN auto as_factor(T x) {
  if constexpr (ComplexFloat<Result> && !ComplexFloat<T>) {
    return cast<decltype(Result::re)>(x);
  } else {
    return cast<Result>(x);
  }
}

template <class Result, class A, class B>
GPUMEX_FN Result term(A a, B b) {
  return times(as_factor<Result>(a), as_factor<Result>(b));
}

// Without the recovery of an infinity from a complex NaN, whose branch slows a kernel that memory should bound.
template <class Result, class A, class B>
GPUMEX_FN Result plain_term(A a, B b) {
  if constexpr (ComplexFloat<A> && ComplexFloat<B>) {
    return detail::plain_product(cast<Result>(a), cast<Result>(b));
  } else {
    return term<Result>(a, b);
  }
}

}  // namespace gpumex::scalar
