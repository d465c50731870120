// One subscript of an index expression, checked to be whole and positive, and counted from zero.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/program.hpp"
#include "core/array.hpp"
#include "scalar/places.hpp"

namespace gpumex {

struct Subscript {
  static Subscript colon() { return {.is_colon = true}; }
  static Subscript range(i64 first, i64 step, i64 count);
  static Subscript list(const Shape& shape, std::span<const i64> offsets);
  // A mask, or numbers from 1. This waits. Throws Unsupported if one of them is no valid subscript.
  static Subscript on_device(const Array& values);

  i64 count() const { return shape.count(); }
  // As an int64 column.
  Array offsets() const;

  bool is_colon = false;
  Shape shape{0, 0};
  i64 end = 0;  // past its greatest offset
  // A range, unless there is a list.
  i64 first = 0, step = 1;
  std::optional<Array> listed = {};
  bool may_repeat = false;
};

// Each colon becomes the range over its extent.
std::vector<Subscript> within(std::span<const Subscript> subscripts, std::span<const i64> extents);

// Where the elements that are not zero are, as a column. This waits.
Array find_places(const Array& x, Numbering numbering);
inline Array find_offsets(const Array& x) { return find_places(x, Numbering::offsets); }
// What Octave's `find` makes of `count` elements of an array of this shape.
Shape found_shape(const Shape& searched, i64 count);

// The extents that `rank` subscripts see: the last takes in all remaining dimensions.
std::vector<i64> folded_extents(const Shape& shape, int rank);

// The elements that subscripts pick from an array of these extents: a view if all are ranges, else int64 offsets.
struct Selection {
  Selection(std::span<const Subscript> subscripts, std::span<const i64> extents);

  Shape shape;
  View view;
  i64 first = 0;
  std::optional<Array> offsets;
};

// A vector laid along `dimension`, to be broadcast over the others.
Array along(const Array& vector, int dimension);

}  // namespace gpumex
