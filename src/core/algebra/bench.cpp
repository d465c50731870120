#include "core/algebra/bench.hpp"

#include <cmath>
#include <cstdlib>

#include "core/algebra/parts.hpp"
#include "core/create.hpp"
#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/structure.hpp"
#include "cpu/algebra/host.hpp"

namespace gpumex::algebra {
namespace {

// Calls `function` with the address as that of the type's own numbers.
template <class Function>
void with_numbers(Type type, void* data, const Function& function) {
  if (type == Type::f64) return function(static_cast<double*>(data));
  if (type == Type::f32) return function(static_cast<float*>(data));
  if (type == Type::c128) return function(static_cast<std::complex<double>*>(data));
  function(static_cast<std::complex<float>*>(data));
}

Array writable(const Array& x) {
  prepare_for_write(x.node());
  return x;
}

}  // namespace

Work::Work(Type type, const Shape& shape)
    : Matrix{nullptr, type, shape[0], shape[1]}, on_host_(std::make_unique_for_overwrite<std::byte[]>(bytes())) {
  data = on_host_.get();
}

Work::Work(const Array& x) : Matrix{stored(*x.node()).data(), x.type(), x.shape()[0], x.shape()[1]}, on_device_(x) {}

Array Work::array() const { return on_device_ ? *on_device_ : Array::upload(type, {rows, columns}, data); }

Array Work::array(Half kept) const {
  if (on_device_) return triangle(*on_device_, kept);
  with_numbers(type, data, [&](auto* column) {
    for (i64 j = 0; j < columns; ++j, column += rows) {
      const bool upper = kept == Half::upper;
      std::fill(column + (upper ? std::min(j + 1, rows) : 0), column + (upper ? rows : std::min(j, rows)), 0);
    }
  });
  return array();
}

Work Work::copy() const {
  if (on_device_) return Work(writable(gpumex::copy(*on_device_)));
  Work result(type, {rows, columns});
  std::memcpy(result.data, data, bytes());
  return result;
}

Numbers Work::picked(i64 count, i64 stride) const {
  if (on_device_) {
    const Shape shape(count, 1);
    const Array wanted = stride == 1 ? on_device_->reshaped(shape) : defer_view(*on_device_, shape, {{count, stride}});
    return Bench::host().copy(wanted).elements();
  }
  Numbers numbers(count);
  with_numbers(type, data, [&](const auto* first) {
    for (i64 i = 0; i < count; ++i) numbers[i] = first[i * stride];
  });
  return numbers;
}

Bench::Bench(Effort effort, i64 elements) {
  const char* setting = std::getenv("GPUMEX_HOST_ORDER");
  const double order =
      setting != nullptr && *setting != '\0' ? std::strtod(setting, nullptr) : static_cast<double>(effort);
  on_host_ = static_cast<double>(elements) <= order * order;
}

Algebra* Bench::operator->() const { return on_host_ ? &cpu::host_algebra() : &device().algebra(); }

Work Bench::copy(const Array& x) const {
  if (!on_host_) return Work(writable(gpumex::copy(x)));
  Work result(x.type(), x.shape());
  x.download(result.data);
  return result;
}

Work Bench::read(const Array& x) const {
  x.require_exists();
  return on_host_ || x.count() == 1 ? copy(x) : Work(x);
}

Work Bench::blank(Type type, i64 rows, i64 columns) const {
  return on_host_ ? Work(type, {rows, columns}) : Work(Array::uninitialized(type, {rows, columns}));
}

Work Bench::column(Type type, const Numbers& elements) const {
  Work result(type, {std::ssize(elements), 1});
  with_numbers(type, result.data, [&]<class T>(T* to) {
    for (const std::complex<double>& number : elements) {
      if constexpr (std::is_floating_point_v<T>) {
        *to++ = static_cast<T>(number.real());
      } else {
        *to++ = T(number);
      }
    }
  });
  return on_host_ ? result : Work(writable(result.array()));
}

Work Bench::identity(Type type, i64 order) const {
  if (!on_host_) return Work(writable(gpumex::identity(type, order, order)));
  Work result(type, {order, order});
  std::memset(result.data, 0, result.bytes());
  with_numbers(type, result.data, [&](auto* first) {
    for (i64 i = 0; i < order; ++i) first[i * (order + 1)] = 1;
  });
  return result;
}

Surveyed::Surveyed(const Array& a, i64 elements)
    : bench(Effort::factor, elements), matrix(bench.read(a)), survey(bench->survey(matrix)) {
  if (bench.on_host() || std::isfinite(survey.norm)) return;
  bench = Bench::host();
  matrix = bench.read(a);
}

}  // namespace gpumex::algebra
