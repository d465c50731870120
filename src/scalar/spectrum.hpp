// The spectrum of real data is the conjugate of its own reflection, so libraries compute only its first rows.
#pragma once

#include "scalar/prelude.hpp"

namespace gpumex::scalar {

struct Spectra {
  i64 rows, columns, pages, count;

  GPUMEX_FN i64 missing_rows() const { return (rows - 1) / 2; }
  GPUMEX_FN i64 missing() const { return missing_rows() * columns * pages * count; }

  // Writes one of the missing elements.
  template <class Index, class T>
  GPUMEX_FN void fill(Index index, T* elements) const {
    const Index line = index / Index(missing_rows()), row = index - line * Index(missing_rows());
    const Index sheet = line / Index(columns), column = line - sheet * Index(columns), page = sheet % Index(pages);
    const i64 facing_sheet = sheet - page + (page == 0 ? 0 : pages - page);
    const i64 facing_line = facing_sheet * columns + (column == 0 ? 0 : columns - column);
    const T facing = elements[facing_line * rows + missing_rows() - row];
    elements[(line + i64{1}) * rows - missing_rows() + row] = {facing.re, -facing.im};
  }
};

}  // namespace gpumex::scalar
