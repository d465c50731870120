// The element-wise functions on one element. The host narrows each complex number whose imaginary part is zero, so
// where that matters the routine looks at run time.
#pragma once

#include <utility>

#include "core/routine/flow.hpp"

namespace gpumex::routine {

class Arithmetic : public Flow {
 public:
  explicit Arithmetic(bool leaves_real_line) : leaves_real_line_(leaves_real_line) {}

  Number apply(Op op, Number x);
  Number apply(Op op, Number a, Number b);
  Number convert(Number x, Type type);
  Number truth(Number x) { return convert(x, Type::logical); }
  Number has_imaginary_part(Number x);
  // An error if it has an imaginary part.
  Number real_only(Number x);
  Number is_fraction(Number x);
  // Of two numbers of one class.
  Number pick(Number condition, const std::function<Number()>& yes, const std::function<Number()>& no);

 private:
  Number narrowed(Number x, const std::function<Number(Number)>& use);
  Number real_or_complex(Number outside, const std::function<Number()>& real, const std::function<Number()>& complex);
  Number apply_settled(Op op, Number x);
  Number apply_settled(Op op, Number a, Number b);
  Number power(Number base, Number exponent);

  bool leaves_real_line_;
  int narrowings_ = 0;
};

// Gives a variable another value until the end of the scope.
template <class T>
class Temporarily {
 public:
  Temporarily(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Temporarily(const Temporarily&) = delete;
  ~Temporarily() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace gpumex::routine
