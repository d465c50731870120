// Selection, searches and histograms, which all sweep their columns with blocks that stay resident.
#include "cuda/order/primitives.hpp"

namespace gpumex::cuda::order {
namespace {

// Enough to repay a block for clearing and merging its counts.
constexpr i64 counted_per_block = 16 * block_threads;
// Searches wait on memory, so it takes many blocks to keep a multiprocessor busy.
constexpr int resident_searches = 6;

SearchArguments search_arguments(const Buffer& table, const Columns& values, Buffer& result) {
  const auto entries = static_cast<i64>(table.bytes() / size_of(values.type));
  return {table.data(), values.data, result.data(), entries, values.length, values.count, 0, Answer::count};
}

void launch_search(Runner& runner, const char* function, const Columns& values, const SearchArguments& arguments) {
  // Each block first copies part of the table.
  const i64 share = std::clamp<i64>(arguments.entries, block_threads, counted_per_block);
  const i64 blocks = arguments.slices > 0 ? arguments.slices * values.count
                                          : runner.slices(values.elements(), 1, share, resident_searches);
  runner.queue.launch(runner.kernel("search", fmt::format("{}<{}>", function, type_name(values.type)),
                                    "SearchArguments", "", resident_searches),
                      {blocks}, arguments);
}

}  // namespace

void select(Runner& runner, const Columns& x, const Buffer& ranks, Buffer& result) {
  const auto total = static_cast<i64>(ranks.bytes() / sizeof(i64));
  const auto slices = static_cast<u32>(runner.slices(x.length, x.count, counted_per_block));
  const Buffer scratch = runner.zeros(total * (sizeof(SelectState) + (slices > 1 ? sizeof(u32) << select_bits : 0)));
  auto* states = static_cast<SelectState*>(scratch.data());
  SelectArguments arguments{x.data,        static_cast<const i64*>(ranks.data()),
                            states,        reinterpret_cast<u32*>(states + total),
                            result.data(), static_cast<u32>(x.length),
                            slices,        static_cast<u32>(8 * size_of(x.type))};
  CUfunction kernel =
      runner.kernel("select", fmt::format("select<{}, {}>", type_name(x.type), total / x.count), "SelectArguments");
  for (i64 launches = slices > 1 ? divide_up(arguments.high_bit, select_bits) : 1; launches > 0; --launches) {
    runner.queue.launch(kernel, {slices * x.count}, arguments);
    arguments.high_bit -= select_bits;
  }
}

void search(Runner& runner, const Buffer& table, const Columns& values, Answer answer, Buffer& result) {
  SearchArguments arguments = search_arguments(table, values, result);
  arguments.answer = answer;
  launch_search(runner, "search", values, arguments);
}

void histogram(Runner& runner, const Buffer& edges, const Columns& values, Buffer& result) {
  SearchArguments arguments = search_arguments(edges, values, result);
  if (arguments.entries <= shared_bins && values.length >= block_threads)
    arguments.slices = runner.slices(values.length, values.count, counted_per_block);
  runner.clear(result);
  launch_search(runner, "histogram", values, arguments);
}

}  // namespace gpumex::cuda::order
