#include "cuda/sparse/method.hpp"

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "cuda/sparse/products.hpp"

namespace gpumex::cuda {
namespace {

constexpr int part_of_warp = 8, warp = 32, small_block = 256, large_block = 512;
// For groups of a warp or less.
constexpr int threads_of_groups = 128;
constexpr int threads_per_multiprocessor = 2048;
// What a resident block takes besides its dynamic shared memory.
constexpr int block_overhead_bytes = 2048;

constexpr int last_counted_by_part_of_warp = 5;
constexpr int last_with_roomy_table = 8;
constexpr int last_counted_by_warp = 10;
constexpr int last_counted_by_small_block = 14;
constexpr int first_counted_in_slabs = 20;

constexpr int last_multiplied_by_part_of_warp = 4;
constexpr int last_multiplied_by_warp = 9;
constexpr int last_multiplied_by_small_block = 11;
constexpr int last_multiplied_in_table = 12;
constexpr int first_multiplied_in_slabs = 17;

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
  const int width = size_class <= last_counted_by_small_block ? small_block : large_block;
  Method bitmap = counting({width, 4, 0, bitmap_words(kernels_.shared_per_block - terms_bytes(width))});
  if (size_class >= first_counted_in_slabs) bitmap.most_slabs = divide_up(a_.rows, i64{bitmap.words} * 64);
  // A bitmap is best unless clearing and counting it outweighs the terms.
  if (size_class > last_with_roomy_table && terms >= divide_up(a_.rows, 64)) return bitmap;
  if (size_class > last_counted_by_small_block) return bitmap;
  // A table that is a quarter full takes fewer probes, which outweighs clearing it while it is small.
  const u32 slots = terms * (size_class <= last_with_roomy_table ? 4 : 2);
  if (size_class <= last_counted_by_part_of_warp)
    return counting({part_of_warp, 4, 2U << last_counted_by_part_of_warp, 0});
  if (size_class <= last_counted_by_warp) return counting({warp, terms <= 2 * warp ? 2 : 4, slots, 0});
  const Method table = counting({width, 4, slots, 0});
  return table.group_bytes <= kernels_.shared_per_block ? table : bitmap;
}

Method Methods::for_multiplying(int size_class) const {
  const u32 entries = 1U << size_class;
  if (size_class <= last_multiplied_by_part_of_warp)
    return multiplying({part_of_warp, 2, 2U << last_multiplied_by_part_of_warp, 0});
  if (size_class <= last_multiplied_by_warp) return multiplying({warp, entries <= 2 * warp ? 2 : 4, 2 * entries, 0});
  const bool small = size_class <= last_multiplied_by_small_block;
  const int width = small ? small_block : large_block;
  const u32 words = bitmap_words(kernels_.shared_per_block / 7);
  if (i64{words} * 64 < a_.rows && size_class <= last_multiplied_in_table) {
    const Method table = multiplying({width, 4, 2 * entries, 0});
    if (table.group_bytes <= kernels_.shared_per_block) return table;
  }
  // While one block waits at a barrier, a second has work to do.
  const i64 share = std::min(kernels_.shared_per_block, kernels_.shared_per_multiprocessor / 2 - block_overhead_bytes);
  const i64 room =
      (share - multiplying({width, 4, 0, words}).group_bytes) / static_cast<i64>(size_of(type_) + sizeof(i32));
  const i64 capacity = std::clamp<i64>(room / 64 * 64, 64, small ? entries : round_up(a_.rows, 64));
  Method bitmap = multiplying({width, 4, static_cast<u32>(capacity), words});
  if (size_class >= first_multiplied_in_slabs) bitmap.most_slabs = std::min<i64>(entries / capacity, width);
  return bitmap;
}

KernelName Methods::counting_kernel(const Method& method) const {
  const std::string terms = fmt::format("{}, {}, {}", method.width, method.unroll, a_.wide ? "u64" : "u32");
  if (method.words > 0) return {"sparse_bitmap", fmt::format("count_by_bitmap<{}>", terms)};
  return {"sparse_table", fmt::format("count_by_table<{}, {}>", terms, method.capacity)};
}

KernelName Methods::multiplying_kernel(const Method& method) const {
  const std::string sums = fmt::format("{}, {}, {}, {}", method.width, method.unroll, a_.wide ? "u64" : "u32",
                                       factor_types(a_.type, b_.type, type_));
  if (method.words > 0) return {"sparse_bitmap_sums", fmt::format("multiply_by_bitmap<{}>", sums)};
  const u32 share = method.capacity / 2 / method.width;
  // The shortest columns wait mostly for memory, so they gain from more warps with fewer registers.
  const bool crowded = method.width <= warp && share <= 2 && !is_complex(type_);
  return {"sparse_table_sums", fmt::format("multiply_by_table<{}, {}>", sums, share),
          crowded ? threads_per_multiprocessor * 3 / 4 : 0};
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
