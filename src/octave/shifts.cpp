// The argument lists of the flips and the circular shifts.
#include "core/shift.hpp"
#include "octave/arguments.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

Array flip(const Array& x, Args args) {
  require(args.length() <= 2);
  return reversed(x, dimension_at(args, 1, args.length()).value_or(x.shape().first_non_singleton()));
}

template <int dimension>
Array flip_along(const Array& x, Args args) {
  require(args.length() == 1);
  return reversed(x, dimension);
}

Array circshift(const Array& x, Args args) {
  require((args.length() == 2 && args(1).dims().isvector()) ||
          (args.length() <= 3 && args.length() >= 2 && args(1).numel() == 1));
  std::vector<i64> places = whole_numbers(args(1));
  const int skipped =
      places.size() == 1 ? dimension_at(args, 2, args.length()).value_or(x.shape().first_non_singleton()) : 0;
  require(skipped + places.size() <= static_cast<std::size_t>(x.shape().rank()));
  places.insert(places.begin(), skipped, 0);
  return rotated(x, places);
}

template <int direction>
Array shift_by_half(const Array& x, Args args) {
  const Dimension only = dimension_at(args, 1, args.length());
  require(args.length() <= 2 && only.value_or(0) < x.shape().rank());
  std::vector<i64> places(x.shape().rank());
  for (int d = 0; d < x.shape().rank(); ++d) places[d] = d == only.value_or(d) ? direction * (x.shape()[d] / 2) : 0;
  return rotated(x, places);
}

}  // namespace

void install_shifts(Methods& methods) {
  for (const auto& entry : {std::pair{"flip", &flip},
                            {"flipud", flip_along<0>},
                            {"fliplr", flip_along<1>},
                            {"circshift", circshift},
                            {"fftshift", shift_by_half<1>},
                            {"ifftshift", shift_by_half<-1>}}) {
    // Octave's own versions index, so they serve for sparse arrays and rare forms. They list every subscript on the
    // host.
    const auto by_indexing = [name = entry.first](octave_value_list args, int nargout) {
      for (int i = 1; i < args.length(); ++i) args(i) = gathered(args(i));
      return call(ordinary_function(name), args, nargout);
    };
    methods.on_device(entry.first, [direct = entry.second, by_indexing](Args args, int nargout) {
      try {
        require(is_gpu_array(args(0)));
        return ovl(wrap(direct(operand(args, 0), args)));
      } catch (const Unsupported&) {
        return by_indexing(args, nargout);
      }
    });
    methods.on_sparse(entry.first, by_indexing);
  }
}

}  // namespace gpumex::binding
