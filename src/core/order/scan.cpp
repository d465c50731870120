#include "core/order/scan.hpp"

#include "core/device.hpp"
#include "core/elementwise.hpp"
#include "core/evaluate.hpp"
#include "core/expression.hpp"
#include "core/order/lines.hpp"

namespace gpumex {
namespace {

Extremes run(Scanner scanner, const Array& x, Type type, int dimension, bool reverse, bool with_positions) {
  x.require_exists();
  const Array source = scanner == Scanner::RunningSum && x.type() == Type::logical ? x : convert(x, type);
  Extremes result{Array::uninitialized(type, x.shape()), {}};
  if (with_positions) result.positions = Array::uninitialized(Type::f64, x.shape());
  if (x.count() == 0) return result;
  const Scan scan{scanner, source.type(), type, lines_along(x.shape(), dimension), reverse};
  making_room([&] {
    device().order().scan(scan, stored(*source.node()), result.values.node()->buffer,
                          with_positions ? &result.positions->node()->buffer : nullptr);
  });
  return result;
}

}  // namespace

Array scan(Scanner scanner, const Array& x, Type type, int dimension, bool reverse) {
  return run(scanner, x, type, dimension, reverse, false).values;
}

Extremes running_extremes(Scanner scanner, const Array& x, int dimension, bool reverse, bool with_positions) {
  const Array narrowed = narrow(x);
  return run(scanner, narrowed, narrowed.type(), dimension, reverse, with_positions);
}

Array run_starts(const Array& begins_run) {
  const Array marked = where(begins_run, row_offsets(begins_run.shape()), constant(Type::i32, 0));
  return scan(Scanner::Greatest, marked, Type::i32, 0);
}

Array running_count(const Array& counts) { return scan(Scanner::RunningSum, as_column(counts), Type::i64, 0); }

}  // namespace gpumex
