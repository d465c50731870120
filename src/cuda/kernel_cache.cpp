#include "cuda/kernel_cache.hpp"

#include <cstdlib>

#include "cuda/devices.hpp"
#include "cuda/embedded.hpp"

namespace gpumex::cuda {
namespace {

// From this size on, even an expression that runs once is worth having on disk for the next process.
constexpr i64 large_count = 1 << 20;

bool always_compile() {
  const char* value = std::getenv("GPUMEX_COMPILE");
  const std::string mode = value != nullptr && *value != '\0' ? value : "background";
  if (mode != "background" && mode != "wait") {
    throw Error(id::invalid_argument, "GPUMEX_COMPILE must be background or wait, not '" + mode + "'");
  }
  return mode == "wait";
}

}  // namespace

KernelCache::KernelCache(const Context& context) : context_(context), always_compile_(always_compile()) {
  // A GPU that the build has no code for is found out now, while the CPU can still stand in.
  precompiled("core", "gpumex_own_interpreter");
}

CUfunction KernelCache::Library::find(const std::string& name) {
  CUfunction& kernel = kernels[name];
  if (kernel == nullptr) kernel = find_kernel(loaded, name.c_str());
  return kernel;
}

CUfunction KernelCache::precompiled(const std::string& file, const std::string& name) {
  Library& library = libraries_[file];
  if (!library.loaded) {
    for (const EmbeddedFile& image : precompiled_kernels()) {
      if (image.name == file + ".fatbin") library.loaded = load_module(image.contents.data());
    }
  }
  return library.find(name);
}

CUfunction KernelCache::compiled(const std::string& source, const std::string& name) {
  Library& library = libraries_[source];
  if (!library.loaded) {
    const auto image = compiler().find(source);
    library.loaded = load_module((image ? *image : compiler().compile(source)).data());
  }
  return library.find(name);
}

const Compiler& KernelCache::compiler() {
  if (!compiler_) compiler_.emplace(architecture(context_.device), default_cache_folder());
  return *compiler_;
}

void KernelCache::Entry::load(const std::string& bytes) {
  loaded = load_module(bytes.data());
  kernel = find_kernel(loaded, "gpumex_own_kernel");
}

KernelCache::Entry& KernelCache::entry(const Program& program, const Variant& variant) {
  Entry& found = entries_[kernel_key(program, variant)];
  if (found.kernel != nullptr) return found;
  if (found.misses++ == 0) {
    if (const auto image = compiler().find(kernel_source(program, variant))) found.load(*image);
  } else if (found.image.valid() && found.image.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    found.load(found.image.get());
  }
  return found;
}

CUfunction KernelCache::find(const Program& program, const Variant& variant) {
  if (always_compile_) return get(program, variant);
  Entry& found = entry(program, variant);
  if (found.kernel == nullptr && !found.image.valid() && (found.misses > 1 || program.count >= large_count)) {
    found.image = queue_.push(CompileQueue::Job(
        [&compiler = compiler(), source = kernel_source(program, variant)] { return compiler.compile(source); }));
  }
  return found.kernel;
}

CUfunction KernelCache::get(const Program& program, const Variant& variant) {
  Entry& found = entry(program, variant);
  if (found.kernel == nullptr) found.load(compiler().compile(kernel_source(program, variant)));
  return found.kernel;
}

void KernelCache::finish_compiling() {
  for (auto& [key, waiting] : entries_) {
    if (waiting.kernel == nullptr && waiting.image.valid()) waiting.load(waiting.image.get());
  }
}

}  // namespace gpumex::cuda
