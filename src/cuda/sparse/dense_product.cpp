#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "cuda/launcher.hpp"
#include "cuda/sparse/layout.hpp"
#include "cuda/sparse/products.hpp"

namespace gpumex::cuda {
namespace {

// Interleaved vectors fill a warp's reads from this many on.
constexpr i64 min_vectors_across = 32;
// Bounds the carries to a small part of the matrix's size.
constexpr i64 vectors_per_launch = 256;

class DenseLaunch {
 public:
  DenseLaunch(SparseKernels& kernels, const DenseProduct& product, Type type, void* y)
      : kernels_(kernels),
        product_(product),
        layout_(*layout_of(product.matrix)),
        type_(type),
        types_(factor_types(product.matrix.type, product.x_type, type)),
        y_(y),
        // A matrix that cannot stay in the cache anyway had better leave it to the vectors.
        streaming_(product.matrix.nonzeros * static_cast<i64>(size_of(product.matrix.type)) > kernels.cache_bytes / 2) {
  }

  void run() {
    if (product_.transposed && product_.interleaved && product_.vectors >= min_vectors_across) {
      kernels_.run({"sparse_dense", fmt::format("gather_across<{}>", types_)},
                   {divide_up(product_.vectors * product_.y_length(), block_threads)}, arguments(0, product_.vectors));
      return;
    }
    for (i64 first = 0; first < product_.vectors; first += vectors_per_launch) {
      const DenseArguments part = arguments(first, std::min(vectors_per_launch, product_.vectors - first));
      layout_.is_banded() ? by_diagonals(part) : by_tiles(part);
    }
  }

 private:
  Vectors vectors(const void* data, Type type, i64 length, i64 first) const {
    const i64 pitch = product_.interleaved ? 1 : length;
    return {static_cast<char*>(const_cast<void*>(data)) + first * pitch * size_of(type),
            product_.interleaved ? product_.vectors : 1, pitch};
  }

  DenseArguments arguments(i64 first, i64 count) const {
    return {compressed(product_.matrix),
            nullptr,
            divide_up(product_.matrix.nonzeros + product_.matrix.columns, tile_items),
            vectors(product_.x, product_.x_type, product_.x_length(), first),
            vectors(y_, type_, product_.y_length(), first),
            count,
            nullptr,
            product_.conjugated,
            streaming_};
  }

  void by_diagonals(const DenseArguments& part) {
    // Loads that a thread has in flight: the fewest rounds of at most 9, with few to spare.
    const i64 unroll = divide_up(layout_.banded.count, divide_up(layout_.banded.count, 9));
    kernels_.run({"sparse_banded", fmt::format("multiply_banded<{}, {}, {}>", types_, product_.transposed, unroll)},
                 {divide_up(product_.y_length(), block_threads), part.vectors},
                 BandedDenseArguments{layout_.banded, part.x, part.y, part.conjugate, part.streaming});
  }

  void by_tiles(DenseArguments part) {
    if (layout_.tile_columns.data() == nullptr) {
      Buffer columns = kernels_.queue.scratch((part.tiles + 1) * sizeof(i32));
      part.tile_columns = static_cast<i32*>(columns.data());
      kernels_.run({"sparse_dense", "find_tiles"}, {divide_up(part.tiles + 1, block_threads)}, part);
      layout_.tile_columns = std::move(columns);
    }
    part.tile_columns = static_cast<i32*>(layout_.tile_columns.data());
    // A block keeps its tile for several vectors, unless that would leave the device idle.
    const Grid grid{part.tiles, std::min(part.vectors, divide_up(8 * kernels_.multiprocessors, part.tiles)),
                    tile_threads};
    if (!product_.transposed)
      return kernels_.run({"sparse_dense", fmt::format("scatter_tiles<{}>", types_)}, grid, part);
    const Buffer carries = kernels_.queue.scratch(part.tiles * part.vectors * size_of(type_));
    part.carries = carries.data();
    kernels_.run({"sparse_dense", fmt::format("gather_tiles<{}>", types_)}, grid, part);
    if (part.tiles == 1) return;
    kernels_.run({"sparse_dense", fmt::format("add_carries<{}>", type_name(type_))},
                 {divide_up(part.tiles, block_threads), part.vectors}, part);
  }

  SparseKernels& kernels_;
  const DenseProduct& product_;
  Layout& layout_;
  Type type_;
  std::string types_;
  void* y_;
  bool streaming_;
};

}  // namespace

void multiply(SparseKernels& kernels, const DenseProduct& product, Buffer& y) {
  const Type type = product.type();
  if (product.transposed || layout_of(product.matrix)->is_banded())
    return DenseLaunch(kernels, product, type, y.data()).run();
  const Type in_double = float_type(false, is_complex(type));
  const Buffer spare = type == in_double ? Buffer() : kernels.queue.scratch(2 * y.bytes());
  const Buffer& sums = type == in_double ? y : spare;
  kernels.fill(sums, 0);
  DenseLaunch(kernels, product, in_double, sums.data()).run();
  if (type == in_double) return;
  Program rounding = reading(sums.data(), Type::f64, static_cast<i64>(sums.bytes() / sizeof(f64)));
  rounding.steps.push_back({Op::cast, Type::f32, 0});
  rounding.result = 1;
  kernels.queue.backend().map(rounding, y);
}

}  // namespace gpumex::cuda
