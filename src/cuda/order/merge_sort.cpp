#include <bit>

#include "cuda/order/primitives.hpp"

namespace gpumex::cuda::order {
namespace {

// Fewer elements to a thread finish a short column sooner. More leave fewer merges through device memory.
constexpr i64 few_items = 9, many_items = 17;

}  // namespace

void merge_sort(Runner& runner, const Columns& x, Direction direction, Buffer& result, Buffer* positions,
                Numbering numbering) {
  const i64 items = x.length <= few_items * block_threads ? few_items : many_items;
  const i64 tile = items * block_threads, parts = divide_up(x.length, tile);
  const auto sharers = std::min<u32>(std::bit_ceil(static_cast<u32>(divide_up(x.length, items))), block_threads);
  const int merges = std::bit_width(static_cast<u64>(parts - 1));

  // Steps write to one side and then the other, and the last to the result.
  const Buffer spare = runner.queue.scratch(merges > 0 ? result.bytes() : 0);
  std::array<Buffer, 2> offsets;
  for (int side = 0; positions != nullptr && side < std::min(merges, 2); ++side)
    offsets.at(side) = runner.queue.scratch(x.elements() * sizeof(u32));

  const std::string sorter = fmt::format("MergeSort<{}, {}, {}, {}>::", type_name(x.type),
                                         direction == Direction::descending, positions != nullptr, items);
  MergeArguments arguments{
      x.data,  nullptr, nullptr, nullptr,  x.count, static_cast<u32>(x.length), static_cast<u32>(parts),
      sharers, 0,       false,   numbering};
  for (int step = 0; step <= merges; ++step) {
    arguments.last = step == merges;
    arguments.result = (merges - step) % 2 == 0 ? result.data() : spare.data();
    arguments.positions = arguments.last ? data_of(positions) : offsets.at(step % 2).data();
    runner.queue.launch(
        runner.kernel("merge_sort", sorter + (step == 0 ? "sort_tiles" : "merge_runs"), "MergeArguments"),
        {parts * divide_up(x.count, block_threads / sharers)}, arguments);
    arguments.x = arguments.result;
    arguments.from_positions = static_cast<const u32*>(arguments.positions);
    arguments.run = tile << step;
  }
}

}  // namespace gpumex::cuda::order
