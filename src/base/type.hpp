// Element types, and one element of any of them.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <optional>
#include <string_view>
#include <type_traits>

#include "scalar/prelude.hpp"

// X(type, class name)
#define GPUMEX_TYPES(X) \
  X(f64, "double")      \
  X(f32, "single")      \
  X(c128, "double")     \
  X(c64, "single")      \
  X(logical, "logical") \
  X(i8, "int8")         \
  X(i16, "int16")       \
  X(i32, "int32")       \
  X(i64, "int64")       \
  X(u8, "uint8")        \
  X(u16, "uint16")      \
  X(u32, "uint32")      \
  X(u64, "uint64")

namespace gpumex {

enum class Type : u8 {
#define X(type, name) type,
  GPUMEX_TYPES(X)
#undef X
};
inline constexpr int type_count = static_cast<int>(Type::u64) + 1;

template <class T>
inline constexpr Type type_of = T::not_an_element_type;
#define X(type, name) \
  template <>         \
  inline constexpr Type type_of<type> = Type::type;
GPUMEX_TYPES(X)
#undef X

// Calls `function(T{})` for the C++ type T that `type` stands for.
template <class Function>
constexpr decltype(auto) with_type(Type type, Function&& function) {
  switch (type) {
#define X(type, name) \
  case Type::type:    \
    return function(type{});
    GPUMEX_TYPES(X)  // NOLINT(bugprone-branch-clone)
#undef X
  }
  __builtin_unreachable();
}

constexpr std::size_t size_of(Type type) {
  return with_type(type, [](auto element) { return sizeof element; });
}
constexpr bool is_complex(Type type) { return type == Type::c128 || type == Type::c64; }
constexpr bool is_single(Type type) { return type == Type::f32 || type == Type::c64; }
constexpr bool is_float(Type type) { return type <= Type::c64; }
constexpr bool is_integer(Type type) { return type >= Type::i8; }
constexpr bool is_unsigned(Type type) { return type >= Type::u8; }

constexpr Type float_type(bool single, bool complex) {
  if (single) return complex ? Type::c64 : Type::f32;
  return complex ? Type::c128 : Type::f64;
}
constexpr Type real_type(Type type) { return is_complex(type) ? float_type(is_single(type), false) : type; }
constexpr Type complex_type(Type type) { return float_type(is_single(type), true); }
// The floating-point type that holds both.
constexpr Type common_type(Type a, Type b) {
  return float_type(is_single(a) || is_single(b), is_complex(a) || is_complex(b));
}
constexpr double epsilon(Type type) { return is_single(type) ? 0x1p-23 : 0x1p-52; }

// Octave's class: "double" for both f64 and c128.
const char* class_name(Type type);
// The real type of that class, if gpuArrays can hold it.
std::optional<Type> type_named(std::string_view name);

struct Scalar {
  Type type = Type::f64;
  alignas(8) std::array<std::byte, 16> bytes{};

  template <class T>
  static Scalar of(T value) {
    Scalar scalar{type_of<T>};
    std::memcpy(scalar.bytes.data(), &value, sizeof value);
    return scalar;
  }

  template <class T>
  T as() const {
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  double real_part() const;
};

}  // namespace gpumex
