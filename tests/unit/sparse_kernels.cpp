// The sparse kernels are compiled on demand, so without a GPU only this shows that they still compile.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "cuda/compiler.hpp"

namespace gpumex::cuda {
namespace {

bool compiles(const char* file, std::initializer_list<const char*> functions) {
  std::string source = fmt::format(
      "#include \"cuda/kernels/{}.cuh\"\n#include \"cuda/kernels/sparse_entry.cuh\"\nusing namespace gpumex;\n"
      "using namespace gpumex::cuda;\n",
      file);
  int number = 0;
  for (const char* function : functions)
    source +=
        fmt::format("__global__ void kernel{0}(decltype(argument_of({1})) a) {{ {1}(a); }}\n", ++number, function);
  return Compiler(90, {}).compile(source).starts_with("\177ELF");
}

TEST(SparseKernels, ProductsCompile) {
  EXPECT_TRUE(compiles("sparse_classes", {"classify_by_terms", "list_by_class", "sum_counts", "write_offsets"}));
  EXPECT_TRUE(compiles("sparse_table_sums",
                       {"count_by_table<8, 4, u32, 64>", "multiply_by_table<256, 4, u64, logical, c64, c64, 4>"}));
  EXPECT_TRUE(compiles("sparse_bitmap_sums",
                       {"count_by_bitmap<256, 4, u64>", "multiply_by_bitmap<512, 4, u32, c128, f32, c64>"}));
  EXPECT_TRUE(compiles("sparse_banded",
                       {"find_diagonals", "spread_diagonals<logical>", "multiply_banded<c128, c64, c64, false, 5>",
                        "multiply_diagonals<f64, logical, f64, true, 16>"}));
  EXPECT_TRUE(compiles("sparse_dense", {"find_tiles", "gather_tiles<c128, f64, c128>", "add_carries<c64>",
                                        "scatter_tiles<logical, c64, c128>", "gather_across<f32, f64, f32>"}));
}

TEST(SparseKernels, AccumulationCompiles) {
  EXPECT_TRUE(compiles("accumulate_bins", {"fill_bins<SumBins, i32, f32, logical, false>",
                                           "fill_bins<GreatestBins, i64, u64, i8, true>"}));
  EXPECT_TRUE(compiles("accumulate_runs", {"reduce_runs<scalar::Least<c128>, c128>"}));
}

}  // namespace
}  // namespace gpumex::cuda
