#include "base/sparse.hpp"

#include <cmath>
#include <span>

#include "cpu/primitives.hpp"
#include "cpu/sparse/products.hpp"
#include "scalar/reducers.hpp"

namespace gpumex::cpu {
namespace {

void read_doubles(Type type, const void* data, i64 first, i64 step, std::span<f64> to) {
  with_type(type, [&]<class T>(T) {
    if constexpr (!ComplexFloat<T>) {
      for (i64 i = 0; i < std::ssize(to); ++i)
        to[i] = static_cast<f64>(static_cast<const T*>(data)[(first + i) * step]);
    }
  });
}

template <class Reducer, class T>
void reduce_each_run(std::span<const T> values, std::span<const i64> starts, T* result) {
#pragma omp parallel for if (std::ssize(values) >= parallel_threshold)
  for (std::size_t run = 0; run < starts.size(); ++run) {
    const i64 end = run + 1 < starts.size() ? starts[run + 1] : std::ssize(values);
    Reducer reducer;
    for (i64 i = starts[run]; i < end; ++i) reducer.add(values[i], i);
    result[run] = reducer.value();
  }
}

template <class T>
std::span<T> elements(const Buffer& buffer) {
  return {static_cast<T*>(buffer.data()), buffer.bytes() / sizeof(T)};
}

class CpuSparse final : public Sparse {
 public:
  std::unique_ptr<SparseProduct> start_product(const SparseParts& a, const SparseParts& b) override {
    return cpu::start_product(a, b);
  }

  bool tune(const SparseParts&) override { return false; }

  void multiply(const DenseProduct& product, Buffer& y) override { cpu::multiply(product, y.data()); }

  bool fill_bins(const Binning& binning, Buffer& result) override {
    constexpr i64 chunk = 512;
    const bool sums = binning.reducer == Reducer::Sum;
    const std::span bins = elements<f64>(result);
    std::ranges::fill(bins, sums ? 0 : NAN);
    std::array<f64, chunk> subscripts{}, values{};
    for (i64 first = 0; first < binning.count; first += chunk) {
      const std::size_t count = std::min(chunk, binning.count - first);
      read_doubles(binning.subscript_type, binning.subscripts, first, 1, {subscripts.data(), count});
      read_doubles(binning.value_type, binning.values, first, binning.value_step, {values.data(), count});
      for (std::size_t i = 0; i < count; ++i) {
        const f64 subscript = subscripts[i];
        if (subscript != std::floor(subscript) || subscript < 1 || subscript > static_cast<f64>(bins.size()))
          return false;
        f64& bin = bins[static_cast<std::size_t>(subscript) - 1];
        bin = sums ? bin + values[i] : scalar::maximum(values[i], bin);
      }
    }
    return true;
  }

  void reduce_runs(Reducer reducer, Type type, const Buffer& values, const Buffer& starts, Buffer& result) override {
    with_type(type, [&]<class T>(T) {
      const auto by = [&]<class R>(R) {
        reduce_each_run<R>(elements<const T>(values), elements<const i64>(starts), elements<T>(result).data());
      };
      if (reducer == Reducer::Least) by(scalar::Least<T>{});
      if (reducer == Reducer::Greatest) by(scalar::Greatest<T>{});
      if constexpr (is_float(type_of<T>)) {
        if (reducer == Reducer::Sum) by(scalar::Sum<T>{});
        if (reducer == Reducer::Product) by(scalar::Product<T>{});
      }
    });
  }
};

}  // namespace

std::shared_ptr<Sparse> make_sparse() { return std::make_shared<CpuSparse>(); }

}  // namespace gpumex::cpu
