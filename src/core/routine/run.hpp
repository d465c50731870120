// Runs a user's scalar function on each element of its inputs, as one kernel.
#pragma once

#include <span>

#include "base/error.hpp"
#include "core/routine/translation.hpp"

namespace gpumex::routine {

// An element met something that the device cannot go on from. what() says what and where.
class Stopped : public Unsupported {
 public:
  Stopped(const Reason& reason, i64 element, bool is_random)
      : Unsupported(reason.text),
        is_error(reason.kind == Reason::Kind::error),
        element(element),
        is_random(is_random) {}

  bool is_error;  // on the host too, as far as the translation can tell
  i64 element;
  bool is_random;  // then another run need not meet the same
};

// The shape that the inputs expand to, if they agree.
std::optional<Shape> expanded_shape(std::span<const Array> inputs);
// `x` with its extents of 1 repeated to fill `shape`.
Array expanded(const Array& x, const Shape& shape);
Array expanded_element(const Array& x, const Shape& shape, i64 element);

// None if `interrupted` said so, which is asked from any thread. Throws Stopped.
std::optional<std::vector<Array>> run(World& world, const Request& request, const Shape& shape, bool (*interrupted)());

}  // namespace gpumex::routine
