// From a program to CUDA source and to that kernel's first argument.
#pragma once

#include <optional>
#include <string>

#include "base/backend.hpp"
#include "cuda/kernels/arguments.hpp"
#include "cuda/kernels/bytecode.hpp"

namespace gpumex::cuda {

// As device code spells it.
const char* type_name(Type type);
const char* reducer_name(Reducer reducer);

// Everything besides the program's steps that decides a kernel's code.
struct Variant {
  std::optional<Reducer> reducer;  // none for a map
  bool contiguous;                 // whether a reduction's inner extent is 1
  bool wide;                       // whether indices need 64 bits
  int width;                       // elements in a pack
};

Variant choose_variant(const Program& program, const Reduction* reduction);

// Equal for programs that share a kernel. Constants, addresses and sizes are arguments, so they are not part of it.
std::string kernel_key(const Program& program, const Variant& variant);
// Defines `extern "C" kernel(Source, MapArguments or ReduceArguments)`.
std::string kernel_source(const Program& program, const Variant& variant);
// A reduction leaves its first `cached` elements in the cache, and streams the rest past them.
std::vector<u64> source_argument(const Program& program, const Variant& variant, u64 cached = 0);

// The parts of a Source that read a program's inputs: its members, those of Loaded, and what `load` returns.
struct OperandText {
  std::string members, packs, loads;
};
OperandText operand_text(const Program& program, const Variant& variant);
std::string step_expression(const Program& program, const Step& step);

// None if the interpreter kernel cannot run this program.
std::optional<Bytecode> to_bytecode(const Program& program);

}  // namespace gpumex::cuda
