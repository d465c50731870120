// Discrete Fourier transforms, without scaling.
#pragma once

#include <list>
#include <numeric>

#include "base/backend.hpp"
#include "scalar/spectrum.hpp"

namespace gpumex {

// The array is inner x extents x outer, and its middle axes are transformed.
struct Transform {
  enum class Kind : u8 {
    forward,
    backward,
    from_real,  // forward; the result is the whole spectrum
    to_real,    // backward, on one axis; the input has extents[0] / 2 + 1 rows, and is overwritten
  };
  static constexpr int max_rank = 3;

  Kind kind;
  bool single;
  i64 inner;                 // 1 for the real kinds
  std::vector<i64> extents;  // each above 1
  i64 outer;

  bool operator==(const Transform&) const = default;
  i64 points() const { return std::accumulate(extents.begin(), extents.end(), i64{1}, std::multiplies()); }
  scalar::Spectra spectra() const {
    return {extents[0], extents.size() > 1 ? extents[1] : 1, extents.size() > 2 ? extents[2] : 1, outer};
  }
};

class Fourier {
 public:
  virtual ~Fourier() = default;
  virtual void transform(const Transform& transform, const Buffer& input, Buffer& result) = 0;
};

// The plans that were used last.
template <class Plan>
class PlanCache {
 public:
  template <class Make>
  Plan& find(const Transform& transform, const Make& make) {
    const auto found =
        std::find_if(plans_.begin(), plans_.end(), [&](const auto& kept) { return kept.first == transform; });
    if (found != plans_.end()) {
      plans_.splice(plans_.begin(), plans_, found);
    } else {
      if (plans_.size() == capacity) plans_.pop_back();
      plans_.emplace_front(transform, make());
    }
    return plans_.front().second;
  }

 private:
  static constexpr std::size_t capacity = 32;
  std::list<std::pair<Transform, Plan>> plans_;
};

}  // namespace gpumex
