// The arguments of the scan, sort, search and filter kernels, as both the host and the device see them.
#pragma once

#include "cuda/kernels/arguments.hpp"
#include "scalar/places.hpp"

namespace gpumex::cuda {

inline constexpr int warp_lanes = 32;
inline constexpr int block_warps = block_threads / warp_lanes;

// A long line's tiles publish their totals in a tree in which each entry stands for 2^board_bits below it.
GPUMEX_FN constexpr int board_bits(i64 lanes) { return lanes == 1 ? 5 : 3; }
inline constexpr int max_scanner_words = 8;

// The array is a matrix of `inner` lanes across and length * outer rows. A tile holds `lines_per_tile` whole lines,
// or one of the `parts` of a line.
struct ScanArguments {
  const void* x;
  void* result;
  f64* positions;
  u64* board;
  i64 inner, length, outer;
  u32 lane_groups, parts, lines_per_tile, board_entries;
  u32 stamp;  // which nothing on the board has yet
};

// One step of a merge sort. Until the last, positions are u32 offsets.
struct MergeArguments {
  const void* x;
  const u32* from_positions;
  void* result;
  void* positions;
  i64 columns;
  u32 length;
  u32 parts;    // tiles in a column
  u32 sharers;  // threads on each column, when tiles are sorted
  u32 run;      // elements in each sorted run, when runs are merged
  bool last;
  Numbering numbering;
};

// What making the keys of a radix sort finds out.
struct KeySummary {
  u64 ones;       // bits that are set in some key
  u64 zeros;      // and clear in some
  u64 lossy;      // whether some element cannot be had back from its key
  u64 unsettled;  // whether keys that were sorted by their high bits alone could not all be put in order
};

struct RadixArguments {
  const void* x;
  void* keys;
  u32* offsets;
  KeySummary* summary;
  void* result;
  void* positions;
  u32 length;
  int unsorted_bits;  // the low bits that the radix sort left out, if they vary
  bool descending;
  Numbering numbering;
};

inline constexpr u32 select_bits = 11;

// For one rank in one column. All zero before the first pass.
struct SelectState {
  u64 prefix;  // the bits of its key that are settled
  u32 below;   // elements whose keys start with less
  u32 arrivals;
};

// The bits from `high_bit` up are settled.
struct SelectArguments {
  const void* x;
  const i64* ranks;
  SelectState* states;
  u32* totals;  // of each digit, if blocks share a column
  void* result;
  u32 length, slices, high_bit;
};

inline constexpr int shared_bins = 4096;

struct SearchArguments {
  const void* table;
  const void* values;
  void* result;
  i64 entries, length, columns;
  u32 slices;  // blocks that count one column in shared memory, or 0 if they count straight into the result
  Answer answer;
};

inline constexpr int convolve_items = 9;

struct FilterArguments {
  const void* coefficients;  // on the device, unless the kernel takes them by value
  const void* x;
  const void* initial_state;  // or null; for each chunk
  void* result;               // or null
  void* final_state;          // or null; for each column, or without a result for each chunk
  i64 order, length, columns;
  i64 chunk, parts;  // samples in a chunk, and chunks or tiles in a column
};

// From the state in which each chunk ends if it starts at rest, the state in which it does start.
struct CarryArguments {
  const void* transitions;  // over one chunk, then over one group; row by row, in double precision
  const void* initial_state;
  const void* ends;
  void* starts;
  i64 parts, group;  // chunks in a column, and in a group
};

GPUMEX_FN constexpr i64 max_carry_groups(i64 state_bytes) {
  return 32768 / state_bytes < block_threads ? 32768 / state_bytes : block_threads;
}

}  // namespace gpumex::cuda
