// Linear systems so small that one thread solves each in its registers.
#pragma once

#include "cuda/kernels/pages.hpp"
#include "scalar/survey.hpp"

namespace gpumex::cuda {

__device__ inline i64 thread_index() { return i64{blockIdx.x} * blockDim.x + threadIdx.x; }

template <Float T>
__device__ inline T plus_product(T sum, T a, T b) {
  return fma(a, b, sum);
}

template <Float T>
__device__ inline Complex<T> plus_product(Complex<T> sum, Complex<T> a, Complex<T> b) {
  return {fma(a.re, b.re, fma(-a.im, b.im, sum.re)), fma(a.re, b.im, fma(a.im, b.re, sum.im))};
}

// Registers cannot be indexed by a variable, so each row that might move is asked whether it does.
template <class T>
__device__ inline void swap_if(bool wanted, T& a, T& b) {
  const T first = a;
  a = wanted ? b : a;
  b = wanted ? first : b;
}

// Without `b`, it stands for the identity.
template <class T, int n>
__device__ inline void solve_pages(const T* __restrict__ a, const T* __restrict__ b, i64 columns, i64 pages,
                                   T* __restrict__ x, bool* doubtful) {
  using scalar::negate;
  const i64 page = thread_index();
  if (page >= pages) return;
  const auto size = [](T z) { return scalar::abs(scalar::real(z)) + scalar::abs(scalar::imag(z)); };
  T lu[n * n], reciprocals[n];
  int source[n];  // the row of the system that each row has come from
#pragma unroll
  for (int i = 0; i < n * n; ++i) lu[i] = a[page * n * n + i];
#pragma unroll
  for (int i = 0; i < n; ++i) source[i] = i;
#pragma unroll
  for (int k = 0; k < n; ++k) {
#pragma unroll
    for (int i = k + 1; i < n; ++i) {
      const bool larger = size(lu[k * n + i]) > size(lu[k * n + k]);
      swap_if(larger, source[k], source[i]);
#pragma unroll
      for (int j = 0; j < n; ++j) swap_if(larger, lu[j * n + k], lu[j * n + i]);
    }
    reciprocals[k] = scalar::divide(scalar::cast<T>(1.0), lu[k * n + k]);
#pragma unroll
    for (int i = k + 1; i < n; ++i) {
      lu[k * n + i] = plus_product(T{}, lu[k * n + i], reciprocals[k]);
#pragma unroll
      for (int j = k + 1; j < n; ++j) lu[j * n + i] = plus_product(lu[j * n + i], negate(lu[k * n + i]), lu[j * n + k]);
    }
  }
  doubtful[page] = algebra::pivots_are_doubtful(lu, n);
  for (i64 column = 0; column < columns; ++column) {
    const i64 first = (page * columns + column) * n;
    T y[n];
#pragma unroll
    for (int i = 0; i < n; ++i) {
      y[i] = b != nullptr ? b[first + source[i]] : source[i] == column ? scalar::cast<T>(1.0) : T{};
#pragma unroll
      for (int k = 0; k < i; ++k) y[i] = plus_product(y[i], negate(lu[k * n + i]), y[k]);
    }
#pragma unroll
    for (int i = n - 1; i >= 0; --i) {
#pragma unroll
      for (int k = i + 1; k < n; ++k) y[i] = plus_product(y[i], negate(lu[k * n + i]), y[k]);
      y[i] = plus_product(T{}, y[i], reciprocals[i]);
    }
#pragma unroll
    for (int i = 0; i < n; ++i) x[first + i] = y[i];
  }
}

}  // namespace gpumex::cuda
