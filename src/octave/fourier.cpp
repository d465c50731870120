// The argument lists of the Fourier transforms.
#include "core/fourier.hpp"

#include "core/index.hpp"
#include "octave/dimensions.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {
namespace {

// The extents that the array is cut or padded to, and the dimensions that are transformed.
struct Request {
  std::vector<i64> extents;
  int first, end;
};

i64 points(const octave_value& value) {
  require(value.numel() == 1 && value.isreal());
  const double rounded = std::round(gathered(value).double_value());
  require(rounded >= 0 && rounded < 0x1p63);
  return static_cast<i64>(rounded);
}

Request along_one(Args args, const Shape& shape) {
  require(args.length() <= 3);
  const int dimension = dimension_at(args, 2, args.length()).value_or(shape.first_non_singleton());
  require(dimension < shape.rank());
  Request request{shape.extents(), dimension, dimension + 1};
  if (args.length() > 1 && !args(1).isempty()) request.extents[dimension] = points(args(1));
  return request;
}

Request along_two(Args args, const Shape& shape) {
  require(args.length() <= 3);
  Request request{shape.extents(), 0, 2};
  for (int i = 1; i < args.length(); ++i) request.extents[i - 1] = points(args(i));
  return request;
}

Request along_all(Args args, const Shape& shape) {
  require(args.length() == 1 || (args.length() == 2 && args(1).numel() == shape.rank() && args(1).dims().isvector()));
  Request request{args.length() == 2 ? whole_numbers(args(1)) : shape.extents(), 0, shape.rank()};
  require(*std::min_element(request.extents.begin(), request.extents.end()) >= 0);
  return request;
}

Function transform(const std::string& name, Request (*read)(Args, const Shape&), bool inverse) {
  return [name, read, inverse](octave_value_list args, int) {
    const bool symmetric = inverse && take_option(args, "symmetric");
    if (inverse && !symmetric) take_option(args, "nonsymmetric");
    const Array x = operand(args, 0);
    const auto [extents, first, end] = read(args, x.shape());
    const Shape shape(extents);
    if (shape.count() == 0) return answer_for_empty(name, args, 1);
    const Array sized = shape == x.shape() ? x : resized(x, shape);
    // The host keeps the class when it only picks the first element.
    if (read == along_one && shape[first] == 1 && !symmetric) return ovl(wrap(sized));
    return ovl(wrap((symmetric ? inverse_symmetric_fourier : inverse ? inverse_fourier : fourier)(sized, first, end)));
  };
}

}  // namespace

void install_fourier(Methods& methods) {
  for (const auto& [name, read] : {std::pair{"fft", &along_one}, {"fft2", along_two}, {"fftn", along_all}}) {
    methods.on_device(name, transform(name, read, false));
    const std::string inverse = std::string("i") + name;
    methods.on_device(inverse, transform(inverse, read, true));
  }
}

}  // namespace gpumex::binding
