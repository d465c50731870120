#pragma once

#include <optional>
#include <unordered_map>

#include "cuda/codegen.hpp"
#include "cuda/compile_queue.hpp"
#include "cuda/compiler.hpp"
#include "cuda/context.hpp"

namespace gpumex::cuda {

// Every kernel of this process: precompiled, read from the disk cache, or compiled on demand.
class KernelCache {
 public:
  explicit KernelCache(const Context& context);

  CUfunction precompiled(const std::string& file, const std::string& name);
  CUfunction compiled(const std::string& source, const std::string& name);
  // Null unless the kernel is at hand. An expression seen twice, or a large one, is compiled in the background.
  CUfunction find(const Program& program, const Variant& variant);
  // Compiles at once if need be.
  CUfunction get(const Program& program, const Variant& variant);

  void finish_compiling();
  void stop_compiling() { queue_.stop(); }

 private:
  struct Entry {
    Module loaded;
    CUfunction kernel = nullptr;
    int misses = 0;
    std::future<std::string> image;

    void load(const std::string& bytes);
  };

  struct Library {
    Module loaded;
    std::unordered_map<std::string, CUfunction> kernels;

    CUfunction find(const std::string& name);
  };

  Entry& entry(const Program& program, const Variant& variant);
  const Compiler& compiler();

  const Context& context_;
  bool always_compile_;
  std::unordered_map<std::string, Library> libraries_;  // by file name or by source
  std::unordered_map<std::string, Entry> entries_;
  std::optional<Compiler> compiler_;
  CompileQueue queue_;
};

}  // namespace gpumex::cuda
