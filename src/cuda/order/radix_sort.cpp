// Long columns, one at a time. Elements become unsigned keys, of which only the bits that vary are sorted.
#include <bit>

#include "cuda/order/primitives.hpp"
#include "cuda/order/radix_library.hpp"
#include "cuda/shared_library.hpp"

namespace gpumex::cuda::order {
namespace {

constexpr i64 keys_per_block = 4 * block_threads;
// Unless the values cluster, so many high bits tell nearly all apart, and the rest is settled as the keys are read.
constexpr int telling_bits = 40;

struct RadixLibrary {
  SharedLibrary library{"libgpumex_radix.so"};
  GPUMEX_IMPORT(gpumex_radix_sort);
};

void submit(Runner& runner, RadixJob& job) {
  runner.queue.queued([&] {
    static const RadixLibrary radix;
    if (const char* failure = radix.gpumex_radix_sort(&job))
      throw Error(id::cuda, fmt::format("gpuArray: the radix sort failed: {}", failure));
  });
}

void sort_keys(Runner& runner, RadixJob& job) {
  job.scratch = nullptr;
  submit(runner, job);
  const Buffer scratch = runner.queue.scratch(job.scratch_bytes);
  job.scratch = scratch.data();
  submit(runner, job);
}

// False, with nothing sorted, if offsets are not kept but are needed to tell apart elements that share a key.
bool sort_column(Runner& runner, Type type, RadixArguments arguments, bool keep_offsets) {
  Queue& queue = runner.queue;
  const std::size_t length = arguments.length;
  RadixJob job{{}, {}, arguments.length, size_of(type) == 8 ? 8 : 4, 0, 0, nullptr, 0, runner.stream()};
  std::array<Buffer, 2> keys, offsets;
  for (int side = 0; side < 2; ++side) {
    keys.at(side) = queue.scratch(length * job.key_bytes);
    job.keys[side] = keys.at(side).data();
    if (keep_offsets) offsets.at(side) = queue.scratch(length * sizeof(u32));
    job.offsets[side] = static_cast<u32*>(offsets.at(side).data());
  }
  const Buffer on_device = runner.zeros(sizeof(KeySummary));
  arguments.summary = static_cast<KeySummary*>(on_device.data());
  const auto convert = [&](const char* function, i64 blocks) {
    arguments.keys = job.keys[0];
    arguments.offsets = job.offsets[0];
    queue.launch(runner.kernel("radix_keys", fmt::format("{}<{}>", function, type_name(type)), "RadixArguments"),
                 {blocks}, arguments);
  };

  const auto read_summary = [&] {
    KeySummary summary{};
    queue.backend().download(&summary, on_device);
    return summary;
  };
  convert("make_keys", 2 * runner.slices(arguments.length, 1, keys_per_block));
  const KeySummary summary = read_summary();
  if (summary.lossy != 0 && !keep_offsets) return false;

  const u64 varying = summary.ones & summary.zeros;
  job.high_bit = static_cast<int>(std::bit_width(varying));
  const int low_bit = std::min(std::countr_zero(varying), job.high_bit);
  const auto sort_from = [&](int bit) {
    job.low_bit = bit;
    if (bit < job.high_bit) sort_keys(runner, job);
    arguments.unsorted_bits = bit > low_bit ? bit : 0;
    convert("read_keys", divide_up(arguments.length, keys_per_block));
  };
  if (job.high_bit - low_bit > telling_bits + 8) {
    sort_from(job.high_bit - telling_bits);
    if (read_summary().unsettled == 0) return true;
  }
  sort_from(low_bit);
  return true;
}

}  // namespace

void radix_sort(Runner& runner, const Columns& x, Direction direction, Buffer& result, Buffer* positions,
                Numbering numbering) {
  for (i64 first = 0; first < x.elements(); first += x.length) {
    const std::size_t skipped = first * size_of(x.type);
    const RadixArguments arguments{static_cast<const char*>(x.data) + skipped,
                                   nullptr,
                                   nullptr,
                                   nullptr,
                                   static_cast<char*>(result.data()) + skipped,
                                   positions != nullptr ? static_cast<i64*>(positions->data()) + first : nullptr,
                                   static_cast<u32>(x.length),
                                   0,
                                   direction == Direction::descending,
                                   numbering};
    if (!sort_column(runner, x.type, arguments, positions != nullptr)) sort_column(runner, x.type, arguments, true);
  }
}

}  // namespace gpumex::cuda::order
