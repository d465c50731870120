// Arguments of the sparse kernels, as both the host and the device see them.
#pragma once

#include "scalar/prelude.hpp"

namespace gpumex::cuda {

// Where each column's entries start, as int32 or int64.
struct Offsets {
  void* data;
  bool wide;

  GPUMEX_FN i64 operator[](i64 column) const {
    return wide ? static_cast<const i64*>(data)[column] : static_cast<const i32*>(data)[column];
  }
  GPUMEX_FN void set(i64 column, i64 offset) const {
    if (wide) {
      static_cast<i64*>(data)[column] = offset;
    } else {
      static_cast<i32*>(data)[column] = static_cast<i32>(offset);
    }
  }
};

struct Compressed {
  Offsets offsets;
  i32* indices;
  void* values;
  i64 rows, columns, entries;
};

// A column of size s has the least class c with s < 2^c + 1, from 1. Class 0 is for empty columns.
inline constexpr int size_classes = 32;

struct Tally {
  unsigned long long entries;
  unsigned long long cancelled;
  u32 columns[size_classes];
  u32 listed[size_classes];
};

inline constexpr int scan_threads = 1024;
inline constexpr int class_lanes = 8;

struct ClassArguments {
  Compressed a, b;
  u8* classes;
  i32* counts;
  i32* list;
  Tally* tally;
};

// Block i takes the `span` columns from i * span.
struct ScanArguments {
  const i32* counts;
  i64 columns, span;
  i64* block_sums;
  Tally* tally;
  u8* classes;  // if not null, these become the classes for multiplying
  Offsets offsets;
};

// A group of threads takes each listed column of c = a * b. With bitmaps, gridDim.y blocks each take a slab of its
// rows.
struct ColumnArguments {
  Compressed a, b, c;  // without c.indices, entries are only counted
  const i32* list;     // null for all columns
  u32 listed;
  i32* counts;
  Tally* tally;
  u32 group_units;  // of 16 bytes of shared memory
  u32 capacity;     // slots of a table, or sums that are kept at a time
  u32 words;        // of a bitmap, each 64 rows
  i32* slab_counts;
  bool surveys;  // whether this run only fills slab_counts
};

inline constexpr int max_diagonals = 64;
inline constexpr int diagonal_slots = 4 * max_diagonals;
inline constexpr i32 no_diagonal = -2147483647 - 1;

struct DiagonalSet {
  i32 slots[diagonal_slots];
  i32 overflowed;  // no_diagonal if not
};

// Element (j + shifts[d], j) is values[d * pitch + j], which is zero if the matrix has no such entry.
struct Banded {
  void* values;
  i64 pitch, rows, columns;
  int count;
  i32 shifts[max_diagonals];
};

struct FindDiagonalsArguments {
  Compressed matrix;
  DiagonalSet* found;
};

struct SpreadArguments {
  Compressed matrix;
  Banded banded;
};

// One diagonal of each factor, by its first element's offset.
struct DiagonalPair {
  i64 in_a;  // includes the shift of b's diagonal
  i64 in_b;
};

// The pairs from `first` to the next diagonal's `first` add up to it.
struct ResultDiagonal {
  i32 shift;
  i32 first;
};

struct BandedProductArguments {
  const void *a, *b;
  i64 a_elements;
  const ResultDiagonal* diagonals;
  const DiagonalPair* pairs;
  int diagonal_count;
  int tile_columns;
  i32* counts;
  Compressed c;
};

// Element i of vector v is at data[i * step + v * pitch].
struct Vectors {
  void* data;
  i64 step, pitch;
};

// Entries and column ends are merged into one sequence, and each block takes a tile of it.
inline constexpr int tile_threads = 256;
inline constexpr int tile_items = 4 * tile_threads;

struct DenseArguments {
  Compressed matrix;
  i32* tile_columns;  // the column that each tile starts in, and the number of columns
  i64 tiles;
  Vectors x, y;
  i64 vectors;
  void* carries;  // for each tile and vector, its share of the column that it does not finish
  bool conjugate, streaming;
};

struct BandedDenseArguments {
  Banded matrix;
  Vectors x, y;
  bool conjugate, streaming;
};

inline constexpr int bin_threads = 1024;
inline constexpr int bin_unroll = 8;

// Only the `parts` ranges of `span` bins from `low` are updated. Neighbouring blocks read the same values, each for one
// range, and keep its first `shared_bins` in shared memory.
struct BinArguments {
  const void *subscripts, *values;
  i64 count, value_step;
  i64 bins, low, span;
  u32 parts, shared_bins, copies;
  f64* result;
  u32* invalid;
};

// Each thread has this much shared memory for its reducer.
inline constexpr int reducer_bytes = 24;

struct RunArguments {
  const void* values;
  const i64* starts;
  i64 count, runs;
  void* result;
};

}  // namespace gpumex::cuda
