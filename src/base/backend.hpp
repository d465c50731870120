// The primitives that every operation is composed of. The core has settled shapes, types and errors before it
// calls one, and never passes an empty array. A primitive may return before the device has finished it.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/buffer.hpp"
#include "base/foreign_kernel.hpp"
#include "base/program.hpp"
#include "scalar/places.hpp"

namespace gpumex {

struct Property {
  std::string name;
  std::variant<bool, double, std::string, std::vector<double>> value;
};

struct DeviceInfo {
  bool is_gpu = false;
  int index = 0;  // from 1; 0 for the CPU back end
  std::size_t total_memory = 0;
  std::vector<Property> properties;  // under the names that MATLAB's gpuDevice gives them
};

// X(name): each is a class template in scalar/reducers.hpp.
#define GPUMEX_REDUCERS(X) X(Sum) X(Product) X(Least) X(Greatest) X(Norm) X(Scatter)

enum class Reducer : u8 {
#define X(name) name,
  GPUMEX_REDUCERS(X)
#undef X
};

// Reduces the middle axis of a program's elements, seen as inner x length x outer.
struct Reduction {
  Reducer reducer;
  i64 inner;
  i64 length;
  i64 outer;
};

enum class Transposition : u8 { none, transpose, conjugate_transpose };

// C (rows x columns) = A (rows x depth) * B (depth x columns), the sizes being those after transposition.
struct MatrixProduct {
  struct Factor {
    const void* data;
    Transposition transposition;
    i64 stored_rows;
  };

  Type type;
  Factor a, b;
  i64 rows, columns, depth;
};

enum class Distribution : u8 { uniform, normal, whole };

struct RandomDraw {
  Distribution distribution;
  Type type;  // f64 or f32
  u64 seed;
  u64 draw;  // how many draws came before, so that each has a stream of its own
  // Whole numbers are f64, and this many of them from `least` are equally likely.
  i64 least = 0;
  u64 span = 0;
};

// X(interface, accessor): the further families of primitives, each with a header beside this one.
#define GPUMEX_FAMILIES(X) \
  X(Fourier, fourier) X(Algebra, algebra) X(Order, order) X(Routines, routines) X(Sparse, sparse)

#define X(Family, name) class Family;
GPUMEX_FAMILIES(X)
#undef X

class Backend {
 public:
  virtual ~Backend() = default;

  virtual const DeviceInfo& info() const = 0;
  std::size_t available_memory() { return std::min(free_memory(), memory_limit - bytes_in_use_); }
  std::size_t bytes_in_use() const { return bytes_in_use_; }
  // Gives unused pooled memory back to the system, with that of cached plans.
  virtual void trim() = 0;

  // Both are done with the host memory when they return.
  virtual void upload(Buffer& to, const void* from) = 0;
  virtual void download(void* to, const Buffer& from) = 0;

  // Stores the program's result. Returns whether its guard held for any element, which needs a wait.
  virtual bool map(const Program& program, Buffer& result) = 0;
  // `positions` receives, as doubles from 1, where Least or Greatest found each value.
  virtual void reduce(const Program& program, const Reduction& reduction, Buffer& result, Buffer* positions) = 0;
  // The places of a logical array's true elements, in a buffer from `allocate(count)`. This waits.
  virtual Buffer find(const Buffer& mask, Numbering numbering, const std::function<Buffer(i64)>& allocate) = 0;
  virtual void transpose(Type type, const Buffer& matrix, i64 rows, i64 columns, Buffer& result) = 0;
  virtual void multiply(const MatrixProduct& product, Buffer& result) = 0;
  // A real symmetric matrix times a vector, reading one triangle.
  virtual void multiply_symmetric(Type type, const Buffer& matrix, const Buffer& vector, Buffer& result) = 0;
  virtual void random(const RandomDraw& draw, Buffer& result) = 0;

#define X(Family, name) virtual Family& name() = 0;
  GPUMEX_FAMILIES(X)
#undef X

  virtual void synchronize() = 0;
  // Waits for kernels that are being compiled in the background, so that timings are those of a warm program.
  virtual void finish_compiling() {}
  // Names the foreign code that is now running, or none if `name` is empty. Waits for whatever ran before.
  virtual void switch_to_foreign(const std::string& /*name*/) {}
  // Null if this back end cannot run compiled kernels.
  virtual std::unique_ptr<ForeignKernel> load_kernel(const std::string& /*code*/, const std::string& /*entry*/) {
    return nullptr;
  }
  // After a fault the device returns no more data. Empty if there was none.
  const std::string& fault() const { return fault_; }
  // The process is ending: from now on releasing memory does nothing, and the rest is an error.
  virtual void abandon() {}

  std::size_t memory_limit = ~std::size_t{0};

 protected:
  // Null when memory has run out. Blocks are aligned to 16 bytes and padded to a multiple of 16.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* data, std::size_t bytes) noexcept = 0;
  virtual std::size_t free_memory() = 0;

  std::string fault_;

 private:
  friend class Buffer;
  std::size_t bytes_in_use_ = 0;
};

// What the CUDA plug-in exports, as `gpumex_cuda_plugin`. Both functions throw an Error that says what is missing.
struct Plugin {
  std::vector<DeviceInfo> (*devices)();
  Backend* (*open)(int index);
};

}  // namespace gpumex
