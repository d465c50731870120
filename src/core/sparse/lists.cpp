#include "core/sparse/lists.hpp"

#include "core/create.hpp"
#include "core/evaluate.hpp"
#include "core/index.hpp"
#include "core/order/lines.hpp"
#include "core/order/scan.hpp"
#include "core/order/search.hpp"
#include "core/order/sort.hpp"

namespace gpumex::lists {

Array wide(const Array& indices) { return convert(indices, Type::i64); }

Array ascending(i64 count) { return defer_positions({count, 1}); }

Array repeated(const Array& scalar, i64 count) { return defer_view(scalar, {count, 1}); }

Array slice(const Array& list, i64 first, i64 count) { return defer_view(list, {count, 1}, {{count, 1}}, first); }

Array pick(const Array& list, const Array& offsets) { return defer_lookup(list, offsets); }

void place(Array& list, const Array& offsets, const Array& values) {
  if (offsets.count() == 0) return;
  const Subscript places = trusted_subscript(as_column(offsets), list.count());
  assign(list, {&places, 1}, values);
}

i64 read_index(const Array& indices, i64 offset) {
  return read_scalar(*wide(slice(indices, offset, 1)).node()).as<i64>();
}

Array count_below(const Array& sorted, const Array& values) { return search(sorted, values - 1); }

Ordered ordered(const Array& list) {
  if (list.count() <= 1) return {list, ascending(list.count())};
  const Sorted sorted = sort(list, 0, Direction::ascending, Numbering::offsets);
  return {sorted.values, *sorted.positions};
}

Array last_offset_in(const Array& sorted, const Array& values) {
  if (sorted.count() == 0) return defer_view(integer(-1), values.shape());
  const Array candidates = apply(Op::maximum, search(sorted, values) - 1, integer(0));
  return where(pick(sorted, candidates) == values, candidates, integer(-1));
}

Array distinct(const Array& list) {
  const Array sorted = ordered(list).values;
  return computed(pick(sorted, find_offsets(count_below(sorted, sorted) == ascending(sorted.count()))));
}

Array lengths_of(const Array& starts) {
  const i64 count = starts.count() - 1;
  return wide(slice(starts, 1, count)) - wide(slice(starts, 0, count));
}

Array starts_of(const Array& lengths) {
  const Subscript ends = Subscript::range(1, 1, lengths.count());
  Array starts = filled(Type::i64, {lengths.count() + 1, 1}, 0);
  if (lengths.count() > 0) assign(starts, {&ends, 1}, running_count(lengths));
  return starts;
}

Array owners_of(const Array& starts, i64 total) { return search(starts, convert(ascending(total), starts.type())) - 1; }

Slices::Slices(const Array& firsts, const Array& lengths)
    : starts(starts_of(lengths)),
      owners(owners_of(starts, read_index(starts, lengths.count()))),
      sources(computed(ascending(owners.count()) + pick(firsts - slice(starts, 0, lengths.count()), owners))) {}

}  // namespace gpumex::lists
