#include "cuda/codegen.hpp"

#include <fmt/format.h>

#include <bit>

namespace gpumex::cuda {

const char* type_name(Type type) {
  static constexpr std::array names{
#define X(type, name) #type,
      GPUMEX_TYPES(X)
#undef X
  };
  return names[static_cast<int>(type)];
}

const char* reducer_name(Reducer reducer) {
  static constexpr std::array names{
#define X(name) #name,
      GPUMEX_REDUCERS(X)
#undef X
  };
  return names[static_cast<int>(reducer)];
}

namespace {

// Whether all elements of a pack are the same one.
bool repeats(const Program& program, const Input& input) {
  return input.view == Input::uniform || (input.view >= 0 && program.views[input.view].front().stride == 0);
}

// The widest pack that stays inside one run of the view, and aligned.
int widest_pack(const View& view) {
  if (view.front().stride != 0 && view.front().stride != 1) return 1;
  i64 multiples = view.front().extent | 16;
  if (view.front().stride == 1) {
    for (std::size_t d = 1; d < view.size(); ++d) multiples |= view[d].stride;
  }
  return 1 << std::countr_zero(static_cast<u64>(multiples));
}

AxisArgument axis_argument(const Axis& axis, bool wide) {
  const auto extent = static_cast<u64>(axis.extent);
  const int shift = std::bit_width(extent - 1);
  const auto excess = static_cast<unsigned __int128>((u64{1} << shift) - extent);
  return {extent, static_cast<u64>(axis.stride), static_cast<u64>((excess << (wide ? 64 : 32)) / extent) + 1,
          static_cast<u64>(shift)};
}

std::string offset_expression(const Program& program, int view, const char* index) {
  if (view < 0) return view == Input::dense ? index : "0";
  return fmt::format("view_offset({}, view{}, {})", index, view, program.views[view].size());
}

std::string target_statements(const Program& program) {
  const Target& target = program.target;
  if (!target.scatters()) return "";
  const std::string offset = target.offsets >= 0 ? fmt::format("s{}", target.offsets)
                                                 : offset_expression(program, target.view, "first + lane");
  const std::string wanted = target.condition >= 0 ? fmt::format("s{}", target.condition) : "true";
  return fmt::format("    notes.offset = {};\n    notes.wanted = {};\n", offset, wanted);
}

}  // namespace

Variant choose_variant(const Program& program, const Reduction* reduction) {
  // A thread's last index passes the count by less than this, and must leave the top bit clear.
  constexpr i64 narrow_limit = (i64{1} << 31) - (1 << 26);
  Variant variant{std::nullopt, false, program.count > narrow_limit, static_cast<int>(16 / size_of(program.type()))};
  const auto limit = [&](i64 width) { variant.width = static_cast<int>(std::min<i64>(variant.width, width)); };
  const auto largest_power_dividing = [](i64 value) { return value & -value; };
  for (const Input& input : program.inputs) {
    // A slice may start anywhere.
    const i64 start = repeats(program, input) ? 0 : reinterpret_cast<i64>(input.data);
    limit(largest_power_dividing(start | 16) / size_of(input.type));
    if (input.view == Input::table) limit(1);  // an offset read from padding would point anywhere
  }
  if (program.target.offsets >= 0) limit(1);
  for (const Step& step : program.steps) limit(32 / size_of(step.type));  // bounds the unrolled code
  for (const View& view : program.views) {
    limit(widest_pack(view));
    i64 last_offset = 0;
    for (const Axis& axis : view) last_offset += (axis.extent - 1) * std::abs(axis.stride);
    variant.wide |= last_offset > narrow_limit;
  }
  if (reduction == nullptr) return variant;
  variant.reducer = reduction->reducer;
  variant.contiguous = reduction->inner == 1;
  if (!variant.contiguous) limit(largest_power_dividing(reduction->inner | 4));  // each result takes registers
  if (variant.contiguous && reduction->outer > 1) limit(largest_power_dividing(reduction->length));
  return variant;
}

std::string kernel_key(const Program& program, const Variant& variant) {
  std::string key;
  key.reserve(16 + 2 * sizeof(Step) * program.steps.size());
  const auto add = [&key](auto... values) { (key.push_back(static_cast<char>(values)), ...); };
  add(variant.reducer ? static_cast<int>(*variant.reducer) : -1, variant.contiguous, variant.wide, variant.width,
      program.result, program.guard, program.steps.size());
  const Target& target = program.target;
  add(target.scatters(), target.view, target.offsets, target.condition, target.keep_greatest);
  for (const Step& step : program.steps) add(step.op, step.type, step.a, step.b);
  for (const Input& input : program.inputs) add(input.view, repeats(program, input));
  for (const View& view : program.views) add(view.size());
  return key;
}

std::string step_expression(const Program& program, const Step& step) {
  switch (step.op) {
    case Op::load:
      return fmt::format("loaded.in{}.at[{}]", step.a, repeats(program, program.inputs[step.a]) ? "0" : "lane");
    case Op::constant:
      return fmt::format("constant{}", step.a);
    case Op::position:
      return "first + lane";
    case Op::lookup:
      return fmt::format("in{}[s{}]", step.b, step.a);
    case Op::cast:
      return fmt::format("scalar::cast<{}>(s{})", type_name(step.type), step.a);
    default:
      if (info(step.op).arity == 1) return fmt::format("scalar::{}(s{})", info(step.op).body, step.a);
      return fmt::format("scalar::{}(s{}, s{})", info(step.op).body, step.a, step.b);
  }
}

OperandText operand_text(const Program& program, const Variant& variant) {
  std::string members, packs, loads;
  for (std::size_t i = 0; i < program.inputs.size(); ++i) {
    const Input& input = program.inputs[i];
    const char* width = repeats(program, input) ? "1" : "width";
    const std::string offset = offset_expression(program, input.view, "first");
    members += fmt::format("  const {}* in{};\n", type_name(input.type), i);
    if (input.view == Input::table) continue;
    packs += fmt::format("    Pack<{}, {}> in{};\n", type_name(input.type), width, i);
    const bool may_stream = variant.reducer && input.view == Input::dense;
    loads +=
        fmt::format("      load_pack<{}>(in{} + {}{}),\n", width, i, offset, may_stream ? ", first >= cached" : "");
  }
  for (std::size_t i = 0; i < program.constants.size(); ++i) {
    members += fmt::format("  alignas(8) {} constant{};\n", type_name(program.constants[i].type), i);
  }
  for (std::size_t i = 0; i < program.views.size(); ++i) {
    members += fmt::format("  AxisArgument view{}[{}];\n", i, program.views[i].size());
  }
  return {members, packs, loads};
}

std::string kernel_source(const Program& program, const Variant& variant) {
  const auto [members, packs, loads] = operand_text(program, variant);
  std::string steps;
  for (std::size_t i = 0; i < program.steps.size(); ++i) {
    const Step& step = program.steps[i];
    steps += fmt::format("    const {} s{} = {};\n", type_name(step.type), i, step_expression(program, step));
  }
  if (program.guard >= 0) steps += fmt::format("    notes.guard = s{};\n", program.guard);
  steps += target_statements(program);

  const std::string body = variant.reducer ? fmt::format("reduce<scalar::{}<Source::Element>, {}>",
                                                         reducer_name(*variant.reducer), variant.contiguous)
                                           : "map";
  return fmt::format(
      R"(#include "cuda/kernels/{header}.cuh"
namespace gpumex::cuda {{
struct Source {{
  using Index = {index};
  using Element = {element};
  static constexpr int width = {width};
  static constexpr bool has_guard = {has_guard};
  static constexpr bool scatters = {scatters};
  static constexpr bool keeps_greatest = {keeps_greatest};
{members}  u64 cached;
  struct Loaded {{
{packs}  }};
  __device__ __forceinline__ Loaded load(Index first) const {{
    return {{
{loads}    }};
  }}
  __device__ __forceinline__ Element compute(const Loaded& loaded, Index first, int lane, Notes& notes) const {{
{steps}    return s{result};
  }}
}};
extern "C" __global__ void __launch_bounds__(block_threads) gpumex_own_kernel(Source source, {arguments} arguments) {{
  wait_for_previous_kernel();
  {body}(source, arguments);
}}
}}
)",
      fmt::arg("header", variant.reducer ? "reduce" : "map"), fmt::arg("index", variant.wide ? "u64" : "u32"),
      fmt::arg("element", type_name(program.type())), fmt::arg("width", variant.width),
      fmt::arg("has_guard", program.guard >= 0), fmt::arg("scatters", program.target.scatters()),
      fmt::arg("keeps_greatest", program.target.keep_greatest), fmt::arg("members", members), fmt::arg("packs", packs),
      fmt::arg("loads", loads), fmt::arg("steps", steps), fmt::arg("result", program.result),
      fmt::arg("arguments", variant.reducer ? "ReduceArguments" : "MapArguments"), fmt::arg("body", body));
}

std::vector<u64> source_argument(const Program& program, const Variant& variant, u64 cached) {
  std::vector<u64> words;
  words.reserve(2 * program.steps.size() + 8 * program.views.size());
  for (const Input& input : program.inputs) words.push_back(reinterpret_cast<u64>(input.data));
  for (const Scalar& constant : program.constants) {
    const auto bits = constant.as<std::array<u64, 2>>();
    words.insert(words.end(), bits.begin(), bits.begin() + (size_of(constant.type) > 8 ? 2 : 1));
  }
  for (const View& view : program.views) {
    for (const Axis& axis : view) {
      const AxisArgument argument = axis_argument(axis, variant.wide);
      words.insert(words.end(), {argument.extent, argument.stride, argument.multiplier, argument.shift});
    }
  }
  words.push_back(cached);
  return words;
}

std::optional<Bytecode> to_bytecode(const Program& program) {
  if (program.steps.size() > Bytecode::max_steps || program.views.size() > Bytecode::max_views) return std::nullopt;
  Bytecode code{static_cast<int>(program.steps.size()),
                program.result,
                program.guard,
                program.target.view,
                program.target.condition,
                {},
                {},
                {}};
  for (std::size_t i = 0; i < program.views.size(); ++i) {
    const View& view = program.views[i];
    if (view.size() > Bytecode::max_rank) return std::nullopt;
    code.ranks[i] = static_cast<int>(view.size());
    for (std::size_t d = 0; d < view.size(); ++d) code.views[i][d] = axis_argument(view[d], true);
  }
  for (int i = 0; i < code.steps; ++i) {
    const Step& step = program.steps[i];
    if (!interpretable(step.type)) return std::nullopt;
    Instruction& instruction = code.instructions[i] = {step.op, step.type, step.type, step.a, step.b, 0, 0};
    if (step.op == Op::load) {
      instruction.view = static_cast<i8>(program.inputs[step.a].view);
      instruction.payload = reinterpret_cast<u64>(program.inputs[step.a].data);
    } else if (step.op == Op::constant) {
      instruction.payload = program.constants[step.a].as<u64>();
    } else {
      instruction.operand_type = program.steps[step.a].type;
    }
  }
  return code;
}

}  // namespace gpumex::cuda
