// What accumarray and accumdim share: which function they were given, and applying it to groups of values.
#pragma once

#include "core/accumulate.hpp"
#include "core/subscript.hpp"
#include "octave/arguments.hpp"

namespace gpumex::binding {

// The functions that have a kernel.
enum class Fold : u8 { sum, least, greatest, product, mean, count, other };

// An absent or empty argument means the sum.
Fold fold_at(Args args, int position);
// One number, which is 0 if the argument is absent or empty.
octave_value fill_at(Args args, int position);
// Numbers from 1. Unlike an index they cannot be a mask.
Array subscripts_from(const octave_value& value);

// Octave's sums are double, but for single values. The subscripts count from 1, and are checked here.
Array sums_by_subscript(const Array& subscripts, const Array& values, i64 bins);
// Gives `fill` to the elements that no subscript names, as an assignment would.
void fill_unnamed(Array& result, const Array& subscripts, const octave_value& fill);

// The zero-based offsets that occur, and a value for each.
struct Folded {
  Array offsets, values;
};
// For at least one offset, each below `end`, and any fold but `other`.
Folded folded(Fold fold, const Array& offsets, i64 end, const Array& values);
// An array of this shape that holds `fill`, or zeros of that type, for folded values to be assigned to.
Array background(const Shape& shape, const octave_value& fill, Type type);

// Each run as a range within Runs::arranged. This waits.
std::vector<Subscript> ranges_of(const Runs& runs, i64 keys);
// The one result of a user's function, which must be an array.
Array result_of(const octave_value& function, const octave_value_list& args);

// accumdim.
octave_value_list accumulate_slices(Args args, int nargout);

}  // namespace gpumex::binding
