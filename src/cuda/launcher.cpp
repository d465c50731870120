#include "cuda/launcher.hpp"

#include <bit>
#include <utility>

#include "base/arithmetic.hpp"
#include "cuda/devices.hpp"

namespace gpumex::cuda {
namespace {

constexpr i64 warp = 32;
// The most that one block of a sliced reduction leaves: a warp of lanes, four results each, in the largest reducer.
constexpr i64 partial_bytes_per_block = warp * 4 * 32;
// Above this, waiting for a reduction to compile is better than storing its whole operand.
constexpr std::size_t max_interpreted_bytes = 128 << 20;

i64 power_of_two_above(i64 value) { return static_cast<i64>(std::bit_ceil(static_cast<u64>(value))); }

struct Geometry {
  i64 lanes, sharers, blocks, slices;
};

Geometry plan(const Reduction& reduction, const Variant& variant, i64 multiprocessors, i64 max_sliced_blocks) {
  const i64 lanes_across = variant.contiguous ? 1 : reduction.inner / variant.width;
  const i64 lanes = lanes_across * reduction.outer;
  const i64 rounds = divide_up(reduction.length, reduce_unroll * (variant.contiguous ? variant.width : 1));
  // A warp reads neighbouring elements: along the length if it can, else across the lanes.
  i64 sharers = block_threads / std::min(warp, power_of_two_above(lanes_across));
  const i64 blocks_to_fill = 4 * multiprocessors;
  if (variant.contiguous) {
    // Merging within a warp is cheapest, but short blocks end together, which keeps the memory busy to the last.
    sharers = warp;
    while (sharers < block_threads && (lanes * sharers < blocks_to_fill * block_threads || rounds >= 4 * sharers))
      sharers *= 2;
  }
  sharers = std::min(sharers, power_of_two_above(rounds));
  const i64 blocks = divide_up(lanes, block_threads / sharers);
  // A slice costs a fence and an atomic: it gets 16 rounds, or 2 if the device would be left idle. One block merges
  // all.
  const i64 worthwhile = std::max(rounds / (16 * sharers), std::min(blocks_to_fill / blocks, rounds / (2 * sharers)));
  const i64 merge_steps = std::clamp<i64>(rounds / (16 * sharers * sharers), 4, 32);
  const i64 slices = std::min({max_sliced_blocks / blocks, worthwhile, merge_steps * sharers});
  return {lanes, sharers, blocks, std::max<i64>(slices, 1)};
}

// Read in order, operands larger than the cache would each evict themselves just before their next use, as a matrix
// does in an iteration. Keeping a fixed part saves that part's traffic.
u64 cached_elements(const Program& program, i64 cache_bytes) {
  i64 element_bytes = 0;
  for (const Input& input : program.inputs) element_bytes += input.view == Input::dense ? size_of(input.type) : 0;
  return program.count * element_bytes <= cache_bytes ? program.count : cache_bytes / 2 / element_bytes;
}

}  // namespace

Program reading(const void* data, Type type, i64 count) {
  return {count, {{Op::load, type}}, {{data, type, Input::dense}}, {}, {}};
}

Launcher::Launcher(const Context& context, KernelCache& kernels, Mailbox& mailbox, Backend& memory)
    : context_(context),
      kernels_(kernels),
      mailbox_(mailbox),
      memory_(memory),
      multiprocessors_(attribute(context.device, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)),
      max_sliced_blocks_(32 * multiprocessors_),
      cache_bytes_(attribute(context.device, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)),
      overlaps_launches_(architecture(context.device) >= 90) {
  GPUMEX_CALL(cuMemAlloc, &scratch_, max_sliced_blocks_ * (sizeof(u32) + partial_bytes_per_block));
  GPUMEX_CALL(cuMemsetD32Async, scratch_, 0, max_sliced_blocks_, context.stream());
}

Launcher::~Launcher() { cuMemFree(scratch_); }

void Launcher::launch_generated(CUfunction kernel, Grid grid, std::vector<u64> source, const void* arguments) const {
  CUlaunchAttribute early_start{};
  early_start.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;
  early_start.value.programmaticStreamSerializationAllowed = 1;
  const CUlaunchConfig config{
      static_cast<u32>(grid.x),    static_cast<u32>(grid.y), 1, block_threads, 1, 1, 0, context_.stream(), &early_start,
      overlaps_launches_ ? 1U : 0U};
  void* pointers[] = {source.data(), const_cast<void*>(arguments)};
  GPUMEX_CALL(cuLaunchKernelEx, &config, kernel, pointers, nullptr);
}

void Launcher::interpret(const Bytecode& code, const MapArguments& arguments) {
  launch(kernels_.precompiled("core", "gpumex_own_interpreter"), {divide_up(arguments.count, block_threads)},
         context_.stream(), &code, &arguments);
}

bool Launcher::map(const Program& program, Buffer& result) {
  const Variant variant = choose_variant(program, nullptr);
  void* first = static_cast<char*>(result.data()) + program.target.first * size_of(program.type());
  const MapArguments arguments{first, mailbox_.guard_flag(), static_cast<u64>(program.count)};
  CUfunction kernel = kernels_.find(program, variant);
  if (const auto code = kernel == nullptr ? to_bytecode(program) : std::nullopt) {
    interpret(*code, arguments);
  } else {
    launch_generated(kernel != nullptr ? kernel : kernels_.get(program, variant),
                     {divide_up(program.count, block_threads * map_unroll * variant.width)},
                     source_argument(program, variant), &arguments);
  }
  if (program.guard < 0) return false;
  context_.wait();
  return std::exchange(*mailbox_.guard_flag(), 0) != 0;
}

void Launcher::reduce(const Program& program, const Reduction& reduction, Buffer& result, Buffer* positions) {
  const Variant variant = choose_variant(program, &reduction);
  const std::size_t bytes = program.count * size_of(program.type());
  const bool may_wait = program.steps.size() == 1 || bytes > max_interpreted_bytes;
  CUfunction kernel = may_wait ? nullptr : kernels_.find(program, variant);
  const auto code = may_wait || kernel != nullptr ? std::nullopt : to_bytecode(program);
  if (!code || bytes > memory_.available_memory() / 2) {
    launch_reduction(kernel != nullptr ? kernel : kernels_.get(program, variant), program, variant, reduction, result,
                     positions);
    return;
  }
  // The same variant merges in the same order, so the result is the one that the fused kernel will give.
  const Buffer elements(memory_, bytes);
  interpret(*code, {elements.data(), nullptr, static_cast<u64>(program.count)});
  const Program plain = reading(elements.data(), program.type(), program.count);
  launch_reduction(kernels_.get(plain, variant), plain, variant, reduction, result, positions);
}

void Launcher::launch_reduction(CUfunction kernel, const Program& program, const Variant& variant,
                                const Reduction& reduction, Buffer& result, Buffer* positions) {
  const Geometry geometry = plan(reduction, variant, multiprocessors_, max_sliced_blocks_);
  const u64 ticket = reduction.inner * reduction.outer == 1 ? mailbox_.next_ticket() : 0;
  const ReduceArguments arguments{result.data(),
                                  positions != nullptr ? static_cast<f64*>(positions->data()) : nullptr,
                                  reinterpret_cast<u32*>(scratch_) + max_sliced_blocks_,
                                  reinterpret_cast<u32*>(scratch_),
                                  ticket != 0 ? mailbox_.slot(ticket) : nullptr,
                                  ticket,
                                  static_cast<u64>(reduction.inner),
                                  static_cast<u64>(reduction.length),
                                  static_cast<u64>(geometry.lanes),
                                  static_cast<u32>(geometry.sharers)};
  launch_generated(kernel, {geometry.blocks, geometry.slices},
                   source_argument(program, variant, cached_elements(program, cache_bytes_)), &arguments);
  result.host_copy = ticket;
}

}  // namespace gpumex::cuda
