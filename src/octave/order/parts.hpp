// What the argument lists of scans, sorts, searches and filters share.
#pragma once

#include <algorithm>

#include "octave/dimensions.hpp"
#include "octave/install.hpp"

namespace gpumex::binding {

void install_scans(Methods& methods);
void install_sorting(Methods& methods);
void install_searching(Methods& methods);
void install_filter(Methods& methods);

// The words that end an argument list. The first `operands` arguments are never among them.
class TrailingWords {
 public:
  TrailingWords(Args args, int operands) : others_(static_cast<int>(args.length())) {
    for (; others_ > operands && args(others_ - 1).is_string(); --others_) {
      require(args(others_ - 1).rows() == 1);
      words_.push_back(args(others_ - 1).string_value());
    }
  }

  // Removes the word, and says whether it was there.
  bool take(const char* word) {
    const auto found = std::find(words_.begin(), words_.end(), word);
    if (found == words_.end()) return false;
    words_.erase(found);
    return true;
  }
  bool empty() const { return words_.empty(); }
  // How many arguments come before the words.
  int others() const { return others_; }

 private:
  int others_;
  std::vector<std::string> words_;
};

// The dimension at `position` if the arguments reach that far, or else the first of `x` that is not 1.
inline int dimension_or_first(const Array& x, Args args, int position, int count) {
  const int dimension = dimension_at(args, position, count).value_or(x.shape().first_non_singleton());
  require(dimension < max_rank);
  return dimension;
}

inline Function unless_empty(const std::string& name, int position, const Function& function) {
  return [=](Args args, int nargout) {
    const bool empty = args.length() > position && args(position).isempty();
    return empty ? answer_for_empty(name, args, nargout) : function(args, nargout);
  };
}

}  // namespace gpumex::binding
