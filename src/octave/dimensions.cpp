#include "octave/dimensions.hpp"

#include <strings.h>

#include <numeric>
#include <utility>

#include "core/rearrange.hpp"

namespace gpumex::binding {
namespace {

// From 0, rising, and within the array's rank.
std::vector<int> named_dimensions(const octave_value& value, int rank) {
  std::vector<int> dimensions(rank);
  std::iota(dimensions.begin(), dimensions.end(), 0);
  if (value.is_string()) return dimensions;
  std::vector<i64> named = whole_numbers(value);
  std::sort(named.begin(), named.end());
  require(value.dims().isvector() && named.front() >= 1 &&
          std::adjacent_find(named.begin(), named.end()) == named.end());
  std::erase_if(dimensions, [&](int d) { return !std::binary_search(named.begin(), named.end(), d + 1); });
  return dimensions;
}

}  // namespace

bool is_option(const octave_value& value, const char* word) {
  return value.is_string() && value.rows() == 1 && strcasecmp(value.string_value().c_str(), word) == 0;
}

bool take_option(octave_value_list& args, const char* word) {
  for (octave_idx_type i = 1; i < args.length(); ++i) {
    if (!is_option(std::as_const(args)(i), word)) continue;
    args = args.splice(i, 1, {});
    return true;
  }
  return false;
}

std::optional<bool> take_nan_option(octave_value_list& args) {
  if (take_option(args, "omitnan") || take_option(args, "omitmissing")) return true;
  if (take_option(args, "includenan") || take_option(args, "includemissing")) return false;
  return std::nullopt;
}

Function over_dimensions(int position, Function reduction) {
  return [position, reduction = std::move(reduction)](Args args, int nargout) {
    if (args.length() <= position ||
        !(is_option(args(position), "all") || (args(position).isnumeric() && args(position).numel() > 1))) {
      return reduction(args, nargout);
    }
    const Array x = operand(args, 0);
    const std::vector<int> merged = named_dimensions(args(position), x.shape().rank());
    // They gather at the first of them. If they are neighbours nothing moves.
    const int first = merged.empty() ? x.shape().rank() : merged.front();
    std::vector<int> order(x.shape().rank());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin() + first, order.end(),
                          [&](int d) { return std::binary_search(merged.begin(), merged.end(), d); });
    std::array<i64, 3> folded{1, 1, 1};
    std::vector<i64> extents = x.shape().extents();
    for (int d = 0; d < x.shape().rank(); ++d) {
      const bool reduced = std::binary_search(merged.begin(), merged.end(), d);
      folded[reduced ? 1 : d < first ? 0 : 2] *= extents[d];
      if (reduced) extents[d] = 1;
    }
    const Shape shape(extents);
    octave_value_list along_one = args;
    along_one(0) = wrap((std::is_sorted(order.begin(), order.end()) ? x : permute(x, order)).reshaped(Shape(folded)));
    along_one(position) = 2;
    octave_value_list results = reduction(along_one, nargout);
    for (octave_idx_type i = 0; i < results.length(); ++i) {
      // The extreme of nothing stays empty.
      if (results(i).numel() == shape.count()) results(i) = results(i).reshape(to_dims(shape));
    }
    return results;
  };
}

octave_value_list answer_for_empty(const std::string& name, Args args, int nargout) {
  octave_value_list results = call(ordinary_function(name), gathered(args), nargout);
  for (octave_idx_type i = 0; i < results.length(); ++i) results(i) = uploaded(results(i));
  return results;
}

}  // namespace gpumex::binding
