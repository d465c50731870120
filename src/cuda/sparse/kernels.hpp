// Compiles and launches the function templates of kernels/sparse_*.cuh and kernels/accumulate_*.cuh.
#pragma once

#include <unordered_map>

#include "base/sparse.hpp"
#include "cuda/codegen.hpp"
#include "cuda/kernels/sparse_arguments.hpp"
#include "cuda/queue.hpp"

namespace gpumex::cuda {

struct KernelName {
  const char* file;
  std::string function;      // with its template arguments
  int resident_threads = 0;  // that a multiprocessor must have registers for
};

class SparseKernels {
 public:
  explicit SparseKernels(Queue& queue);

  // An `independent` kernel needs nothing from the one launched just before it, and may run beside it.
  template <class Arguments>
  void run(const KernelName& name, const Grid& grid, const Arguments& arguments, bool independent = false) {
    launch(name, grid, &arguments, independent);
  }

  void fill(const Buffer& buffer, u32 word) const;

  Queue& queue;
  const i64 multiprocessors;
  const i64 cache_bytes;
  // Dynamic shared memory for one block, and all there is for those on one multiprocessor.
  const int shared_per_block, shared_per_multiprocessor;

 private:
  void launch(const KernelName& name, const Grid& grid, const void* arguments, bool independent);

  bool overlaps_launches_;
  std::unordered_map<std::string, CUfunction> kernels_;
};

inline Compressed compressed(const SparseParts& parts) {
  return {{parts.starts, parts.wide}, parts.row_indices, parts.values, parts.rows, parts.columns, parts.nonzeros};
}

}  // namespace gpumex::cuda
