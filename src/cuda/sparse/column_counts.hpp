#pragma once

#include "base/arithmetic.hpp"
#include "cuda/sparse/kernels.hpp"

namespace gpumex::cuda {

// How many entries each column of a product has, and the tally that kernels keep for the host.
class ColumnCounts {
 public:
  ColumnCounts(SparseKernels& kernels, i64 columns)
      : kernels_(kernels),
        columns_(columns),
        span_(round_up(divide_up(columns, scan_threads), scan_threads)),
        counts_(kernels.queue.scratch(columns * sizeof(i32))),
        block_sums_(kernels.queue.scratch(scan_threads * sizeof(i64))),
        tally_(kernels.queue.scratch(sizeof(Tally))) {}

  i32* counts() const { return static_cast<i32*>(counts_.data()); }
  Tally* tally() const { return static_cast<Tally*>(tally_.data()); }
  void clear_tally() const { kernels_.fill(tally_, 0); }

  // This waits.
  Tally read_tally() const {
    Tally tally{};
    kernels_.queue.backend().download(&tally, tally_);
    return tally;
  }

  // Starts a new tally. If `classes` are given, they become those for multiplying. This waits.
  Tally add_up(u8* classes) const {
    clear_tally();
    scan("sum_counts", classes, {});
    return read_tally();
  }

  // After add_up.
  void write_offsets(const Offsets& offsets) const { scan("write_offsets", nullptr, offsets); }

 private:
  void scan(const char* function, u8* classes, const Offsets& offsets) const {
    kernels_.run(
        {"sparse_classes", function}, {divide_up(columns_, span_), 1, scan_threads},
        ScanArguments{counts(), columns_, span_, static_cast<i64*>(block_sums_.data()), tally(), classes, offsets});
  }

  SparseKernels& kernels_;
  i64 columns_, span_;
  Buffer counts_, block_sums_, tally_;
};

}  // namespace gpumex::cuda
