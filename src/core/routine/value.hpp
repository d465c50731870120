// What a translation knows of a variable or an expression.
#pragma once

#include <string>
#include <vector>

#include "base/routine.hpp"
#include "core/routine/syntax.hpp"

namespace gpumex::routine {

struct Number {
  Type type = Type::f64;
  Register at = no_register;

  bool operator==(const Number&) const = default;
};

struct Thing;
// The things that it may be at run time, of which one holds. There is one number at most of each class, so a variable
// that is double on one path and single on another keeps both, and nothing is rounded that the host would not round.
using Value = std::vector<Thing>;
using Values = std::vector<Value>;

struct Thing {
  enum class Kind : u8 {
    undefined,
    number,
    text,
    row,       // numbers of one class, in `parts`
    cell,      // `parts`
    table,     // an array from outside
    record,    // a struct from outside
    function,  // its name, which calls it
    handle,
    lambda,  // made here, in the function `entity`; `parts` has what each of its names meant then
    other,   // `text` says what
  };

  Kind kind = Kind::undefined;
  Number number = {};
  int entity = -1;
  const Definition* lambda = nullptr;
  std::string text = {};
  Values parts = {};
  Register when = no_register;  // the logical that says if it holds, where there are several

  bool is(Kind other) const { return kind == other; }
  bool is_callable() const { return is(Kind::function) || is(Kind::handle) || is(Kind::lambda); }
  bool operator==(const Thing&) const = default;
};

inline Value undefined() { return {Thing{}}; }
inline Value value_of(Number number) { return {{.kind = Thing::Kind::number, .number = number}}; }
inline Value value_of(std::string text) { return {{.kind = Thing::Kind::text, .text = std::move(text)}}; }
inline Value list_of(Thing::Kind kind, Values parts) { return {{.kind = kind, .parts = std::move(parts)}}; }

}  // namespace gpumex::routine
