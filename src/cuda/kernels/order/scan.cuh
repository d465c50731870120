// Scans that read and write each element once.
#pragma once

#include "cuda/kernels/order/look_back.cuh"
#include "scalar/scanners.hpp"

namespace gpumex::cuda {

// One thread for each line, when there are enough lines side by side, or they are short.
template <class Scanner, class From, class T, bool reverse>
__device__ inline void scan_lines(const ScanArguments& arguments) {
  constexpr int ahead = 8;
  const i64 inner = arguments.inner, length = arguments.length;
  const i64 line = i64{blockIdx.x} * block_threads + threadIdx.x;
  if (line >= inner * arguments.outer) return;
  const i64 step = reverse ? -inner : inner;
  i64 at = line + (line / inner + reverse) * inner * (length - 1);
  Scanner state;
  for (i64 row = 0; row < length; row += ahead) {
    From loaded[ahead];
#pragma unroll
    for (int k = 0; k < ahead; ++k) {
      if (row + k < length) loaded[k] = static_cast<const From*>(arguments.x)[at + k * step];
    }
#pragma unroll
    for (int k = 0; k < ahead; ++k, at += step) {
      if (row + k >= length) return;
      state.add(scalar::cast<T>(loaded[k]), row + k);
      static_cast<T*>(arguments.result)[at] = state.value();
      if (arguments.positions != nullptr) arguments.positions[at] = scalar::subscript_of_best(state, length, reverse);
    }
  }
}

// A block holds a tile in shared memory. Each thread scans `items` rows of one lane; that is odd, to spread the banks.
template <class Scanner, class From, class T, bool reverse, int lanes, int items, bool with_positions>
__device__ inline void scan_tiles(const ScanArguments& arguments) {
  constexpr int sharers = block_threads / lanes, rows = sharers * items, warp_rows = rows / block_warps;
  __shared__ T tile[block_threads * items];
  __shared__ f64 places[with_positions ? block_threads * items : 1];
  __shared__ Words<Scanner> warp_totals[block_warps][lanes], level_totals[block_warps][lanes];

  const int lane = threadIdx.x % lanes, sharer = threadIdx.x / lanes;
  const int warp = threadIdx.x / warp_lanes, in_warp = threadIdx.x % warp_lanes;
  const u32 parts = arguments.parts, group = blockIdx.x % arguments.lane_groups;
  const u32 down = blockIdx.x / arguments.lane_groups, part = down % parts;
  const i64 length = arguments.length, line = i64{down / parts} * arguments.lines_per_tile, skipped = i64{part} * rows;
  const i64 remaining = min(i64{arguments.lines_per_tile}, arguments.outer - line) * length - skipped;
  const i64 across = i64{group} * lanes + lane, row = line * length + skipped + sharer;
  const i64 inner = lanes == 1 ? 1 : arguments.inner;  // a constant step saves registers
  const int used = across < inner ? int(min(remaining, i64{rows})) : 0;
  const i64 first = (reverse ? length * arguments.outer - 1 - row : row) * inner + across;
  const i64 step = (reverse ? -sharers : sharers) * inner;

  From loaded[items];
#pragma unroll
  for (int k = 0; k < items; ++k) {
    loaded[k] = sharer + k * sharers < used ? static_cast<const From*>(arguments.x)[first + k * step] : From{};
  }
#pragma unroll
  for (int k = 0; k < items; ++k) tile[threadIdx.x + k * block_threads] = scalar::cast<T>(loaded[k]);
  __syncthreads();

  // Of the rows above this thread's, `start` are in the line of its first. Returns the same after its last.
  const int period = parts > 1 ? rows : int(length), start = sharer * items % period;
  const auto scan_own_rows = [&](Scanner& state, bool write) {
    int in_line = start;
#pragma unroll
    for (int k = 0; k < items; ++k) {
      const int at = (sharer * items + k) * lanes + lane;
      if (in_line == period) state = {}, in_line = 0;
      state.add(tile[at], skipped + in_line++);
      if (write) tile[at] = state.value();
      if (write && with_positions) places[at] = scalar::subscript_of_best(state, length, reverse);
    }
    return in_line;
  };

  Scanner own;
  const int end = scan_own_rows(own, false);
#pragma unroll
  for (int distance = 1; distance * lanes < warp_lanes; distance *= 2) {
    Scanner earlier = from_lower_thread(own, distance * lanes);
    earlier.merge(own);
    if (in_warp >= distance * lanes && distance * items < end) own = earlier;
  }
  if (in_warp >= warp_lanes - lanes) warp_totals[warp][lane] = Words<Scanner>::of(own);
  __syncthreads();

  Scanner state;
  if (parts > 1) {
    const u64 series = u64{down / parts} * arguments.lane_groups + group;
    const Board<Scanner, lanes> board(
        arguments.board + series * arguments.board_entries * (Words<Scanner>::count * lanes), parts, arguments.stamp);
    if (threadIdx.x < lanes) {
      Scanner total;
#pragma unroll
      for (int w = 0; w < block_warps; ++w) total.merge(warp_totals[w][lane].get());
      board.publish(0, part, total);
    }
    __syncwarp();
    const int levels = board.levels_before(part);
    if (warp < levels) board.gather_level(warp, part, level_totals[warp]);
    __syncthreads();
    for (int level = levels - 1; level >= 0; --level) state.merge(level_totals[level][lane].get());
  }
  for (int w = 0; w < warp; ++w) {
    if (sharer * items - (w + 1) * warp_rows < start) state.merge(warp_totals[w][lane].get());
  }
  if constexpr (lanes < warp_lanes) {
    const Scanner above = from_lower_thread(own, lanes);
    if (in_warp >= lanes && start > 0) state.merge(above);
  }
  scan_own_rows(state, true);
  __syncthreads();

#pragma unroll
  for (int k = 0; k < items; ++k) {
    if (sharer + k * sharers >= used) break;
    static_cast<T*>(arguments.result)[first + k * step] = tile[threadIdx.x + k * block_threads];
    if constexpr (with_positions) arguments.positions[first + k * step] = places[threadIdx.x + k * block_threads];
  }
}

}  // namespace gpumex::cuda
