// How sorts and searches write down where an element is.
#pragma once

#include "scalar/prelude.hpp"

namespace gpumex {

enum class Numbering : u8 {
  offsets,     // int64 from 0
  subscripts,  // double from 1
};

// What a search says of each value.
enum class Answer : u8 {
  count,            // int64: how many entries are before it or equal to it, which for NaN is all
  count_as_double,  // the same
  last_match,       // double: the subscript of the last equal entry, or 0
  has_match,        // logical
};

GPUMEX_FN void store_place(Numbering numbering, void* places, i64 at, i64 offset) {
  if (numbering == Numbering::offsets) {
    static_cast<i64*>(places)[at] = offset;
  } else {
    static_cast<f64*>(places)[at] = static_cast<f64>(offset + 1);
  }
}

template <class T>
GPUMEX_FN void store_answer(Answer answer, void* answers, i64 at, const T* table, i64 count, T value) {
  const auto matches = [&] { return count > 0 && table[count - 1] == value; };
  if (answer == Answer::count) {
    static_cast<i64*>(answers)[at] = count;
  } else if (answer == Answer::has_match) {
    static_cast<bool*>(answers)[at] = matches();
  } else {
    static_cast<f64*>(answers)[at] = answer == Answer::count_as_double || matches() ? static_cast<f64>(count) : 0;
  }
}

}  // namespace gpumex
