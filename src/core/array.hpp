#pragma once

#include <memory>

#include "base/shape.hpp"
#include "base/type.hpp"

namespace gpumex {

struct Node;

// An immutable array on the device. Copies share their elements, which may not have been computed yet.
// The core is not thread-safe: use it from one thread.
class Array {
 public:
  Array(std::shared_ptr<Node> node, Shape shape);
  Array(const Array& other);
  Array& operator=(Array other) noexcept;
  ~Array();

  // A 1x1 array. It reaches kernels as an argument and takes no device memory.
  explicit Array(const Scalar& value);
  static Array upload(Type type, Shape shape, const void* elements);
  // For a caller that writes every element before anything reads them.
  static Array uninitialized(Type type, Shape shape);

  Type type() const;
  const Shape& shape() const { return shape_; }
  i64 count() const { return shape_.count(); }
  std::size_t bytes() const { return count() * size_of(type()); }

  // False once a reset or a device fault has taken the elements.
  bool exists() const;
  // Throws the error that says why, unless exists().
  void require_exists() const;
  void download(void* elements) const;
  // The same elements, shared, in a shape with the same count.
  Array reshaped(Shape shape) const;

  const std::shared_ptr<Node>& node() const { return node_; }

 private:
  std::shared_ptr<Node> node_;
  Shape shape_;
};

inline Array as_column(const Array& x) { return x.reshaped({x.count(), 1}); }
inline Array as_row(const Array& x) { return x.reshaped({1, x.count()}); }

}  // namespace gpumex
