// Gustavson's method, once to count the nonzeros and once to store them.
#include <bit>
#include <utility>

#include "cpu/sparse/products.hpp"
#include "scalar/sparse_term.hpp"

namespace gpumex::cpu {
namespace {

// The rows of one column, in a hash table whose size does not depend on the height of the matrix.
class RowTable {
 public:
  struct Entry {
    i32 row;
    u32 slot;
  };

  // Returns the number of slots.
  std::size_t restart(i64 most_rows) {
    for (const Entry& entry : entries) rows_[entry.slot] = vacant;
    entries.clear();
    slots_ = std::bit_ceil(2 * static_cast<u64>(most_rows));
    if (rows_.size() < slots_) rows_.resize(slots_, vacant);
    return slots_;
  }

  u32 slot_of(i32 row) {
    u64 slot = (row * 0x9E3779B1U) * slots_ >> 32;
    while (rows_[slot] != row && rows_[slot] != vacant) slot = (slot + 1) & (slots_ - 1);
    if (rows_[slot] == vacant) entries.push_back({row, static_cast<u32>(slot)});
    rows_[slot] = row;
    return static_cast<u32>(slot);
  }

  void sort() {
    std::sort(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.row < b.row; });
  }

  std::vector<Entry> entries;

 private:
  static constexpr i32 vacant = -1;
  std::vector<i32> rows_;
  u64 slots_ = 0;
};

class CpuProduct final : public SparseProduct {
 public:
  CpuProduct(const SparseParts& a, const SparseParts& b) : a_(a), b_(b) { run(nullptr); }

  i64 nonzeros() const override { return nonzeros_; }
  void compute(const SparseParts* result) override {
    if (result != nullptr) run(result);
  }

 private:
  i64 terms_of(i64 column) const {
    i64 terms = 0;
    for (i64 at = start_of(b_, column); at < start_of(b_, column + 1); ++at)
      terms += start_of(a_, b_.row_indices[at] + 1) - start_of(a_, b_.row_indices[at]);
    return terms;
  }

  void set_start(const SparseParts* result, i64 column) const {
    if (result == nullptr) return;
    if (result->wide) {
      static_cast<i64*>(result->starts)[column] = nonzeros_;
    } else {
      static_cast<i32*>(result->starts)[column] = static_cast<i32>(nonzeros_);
    }
  }

  template <class A, class B, class C>
  void add_terms(i64 column, RowTable& table, std::vector<C>& sums) const {
    sums.resize(std::max(sums.size(), table.restart(std::min(terms_of(column), a_.rows))));
    for (i64 in_b = start_of(b_, column); in_b < start_of(b_, column + 1); ++in_b) {
      const i64 k = b_.row_indices[in_b];
      const B factor = static_cast<const B*>(b_.values)[in_b];
      for (i64 in_a = start_of(a_, k), end = start_of(a_, k + 1); in_a < end; ++in_a) {
        C& sum = sums[table.slot_of(a_.row_indices[in_a])];
        sum = scalar::plus(sum, scalar::term<C>(static_cast<const A*>(a_.values)[in_a], factor));
      }
    }
  }

  void run(const SparseParts* result) {
    nonzeros_ = 0;
    set_start(result, 0);
    with_factor_types(a_.type, b_.type, [&]<class A, class B, class C>(A, B, C) {
      RowTable table;
      std::vector<C> sums;
      for (i64 column = 0; column < b_.columns; set_start(result, ++column)) {
        add_terms<A, B>(column, table, sums);
        if (result != nullptr) table.sort();
        for (const auto& [row, slot] : table.entries) {
          const C sum = std::exchange(sums[slot], C{});
          if (!scalar::is_entry(sum)) continue;
          if (result != nullptr) {
            result->row_indices[nonzeros_] = row;
            static_cast<C*>(result->values)[nonzeros_] = sum;
          }
          ++nonzeros_;
        }
      }
    });
  }

  SparseParts a_, b_;
  i64 nonzeros_ = 0;
};

}  // namespace

std::unique_ptr<SparseProduct> start_product(const SparseParts& a, const SparseParts& b) {
  return std::make_unique<CpuProduct>(a, b);
}

}  // namespace gpumex::cpu
