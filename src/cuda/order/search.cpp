// Selection, searches and histograms, which all sweep their columns with blocks that stay resident.
#include "cuda/order/primitives.hpp"

namespace gpumex::cuda::order {
namespace {

// Enough to repay a block for clearing and merging its counts.
constexpr i64 counted_per_block = 32 * block_threads;
constexpr i64 sought_per_block = 4 * block_threads;

SearchArguments search_arguments(const Buffer& table, const Columns& values, Buffer& result) {
  const auto entries = static_cast<i64>(table.bytes() / size_of(values.type));
  return {table.data(), values.data, result.data(), entries, values.length, values.count, 0, Answer::count};
}

void launch_search(Runner& runner, const char* function, const Columns& values, const SearchArguments& arguments) {
  const i64 blocks =
      arguments.slices > 0 ? arguments.slices * values.count : runner.slices(values.elements(), 1, sought_per_block);
  runner.queue.launch(
      runner.kernel("search", fmt::format("{}<{}>", function, type_name(values.type)), "SearchArguments"), {blocks},
      arguments);
}

}  // namespace

void select(Runner& runner, const Columns& x, const Buffer& ranks, Buffer& result) {
  const auto total = static_cast<i64>(ranks.bytes() / sizeof(i64));
  const Buffer states = runner.zeros(total * sizeof(SelectState));
  CUfunction kernel = runner.kernel("select", fmt::format("select_digit<{}, {}>", type_name(x.type), total / x.count),
                                    "SelectArguments");
  const auto slices = static_cast<u32>(runner.slices(x.length, x.count, counted_per_block));
  for (u32 high_bit = 8 * size_of(x.type); high_bit > 0;) {
    const u32 low_bit = high_bit - std::min<u32>(high_bit, select_bits);
    runner.queue.launch(
        kernel, {slices * x.count},
        SelectArguments{x.data, static_cast<const i64*>(ranks.data()), static_cast<SelectState*>(states.data()),
                        result.data(), static_cast<u32>(x.length), slices, low_bit, high_bit});
    high_bit = low_bit;
  }
}

void search(Runner& runner, const Buffer& table, const Columns& values, Answer answer, Buffer& result) {
  SearchArguments arguments = search_arguments(table, values, result);
  arguments.answer = answer;
  launch_search(runner, "search", values, arguments);
}

void histogram(Runner& runner, const Buffer& edges, const Columns& values, Buffer& result) {
  SearchArguments arguments = search_arguments(edges, values, result);
  if (arguments.entries <= shared_bins && values.length >= sought_per_block)
    arguments.slices = runner.slices(values.length, values.count, counted_per_block);
  runner.clear(result);
  launch_search(runner, "histogram", values, arguments);
}

}  // namespace gpumex::cuda::order
