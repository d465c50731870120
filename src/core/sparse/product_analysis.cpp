#include "core/sparse/product_analysis.hpp"

#include <unordered_set>
#include <utility>

namespace gpumex {
namespace {

// Never destroyed, since matrices may outlive static objects.
std::unordered_set<SparseAnalysis*>& live_analyses() {
  static auto& analyses = *new std::unordered_set<SparseAnalysis*>;
  return analyses;
}

}  // namespace

SparseAnalysis::SparseAnalysis() { live_analyses().insert(this); }

SparseAnalysis::~SparseAnalysis() { live_analyses().erase(this); }

SparseAnalysis& analysis_of(const SparseMatrix& matrix) {
  if (!*matrix.analysis) *matrix.analysis = std::make_shared<SparseAnalysis>();
  return **matrix.analysis;
}

void drop_sparse_analyses() {
  // A transpose has an analysis of its own, which must not leave the set during the loop.
  std::vector<std::optional<SparseMatrix>> transposes;
  for (SparseAnalysis* analysis : live_analyses()) {
    analysis->layout.reset();
    analysis->uses = 0;
    transposes.push_back(std::exchange(analysis->transpose, std::nullopt));
  }
}

}  // namespace gpumex
