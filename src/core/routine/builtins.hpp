// The interpreter's functions that are not inlined from their files.
#pragma once

#include <map>

#include "core/routine/translator.hpp"

namespace gpumex::routine {

struct Call {
  Translator& in;
  const std::string& name;
  Things arguments;
  int outputs;

  int count() const { return static_cast<int>(arguments.size()); }
  // Declines this form of the call unless the condition holds.
  void require(bool condition) const;
  Number number(int position) const;
  // The call's only argument.
  const Thing& only() const;
};

using Builtin = std::function<Values(const Call&)>;
using Builtins = std::map<std::string, Builtin>;

void add_maths(Builtins& builtins);
void add_queries(Builtins& builtins);
void add_sources(Builtins& builtins);

bool is_builtin(const std::string& name);
// As Translator::call.
Value call_builtin(Translator& in, const std::string& name, const Values& arguments, int outputs);

inline Values result(Number number) { return {value_of(number)}; }

}  // namespace gpumex::routine
