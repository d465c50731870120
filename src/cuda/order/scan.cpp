#include <bit>

#include "cuda/order/primitives.hpp"

namespace gpumex::cuda::order {
namespace {

// With this many lines, one thread for each keeps the memory busy.
constexpr i64 lines_to_fill = 1 << 17;
constexpr i64 short_length = 64;
// Of shared memory for each thread: with more, too few blocks are resident to hide the wait for earlier tiles.
constexpr i64 bytes_per_thread = 124;

std::string template_arguments(const Scan& scan) {
  static constexpr std::array names{
#define X(name) #name,
      GPUMEX_SCANNERS(X)
#undef X
  };
  return fmt::format("scalar::{0}<{2}>, {1}, {2}", names[static_cast<int>(scan.scanner)], type_name(scan.from),
                     type_name(scan.type));
}

}  // namespace

void scan(Runner& runner, const Scan& scan, const Buffer& x, Buffer& result, Buffer* positions) {
  const auto [inner, length, outer] = scan.lines;
  ScanArguments arguments{
      x.data(), result.data(), static_cast<f64*>(data_of(positions)), nullptr, inner, length, outer, 1, 1, 1,
      0,        scan.reverse};
  if (inner >= warp_lanes && (length <= short_length || inner * outer >= lines_to_fill)) {
    runner.queue.launch(runner.kernel("scan", fmt::format("scan_lines<{}>", template_arguments(scan)), "ScanArguments"),
                        {divide_up(inner * outer, block_threads)}, arguments);
    return;
  }

  const auto size = static_cast<i64>(size_of(scan.type));
  const i64 lanes = std::min({static_cast<i64>(std::bit_ceil(static_cast<u64>(inner))), 128 / size, i64{warp_lanes}});
  const i64 items = std::min<i64>(bytes_per_thread / (size + (positions != nullptr ? 8 : 0)), 31) | 1;
  const i64 rows = block_threads / lanes * items, parts = divide_up(length, rows);
  arguments.lane_groups = divide_up(inner, lanes);
  arguments.parts = parts;
  arguments.lines_per_tile = std::max<i64>(rows / length, 1);
  Buffer board;
  if (parts > 1) {
    for (i64 entries = parts; entries > 0; entries >>= board_bits) arguments.board_entries += entries;
    board =
        runner.zeros(outer * arguments.lane_groups * arguments.board_entries * lanes * max_scanner_words * sizeof(u64));
    arguments.board = static_cast<u64*>(board.data());
  }
  const std::string function =
      fmt::format("scan_tiles<{}, {}, {}, {}>", template_arguments(scan), lanes, items, positions != nullptr);
  runner.queue.launch(runner.kernel("scan", function, "ScanArguments"),
                      {arguments.lane_groups * parts * divide_up(outer, arguments.lines_per_tile)}, arguments);
}

}  // namespace gpumex::cuda::order
