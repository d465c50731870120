// How a column of a sparse product is counted and multiplied, given its class of size.
#pragma once

#include "cuda/sparse/kernels.hpp"

namespace gpumex::cuda {

struct Method {
  int width;  // threads for each column
  int unroll;
  u32 capacity, words;  // as in ColumnArguments; a table has no words
  i64 group_bytes = 0;
  i64 most_slabs = 1;  // into which it pays to cut a column's rows, if there are blocks to spare

  bool same_kernel(const Method& other) const {
    return width == other.width && capacity == other.capacity && words == other.words;
  }
};

class Methods {
 public:
  Methods(const SparseKernels& kernels, const SparseParts& a, const SparseParts& b)
      : kernels_(kernels), a_(a), b_(b), type_(common_type(a.type, b.type)) {}

  // Each also suits every lower class. The class is that of the column's terms for the first, and of its entries for
  // the second.
  Method for_counting(int size_class) const;
  Method for_multiplying(int size_class) const;

  KernelName counting_kernel(const Method& method) const;
  KernelName multiplying_kernel(const Method& method) const;
  Grid grid(const Method& method, i64 columns) const;
  // How many columns the device works on at once.
  i64 wave(const Method& method) const;

 private:
  Method counting(Method method) const;
  Method multiplying(Method method) const;
  i64 terms_bytes(int width) const;
  u32 bitmap_words(i64 most_bytes) const;

  const SparseKernels& kernels_;
  SparseParts a_, b_;
  Type type_;
};

}  // namespace gpumex::cuda
