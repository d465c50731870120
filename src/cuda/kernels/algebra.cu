// Kernels around the dense libraries. Each is named for the letter that the BLAS gives its type.
#include "cuda/kernels/pages.cuh"

namespace gpumex::cuda {
namespace {

using algebra::Survey;

// A warp takes a column. `found` starts as zeros.
template <class T>
__device__ void survey(const T* __restrict__ matrix, i64 order, Survey* found) {
  const i64 column = thread_index() / 32;
  if (column >= order) return;
  constexpr int batch = 4;
  f64 sum = 0;
  u32 traits = 0;
  for (i64 first = threadIdx.x % 32; first < order; first += 32 * batch) {
    T elements[batch];
#pragma unroll
    for (int i = 0; i < batch; ++i)
      elements[i] = first + 32 * i < order ? matrix[column * order + first + 32 * i] : T{};
    u32 shown = traits;
#pragma unroll
    for (int i = 0; i < batch; ++i) {
      sum += scalar::abs(elements[i]);
      if (first + 32 * i < order)
        shown |= algebra::with_traits_of(elements[i], matrix, order, first + 32 * i, column, traits);
    }
    traits = shown;
  }
  for (int distance = 16; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(~0U, sum, distance);
    traits |= __shfl_down_sync(~0U, traits, distance);
  }
  if (threadIdx.x % 32 != 0) return;
  // As integers, magnitudes keep their order and NaN is above them all.
  atomicMax(reinterpret_cast<unsigned long long*>(&found->norm), __double_as_longlong(fabs(sum)));
  atomicOr(&found->traits, traits);
}

// A block takes a tile; those of the half that is written do nothing.
template <class T>
__device__ void mirror(T* matrix, i64 order, bool from_upper) {
  constexpr int side = transpose_tile, rows_at_once = block_threads / side;
  __shared__ T tile[side][side + 1];
  const i64 top = i64{blockIdx.x} * side, left = i64{blockIdx.y} * side;
  if (from_upper ? top > left : top < left) return;
  const int x = threadIdx.x % side;
  for (int y = threadIdx.x / side; y < side; y += rows_at_once) {
    if (top + x < order && left + y < order) tile[y][x] = matrix[(left + y) * order + top + x];
  }
  __syncthreads();
  for (int y = threadIdx.x / side; y < side; y += rows_at_once) {
    const i64 row = left + x, column = top + y;
    if (row >= order || column >= order || (from_upper ? row < column : row > column)) continue;
    matrix[column * order + row] = row == column ? scalar::cast<T>(scalar::real(tile[x][y])) : scalar::conj(tile[x][y]);
  }
}

// A thread takes an element of the result. Its neighbours read the same operands, which the cache then holds.
template <class T>
__device__ void multiply_pages(const SmallProducts& p, T* __restrict__ result) {
  const u32 page_size = p.rows * p.columns, slot = threadIdx.x / page_size, element = threadIdx.x % page_size;
  const u32 pages_per_block = block_threads / page_size;
  const i64 page = i64{blockIdx.x} * pages_per_block + slot;
  if (slot >= pages_per_block || page >= p.pages) return;
  const T* __restrict__ a = static_cast<const T*>(p.a.data) + page * p.a.page_stride + element % p.rows * p.a.outer;
  const T* __restrict__ b = static_cast<const T*>(p.b.data) + page * p.b.page_stride + element / p.rows * p.b.outer;
  T sum{};
#pragma unroll 4
  for (u32 k = 0; k < p.depth; ++k) {
    const T x = a[k * p.a.inner], y = b[k * p.b.inner];
    sum = plus_product(sum, p.a.conjugated ? scalar::conj(x) : x, p.b.conjugated ? scalar::conj(y) : y);
  }
  result[page * page_size + element] = sum;
}

template <class T>
__device__ void pick_rows(const T* __restrict__ matrix, const i64* sources, i64 rows, i64 count,
                          T* __restrict__ result) {
  const i64 i = thread_index(), row = i % rows;
  if (i < count) result[i] = matrix[i - row + sources[row]];
}

template <class T>
__device__ void identity_pages(T* x, i64 order, i64 count) {
  const i64 i = thread_index();
  if (i < count) x[i] = i % (order * order) % (order + 1) == 0 ? scalar::cast<T>(1.0) : T{};
}

template <class T>
__device__ void doubt_pages(const T* factors, i64 order, i64 pages, bool* doubtful) {
  const i64 page = thread_index();
  if (page < pages) doubtful[page] = algebra::pivots_are_doubtful(factors + page * order * order, order);
}

}  // namespace

#define KERNEL extern "C" __global__ void __launch_bounds__(block_threads)
#define KERNELS(letter, T)                                                                                \
  KERNEL survey_##letter(const T* matrix, i64 order, Survey* found) { survey(matrix, order, found); }     \
  KERNEL mirror_##letter(T* matrix, i64 order, bool from_upper) { mirror(matrix, order, from_upper); }    \
  KERNEL multiply_pages_##letter(SmallProducts products, T* result) { multiply_pages(products, result); } \
  KERNEL pick_rows_##letter(const T* matrix, const i64* sources, i64 rows, i64 count, T* result) {        \
    pick_rows(matrix, sources, rows, count, result);                                                      \
  }                                                                                                       \
  KERNEL identity_pages_##letter(T* x, i64 order, i64 count) { identity_pages(x, order, count); }         \
  KERNEL doubt_pages_##letter(const T* factors, i64 order, i64 pages, bool* doubtful) {                   \
    doubt_pages(factors, order, pages, doubtful);                                                         \
  }
KERNELS(D, f64)
KERNELS(S, f32)
KERNELS(Z, c128)
KERNELS(C, c64)

KERNEL point_to_pages(char* first, i64 page_bytes, i64 pages, char** pointers) {
  const i64 page = thread_index();
  if (page < pages) pointers[page] = first + page * page_bytes;
}

}  // namespace gpumex::cuda
