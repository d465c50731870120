#include <bit>

#include "cuda/order/primitives.hpp"

namespace gpumex::cuda::order {
namespace {

// With this many lines, one thread for each keeps the memory busy.
constexpr i64 lines_to_fill = 1 << 17;
constexpr i64 short_length = 64;
// While some blocks wait for earlier tiles, others must keep the memory busy.
constexpr int resident_blocks = 4;
// Below this, the time to get through one tile counts for more than the number of tiles.
constexpr i64 many_elements = 1 << 21;

// As many as shared memory holds, and odd.
i64 items_per_thread(const Scan& scan, i64 lanes, bool with_positions) {
  const i64 totals = 2 * lanes * block_warps * max_scanner_words * 4, room = (48 << 10) - totals - 16;
  const i64 fitting = room / block_threads / (static_cast<i64>(size_of(scan.type)) + (with_positions ? 8 : 0));
  const bool large = scan.lines.inner * scan.lines.length * scan.lines.outer >= many_elements;
  return (std::min<i64>(fitting, large ? 47 : 7) - 1) | 1;
}

std::string template_arguments(const Scan& scan) {
  static constexpr std::array names{
#define X(name) #name,
      GPUMEX_SCANNERS(X)
#undef X
  };
  return fmt::format("scalar::{0}<{2}>, {1}, {2}, {3}", names[static_cast<int>(scan.scanner)], type_name(scan.from),
                     type_name(scan.type), scan.reverse);
}

}  // namespace

void scan(Runner& runner, const Scan& scan, const Buffer& x, Buffer& result, Buffer* positions) {
  const auto [inner, length, outer] = scan.lines;
  ScanArguments arguments{
      x.data(), result.data(), static_cast<f64*>(data_of(positions)), nullptr, inner, length, outer, 1, 1, 1, 0, 0};
  if (inner >= warp_lanes && (length <= short_length || inner * outer >= lines_to_fill)) {
    runner.queue.launch(runner.kernel("scan", fmt::format("scan_lines<{}>", template_arguments(scan)), "ScanArguments"),
                        {divide_up(inner * outer, block_threads)}, arguments);
    return;
  }

  const auto size = static_cast<i64>(size_of(scan.type));
  const i64 lanes = std::min({static_cast<i64>(std::bit_ceil(static_cast<u64>(inner))), 128 / size, i64{warp_lanes}});
  const i64 items = items_per_thread(scan, lanes, positions != nullptr);
  const i64 rows = block_threads / lanes * items, parts = divide_up(length, rows);
  arguments.lane_groups = divide_up(inner, lanes);
  arguments.parts = parts;
  arguments.lines_per_tile = std::max<i64>(rows / length, 1);
  Runner::Board board{};
  if (parts > 1) {
    for (i64 entries = parts; entries > 0; entries >>= board_bits(lanes)) arguments.board_entries += entries;
    board = runner.board(outer * arguments.lane_groups * arguments.board_entries * lanes * max_scanner_words);
  }
  arguments.board = board.slots;
  arguments.stamp = board.stamp;
  const std::string function =
      fmt::format("scan_tiles<{}, {}, {}, {}>", template_arguments(scan), lanes, items, positions != nullptr);
  runner.queue.launch(runner.kernel("scan", function, "ScanArguments", "", resident_blocks),
                      {arguments.lane_groups * parts * divide_up(outer, arguments.lines_per_tile)}, arguments);
}

}  // namespace gpumex::cuda::order
