// Scans, sorts, searches and filters on the host's threads. Each line is worked through in Octave's own order.
#include "base/order.hpp"

#include <algorithm>
#include <functional>

#include "cpu/primitives.hpp"
#include "scalar/filter.hpp"
#include "scalar/order.hpp"
#include "scalar/scanners.hpp"

namespace gpumex::cpu {
namespace {

constexpr i64 min_parallel_elements = 1 << 16;

void for_each_line(i64 lines, i64 length, const std::function<void(i64)>& work) {
#pragma omp parallel for if (lines > 1 && lines * length >= min_parallel_elements)
  for (i64 line = 0; line < lines; ++line) work(line);
}

template <class T>
T* elements(const Buffer* buffer) {
  return buffer != nullptr ? static_cast<T*>(buffer->data()) : nullptr;
}

// Calls `use` with the elements, which are real.
template <class Use>
void with_real(const Columns& x, const Use& use) {
  with_type(x.type, [&]<class T>(T) {
    if constexpr (!ComplexFloat<T>) use(static_cast<const T*>(x.data));
  });
}

template <template <class> class Reducer, class T>
void scan_lines(const Scan& scan, const Buffer& x, T* result, f64* positions) {
  if constexpr (requires { typename Reducer<T>; }) {
    const Lines& lines = scan.lines;
    for_each_line(lines.inner * lines.outer, lines.length, [&](i64 line) {
      const i64 first = line / lines.inner * lines.inner * lines.length + line % lines.inner;
      Reducer<T> state;
      for (i64 i = 0; i < lines.length; ++i) {
        const i64 at = first + (scan.reverse ? lines.length - 1 - i : i) * lines.inner;
        state.add(scan.from == scan.type ? elements<T>(&x)[at] : scalar::cast<T>(elements<bool>(&x)[at]), i);
        result[at] = state.value();
        if (positions != nullptr) positions[at] = scalar::subscript_of_best(state, lines.length, scan.reverse);
      }
    });
  }
}

// Sorting keys beside their offsets is stable, and is the same code for every type.
using Keyed = std::vector<std::pair<u64, i64>>;

Keyed sorted_keys(const Columns& x, Direction direction) {
  Keyed keyed(x.elements());
  const u64 flip = direction == Direction::descending ? ~u64{0} : 0;
  with_real(x, [&](const auto* values) {
    for (i64 i = 0; i < x.elements(); ++i) keyed[i] = {scalar::sort_key(values[i]) ^ flip, i};
  });
  for_each_line(x.count, x.length, [&](i64 column) {
    std::sort(keyed.begin() + column * x.length, keyed.begin() + (column + 1) * x.length);
  });
  return keyed;
}

template <bool feedback, class T>
void filter_column(const std::vector<T>& b, const std::vector<T>& a, const T* x, i64 length, T* delays, T* y) {
  const std::size_t order = b.size() - 1;
  for (i64 i = 0; i < length; ++i) {
    y[i] = scalar::filter_output(delays[0], b[0], x[i]);
    for (std::size_t k = 1; k <= order; ++k) {
      delays[k - 1] = scalar::filter_delay<feedback>(k < order ? delays[k] : T{}, b[k], a[k], x[i], y[i]);
    }
  }
}

class CpuOrder final : public Order {
 public:
  void scan(const Scan& scan, const Buffer& x, Buffer& result, Buffer* positions) override {
    with_type(scan.type, [&]<class T>(T) {
      switch (scan.scanner) {
#define X(name)       \
  case Scanner::name: \
    return scan_lines<scalar::name>(scan, x, elements<T>(&result), elements<f64>(positions));
        GPUMEX_SCANNERS(X)
#undef X
      }
    });
  }

  void sort(const Columns& x, Direction direction, Buffer& result, Buffer* positions, Numbering numbering) override {
    const Keyed keyed = sorted_keys(x, direction);
    with_real(x, [&]<class T>(const T* values) {
      for (i64 i = 0; i < x.elements(); ++i) elements<T>(&result)[i] = values[keyed[i].second];
    });
    for (i64 i = 0; positions != nullptr && i < x.elements(); ++i) {
      store_place(numbering, positions->data(), i, keyed[i].second % x.length);
    }
  }

  void select(const Columns& x, const Buffer& ranks, Buffer& result) override {
    std::vector<u64> keys(x.elements()), found(ranks.bytes() / sizeof(i64));
    with_real(x, [&](const auto* values) {
      for (i64 i = 0; i < x.elements(); ++i) keys[i] = scalar::sort_key(values[i]);
    });
    const i64 each = static_cast<i64>(found.size()) / x.count;
    for_each_line(x.count, x.length, [&](i64 column) {
      const auto first = keys.begin() + column * x.length;
      for (i64 i = column * each; i < (column + 1) * each; ++i) {
        const auto nth = first + elements<i64>(&ranks)[i];
        std::nth_element(first, nth, first + x.length);
        found[i] = *nth;
      }
    });
    with_real(x, [&]<class T>(const T*) {
      std::transform(found.begin(), found.end(), elements<T>(&result), scalar::from_sort_key<T>);
    });
  }

  void search(const Buffer& table, const Columns& values, Answer answer, Buffer& result) override {
    with_real(values, [&]<class T>(const T* sought) {
      const T* entries = elements<T>(&table);
      const auto length = static_cast<i64>(table.bytes() / sizeof(T));
      const bool descending = entries[0] > entries[length - 1];
      for_each_line(values.elements(), 1, [&](i64 i) {
        const i64 count = scalar::count_reached(entries, length, sought[i], descending);
        store_answer(answer, result.data(), i, entries, count, sought[i]);
      });
    });
  }

  void histogram(const Buffer& edges, const Columns& values, Buffer& result) override {
    std::memset(result.data(), 0, result.bytes());
    with_real(values, [&]<class T>(const T* x) {
      const T* entries = elements<T>(&edges);
      const auto bins = static_cast<i64>(edges.bytes() / sizeof(T));
      for_each_line(values.count, values.length, [&](i64 column) {
        for (i64 i = column * values.length; i < (column + 1) * values.length; ++i) {
          const i64 count = scalar::count_reached(entries, bins, x[i], false);
          if (scalar::is_binned(x[i], count, bins, entries[bins - 1]))
            ++elements<f64>(&result)[column * bins + count - 1];
        }
      });
    });
  }

  void filter(const Coefficients& coefficients, const Columns& x, const Buffer* initial_state, Buffer& result,
              Buffer* final_state) override {
    with_type(x.type, [&]<class T>(T) {
      if constexpr (Float<T> || ComplexFloat<T>) {
        const i64 order = coefficients.order();
        const std::vector<T> b = coefficients.as<T>(coefficients.b), a = coefficients.as<T>(coefficients.a);
        std::vector<T> delays(order * x.count);
        if (initial_state != nullptr) std::copy_n(elements<T>(initial_state), delays.size(), delays.begin());
        const auto run = coefficients.a.empty() ? filter_column<false, T> : filter_column<true, T>;
        for_each_line(x.count, x.length * order, [&](i64 column) {
          const i64 first = column * x.length;
          run(b, a, static_cast<const T*>(x.data) + first, x.length, &delays[column * order],
              elements<T>(&result) + first);
        });
        if (final_state != nullptr) std::copy(delays.begin(), delays.end(), elements<T>(final_state));
      }
    });
  }
};

}  // namespace

std::shared_ptr<Order> make_order() { return std::make_shared<CpuOrder>(); }

}  // namespace gpumex::cpu
