#include "cuda/sparse/method.hpp"

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "cuda/sparse/products.hpp"

namespace gpumex::cuda {
namespace {

constexpr int warp = 32;
// For groups of a warp or less.
constexpr int threads_of_groups = 128;
constexpr int threads_per_multiprocessor = 2048;
// What a resident block takes besides its dynamic shared memory.
constexpr int block_overhead_bytes = 2048;

constexpr int last_class_for_part_of_warp = 5;
constexpr int last_counted_by_warp = 10;
constexpr int last_multiplied_by_warp = 9;
constexpr int last_class_for_small_block = 11;
constexpr int last_multiplied_in_table = 12;

// As SharedArrays cuts them.
i64 array_bytes(i64 count, std::size_t size) { return round_up(count * static_cast<i64>(size), 16); }

}  // namespace

i64 Methods::terms_bytes(int width) const { return 2 * array_bytes(width, a_.wide ? sizeof(u64) : sizeof(u32)); }

u32 Methods::bitmap_words(i64 most_bytes) const { return std::min(divide_up(a_.rows, 64), most_bytes / 8); }

Method Methods::counting(Method method) const {
  method.group_bytes =
      terms_bytes(method.width) + array_bytes(method.capacity, sizeof(u32)) + array_bytes(method.words, sizeof(u64));
  return method;
}

Method Methods::multiplying(Method method) const {
  method.group_bytes = counting(method).group_bytes + array_bytes(method.width, size_of(b_.type)) +
                       array_bytes(method.capacity, size_of(type_)) +
                       array_bytes(method.words > 0 ? method.words + 1 : method.capacity / 2, sizeof(u32));
  return method;
}

Method Methods::for_counting(int size_class) const {
  const i64 terms = i64{1} << size_class;
  if (size_class <= tunable("CPART", last_class_for_part_of_warp))
    return counting({tunable("CW", 8), tunable("CU0", 4), 2U << tunable("CPART", last_class_for_part_of_warp), 0});
  if (size_class <= tunable("CWARP", last_counted_by_warp))
    return counting({warp, size_class <= 6 ? 2 : 4, static_cast<u32>(2 * terms), 0});
  const int width = size_class <= tunable("CSMALL", 14) ? tunable("CBW", 256) : tunable("CBIG", 1024);
  const Method bitmap = counting({width, 4, 0, bitmap_words(kernels_.shared_per_block - terms_bytes(width))});
  // Clearing and counting a bitmap must not outweigh the terms.
  if (terms >= divide_up(a_.rows, 64) ||
      2 * terms * static_cast<i64>(sizeof(u32)) + terms_bytes(width) > kernels_.shared_per_block)
    return bitmap;
  return counting({width, 4, static_cast<u32>(2 * terms), 0});
}

Method Methods::for_multiplying(int size_class) const {
  const u32 entries = 1U << size_class;
  if (size_class <= tunable("MPART", last_class_for_part_of_warp))
    return multiplying({tunable("MW", 8), tunable("MU0", 2), 2U << tunable("MPART", last_class_for_part_of_warp), 0});
  if (size_class <= tunable("MWARP", last_multiplied_by_warp))
    return multiplying({warp, size_class <= 6 ? 2 : tunable("MU1", 4), 2 * entries, 0});
  const bool small = size_class <= tunable("MSMALL", last_class_for_small_block);
  const int width = small ? tunable("MBW", 256) : tunable("MBIG", 512);
  const u32 words = bitmap_words(kernels_.shared_per_block / 7);
  if (i64{words} * 64 < a_.rows && size_class <= last_multiplied_in_table) {
    const Method table = multiplying({width, 4, 2 * entries, 0});
    if (table.group_bytes <= kernels_.shared_per_block) return table;
  }
  // While one block waits at a barrier, a second has work to do.
  const i64 share = std::min(kernels_.shared_per_block,
                             kernels_.shared_per_multiprocessor / tunable("MBLOCKS", 2) - block_overhead_bytes);
  const i64 room =
      (share - multiplying({width, 4, 0, words}).group_bytes) / static_cast<i64>(size_of(type_) + sizeof(i32));
  const i64 capacity = std::clamp<i64>(room / 64 * 64, 64, small ? entries : round_up(a_.rows, 64));
  return multiplying({width, tunable("MU2", 4), static_cast<u32>(capacity), words});
}

KernelName Methods::counting_kernel(const Method& method) const {
  const std::string terms = fmt::format("{}, {}, {}", method.width, method.unroll, a_.wide ? "u64" : "u32");
  if (method.words > 0) return {"sparse_bitmap", fmt::format("count_by_bitmap<{}>", terms)};
  return {"sparse_table", fmt::format("count_by_table<{}>", terms)};
}

KernelName Methods::multiplying_kernel(const Method& method) const {
  const std::string sums = fmt::format("{}, {}, {}, {}", method.width, method.unroll, a_.wide ? "u64" : "u32",
                                       factor_types(a_.type, b_.type, type_));
  if (method.words > 0) return {"sparse_bitmap_sums", fmt::format("multiply_by_bitmap<{}>", sums)};
  return {"sparse_table_sums", fmt::format("multiply_by_table<{}, {}>", sums, method.capacity / 2 / method.width)};
}

Grid Methods::grid(const Method& method, i64 columns) const {
  int groups = std::max(threads_of_groups / method.width, 1);
  while (groups * method.width > warp && groups > 1 && groups * method.group_bytes > kernels_.shared_per_block / 6)
    groups /= 2;
  return {divide_up(columns, groups), 1, groups * method.width, static_cast<int>(groups * method.group_bytes)};
}

i64 Methods::wave(const Method& method) const {
  return kernels_.multiprocessors * std::min<i64>(threads_per_multiprocessor / method.width,
                                                  kernels_.shared_per_multiprocessor / method.group_bytes);
}

}  // namespace gpumex::cuda
