// MATLAB's further ways to call a reduction, which the host may lack.
#pragma once

#include "octave/arguments.hpp"
#include "octave/interpreter.hpp"

namespace gpumex::binding {

// Whether the value is that word, in any case.
bool is_option(const octave_value& value, const char* word);
// Removes the word from the arguments after the first, and tells whether it was there.
bool take_option(octave_value_list& args, const char* word);
// Removes "omitnan" or "includenan", or MATLAB's newer "omitmissing" and "includemissing". True means to omit.
std::optional<bool> take_nan_option(octave_value_list& args);

// Lets `reduction` take "all" or a vector of dimensions at `position`, by merging those of the first argument into one.
Function over_dimensions(int position, Function reduction);

// Octave's versions disagree on the size of some results for empty arrays. There are no elements to move, so asking
// the host is no fallback.
octave_value_list answer_for_empty(const std::string& name, Args args, int nargout);

}  // namespace gpumex::binding
