// Checks of what a MEX file returns, made before Octave reads it.
#include <fmt/core.h>

#include <cstring>

#include "check/values.hpp"
#include "check/worker/call.hpp"
#include "check/worker/device.hpp"
#include "check/worker/leaks.hpp"
#include "check/worker/mx_array.hpp"
#include "mex/values.hpp"
#include "octave/value.hpp"

namespace gpumex::check {
namespace {

// A NaN as a float and, twice over, as a double, which no arithmetic produces from other values.
constexpr std::uint32_t poison = 0x7ff5a5c3;
constexpr int depth_limit = 256;

bool anything_poisoned = false;

// Large integer data would hold any 32 bits by chance, so it takes two in a row.
void check_written(const void* data, std::size_t count, std::size_t element_bytes, bool is_float,
                   const std::string& name) {
  const std::size_t bytes = count * element_bytes;
  const bool pairs = element_bytes >= 8 || (!is_float && bytes > 1 << 16);
  const std::size_t step = pairs ? 8 : 4;
  const std::array pattern{poison, poison};
  std::size_t unwritten = 0, first = 0;
  for (std::size_t at = 0; anything_poisoned && at + step <= bytes; at += step) {
    const char* word = static_cast<const char*>(data) + at;
    if ((pairs ? std::memcmp(word, pattern.data(), 8) : std::memcmp(word, pattern.data(), 4)) != 0) continue;
    if (unwritten == 0) first = at;
    unwritten += step;
  }
  if (unwritten == 0) return;
  const Region* region = region_at(reinterpret_cast<Word>(data));
  fault({"outputUnwritten",
         fmt::format("{} of the {} elements of {} were never written; the first is element {}",
                     (unwritten + element_bytes - 1) / element_bytes, count, name, first / element_bytes + 1),
         region != nullptr ? region->made_at : Site()});
}

// Octave is about to read this much.
void check_extent(const void* data, std::size_t bytes, const std::string& name) {
  if (bytes == 0) return;
  if (data == nullptr) fault({"outputInvalid", name + " has elements, but its data pointer is NULL", {}});
  const Region* region = region_at(reinterpret_cast<Word>(data));
  if (region == nullptr) return;
  if (region->on_device) fault({"devicePointer", name + " was given a device pointer as its data", region->made_at});
  if (region->freed) fault({"useAfterFree", name + " is returned after its data was freed here", region->freed_at});
  if (region->holds(reinterpret_cast<Word>(data), bytes)) return;
  fault({"outputInvalid",
         fmt::format("{} needs {} bytes for its size, but its block has {}", name, bytes, region->bytes),
         region->made_at});
}

// Returns the number of stored entries.
std::size_t check_sparse(const mxArray& array, const std::string& name, const Site& made_at) {
  const auto columns = array.get_n();
  check_extent(array.get_jc(), (columns + 1) * sizeof(mwIndex), "jc of " + name);
  check_extent(array.get_ir(), std::min(array.get_nzmax(), array.get_jc()[columns]) * sizeof(mwIndex), "ir of " + name);
  const std::string defect = sparse_defect(array.get_ir(), array.get_jc(), array.get_m(), columns, array.get_nzmax());
  if (!defect.empty()) fault({"sparseOutput", fmt::format("in {}, {}", name, defect), made_at});
  return array.get_jc()[columns];
}

void check_gpu_array(const mxArray& array, const std::string& name) {
  if (array.is_sparse()) return;  // the code can only have passed it on
  const Array elements = mex::gpu_array_in(&array);
  if (!anything_poisoned || !elements.exists()) return;
  const octave_value host = binding::to_host(elements, false);
  check_written(storage_of(host).data(), elements.count(), size_of(elements.type()), is_float(elements.type()),
                fmt::format("{} ({} {} gpuArray)", name, elements.shape().text(), class_name(elements.type())));
}

void check_array(mxArray* array, const std::string& name, int depth) {
  const Region* object = region_at(reinterpret_cast<Word>(array));
  if (object != nullptr && object->freed) {
    fault({"useAfterFree", name + " is returned after it was destroyed here", object->freed_at});
  }
  const Site made_at = object != nullptr ? object->made_at : Site();
  if (depth > depth_limit) fault({"outputInvalid", name + " contains itself, or is nested too deeply", made_at});
  if (mex::holds_gpu_array(array)) return check_gpu_array(*array, name);
  if (array->is_octave_value()) return;

  std::size_t count = array->get_number_of_elements();
  if (array->iscell() || array->is_struct()) {
    count *= array->iscell() ? 1 : array->get_number_of_fields();
    check_extent(array->get_data(), count * sizeof(void*), name);
    for (mxArray* element : std::span(static_cast<mxArray**>(array->get_data()), count)) {
      if (element != nullptr) check_array(element, depth == 0 ? "an element of " + name : name, depth + 1);
    }
    return;
  }

  const std::string full_name = fmt::format("{} ({})", name, contents_of(*array));
  if (array->is_sparse()) count = check_sparse(*array, full_name, made_at);
  const std::size_t element_bytes = array->get_element_size();
  const bool is_float = array->is_double() || array->is_single();
  const bool has_separate_parts = array->is_complex() && !Call::current()->interleaved;
  for (const bool imaginary : {false, true}) {
    if (imaginary && !has_separate_parts) break;
    const void* data = imaginary ? array->get_imag_data() : array->get_data();
    check_extent(data, count * element_bytes, full_name);
    check_written(data, count, element_bytes, is_float, full_name);
    note_handed_out({static_cast<const std::byte*>(data), count * element_bytes});
  }
}

}  // namespace

void check_output(mxArray* array, const std::string& name) {
  const Lock lock = lock_state();
  check_array(array, name, 0);
}

void poison_host(void* data, std::size_t bytes) {
  anything_poisoned = true;
  for (std::size_t at = 0; at + sizeof poison <= bytes; at += sizeof poison) {
    std::memcpy(static_cast<char*>(data) + at, &poison, sizeof poison);
  }
}

void poison_device(void* data, std::size_t bytes) {
  if (on_gpu()) anything_poisoned |= fill_on_device(data, poison, bytes / sizeof poison);
}

}  // namespace gpumex::check
